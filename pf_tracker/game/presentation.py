"""The part of a game that puts its sheets and rules into words, and says what to offer the GM."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, NamedTuple

from attrs import evolve as replace

from pf_tracker.fight.events import Event, Offered
from pf_tracker.fight.model import Combatant, Fight, Gauge, Thing
from pf_tracker.game.piles import pile_of
from pf_tracker.game.sheets import Block, Book, GamePart
from pf_tracker.game.verbs import Option
from pf_tracker.text import money_text, title

if TYPE_CHECKING:
    from pf_tracker.game.play import Play
    from pf_tracker.game.whole_sheet import SheetSection


class Fact(NamedTuple):
    """One labelled line of a sheet or a stat block."""

    label: str
    text: str
    kind: Literal["number", "attack", "ability", "note"] = "number"
    estimate: str = ""
    """If the text is the tracker's estimate: the book's words that it comes from."""
    brief: str = ""
    """What a card shows of an ability whose text is too long for it."""


class Meter(NamedTuple):
    """A resource as it is shown."""

    label: str
    gauge: Gauge
    shape: Literal["uses", "boxes", "amount"] = "uses"
    """Uses are spent, boxes are marked toward something bad, and an amount has no maximum worth showing."""

    @property
    def text(self) -> str:
        value, full = self.gauge.value, self.gauge.full
        if self.shape == "amount":
            return f"{'owes ' * (value < 0)}{money_text(abs(value), self.label)}"
        return f"{self.label} {'■' * value + '□' * (full - value) if self.shape == 'boxes' else f'{value}/{full}'}"


class Topic(NamedTuple):
    """A rule that look-up can find."""

    name: str
    kind: str
    text: str
    also: tuple[str, ...] = ()
    """Other words that a GM may look it up by."""
    is_table: bool = False
    """It is a random table, which `roll` takes by this name."""


class Ware(NamedTuple):
    """A line of the price list."""

    word: str
    """What `buy` takes."""
    name: str
    kind: str
    price: int
    text: str = ""
    also: tuple[str, ...] = ()
    """Other words that it can be bought by, and then keeps."""
    thing: Thing | None = None
    """What the buyer gets. Without one, the word is something that the GM typed."""

    def by_other_words(self) -> list["Ware"]:
        return [
            self._replace(word=word, name=title(word), thing=self.thing and replace(self.thing, name=word))
            for word in self.also
        ]


class Lot(NamedTuple):
    """One thing that someone carries, as the shop lists it."""

    thing: Thing
    word: str
    """How the log writes it in a command, with any quotes. The GM could type the same."""
    offer: int | None = None
    """What `sell` brings for it, unless that has to be agreed."""

    @classmethod
    def of_item(cls, thing: Thing) -> "Lot":
        return cls(thing, f'"{thing.name}"')

    @property
    def name(self) -> str:
        return self.thing.label

    @property
    def state(self) -> str:
        return str(self.thing.wear or "")

    @property
    def size(self) -> int:
        """It is more than one for a pile, such as 5 gems."""
        return pile.size if (pile := pile_of(self.thing)) else 1

    def part(self, size: int) -> "Lot":
        pile = pile_of(self.thing)
        return self.of_item(pile.part(size)) if pile and size < pile.size else self


class Holdings(NamedTuple):
    """What a character has to trade with."""

    lots: Sequence[Lot] = ()
    currency: str = ""
    """The word for money in a command, if the game has any."""
    money: int | None = None
    """None if they keep no purse, and below zero for a debt."""
    load: tuple[int, int] | None = None
    """How many things they carry, and how many they can carry freely."""
    most: int | None = None
    """The book's limit on their load, if it has one."""

    @property
    def load_text(self) -> str:
        if not (load := self.load):
            return ""
        return f"load {load[0]} of {load[1]}{', too much' * (load[0] > load[1])}"


class Presentation(GamePart[Book], ABC, Generic[Book, Block]):
    """`caption`, `facts`, `meter` and `status_word` serve replay too, so they go by the combatant and not the book."""

    armor_name: ClassVar[str] = "armor"
    armor_is_usual: ClassVar[bool] = False
    """Whether having none is worth showing."""

    @abstractmethod
    def caption(self, combatant: Combatant) -> str:
        """At most 20 characters to go beside the name."""

    @abstractmethod
    def facts(self, combatant: Combatant) -> list[Fact]:
        """Their sheet in short, less HP, armor, conditions and resources. `descriptions` has what monsters share."""

    @abstractmethod
    def sheet_sections(self, play: "Play", character: Combatant) -> Iterable["SheetSection"]:
        """All that a player asks of their sheet, less HP, armor, resources, picks and conditions. Only read `play`.

        A player sees it, so it goes by the `character` that is given, who may lack a secret that the real one has.
        """

    @abstractmethod
    def block_facts(self, block: Block) -> list[Fact]:
        """A bestiary entry in full, its rating first. The block has been through `Sheets.recorded`."""

    def meter(self, name: str, gauge: Gauge) -> Meter:
        return Meter(name.upper() if len(name) < 3 else title(name).lower(), gauge)

    def status_word(self, combatant: Combatant) -> str:
        return combatant.status

    def topics(self) -> Iterable[Topic]:
        """What look-up can find. Include `topics.house_rules`."""
        return ()

    def wares(self) -> Iterable[Ware]:
        """The price list. A game that has one also has the verbs `buy` and `sell`."""
        return ()

    def holdings(self, character: Combatant) -> Holdings:
        """What `give` and `drop` can take from them. As it is, this suits a game that has `carrying.ITEM_VERBS`."""
        return Holdings([Lot.of_item(Thing(name=name)) for name in getattr(character.sheet, "items", ())])

    def conditions(self) -> Mapping[str, str]:
        """Names to complete, each with what it does."""
        return {}

    def condition_words(self) -> Mapping[str, str]:
        """By a condition's name, what the players are told that its bearer is, such as `poisoned`."""
        return {}

    def options(self, fight: Fight, combatant: Combatant) -> Iterable[Option]:
        """What they can do besides a plain attack, a monster's own attacks and their abilities' `uses`."""
        return ()

    def attack_choices(self, character: Combatant) -> Mapping[str, Sequence[str]]:
        """The attack words that are a player's own to choose, under headings such as Weapon. One of each is taken."""
        return {}

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> Iterable[Option]:
        """What is worth offering after the step that had these events. Reactions are offered by `Draft.offer`."""
        return ()

    def reaction(self, offer: Offered, who: Combatant, other: Combatant | None) -> tuple[str, str]:
        """For its player: what taking it would do, and what it costs. `other` is None if they may not know of one."""
        return "", f"{who.left(offer.name)} left" if offer.name in who.resources else ""

    def downtime(self, fight: Fight) -> Iterable[Option]:
        """What can be done between fights."""
        return ()

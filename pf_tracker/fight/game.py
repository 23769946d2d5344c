"""The seam between the tracker and a game. A game answers these, and nothing else knows its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from attrs import frozen

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Event, Offered
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.model import Combatant, Fight, Sheet, id_of
from pf_tracker.fight.play import Blow, Play
from pf_tracker.fight.verbs import Option, Verb

DICE_SETTING = Field(
    "dice", "choice", "app rolls what was not typed; table asks for the players' faces", "app", ("app", "table")
)

Rows = list[tuple[str, str]]
"""Labelled lines, for a sheet or a stat block."""


@frozen(kw_only=True)
class StatBlock(Sheet):
    """A bestiary entry. It is copied in as the sheet of each foe made from it."""

    name: str
    pack: Expression | None = None
    notes: str = ""
    source: str = ""

    @property
    def rating(self) -> int | None:
        """The one number that says how strong it is, under the game's `rating_name`."""
        raise NotImplementedError

    @property
    def text(self) -> str:
        """What a search looks through besides the name."""
        return self.notes


class Place(NamedTuple):
    band: str | None = None
    initiative: int | None = None


class Topic(NamedTuple):
    """A rule that look-up can find."""

    name: str
    kind: str
    text: str


class Use(NamedTuple):
    """Something that `use` can name."""

    hint: str
    run: Callable[[Play, Combatant], None]
    on_menu: bool = True


class Game(ABC):
    id: ClassVar[str]
    title: ClassVar[str]
    rating_name: ClassVar[str]
    armor_name: ClassVar[str] = "armor"
    armor_is_usual: ClassVar[bool] = False
    """Whether having none is worth showing."""
    bands: ClassVar[Mapping[str, str]] = {}
    """Each band's id and heading, in turn order."""
    settings: ClassVar[Sequence[Field]] = (DICE_SETTING,)
    character_sheet: ClassVar[type[Sheet]]
    stat_block: ClassVar[type[StatBlock]]
    monster_fields: ClassVar[Sequence[Field]]
    """What `add` and the monster form can set: fields of the stat block. Giving the first makes one up."""
    book_type: ClassVar[type]
    """The record that the game's folder of content is read into."""

    def __init__(self, read_book: Callable[[type], Any]) -> None:
        self._read_book = read_book

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the book itself, and so need read no files."""
        return type(self), (None,), {"book": self.book}

    @cached_property
    def book(self) -> Any:
        """The game's numbers, read when first needed."""
        return self._read_book(self.book_type)

    # Making combatants

    @abstractmethod
    def character_fields(self) -> Sequence[Field]:
        """What `pc`, the form and a party file give. If the first is a choice, it needs no `key=`."""

    @abstractmethod
    def character(self, play: Play, name: str, values: Values) -> Combatant:
        """A fresh character, not yet joined."""

    @abstractmethod
    def character_values(self, character: Combatant) -> Values:
        """The values from which `character` would make this one again."""

    @abstractmethod
    def muster(self, play: Play, block: StatBlock, join: Callable[[Combatant], Combatant]) -> None:
        """Bring in one foe, and any parts of it, through `join`."""

    def complete(self, block: StatBlock) -> StatBlock:
        """The stat block with any estimates filled in."""
        return block

    def carry_over(self, character: Combatant) -> Combatant:
        """The character less whatever belonged to the fight that they are leaving."""
        return character

    # Deciding

    def verbs(self) -> Sequence[Verb]:
        """The game's own commands."""
        return ()

    @abstractmethod
    def initiative(self, play: Play, combatant: Combatant) -> Place: ...

    def rank(self, combatant: Combatant) -> tuple[int, ...]:
        """Lower goes first; equals go in joining order."""
        bands = list(self.bands)
        band = bands.index(combatant.band) if combatant.band in bands else 0
        return band, -(combatant.initiative or 0), combatant.side == "foes"

    def takes_turns(self, combatant: Combatant) -> bool:
        return combatant.status == "up"

    def can_act(self, combatant: Combatant) -> bool:
        """Whether someone who is up can do anything with their turn."""
        return True

    def begin_turn(self, play: Play, combatant: Combatant) -> None:
        return None

    def end_turn(self, play: Play, combatant: Combatant) -> None:
        return None

    def end_fight(self, play: Play, character: Combatant) -> None:
        """Called for each character who took part, in joining order."""
        return

    @abstractmethod
    def attack_words(self, fight: Fight, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        """Each word that this attack may take, with a hint."""

    @abstractmethod
    def attack(self, play: Play, actor: Combatant, targets: Sequence[Combatant], words: Collection[str]) -> None:
        """The actor is up, and every target is on the other side."""

    def harm(self, play: Play, target: Combatant, blow: Blow) -> None:
        """Deal a blow that has landed."""
        target = play.now(target)
        if target.status in ("down", "dead"):
            play.tell(target, f"is already {target.status}.")
        elif not play.wound(target, blow, target.ap).after:
            play.set_status(target, "down")

    def recover(self, play: Play, combatant: Combatant) -> None:
        """They have just regained HP."""
        if combatant.status == "down":
            play.set_status(combatant, "up")

    def afflict(self, play: Play, target: Combatant, name: str, rounds: int | None, by: Combatant | None) -> None:
        """Apply a condition that the GM named."""
        play.afflict(target, name, rounds, id_of(by))

    def require_liftable(self, target: Combatant, name: str) -> None:
        """Refuse to clear a condition that the rules would put straight back."""
        return

    def lift(self, play: Play, target: Combatant, name: str) -> None:
        """End a condition that the GM cleared, or whose rounds have run out."""
        play.clear(target, name)

    def set_armor(self, play: Play, combatant: Combatant, ap: int) -> None:
        play.change(combatant, ap=ap)

    def settle(self, play: Play, changed: Collection[int]) -> None:
        """Restore what must always hold, given those whose status, sheet, conditions, dice or resources changed."""
        return

    # Offering

    def conditions(self) -> Mapping[str, str]:
        """Names to complete, each with what it does."""
        return {}

    def uses(self, fight: Fight, combatant: Combatant) -> Mapping[str, Use]:
        return {}

    def options(self, fight: Fight, combatant: Combatant) -> list[Option]:
        """What this combatant can do besides a plain attack and their `uses`."""
        return []

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> list[Option]:
        """What is worth offering after these events. Reactions are offered through `Play.offer`."""
        return []

    def downtime(self, fight: Fight) -> list[Option]:
        """What can be done between fights."""
        return []

    # Forecasting

    @abstractmethod
    def act(self, play: Play, combatant: Combatant) -> None:
        """Take a turn by plain tactics. The combatant is up and can act, and at least one opponent is up."""

    def has_actions_left(self, combatant: Combatant) -> bool:
        """Whether someone who has attacked this turn may go on."""
        return False

    def aftermath(self, play: Play) -> None:
        """Settle any fate that the end of the fight left for the table to roll."""
        return

    def reacts(self, offer: Offered) -> bool:
        """Whether those tactics take this reaction."""
        return False

    # Describing. The first three serve replay, so they show a combatant's own copy of everything.

    @abstractmethod
    def caption(self, combatant: Combatant) -> str:
        """A few characters to go beside the name."""

    @abstractmethod
    def sheet_rows(self, combatant: Combatant) -> Rows: ...

    def status_word(self, combatant: Combatant) -> str:
        return combatant.status

    @abstractmethod
    def block_rows(self, block: StatBlock) -> Rows: ...

    def block_numbers(self, block: StatBlock) -> Values:
        """The main numbers, with those that follow from others filled in."""
        return {}

    def topics(self) -> list[Topic]:
        return []

"""The part of a game that makes characters and monsters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.model import CharacterSheet, Combatant
from pf_tracker.game.draft import Draft
from pf_tracker.monsters.stat_blocks import StatBlock

if TYPE_CHECKING:
    from pf_tracker.game.rolling_up import RollingUp

Book = TypeVar("Book")
Block = TypeVar("Block", bound=StatBlock)


class Picks(NamedTuple):
    """A list on a sheet that its player fills, as far as the book allows."""

    field: str
    """The name of one of `character_fields`."""
    allowed: int
    spent: int
    choices: Mapping[str, str]
    """Each entry that may be added now, with what it gives."""

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.spent)


class GamePart(Generic[Book]):
    """One of a game's parts. They share its book: the numbers in its folder of content."""

    def __init__(self, read_book: Callable[[], Book]) -> None:
        self._read_book = read_book

    @cached_property
    def book(self) -> Book:
        """It is read when first needed, so that showing a saved fight reads no content."""
        return self._read_book()


class Sheets(GamePart[Book], ABC, Generic[Book, Block]):
    character_sheet: ClassVar[type[CharacterSheet]]
    stat_block: ClassVar[type[StatBlock]]
    """Both are attrs records that are saved with each fight, so a new field needs a default."""
    monster_fields: ClassVar[Sequence[Field]]
    """What `add` and the monster form can set: fields of the stat block.

    The first is its rating, and is enough to make a monster up. Then come `hp` and `damage`, as dice, any others of
    the game's own, and `ability_fields`.
    """
    _last_recorded: tuple[Block, Block] | None = None

    @property
    def rating_name(self) -> str:
        return self.monster_fields[0].name.upper()

    @abstractmethod
    def character_fields(self) -> Sequence[Field]:
        """What `pc`, the form and a party file give. If the first is a choice, it needs no `key=`."""

    def character_advice(self, values: Values) -> Mapping[str, Advice]:
        """For the form, by field. `values` has the defaults and what has been read so far; others may be missing."""
        return {}

    def rolling_up(self) -> "RollingUp | None":
        """None if the game rolls no scores."""
        return None

    def picks(self, values: Values) -> Sequence[Picks]:
        """For a character with these values, as `character` takes them. It includes lists that are full."""
        return ()

    @abstractmethod
    def character(self, draft: Draft, name: str, values: Values) -> Combatant:
        """A fresh character on the party's side, not yet joined.

        `values` have been read by `character_fields`, defaults included. Roll through `draft` for what was left
        out, and raise `Refused` for values that do not go together.
        """

    @abstractmethod
    def character_values(self, character: Combatant) -> Values:
        """The values from which `character` would make this one again without rolling."""

    def character_json(self, character: Combatant) -> Values:
        """What `show --json` tells of their sheet. Every game has `gear`, which has rules, and `items`."""
        values = self.character_values(character)
        return {"gear": [], "items": list(values.get("items", ()))}

    @abstractmethod
    def usual_hp(self, block: Block) -> Expression:
        """The HP of a monster whose block gives none."""

    @abstractmethod
    def usual_damage(self, block: Block) -> Expression:
        """What an attack deals that has no dice of its own."""

    def muster(self, draft: Draft, block: Block, join: Callable[[Combatant], Combatant]) -> None:
        """Bring in one monster, and any parts of it, through `join`, which gives each back with its id."""
        join(self.monster(draft, block))

    def monster(self, draft: Draft, block: Block) -> Combatant:
        """A fresh monster on the foes' side, with its HP rolled."""
        hp = max(
            1, min(draft.throw(block.hp or self.usual_hp(block), f"{block.name}'s HP", subject="hp"), limits.NUMBER)
        )
        # A pack shares one sheet, so that what is remembered about a sheet is worked out once.
        if not (last := self._last_recorded) or last[0] is not block:
            last = self._last_recorded = block, self.recorded(block)
        return Combatant(block.name, "foes", hp, hp, last[1], resources=block.gauges)

    def recorded(self, block: Block) -> Block:
        """The block as a fight keeps it, so that no later change to the book alters it."""
        goes_by_the_book = not block.damage and any(attack.damage is None for attack in block.every_attack)
        return replace(block, usual_damage=self.usual_damage(block) if goes_by_the_book else None)

    def complete(self, block: Block) -> Block:
        """A bestiary entry with any estimates filled in."""
        return block

    def block_numbers(self, block: Block) -> Values:
        """The main numbers for JSON, with those that follow from others filled in."""
        damage = self.recorded(block).damage_of(block.every_attack[0])
        hp = block.hp or self.usual_hp(block)
        return {self.monster_fields[0].name: block.rating, "hp": str(hp), "damage": str(damage)}

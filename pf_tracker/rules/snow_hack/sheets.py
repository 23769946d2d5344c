"""What the game records of a character and of a foe. These are part of the save format."""

from typing import Literal, cast

from attrs import field, frozen

from pf_tracker.dice import Expression
from pf_tracker.fight.model import CharacterSheet, Combatant
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import between
from pf_tracker.text import as_name

Stat = Literal["phy", "ref", "lor", "cha"]
STATS = {"phy": "Physique", "ref": "Reflex", "lor": "Lore", "cha": "Charisma"}
FIGHTING_STATS = ("phy", "ref")
HIGHEST_STAT = 20
HIGHEST_DC = 100

DEATH_BOXES = "death_boxes"
"""A resource, whose value is the number marked."""
STABLE, OVERLOADED = "stable", "overloaded"
"""The two conditions that the rules keep up themselves."""


@frozen
class Character(CharacterSheet):
    phy: int
    ref: int
    lor: int
    cha: int
    weapon: Expression
    items: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()

    def stat(self, name: str) -> int:
        return cast(int, getattr(self, name))

    @property
    def points(self) -> int:
        return sum(map(self.stat, STATS))


def _condition_name(text: str) -> str:
    return as_name(text).lower() if text.strip() else ""


@frozen(kw_only=True)
class Foe(StatBlock):
    scores = tuple(STATS)

    dc: int = field(validator=between(1, HIGHEST_DC))
    defense: Stat | None = None
    """The stat that its target must defend with."""
    inflicts: str = field(default="", converter=_condition_name)
    """A condition that its hit leaves, until a save ends it."""

    @property
    def rating(self) -> int:
        return self.dc

    @property
    def text(self) -> str:
        return f"{super().text} {self.inflicts}"


def sheet_of(character: Combatant) -> Character:
    assert isinstance(character.sheet, Character)
    return character.sheet


def block_of(foe: Combatant) -> Foe:
    assert isinstance(foe.sheet, Foe)
    return foe.sheet

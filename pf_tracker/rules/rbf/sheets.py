"""What the game records of a character and of a foe. These are part of the save format."""

from typing import Literal, get_args

from attrs import Factory, field, frozen

from pf_tracker.dice import Expression
from pf_tracker.fight.model import CharacterSheet, Combatant
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import between

MOST_TN = 100

EP = "ep"
ACTIONS = "actions"
KITS = "kits"

Defense = Literal["dodge", "resilience", "meditation"]
DEFENSES: tuple[Defense, ...] = get_args(Defense)


@frozen(kw_only=True)
class Character(CharacterSheet):
    """What follows from the skills is copied in, so that a replay shows it without the book."""

    skills: dict[str, int] = Factory(dict)
    weapon: Expression = Expression()
    ranged: Expression | None = None
    movement: int
    carrying: int
    hp_from_skills: int = 0
    ep_from_skills: int = 0
    items: tuple[str, ...] = ()

    def level(self, skill: str) -> int:
        return self.skills.get(skill, 0)


@frozen(kw_only=True)
class Foe(StatBlock):
    scores = DEFENSES

    tn: int = field(validator=between(1, MOST_TN))
    defense: Defense | None = None
    """The skill that its attack calls for, if the target has no choice."""

    @property
    def rating(self) -> int:
        return self.tn


def sheet_of(character: Combatant) -> Character:
    assert isinstance(character.sheet, Character)
    return character.sheet


def block_of(foe: Combatant) -> Foe:
    assert isinstance(foe.sheet, Foe)
    return foe.sheet

"""The shape of the game's content. docs/rbf.md describes it for GMs who change it."""

from functools import cached_property
from typing import Literal

from attrs import astuple, evolve, field, frozen

from pf_tracker import limits
from pf_tracker.dice import Expression, Pool
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Outcome
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.play import Play
from pf_tracker.records import Table, between
from pf_tracker.text import unknown

_DIE = between(1, limits.SIDES_OF_A_DIE)
_POSITIVE = between(1, limits.NUMBER)
_NOT_NEGATIVE = between(0, limits.NUMBER)
_MOST_CHECK_DICE = 3
_LARGEST_CHECK_DIE = 20

Share = Literal["none", "half", "full"]


@frozen(kw_only=True, eq=False, repr=False)
class Numbers:
    check_dice: Expression
    skill_at_most: int = field(validator=_POSITIVE)
    usual_tn: int = field(validator=_POSITIVE)
    usual_hp: int = field(validator=_POSITIVE)
    critical_times: int = field(validator=_POSITIVE)
    actions: int = field(validator=_POSITIVE)
    foe_attacks: int = field(validator=_POSITIVE)
    skill_below_tn: int
    movement: int
    carrying: int
    rest_hours: int = field(validator=_POSITIVE)
    rest_recovers: int = field(validator=_NOT_NEGATIVE)
    fumble_die: int = field(validator=_DIE)
    miscast_die: int = field(validator=_DIE)
    surgery_hours: int = field(validator=_POSITIVE)

    def __attrs_post_init__(self) -> None:
        dice = self.check_dice.dice
        if not 1 <= len(dice) <= _MOST_CHECK_DICE or not 1 <= min(dice) <= max(dice) <= _LARGEST_CHECK_DIE:
            raise Refused(f"check_dice must be 1 to {_MOST_CHECK_DICE} dice, none above d{_LARGEST_CHECK_DIE}.")

    def pool(self, edge: int = 0) -> Pool:
        """The dice of a check. An edge adds one, and drops the worst or the best."""
        dice = self.check_dice.dice
        return Pool((*dice, dice[0]), keep=edge * len(dice)) if edge else Pool(dice)


@frozen(kw_only=True, eq=False, repr=False)
class Mishap:
    """An entry of a fumble or miscast table. Its numbers fall on whoever rolled."""

    text: str
    the_gm: str = ""
    """What the GM does about it. The players are not told."""
    pick: tuple[str, ...] = ()
    damage: Expression | None = None
    pierce: bool = False
    ep: int = field(default=0, validator=_NOT_NEGATIVE)
    empties_ep: bool = False
    empties_kits: bool = False
    pays_again: bool = False
    half: bool = False
    condition: str = ""
    rounds: int | None = field(default=None, validator=_POSITIVE)
    hours: int | None = field(default=None, validator=_POSITIVE)
    retaliation: bool = False

    @staticmethod
    def parse(text: str) -> Table:
        return {"text": text}


@frozen(kw_only=True, eq=False, repr=False)
class Skill:
    text: str
    kind: Literal["professional", "combat", "arcane"] = "professional"
    hp: int = 0
    ep: int = 0
    carrying: int = 0
    movement: bool = False
    initiative: bool = False
    fumbles: tuple[Mishap, ...] = ()
    narrated_fumble: bool = False
    miscasts: tuple[Mishap, ...] = ()
    critical_causes: str = ""
    damage_type: str = ""
    nonlethal: bool = False
    """Its attacks may knock out."""
    defends_as: str = ""
    """The defense whose ladder it uses, when it is named for one."""


@frozen(kw_only=True, eq=False, repr=False)
class ArcaneSkill(Skill):
    kind: Literal["arcane"] = "arcane"
    ep: int = 1


@frozen(kw_only=True, eq=False, repr=False)
class AttackSkill:
    weapon: Literal["weapon", "ranged"] | None = None
    per_level: int = 0
    half_on_failure: bool = False
    awkward_up_close: bool = False
    only_when_named: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class SpecialAttack:
    text: str
    skills: tuple[str, ...]
    harm: Share = "none"
    causes: str = ""
    breaks_armor: int = field(default=0, validator=_NOT_NEGATIVE)
    tells: str = ""
    """What the log says of its target, where the rest is the GM's."""
    targets: int = field(default=1, validator=_POSITIVE)
    """How many its one roll can hit."""


@frozen(kw_only=True, eq=False, repr=False)
class Rung:
    """What one outcome of a defense does."""

    harm: Literal["none", "half", "full", "critical"]
    armor: int = field(default=1, validator=_NOT_NEGATIVE)
    at_least: int = field(default=0, validator=_NOT_NEGATIVE)
    severe: bool = False
    """The dice are at their maximum, and the GM adds a condition."""
    ep_cost: int = field(default=0, validator=_NOT_NEGATIVE)
    to_ep: Literal["never", "always", "by-choice"] = "never"
    concentration: Literal["rolled", "kept", "lost", "wild"] = "rolled"


@frozen(eq=False, repr=False)
class Ladder:
    critical: Rung
    success: Rung
    failure: Rung
    fumble: Rung

    def __getitem__(self, outcome: Outcome) -> Rung:
        rung: Rung = getattr(self, outcome)
        return rung


@frozen(kw_only=True, eq=False, repr=False)
class Effect:
    """The rules of a condition."""

    text: str
    rounds: int | None = field(default=None, validator=_POSITIVE)
    """How long it lasts unless told otherwise."""

    rolls: tuple[str, ...] = ()
    """The rolls to which the rest of this group applies."""
    bonus: int = 0
    damage: int = 0
    harder: int = 0
    disadvantage: bool = False
    at_best: Outcome = "critical"
    barred: bool = False
    once: bool = False

    hp_a_turn: Expression | None = None
    type: str = ""
    ep_a_turn: Expression | None = None
    next_hit: int = field(default=0, validator=_NOT_NEGATIVE)
    physical_times: int = field(default=1, validator=_POSITIVE)
    next_cost: int = field(default=0, validator=_NOT_NEGATIVE)
    shatters_ep: bool = False

    actions: int | None = field(default=None, validator=_NOT_NEGATIVE)
    helpless: bool = False
    allows_simple_tasks: bool = False
    """Though helpless, they can move and do whatever else takes no roll."""
    ends_concentration: bool = False
    cannot_react: bool = False
    unarmed: bool = False
    no_healing: bool = False
    no_rest: bool = False
    needs_surgery: bool = False

    remedy: str = ""
    remedy_leaves: str = ""
    remedy_roll: str = ""
    """The skill that the remedy must pass, against whoever caused it."""
    ends_with_source: bool = False
    ends_with_healing: bool = False
    ends_with_fight: bool = False
    ends_with_rest: bool = False
    ends_with_aid: bool = False

    @property
    def has_numbers(self) -> bool:
        return astuple(evolve(self, text="", remedy="", ends_with_fight=False)) != astuple(Effect(text=""))


@frozen(eq=False, repr=False)
class Tier:
    tn: int
    damage: Expression
    hp: Expression


@frozen(slots=False, eq=False, repr=False)
class Book:
    numbers: Numbers
    skills: dict[str, Skill]
    arcane: dict[str, ArcaneSkill]
    attacks: dict[str, AttackSkill]
    special_attacks: dict[str, SpecialAttack]
    defenses: dict[str, Ladder]
    hazards: dict[str, Ladder]
    conditions: dict[str, Effect]
    house_conditions: dict[str, HouseCondition]
    tiers: tuple[Tier, ...]
    damage_types: tuple[str, ...]
    physical_types: tuple[str, ...]
    surgery: dict[str, int]
    topics: dict[str, str]
    house_rules: dict[str, str]
    examples: dict[str, dict[str, str]]
    """For each skill, a task at each TN."""
    condition_words: dict[str, str]
    other_words: dict[str, tuple[str, ...]]

    def __attrs_post_init__(self) -> None:
        if not self.tiers:
            raise Refused("tiers cannot be empty.")
        if all(attack.weapon or attack.only_when_named for attack in self.attacks.values()):
            raise Refused("one of the attacks must need no weapon.")
        remedies = filter(None, (effect.remedy_roll for effect in self.conditions.values()))
        for name in (*self.attacks, *self.defenses, *self.hazards, *remedies):
            if name not in self.skills:
                raise unknown("skill", name, self.skills)
        for name in (skill for special in self.special_attacks.values() for skill in special.skills):
            if name not in self.attacks:
                raise unknown("attack", name, self.attacks)
        for skill in self.all_skills.values():
            if skill.defends_as and skill.defends_as not in self.defenses:
                raise unknown("defense", skill.defends_as, self.defenses)

    def tier(self, tn: int) -> Tier:
        return max((tier for tier in self.tiers if tier.tn <= tn), key=lambda tier: tier.tn, default=self.tiers[0])

    @cached_property
    def shared_conditions(self) -> dict[str, HouseCondition]:
        """The house rules' conditions, less any that this book gives numbers of its own."""
        own = {name for name, effect in self.conditions.items() if effect.has_numbers}
        return {name: condition for name, condition in self.house_conditions.items() if name not in own}

    @cached_property
    def all_skills(self) -> dict[str, Skill]:
        return {**self.skills, **self.arcane}

    @cached_property
    def ladders(self) -> dict[str, Ladder]:
        """For every skill that can be named as a defense."""
        standing_in = ((name, skill.defends_as) for name, skill in self.all_skills.items() if skill.defends_as)
        return self.defenses | {name: self.defenses.get(name) or self.defenses[like] for name, like in standing_in}

    def is_physical(self, damage_type: str) -> bool:
        """A type of the GM's own, such as slashing, is."""
        return damage_type in self.physical_types or damage_type not in self.damage_types


def book_of(play: Play) -> Book:
    book: Book = play.rules.book
    return book

"""The shape of the game's content. Docs for GMs who change it: docs/planet-fantasy.md."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, TypeVar

from attrs import Factory, field, frozen

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.play import Play
from pf_tracker.records import between
from pf_tracker.text import title, unknown

T = TypeVar("T")

Score = Literal["cunning", "finesse", "might", "presence", "reason"]
SCORES: tuple[Score, ...] = ("cunning", "finesse", "might", "presence", "reason")
Range = Literal["close", "nearby", "far", "distant"]
RANGES: tuple[Range, ...] = ("close", "nearby", "far", "distant")
PARALYZED = "paralyzed"
Refresh = Literal["fight", "night", "evening"]

_PRICE = between(0, limits.NUMBER)
_DIE = between(1, limits.SIDES_OF_A_DIE)


@frozen(kw_only=True, eq=False, repr=False)
class Effect:
    """What a condition, drug or talent does to the rolls that it names."""

    name: str = ""
    text: str = ""
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    roll: dict[str, int] = Factory(dict)
    score: dict[str, int] = Factory(dict)
    ap: int = 0
    helpless: bool = False
    """They cannot act, and get no defense roll."""
    stunned: bool = False
    """They cannot act."""
    ends_with_fight: bool = False
    talent: str = ""
    """The talent or technick that it belongs to. On anyone without that, it is only a reminder."""

    @property
    def has_numbers(self) -> bool:
        return any((self.advantage, self.disadvantage, self.roll, self.score, self.ap, self.helpless, self.stunned))


@frozen(kw_only=True, eq=False, repr=False)
class Talent(Effect):
    by_level: tuple[int, ...] = ()
    refresh: Refresh | None = None
    """If set, `by_level` counts uses."""
    declared: bool = False
    """It applies only to an attack that names it."""
    reaction: bool = False
    needs: Literal["melee", "ranged"] | None = None
    not_at: tuple[Range, ...] = ()
    excludes: tuple[str, ...] = ()
    damage: Expression = Expression()
    adds_level: bool = False
    reroll: int = 0
    sure_hit: bool = False
    sweeps: bool = False
    on_a_miss: bool = False
    heals: tuple[Expression, ...] = ()
    amount: Expression = Expression()


@frozen(kw_only=True, eq=False, repr=False)
class Drug(Effect):
    hours: int = 1
    heals: Expression | None = None
    rage_die: int = 0


@frozen(kw_only=True, eq=False, repr=False)
class Poison(Effect):
    hd: int = 0
    ongoing: Expression | None = None
    strength: int = 0


@frozen(eq=False, repr=False)
class Technick:
    text: str = ""
    heals: tuple[Expression, ...] = ()
    heals_all_but: Expression | None = None
    """At levels past the end of `heals`."""
    strike_die: int = 0
    rage_die: int = 0
    lasts: bool = False
    grip_die: int = 0
    """One is dealt for each level, and it is offered again on the next turn."""
    aimed: bool = False
    """A narrated one that is manifested at someone."""
    stuns: str = ""
    """The condition that its target bears for a turn."""

    @property
    def takes_a_target(self) -> bool:
        return bool(self.heals or self.grip_die or self.stuns or self.aimed)

    @property
    def has_rules(self) -> bool:
        return bool(self.heals or self.strike_die or self.rage_die or self.lasts or self.grip_die or self.stuns)


@frozen(eq=False, repr=False)
class CharacterClass:
    hit_die: int = field(validator=_DIE)
    weapon_die: int = field(validator=_DIE)
    unarmed_die: int = field(validator=_DIE)
    skills: tuple[str, ...] = ()
    free_skills: int = 0
    """More that the player picks."""
    free_among: tuple[str, ...] = ()
    """The skills that those picks are kept for; any, if there are none."""
    favoured: tuple[Score, ...] = ()
    talents: tuple[str, ...] = ()


@frozen(eq=False, repr=False)
class Race:
    scores: dict[str, int] = Factory(dict)
    skills: tuple[str, ...] = ()
    free_skills: int = 0
    free_among: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    hp_per_level: int = 0


@frozen(eq=False, repr=False)
class Weapon:
    text: str = ""
    price: int = field(default=0, validator=_PRICE)
    die: int | None = field(default=None, validator=_DIE)
    heft: int = 0
    """Added to the attack roll and to the damage."""
    ammunition: str = ""
    awkward_at: tuple[Range, ...] = ()
    not_at: tuple[Range, ...] = ()
    hd: int = 0
    ranged: bool = False
    thrown: bool = False
    light: bool = False
    two_handed: bool = False
    reloads: bool = False
    irradium: bool = False
    at_hand: bool = False
    """Everyone has it, and it deals unarmed damage."""
    bursts: bool = False
    """It is used up, and one roll hits every target."""


@frozen(eq=False, repr=False)
class Armor:
    ap: int
    """For a shield, the bonus to defense instead."""
    die: int = field(validator=_DIE)
    price: int = field(default=0, validator=_PRICE)
    worn: Literal["body", "limbs", "hand"] = "body"
    minimal: bool = False


@frozen(eq=False, repr=False)
class Item:
    price: int = field(default=0, validator=_PRICE)
    die: int = 0
    ammunition: bool = False
    gives: Literal["", "food", "light"] = ""
    """Food is offered with each new day, and light as the hours go by."""
    carries: int = 0
    text: str = ""


@frozen(eq=False, repr=False)
class Work:
    price: int = field(default=0, validator=_PRICE)
    hd: int = 0
    bonus: int = field(default=1, validator=between(1, limits.NUMBER))
    days_a_stage: int = 1
    infused: bool = False
    """It goes into a weapon or armor, in a stage for each +1. Any other has a stage and a price for each centimetre."""


@frozen(eq=False, repr=False)
class Numbers:
    critical: int
    use_dice: tuple[int, ...]
    use_die_drops_on: int
    monster_damage: tuple[Expression, ...]
    monster_hit_die: int
    monster_ap_at_most: int
    monster_score: int
    monster_score_at_most: int
    starting_hp: int
    starting_skills: int
    skills_a_level: int
    specializing_costs: int
    starting_tals: Expression
    tals_per_pip: int
    resale_percent: int = field(validator=between(0, 100))
    score_dice: Expression
    high_score: int
    dice_after_high_score: Expression
    score_at_most: int
    specialized: int
    rage_damage_die: int
    slot_die: int
    recovery: Expression
    contacts_price: Expression
    contacts_at_most: int
    training_at_most: int
    resonance_at_most: int
    drug_price: int = field(validator=_PRICE)
    doses_to_addict: int
    detox_scores: tuple[tuple[Score, ...], ...]
    detox_floor: int = field(validator=between(1, limits.NUMBER))
    detox_bottom_days: int
    teacher_tals_a_level: int
    days_a_failure: int
    drunk_hours: int
    night_hours: int
    day_hours: int = field(validator=between(1, limits.NUMBER))
    encounter_die: int
    encounter_on: int


@frozen(eq=False, repr=False)
class Estimates:
    damage: dict[str, Expression]
    armor: dict[str, int]
    to_kill: dict[str, int]


@frozen(slots=False, eq=False, repr=False)
class Book:
    numbers: Numbers
    estimates: Estimates
    classes: dict[str, CharacterClass]
    races: dict[str, Race]
    talents: dict[str, Talent]
    moves: dict[str, Talent]
    technicks: dict[str, Technick]
    skills: dict[str, Score]
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    supplies: dict[str, Item]
    drugs: dict[str, Drug]
    poisons: dict[str, Poison]
    works: dict[str, Work]
    conditions: dict[str, Effect]
    house_conditions: dict[str, HouseCondition]
    damage_types: tuple[str, ...]
    topics: dict[str, str]
    house_rules: dict[str, str]
    skill_uses: dict[str, str]
    condition_words: dict[str, str]
    other_words: dict[str, tuple[str, ...]]
    aliases: dict[str, str]

    def __attrs_post_init__(self) -> None:
        origins: list[CharacterClass | Race] = [*self.classes.values(), *self.races.values()]
        for talent in (talent for origin in origins for talent in origin.talents):
            if talent not in self.talents:
                raise unknown("talent", talent, self.talents)
        for weapon in self.weapons.values():
            if weapon.ammunition and weapon.ammunition not in self.supplies:
                raise unknown("ammunition", weapon.ammunition, self.supplies)

    @cached_property
    def shared_conditions(self) -> dict[str, HouseCondition]:
        """The house rules' conditions, less any that this book gives numbers of its own."""
        own = {name for name, effect in self.conditions.items() if effect.has_numbers}
        return {name: condition for name, condition in self.house_conditions.items() if name not in own}

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """Every condition that has rules."""
        return {**self.conditions, **self.poisons, **self.drugs}

    @cached_property
    def toxins(self) -> dict[str, Poison]:
        """Those that open a turn with a save. Plain paralysis is a paralytic of no strength."""
        return {**self.poisons, PARALYZED: Poison(helpless=True)}

    @cached_property
    def abilities(self) -> dict[str, Talent]:
        return {**self.talents, **self.moves}

    def name(self, identifier: str) -> str:
        entry = self.abilities.get(identifier) or self.effects.get(identifier)
        return (entry and entry.name) or title(identifier)

    def new_die(self, kind: str) -> int:
        """The sides of a thing's Use Die when new, or 0 if it has none."""
        entry = self.armor.get(kind) or self.supplies.get(kind)
        return entry.die if entry else 0

    def smaller(self, sides: int) -> int:
        """The next die down; 0 below the last."""
        return next((die for die in self.numbers.use_dice if die < sides), 0)

    def larger(self, sides: int) -> int:
        return min((die for die in self.numbers.use_dice if die > sides), default=sides)


def book_of(play: Play) -> Book:
    book: Book = play.rules.book
    return book


def at_level(table: Sequence[T], level: int) -> T:
    return table[max(1, min(level, len(table))) - 1]

"""The shape of the game's content."""

from attrs import field, frozen

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.play import Play
from pf_tracker.records import between

_POSITIVE = between(1, limits.NUMBER)


@frozen(kw_only=True, eq=False, repr=False)
class Numbers:
    stat_points: int
    base_hp: int = field(validator=_POSITIVE)
    hp_die: int
    base_inventory: int
    lore_for_a_language: int
    save_on: int
    death_boxes: int = field(validator=_POSITIVE)
    boxes_on_a_fumble: int = field(validator=_POSITIVE)
    hp_on_waking: int = field(validator=_POSITIVE)
    massive_damage_times: int = field(validator=_POSITIVE)
    hp_a_day: int
    boxes_an_evening: int


@frozen(kw_only=True, eq=False, repr=False)
class Defaults:
    dc: int
    stat_below_dc: int
    weapon: Expression
    foe_hp: Expression
    foe_damage: Expression


@frozen(eq=False, repr=False)
class Fate:
    """One line of the massive damage table."""

    up_to: int = field(validator=between(1, limits.SIDES_OF_A_DIE))
    name: str
    kills: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Book:
    numbers: Numbers
    defaults: Defaults
    massive_damage: tuple[Fate, ...]
    conditions: dict[str, str]
    house_conditions: dict[str, HouseCondition]
    damage_types: tuple[str, ...]
    topics: dict[str, str]
    house_rules: dict[str, str]
    condition_words: dict[str, str]
    other_words: dict[str, tuple[str, ...]]

    def __attrs_post_init__(self) -> None:
        tops = [row.up_to for row in self.massive_damage]
        if not tops or tops != sorted(set(tops)):
            raise Refused("massive_damage needs at least one result, and up_to must rise from each to the next.")


def book_of(play: Play) -> Book:
    book: Book = play.rules.book
    return book

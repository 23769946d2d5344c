"""Making characters, and what they carry."""

from attrs import asdict
from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.fight.play import Play
from pf_tracker.rules.snow_hack.book import Book, book_of
from pf_tracker.rules.snow_hack.sheets import DEATH_BOXES, HIGHEST_STAT, OVERLOADED, STATS, Character, sheet_of
from pf_tracker.text import counted

_ITEMS = Field("items", "list", "everything carried, one entry each")

_EXTRA_POINTS = "extra-points"
"""A mark: how far the stats were from the starting total when the GM was last told."""
_LOAD_MARKED = "load-marked"
"""A mark: the present overload has cost its death box."""


def fields(book: Book) -> list[Field]:
    numbers = book.numbers
    share = f"of {numbers.stat_points} points in all"
    hp = f"the maximum; {numbers.base_hp} + PHY if left out; d{numbers.hp_die} rolls and adds PHY"
    return [
        *(Field(stat, help=f"{name}, {share}", default=0, high=HIGHEST_STAT) for stat, name in STATS.items()),
        Field("hp", "dice", hp, low=1),
        Field("weapon", "dice", "its damage", str(book.defaults.weapon), low=1),
        _ITEMS,
        Field("languages", "list", "besides the common tongue"),
    ]


def create(play: Play, name: str, values: Values) -> Combatant:
    given = {key: value for key, value in values.items() if key != "hp"}
    sheet = Character(**{**given, "weapon": parse_dice(values["weapon"])})
    hp = _max_hp(play, name, sheet, parse_dice(values["hp"]) if "hp" in values else None)
    boxes = Gauge(0, book_of(play).numbers.death_boxes)
    return Combatant(name, "party", hp, hp, sheet, resources={DEATH_BOXES: boxes})


def _max_hp(play: Play, name: str, sheet: Character, given: Expression | None) -> int:
    if given is None:
        return _usual_hp(book_of(play), sheet)
    if not given.dice:
        return given.bonus
    rolled = play.throw(given._replace(bonus=given.bonus + sheet.phy), f"{name}'s HP")
    return max(1, min(rolled, limits.NUMBER))


def _usual_hp(book: Book, sheet: Character) -> int:
    return book.numbers.base_hp + sheet.phy


def values_of(book: Book, character: Combatant) -> Values:
    """The usual maximum HP is left out, so that it follows PHY when the sheet is edited."""
    sheet = sheet_of(character)
    values = asdict(sheet, recurse=False, filter=lambda _, value: value != ()) | {"weapon": str(sheet.weapon)}
    return values if character.max_hp == _usual_hp(book, sheet) else values | {"hp": str(character.max_hp)}


def capacity(book: Book, sheet: Character) -> int:
    return book.numbers.base_inventory + sheet.phy


def give(play: Play, who: Combatant, items: str) -> None:
    if not (added := _ITEMS.read(items)):
        raise Refused("Name something to carry.")
    sheet = sheet_of(who)
    play.tell(who, f"picks up {', '.join(added)}.")
    play.change(who, sheet=replace(sheet, items=(*sheet.items, *added)))


def drop(play: Play, who: Combatant, item: str) -> None:
    items = list(sheet_of(who).items)
    items.remove(item)
    play.tell(who, f"drops {item}.")
    play.change(who, sheet=replace(sheet_of(who), items=tuple(items)))


def settle_points(play: Play, character: Combatant) -> None:
    """Another total is pointed out and not refused, since the GM may have granted it."""
    points, usual = sheet_of(character).points, book_of(play).numbers.stat_points
    if points != usual and points - usual != character.marks.get(_EXTRA_POINTS):
        play.tell(character, f"has {counted(points, 'stat point')}; a new character has {usual}.", secret=True)
    play.mark(character, _EXTRA_POINTS, points - usual)


def settle_load(play: Play, character: Combatant) -> None:
    sheet = sheet_of(character)
    overloaded = len(sheet.items) > capacity(book_of(play), sheet)
    if not overloaded:
        play.clear(character, OVERLOADED)
    elif not character.has(OVERLOADED):
        play.afflict(character, OVERLOADED)
    if overloaded and _LOAD_MARKED not in character.marks:
        play.adjust(character, DEATH_BOXES, 1)
    play.mark(character, _LOAD_MARKED, int(overloaded))

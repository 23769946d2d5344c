"""What a character carries: the weapon in hand, armor and its wear, Use Dice, and the load."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve as replace

from pf_tracker.dice import Pool
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Mark, UseDie
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy.book import Book, at_level, book_of
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of, talents

USED = Mark("used", "lasting")
"""A Use Die to be rolled when a fight ends: the next one, if this is left unfinished."""
DUE = Mark("due", "lasting")
"""A Use Die to be rolled when its owner's next turn begins."""
ARMOR_STRUCK = Mark("armor-struck", "lasting")
_ORDER_OF_WEAR = ("body", "limbs", "hand")


def kind_of(entry: str) -> str:
    """`great+1` as `great`."""
    return entry.partition("+")[0]


@lru_cache(maxsize=256)
def _resonances(gear: tuple[str, ...]) -> dict[str, int]:
    found: dict[str, int] = {}
    for entry in gear:
        name, _, bonus = entry.partition("+")
        found[name] = max(found.get(name, 0), int(bonus) if bonus.isdecimal() else 0)
    return found


def carried(sheet: Character) -> dict[str, int]:
    """Each kind of thing in the gear, in order, with the resonance of the best one."""
    return _resonances(sheet.gear)


@lru_cache(maxsize=256)
def weapons(book: Book, sheet: Character) -> tuple[str, ...]:
    return tuple(name for name in carried(sheet) if name in book.weapons and not book.weapons[name].bursts)


def in_hand(book: Book, sheet: Character) -> str:
    return next(iter(weapons(book, sheet)), "unarmed")


def wield(play: Play, character: Combatant, weapon: str) -> None:
    sheet = sheet_of(play.now(character))
    if weapon != in_hand(book_of(play), sheet):
        gear = sorted(sheet.gear, key=lambda entry: kind_of(entry) != weapon)
        play.change(character, sheet=replace(sheet, gear=tuple(gear)))
        play.tell(character, f"takes up the {weapon} weapon.")


def consume(play: Play, character: Combatant, name: str) -> None:
    """One goes from the gear. Something not on the sheet is taken to have been handed over."""
    sheet = sheet_of(play.now(character))
    if name in sheet.gear:
        index = sheet.gear.index(name)
        play.change(character, sheet=replace(sheet, gear=sheet.gear[:index] + sheet.gear[index + 1 :]))


def shield(book: Book, character: Combatant) -> str | None:
    """The shield that they can defend with now, if any."""
    name = _shield_arm(book, character.sheet) if isinstance(character.sheet, Character) else None
    return name if name and character.die(name) else None


@lru_cache(maxsize=256)
def _shield_arm(book: Book, sheet: Character) -> str | None:
    shields = (name for name in _armor(book, sheet) if book.armor[name].worn == "hand")
    return None if book.weapons[in_hand(book, sheet)].two_handed else next(shields, None)


@lru_cache(maxsize=256)
def _armor(book: Book, sheet: Character) -> tuple[str, ...]:
    names = (name for name in carried(sheet) if name in book.armor)
    return tuple(sorted(names, key=lambda name: _ORDER_OF_WEAR.index(book.armor[name].worn)))


def worn(book: Book, character: Combatant) -> list[str]:
    """Intact armor in the order that it is rolled for: body, limbs, shield."""
    return [name for name in _armor(book, sheet_of(character)) if character.die(name)]


def suits(book: Book, names: Iterable[str]) -> list[str]:
    """Those that are armor for the body."""
    return [name for name in names if name in book.armor and book.armor[name].worn == "body"]


def armor_points(book: Book, character: Combatant) -> int:
    sheet = sheet_of(character)
    return _armor_points(book, sheet, tuple(map(character.die, _armor(book, sheet))))


@lru_cache(maxsize=256)
def _armor_points(book: Book, sheet: Character, dice: tuple[int, ...]) -> int:
    total = 0
    for name, die in zip(_armor(book, sheet), dice, strict=True):
        armor = book.armor[name]
        if die and armor.worn != "hand":
            wear = sum(die < sides <= armor.die for sides in book.numbers.use_dice)
            total += max(0, armor.ap + carried(sheet)[name] - wear)
        if die and armor.minimal and "minimal-armor" in talents(book, sheet):
            total += at_level(book.talents["minimal-armor"].by_level, sheet.level)
    return total


def use_dice(book: Book, sheet: Character) -> dict[str, UseDie]:
    """The Use Dice that the gear brings when new."""
    sides = {name: book.armor[name].die for name in carried(sheet) if name in book.armor}
    for name in (*_ammunition(book, sheet), *carried(sheet)):
        if name in book.supplies and book.supplies[name].die:
            sides[name] = book.supplies[name].die
    return {name: UseDie(die, die) for name, die in sides.items()}


def _ammunition(book: Book, sheet: Character) -> list[str]:
    return [book.weapons[name].ammunition for name in weapons(book, sheet) if book.weapons[name].ammunition]


@lru_cache(maxsize=256)
def load(book: Book, sheet: Character) -> tuple[int, int]:
    """Items carried, and how many can be carried freely."""
    items = len(sheet.gear) + len(sheet.items) + len(set(_ammunition(book, sheet)) - carried(sheet).keys())
    return items, sheet.might + sum(book.supplies[name].carries for name in carried(sheet) if name in book.supplies)


def check_gear(book: Book, sheet: Character) -> None:
    if len(on_the_body := suits(book, carried(sheet))) > 1:
        raise Refused(f"gear: only one suit of armor can be worn, not {' and '.join(on_the_body)}.", field="gear")
    for name, resonance in carried(sheet).items():
        resonates = name in weapons(book, sheet) or (name in book.armor and book.armor[name].worn != "hand")
        if resonance and not resonates:
            raise Refused(f"gear: {name} cannot be resonant; only weapons and armor can.", field="gear")


def roll_use_die(play: Play, character: Combatant, name: str) -> None:
    book, die = book_of(play), play.now(character).use_dice.get(name)
    if die and die.sides:
        roll = play.roll(Pool((die.sides,)), name, character, subject=name)
        sides = book.smaller(die.sides) if roll.total <= book.numbers.use_die_drops_on else die.sides
        if play.is_read or sides != die.sides:
            play.emit(e.UseDieSet(character.id, name, UseDie(sides, die.full), roll))


def roll_marked(play: Play, character: Combatant, mark: Mark) -> None:
    for due in play.now(character).marks:
        if due.name == mark.name:
            play.mark(character, mark, 0, due.about)
            roll_use_die(play, character, due.about)


def renew(play: Play, character: Combatant, name: str) -> None:
    full = play.now(character).use_dice[name].full
    play.set_die(character, name, UseDie(full, full))


def require_left(character: Combatant, name: str) -> None:
    if not character.die(name):
        raise Refused(f"{character.name} has no {name} left.", advice="`restock` buys more.")


def use_supply(play: Play, character: Combatant, name: str) -> None:
    """Ammunition and shields are rolled after the fight, the rest next turn; outside a fight, at once."""
    book, phase = book_of(play), play.fight.phase
    require_left(character, name)
    play.tell(character, f"uses the {name}.")
    if phase != "ended" and (name in book.armor or book.supplies[name].ammunition):
        play.mark(character, USED, about=name)
    elif phase == "running":
        play.mark(character, DUE, about=name)
    else:
        roll_use_die(play, character, name)


def wear_out(play: Play, character: Combatant) -> None:
    """The Use Dice that the end of a fight rolls."""
    book, character = book_of(play), play.now(character)
    armor_wears = play.fight.settings["armor_wear"] == "always" or character.marked(ARMOR_STRUCK)
    for name in worn(book, character):
        is_a_shield = book.armor[name].worn == "hand"
        wears = character.marked(USED, name) if is_a_shield else armor_wears
        if wears:
            roll_use_die(play, character, name)
        play.mark(character, USED, 0, name)
    roll_marked(play, character, USED)
    roll_marked(play, character, DUE)
    play.mark(character, ARMOR_STRUCK, 0)

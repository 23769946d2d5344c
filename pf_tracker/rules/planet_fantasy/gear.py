"""What a character carries: the weapon in hand, armor and its wear, Use Dice, and the load."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import evolve as replace

from pf_tracker.dice import Pool
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Mark, Thing, UseDie
from pf_tracker.game.carrying import without
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import BLOW_WORDS, ROLL_WORDS
from pf_tracker.rules.planet_fantasy.book import RANGES, Book, at_level, book_of
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of, talents
from pf_tracker.text import slug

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
def things(sheet: Character) -> tuple[Thing, ...]:
    """The gear with its names, and the wear of spares."""
    described, found = list(sheet.particulars), []
    for entry in sheet.gear:
        kind, _, plus = entry.partition("+")
        place = next((place for place, thing in enumerate(described) if thing.entry == entry), None)
        found.append(Thing(kind, plus=int(plus) if plus.isdecimal() else 0) if place is None else described.pop(place))
    return tuple(found)


def with_things(sheet: Character, gear: Sequence[Thing]) -> Character:
    described = {thing.entry for thing in gear if thing.name or thing.wear}
    particulars = tuple(thing for thing in gear if thing.entry in described)
    return replace(sheet, gear=tuple(thing.entry for thing in gear), particulars=particulars)


def owned(book: Book, character: Combatant) -> list[Thing]:
    """The gear, each thing with its wear as it stands, and any ammunition that came with a weapon."""
    sheet, found, in_use = sheet_of(character), [], set()
    loose = (Thing(name) for name in _unlisted_ammunition(book, sheet) if character.die(name))
    for thing in (*things(sheet), *loose):
        if full := book.new_die(thing.kind):
            wear = thing.wear if thing.kind in in_use else character.use_dice.get(thing.kind)
            thing = replace(thing, wear=wear or UseDie(full, full))
        in_use.add(thing.kind)
        found.append(thing)
    return found


def own(play: Play, character: Combatant, gear: Sequence[Thing]) -> None:
    """Make this their gear, as `owned` would give it. A weapon whose ammunition is not among it has none."""
    book, before = book_of(play), sheet_of(play.now(character))
    dice: dict[str, UseDie] = {}
    kept = []
    for thing in gear:
        new = UseDie(full, full) if (full := book.new_die(thing.kind)) else None
        is_a_spare = thing.kind in dice
        if new and not is_a_spare:
            dice[thing.kind] = thing.wear or new
        kept.append(replace(thing, wear=thing.wear if is_a_spare and thing.wear != new else None))
    for name in set(_unlisted_ammunition(book, before)) & set(_ammunition(book, with_things(before, kept))):
        if dice.get(name, UseDie(0, 0)).sides and [thing for thing in kept if thing.kind == name] == [Thing(name)]:
            kept.remove(Thing(name))
    check_gear(book, sheet := with_things(before, kept))
    play.change(character, sheet=sheet)
    brought = use_dice(book, sheet)
    for name in use_dice(book, before) | brought:
        play.set_die(character, name, dice.get(name, UseDie(0, brought[name].full)) if name in brought else None)
        for mark in () if name in brought else (USED, DUE):
            play.mark(character, mark, 0, name)


def with_another(book: Book, sheet: Character, gear: Sequence[Thing], new: Thing) -> list[Thing]:
    """It is a spare, unless it is armor that gives more AP or takes the place of something spent."""
    place = next((place for place, thing in enumerate(gear) if _place(book, thing) == _place(book, new)), None)
    if place is None or _worth(book, sheet, new) <= _worth(book, sheet, gear[place]):
        return [*gear, new]
    return [*gear[:place], new, *gear[place:]]


def _worth(book: Book, sheet: Character, thing: Thing) -> tuple[bool, int]:
    die = thing.wear.sides if thing.wear else book.new_die(thing.kind)
    return bool(die), _points(book, sheet, thing, die) if thing.kind in book.armor else 0


def make_plain(play: Play, character: Combatant, kind: str) -> None:
    """The armor of that kind that is in use loses its name and its resonance, as when a new piece takes its place."""
    sheet = sheet_of(play.now(character))
    gear = list(things(sheet))
    gear[gear.index(first(sheet, kind))] = Thing(kind)
    play.change(character, sheet=with_things(sheet, gear))


def in_words(book: Book, character: Combatant) -> list[str]:
    """Each thing in the gear, with its kind if it has a name, its Use Die, and whether it is a spare."""
    found, in_use = [], set()
    for thing in owned(book, character):
        place = _place(book, thing)
        facts = [thing.kind] * bool(thing.name) + [str(thing.wear)] * bool(thing.wear)
        facts += ["not worn" if place == "body" else "spare"] * bool(thing.wear and place in in_use)
        found.append(thing.label + f" ({', '.join(facts)})" * bool(facts))
        in_use.add(place)
    return found


def _place(book: Book, thing: Thing) -> str:
    """Only one thing with the same place is in use at a time."""
    return "body" if suits(book, [thing.kind]) else thing.kind


def spares(book: Book, character: Combatant) -> list[Thing]:
    """What wears and is not in use, worst first: suits that are not worn, and any second of a kind."""
    found, in_use = [], set()
    for thing in owned(book, character):
        place = _place(book, thing)
        if thing.wear and place in in_use:
            found.append(thing)
        in_use.add(place)
    return sorted(found, key=lambda thing: (_worth(book, sheet_of(character), thing), thing.wear and thing.wear.sides))


def has_a_fresh_spare(book: Book, character: Combatant, kind: str) -> bool:
    """Any suit is a spare for another."""
    fresh = (thing for thing in spares(book, character) if thing.wear and thing.wear.sides == thing.wear.full)
    return any(_place(book, thing) == _place(book, Thing(kind)) for thing in fresh)


def take_up(play: Play, character: Combatant, thing: Thing) -> None:
    """Put one of their `spares` to use. The one that it replaces makes any roll that it had coming."""
    book = book_of(play)
    for mark in (USED, DUE):
        if play.now(character).marked(mark, thing.kind):
            play.mark(character, mark, 0, thing.kind)
            roll_use_die(play, character, thing.kind)
    own(play, character, [thing, *without(owned(book, play.now(character)), thing)])
    play.tell(character, f"{'puts on' if suits(book, [thing.kind]) else 'takes up'} the {thing.label}.")


@lru_cache(maxsize=256)
def best(sheet: Character, kind: str) -> Thing:
    """The weapon of that kind that they fight with, unless another is named."""
    return max(
        (thing for thing in things(sheet) if thing.kind == kind), key=lambda thing: thing.plus, default=Thing(kind)
    )


@lru_cache(maxsize=256)
def weapon_words(book: Book, sheet: Character) -> dict[str, Thing]:
    """The weapons that have names, by the word that picks each. A word that means something else keeps that meaning."""
    named = (thing for thing in things(sheet) if thing.name and thing.kind in weapons(book, sheet))
    found = {slug(thing.name): thing for thing in sorted(named, key=lambda thing: thing.plus)}
    taken = {"", "ranged", *RANGES, *book.weapons, *book.abilities, *BLOW_WORDS, *ROLL_WORDS}
    return {word: thing for word, thing in found.items() if word not in taken}


def weapon_choices(book: Book, sheet: Character) -> list[str]:
    """A word for each weapon that they can attack with, the one in hand first."""
    named = {thing: word for word, thing in weapon_words(book, sheet).items()}
    usual = (named.get(best(sheet, kind), kind) for kind in weapons(book, sheet))
    return list(dict.fromkeys([*usual, *named.values()]))


def first(sheet: Character, kind: str) -> Thing:
    """The armor or supply of that kind that is in use."""
    return next((thing for thing in things(sheet) if thing.kind == kind), Thing(kind))


@lru_cache(maxsize=256)
def weapons(book: Book, sheet: Character) -> tuple[str, ...]:
    return tuple(name for name in carried(sheet) if name in book.weapons and not book.weapons[name].bursts)


def in_hand(book: Book, sheet: Character) -> str:
    return next(iter(weapons(book, sheet)), "unarmed")


def wield(play: Play, character: Combatant, weapon: str) -> None:
    sheet = sheet_of(play.now(character))
    if weapon != in_hand(book_of(play), sheet):
        play.change(character, sheet=with_things(sheet, sorted(things(sheet), key=lambda thing: thing.kind != weapon)))
        play.tell(character, f"takes up the {best(sheet, weapon).name or f'{weapon} weapon'}.")


def consume(play: Play, character: Combatant, name: str) -> None:
    """One goes from the gear. Something not on the sheet is taken to have been handed over."""
    sheet = sheet_of(play.now(character))
    if name in sheet.gear:
        index, gear = sheet.gear.index(name), things(sheet)
        play.change(character, sheet=with_things(sheet, gear[:index] + gear[index + 1 :]))


def shield(book: Book, character: Combatant) -> str | None:
    """The shield that they can defend with now, if any."""
    name = _shield_arm(book, character.sheet) if isinstance(character.sheet, Character) else None
    return name if name and character.die(name) else None


@lru_cache(maxsize=256)
def _shield_arm(book: Book, sheet: Character) -> str | None:
    shields = (name for name in armor(book, sheet) if book.armor[name].worn == "hand")
    return None if book.weapons[in_hand(book, sheet)].two_handed else next(shields, None)


@lru_cache(maxsize=256)
def armor(book: Book, sheet: Character) -> tuple[str, ...]:
    """What they have on, intact or not."""
    not_worn = suits(book, carried(sheet))[1:]
    names = (name for name in carried(sheet) if name in book.armor and name not in not_worn)
    return tuple(sorted(names, key=lambda name: _ORDER_OF_WEAR.index(book.armor[name].worn)))


def worn(book: Book, character: Combatant) -> list[str]:
    """Intact armor in the order that it is rolled for: body, limbs, shield."""
    return [name for name in armor(book, sheet_of(character)) if character.die(name)]


def suits(book: Book, names: Iterable[str]) -> list[str]:
    """Those that are armor for the body."""
    return [name for name in names if name in book.armor and book.armor[name].worn == "body"]


def armor_points(book: Book, character: Combatant) -> int:
    sheet = sheet_of(character)
    return _armor_points(book, sheet, tuple(map(character.die, armor(book, sheet))))


@lru_cache(maxsize=256)
def _armor_points(book: Book, sheet: Character, dice: tuple[int, ...]) -> int:
    pieces = zip(armor(book, sheet), dice, strict=True)
    return sum(_points(book, sheet, first(sheet, name), die) for name, die in pieces)


def _points(book: Book, sheet: Character, piece: Thing, die: int) -> int:
    rules, total = book.armor[piece.kind], 0
    if die and rules.worn != "hand":
        wear = sum(die < sides <= rules.die for sides in book.numbers.use_dice)
        total += max(0, rules.ap + piece.plus - wear)
    if die and rules.minimal and "minimal-armor" in talents(book, sheet):
        total += at_level(book.talents["minimal-armor"].by_level, sheet.level)
    return total


def use_dice(book: Book, sheet: Character) -> dict[str, UseDie]:
    """The Use Dice that the gear brings when new."""
    sides = {name: book.armor[name].die for name in carried(sheet) if name in book.armor}
    for name in (*_ammunition(book, sheet), *carried(sheet)):
        if name in book.supplies and book.supplies[name].die:
            sides[name] = book.supplies[name].die
    return {name: first(sheet, name).wear or UseDie(die, die) for name, die in sides.items()}


def _ammunition(book: Book, sheet: Character) -> list[str]:
    return [book.weapons[name].ammunition for name in weapons(book, sheet) if book.weapons[name].ammunition]


def _unlisted_ammunition(book: Book, sheet: Character) -> list[str]:
    return [name for name in dict.fromkeys(_ammunition(book, sheet)) if name not in carried(sheet)]


def most(capacity: int) -> int:
    """The limit for someone who can carry that many items freely."""
    return 2 * capacity


@lru_cache(maxsize=256)
def load(book: Book, sheet: Character) -> tuple[int, int]:
    """Items carried, and how many can be carried freely."""
    items = len(sheet.gear) + len(sheet.items) + len(_unlisted_ammunition(book, sheet))
    return items, sheet.might + sum(book.supplies[name].carries for name in carried(sheet) if name in book.supplies)


def check_gear(book: Book, sheet: Character) -> None:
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


def is_in_use(book: Book, character: Combatant, thing: Thing) -> bool:
    in_its_place = (other for other in owned(book, character) if _place(book, other) == _place(book, thing))
    return thing == next(in_its_place, None)


def lift_rolls(play: Play, character: Combatant, kind: str) -> list[Mark]:
    """The rolls that the one in use has coming, which leave with it."""
    book, character = book_of(play), play.now(character)
    rolls = [mark for mark in (USED, DUE) if character.marked(mark, kind)]
    for mark in rolls:
        play.mark(character, mark, 0, kind)
    is_struck = kind in book.armor and book.armor[kind].worn != "hand" and character.marked(ARMOR_STRUCK)
    return rolls or [USED] * bool(is_struck)


def pass_on_rolls(play: Play, holder: Combatant, thing: Thing, rolls: Sequence[Mark], is_a_second: bool) -> None:
    """They have just been handed the thing. Only what is in use can wait for its roll, so a spare rolls at once."""
    book = book_of(play)
    if not rolls or not thing.wear or not thing.wear.sides:
        return
    if not is_a_second and is_in_use(book, play.now(holder), thing):
        for mark in rolls:
            play.mark(holder, mark, about=thing.kind)
        return
    rest = without(owned(book, play.now(holder)), thing)
    own(play, holder, [thing, *rest])
    roll_use_die(play, holder, thing.kind)
    own(play, holder, [*rest, replace(thing, wear=play.now(holder).use_dice[thing.kind])])


def renew(play: Play, character: Combatant, name: str) -> None:
    full = play.now(character).use_dice[name].full
    play.set_die(character, name, UseDie(full, full))


def require_left(character: Combatant, name: str) -> None:
    if not character.die(name):
        raise Refused(f"{character.name} has no {name} left.", advice="`restock` buys more, or `use` takes up a spare.")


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
    all_wears = play.fight.settings["armor_wear"] == "always" and play.fight.had_foes
    armor_wears = all_wears or character.marked(ARMOR_STRUCK)
    for name in worn(book, character):
        is_a_shield = book.armor[name].worn == "hand"
        if character.marked(USED, name) or (armor_wears and not is_a_shield):
            roll_use_die(play, character, name)
        play.mark(character, USED, 0, name)
    roll_marked(play, character, USED)
    roll_marked(play, character, DUE)
    play.mark(character, ARMOR_STRUCK, 0)

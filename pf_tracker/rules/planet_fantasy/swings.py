"""A character's attack as it is declared: all that follows from the sheet and the words, worked out once."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from attrs import frozen

from pf_tracker.dice import Expression, Pool
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.game.abilities.resistance import has_resistances, share_taken
from pf_tracker.game.check import Adjustments
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import checks, gear
from pf_tracker.rules.planet_fantasy.book import RANGES, Book, Range, Score, Talent, Weapon, book_of
from pf_tracker.rules.planet_fantasy.characters import things, vocation_of
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of, talents
from pf_tracker.text import listed

T = TypeVar("T", bound=str)
Extra = tuple[str, Expression]
"""More damage, under the id of its source."""

SWEEP = "sweep"
"""The tag of an attack that no other move can join."""


@frozen(eq=False, repr=False)
class Swing:
    sheet: Character
    name: str
    weapon: Weapon
    declared: dict[str, Talent]
    scores: tuple[Score, ...]
    """It is rolled against the best of these."""
    tags: tuple[str, ...]
    adjustments: Adjustments
    sure_hit: str
    """The move with which it needs no roll, if any."""
    spends: tuple[str, ...]
    takes_up: bool
    """The weapon is not the one in hand."""
    called: str
    """The weapon's own name, or else its kind."""


def sheet_against(play: Play, character: Combatant, foe: Combatant, words: Collection[str] = ()) -> Character:
    """Against a foe that shrugs off magic, a plain weapon takes the place of a resonant one of its kind."""
    sheet = sheet_of(character)
    if not has_resistances(foe) or share_taken(play, foe, magic=True) >= share_taken(play, foe, magic=False):
        return sheet
    if not gear.weapon_words(book_of(play), sheet).keys().isdisjoint(words):
        return sheet
    kept = [thing for thing in gear.things(sheet) if not (thing.plus and thing.kind in sheet.gear)]
    in_order = list(gear.carried(sheet))
    return gear.with_things(sheet, sorted(kept, key=lambda thing: in_order.index(thing.kind)))


@lru_cache(maxsize=512)
def declare(book: Book, sheet: Character, words: tuple[str, ...]) -> Swing:
    """Read the words, and refuse what the rules do not allow together."""
    by_word = gear.weapon_words(book, sheet)
    if chosen := by_word.get(_one_of("weapon", [word for word in words if word in by_word]) or ""):
        # Any other of its kind stays in the pack.
        sheet = gear.with_things(
            sheet, [chosen if thing.kind == chosen.kind else thing for thing in gear.things(sheet)]
        )
        words = (*words, chosen.kind)
    name = _weapon_named(book, sheet, words)
    weapon = book.weapons[name]
    distance = _one_of("range", [distance for distance in RANGES if distance in words]) or (
        "nearby" if weapon.ranged else "close"
    )
    if distance in weapon.not_at or (distance != "close" and not weapon.ranged):
        raise Refused(f"The {name} attack cannot reach {distance.title()}.")
    declared = {key: talent for key, talent in talents(book, sheet).items() if talent.declared and key in words}
    reach = "ranged" if weapon.ranged else "melee"
    for key in declared:
        _require_allowed(book, key, name, distance, words)
    return Swing(
        sheet,
        name,
        weapon,
        declared,
        ("finesse",) if weapon.ranged else ("might", "finesse") if weapon.light else ("might",),
        (reach, SWEEP) if any(move.sweeps for move in declared.values()) else (reach,),
        _adjustments(book, sheet, name, distance, declared),
        next((key for key, move in declared.items() if move.sure_hit), ""),
        tuple(key for key, move in declared.items() if move.refresh),
        not (weapon.bursts or weapon.at_hand) and name != gear.in_hand(book, sheet),
        gear.best(sheet, name).name or name,
    )


def _weapon_named(book: Book, sheet: Character, words: Collection[str]) -> str:
    named = _one_of("weapon", [word for word in words if word in book.weapons])
    if not named and not gear.weapons(book, sheet) and (lost := gear.carried(sheet).keys() - set(things(book))):
        raise Refused(
            f"The content no longer has {listed(lost)}.", advice="Put it back, or attack with the word `unarmed`."
        )
    if "ranged" not in words:
        return named or gear.in_hand(book, sheet)
    for name in [named] if named else gear.weapons(book, sheet):
        if book.weapons[name].ranged:
            return name
    raise Refused(f"The {named} attack is not a ranged one." if named else "The sheet has no ranged weapon.")


def _require_allowed(book: Book, key: str, weapon_name: str, distance: Range, words: Collection[str]) -> None:
    move, weapon = book.abilities[key], book.weapons[weapon_name]
    if move.needs not in (None, "ranged" if weapon.ranged else "melee") or (move.sure_hit and weapon.bursts):
        raise Refused(f"{book.name(key)} needs a {move.needs} weapon, not {weapon_name}.")
    if distance in move.not_at:
        raise Refused(f"{book.name(key)} cannot be used at {distance.title()}.")
    for other in words:
        if other in move.excludes or (move.sweeps and other != key and other in book.moves):
            raise Refused(f"{book.name(key)} and {book.name(other)} cannot be used together.")


def _one_of(what: str, chosen: list[T]) -> T | None:
    if len(set(chosen)) > 1:
        raise Refused(f"Name one {what}, not {listed(chosen)}.")
    return chosen[0] if chosen else None


def _training(book: Book, sheet: Character, name: str) -> list[str]:
    """One entry for each pick. A bomb is a thrown weapon."""
    return ["weapon-training"] * sheet.training.count("thrown" if book.weapons[name].bursts else name)


def _adjustments(book: Book, sheet: Character, name: str, distance: Range, moves: Iterable[str]) -> Adjustments:
    weapon = book.weapons[name]
    found = checks.adjustments(
        book, [(key, book.abilities[key]) for key in (*moves, *_training(book, sheet, name))], {"attack"}
    )
    awkward = [f"{distance.title()} range"] * (distance in weapon.awkward_at)
    return Adjustments(
        {name: weapon.heft} | found.modifiers,
        {"resonance": gear.carried(sheet).get(name, 0)} | found.score_modifiers,
        found.advantages,
        (*found.disadvantages, *awkward, *["unfamiliar weapon"] * (name in sheet.unproficient)),
    )


class Damage(NamedTuple):
    pool: Pool
    bonuses: dict[str, int]
    fixed: int
    """The 1 that a die too small to roll deals."""
    sources: str
    """Where each extra die comes from, for the log."""


@lru_cache(maxsize=512)
def damage(book: Book, swing: Swing, raging: bool = False, more: tuple[Extra, ...] = ()) -> Damage:
    """`more` is what the attacker's abilities add just now."""
    sheet, sides = swing.sheet, _damage_die(book, swing, raging)
    extras = [(name, move.damage) for name, move in swing.declared.items()]
    extras += [(name, Expression((), sheet.level)) for name, move in swing.declared.items() if move.adds_level]
    extras += [*((name, book.abilities[name].damage) for name in _training(book, sheet, swing.name)), *more]
    dice = [sides] if sides > 1 else []
    bonuses = {swing.name: swing.weapon.heft, "resonance": gear.carried(sheet).get(swing.name, 0)}
    for name, extra in extras:
        dice += extra.dice
        bonuses[book.name(name)] = bonuses.get(book.name(name), 0) + extra.bonus
    usable = (talent for key, talent in talents(book, sheet).items() if not (SWEEP in swing.tags and key in book.moves))
    reroll = max((talent.reroll for talent in usable if not talent.declared), default=0)
    sources = ", ".join(f"{Pool(extra.dice)} from {book.name(name)}" for name, extra in extras if extra.dice)
    bonuses = {source: amount for source, amount in bonuses.items() if amount}
    return Damage(Pool(tuple(dice), reroll=reroll), bonuses, int(sides <= 1), sources and f"({sources})")


def _damage_die(book: Book, swing: Swing, raging: bool) -> int:
    vocation, weapon = vocation_of(book, swing.sheet), swing.weapon
    if weapon.die or weapon.at_hand:
        return weapon.die or vocation.unarmed_die
    by_arm = weapon.thrown or not weapon.ranged
    sides = book.numbers.rage_damage_die if by_arm and raging else vocation.weapon_die
    return book.smaller(sides) if weapon.light else sides

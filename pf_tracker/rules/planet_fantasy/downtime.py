"""Between fights: rest, repairs, shopping and the wandering-monster roll."""

from collections.abc import Sequence

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight import editing
from pf_tracker.fight.fields import read_fields
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.fight.play import Play
from pf_tracker.rules.planet_fantasy import alchemy, checks, clock, gear, rage
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import fields, refreshed_by, vocation_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted

RESTED = "day:rested"
_KIT = "chirurgeons-kit"


def _require_time(play: Play) -> None:
    if play.fight.phase == "running":
        raise Refused("There is no time for that mid-fight. `end` the fight first.")


def _living(play: Play) -> list[Combatant]:
    return [each for each in play.fight.present("party") if each.status != "dead"]


def wait(play: Play, hours: int) -> None:
    _require_time(play)
    play.tell(None, f"{counted(hours, 'hour')} {'passes' if hours == 1 else 'pass'}.")
    for character in _living(play):
        if character.up and not character.hp:
            play.set_status(character, "down")
        clock.wind_down(play, play.now(character))
        play.pass_hours(character, hours)
        play.clear(character, *book_of(play).poisons)
    play.settle()


def rest(play: Play, who: Sequence[Combatant] = (), by: Combatant | None = None) -> None:
    """With nobody named, only those who are hurt spend the day's one rest."""
    wait(play, 1)
    resting = who or [each for each in _living(play) if each.hp < each.max_hp and RESTED not in each.marks]
    for character in who:
        if RESTED in character.marks:
            raise Refused(f"{character.name} has already rested today. `night` begins a new day.")
    if by:
        checks.require_able(play, play.now(by))
    for character in () if who else _living(play):
        if character.hp < character.max_hp and RESTED in character.marks:
            play.tell(character, "has already rested today, and gains nothing.")
    for character in resting:
        play.mark(character, RESTED)
        play.heal(character, Expression((vocation_of(book_of(play), sheet_of(character)).hit_die,)), "rest")
        if by and by.id != character.id and checks.task(play, by, "chirurgery").passed:
            play.heal(character, Expression((), sheet_of(by).level), "Chirurgery")
    if by and any(each.id != by.id for each in resting):
        gear.roll_use_die(play, by, _KIT)


def night(play: Play) -> None:
    book = book_of(play)
    wait(play, book.numbers.night_hours)
    for character in _living(play):
        play.refill(character, refreshed_by(book, "night"))
        if rage.OWN_DIE in character.use_dice:
            _renew(play, character, rage.OWN_DIE)
        for mark in character.marks:
            if mark.startswith("day:"):
                play.mark(character, mark, 0)
        alchemy.feel_cravings(play, character)


def evening(play: Play) -> None:
    play.tell(None, "A new evening of play begins.")
    for character in play.fight.present("party"):
        play.clear(character, *checks.READIED.values())
        play.refill(character, refreshed_by(book_of(play), "evening"))


def repairable(book: Book, character: Combatant) -> list[str]:
    return [name for name in gear.worn(book, character) if character.die(name) < book.armor[name].die]


def repair(play: Play, who: Combatant, armor: str = "", by: Combatant | None = None) -> None:
    book = book_of(play)
    _require_time(play)
    armor = armor or next(iter(repairable(book, who)), "")
    if armor not in repairable(book, who):
        raise Refused(f"{who.name} has no worn {armor or 'armor'} to repair. What is spent needs `restock`.")
    die, original = who.use_dice[armor], book.armor[armor].die
    price = play.throw(Expression((original,)), "the repair's price", who) * book.numbers.tals_per_pip
    play.tell(who, f"pays {price // 2 if by else price} tals to repair the {armor}.")
    outcome = "success"
    if by:
        checks.require_able(play, by)
        resonance = book.works.get(f"resonance-{gear.carried(sheet_of(who))[armor]}")
        outcome = checks.task(play, by, "crafting", hd=resonance.hd if resonance else 0).outcome
    if outcome != "failure":
        sides = book.smaller(die.sides) if outcome == "fumble" else book.larger(die.sides)
        play.set_die(who, armor, UseDie(sides, die.full))


def craft(play: Play, who: Combatant, thing: str, words: tuple[str, ...] = ()) -> None:
    _require_time(play)
    alchemy.craft(play, who, thing, words)


def restockable(book: Book, character: Combatant) -> list[str]:
    """Supplies that are low, and armor that is past repair."""
    low = {name: die for name, die in character.use_dice.items() if die.sides < die.full}
    return [name for name, die in low.items() if name in book.supplies or (name in book.armor and not die.sides)]


def restock(play: Play, who: Sequence[Combatant], item: str = "") -> None:
    book = book_of(play)
    wanted = [(each, name) for each in who for name in restockable(book, each) if item in ("", name)]
    if not wanted:
        raise Refused(f"No {item or 'supplies'} to restock.")
    for character, name in wanted:
        play.tell(character, f"buys {name} for {(book.supplies.get(name) or book.armor[name]).price} tals.")
        _renew(play, character, name)
        if name in book.armor and (resonance := gear.carried(sheet_of(character)).get(name)):
            plain = (name if each == f"{name}+{resonance}" else each for each in sheet_of(play.now(character)).gear)
            editing.rewrite(play, character, {"gear": tuple(plain)})


def give(play: Play, who: Combatant, things: str) -> None:
    """Something with a Use Die comes new, in place of the one carried. A suit of armor replaces any other."""
    book = book_of(play)
    added = read_fields(fields(book), {"gear": things}, complete=False)["gear"]
    kinds = [gear.kind_of(entry) for entry in added]
    renewed = [kind for kind in kinds if kind in who.use_dice]
    old_suits = gear.suits(book, gear.carried(sheet_of(who))) if gear.suits(book, kinds) else []
    kept = [entry for entry in sheet_of(who).gear if gear.kind_of(entry) not in (*renewed, *old_suits)]
    in_hand = gear.in_hand(book, sheet_of(who))
    editing.rewrite(play, who, {"gear": (*kept, *added)})
    if in_hand in renewed:
        gear.wield(play, who, in_hand)
    for kind in renewed:
        _renew(play, who, kind)
    play.tell(who, f"now carries {', '.join(added)}.")


def _renew(play: Play, character: Combatant, name: str) -> None:
    full = character.use_dice[name].full
    play.set_die(character, name, UseDie(full, full))


def drop(play: Play, who: Combatant, item: str) -> None:
    """Of several, the least resonant goes."""
    kept = list(sheet_of(who).gear)
    kept.remove(min(entry for entry in kept if gear.kind_of(entry) == item))
    editing.rewrite(play, who, {"gear": tuple(kept)})
    play.tell(who, f"no longer carries the {item}.")


def wander(play: Play) -> None:
    numbers = book_of(play).numbers
    trouble = play.throw(Expression((numbers.encounter_die,)), "a random encounter") <= numbers.encounter_on
    play.tell(None, "Trouble comes." if trouble else "All is quiet.", secret=True)

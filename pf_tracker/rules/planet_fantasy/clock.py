"""What is rolled when a fight starts, when a turn begins or ends, and when the fight is over."""

from attrs import evolve as replace

from pf_tracker.fight.game import Place
from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.fight.play import Play
from pf_tracker.rules.planet_fantasy import alchemy, checks, gear, rage
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import refreshed_by


def initiative(play: Play, combatant: Combatant) -> Place:
    if combatant.side == "foes":
        return Place("foes")
    if not combatant.up:
        return Place("after")
    passed = checks.roll(play, checks.prepare(play, combatant, "initiative", "initiative", "finesse")).passed
    return Place("before" if passed else "after")


def begin_turn(play: Play, combatant: Combatant) -> None:
    if combatant.conditions:
        if combatant.has("undefeatable") and combatant.side == "party":
            _refuse_to_fall(play, combatant)
        alchemy.suffer_poisons(play, play.now(combatant))
        rage.begin_turn(play, play.now(combatant))
        if condition := checks.helpless(book_of(play), play.now(combatant)):
            play.tell(combatant, f"cannot act: {condition}.")
    gear.roll_marked(play, combatant, gear.DUE)


def _refuse_to_fall(play: Play, berserker: Combatant) -> None:
    if checks.roll(play, checks.prepare(play, berserker, "check", "Undefeatable", "might"), stakes=2).passed:
        play.change(berserker, hp=1)
    else:
        play.set_status(berserker, "down")


def end_fight(play: Play, character: Combatant) -> None:
    book = book_of(play)
    wind_down(play, character)
    if character.status == "dead":
        return
    if not character.hp:
        if checks.roll(play, checks.prepare(play, character, "check", "Out of Action", "might")).passed:
            play.heal(character, book.numbers.recovery, "coming round")
        else:
            play.set_status(character, "dead")
    gear.wear_out(play, character)
    play.mark(character, gear.ARMOR_STRUCK, 0)


def wind_down(play: Play, character: Combatant) -> None:
    """End whatever lasts only as long as a fight."""
    book = book_of(play)
    if character.has("raging"):
        rage.end(play, character)
    play.clear(character, *_fight_conditions(book, play.now(character)))
    play.refill(character, refreshed_by(book, "fight"))
    for mark in _fight_marks(character):
        play.mark(character, mark, 0)


def carry_over(book: Book, character: Combatant) -> Combatant:
    """`wind_down` for a fight that was left without `end`. Use Dice that it owed are rolled after the next one."""
    conditions, marks = _fight_conditions(book, character), _fight_marks(character)
    refreshed = refreshed_by(book, "fight")
    return replace(
        character,
        status="down" if character.up and not character.hp else character.status,
        conditions=tuple(each for each in character.conditions if each.name not in conditions),
        use_dice=rage.lasting_dice(character),
        resources={
            name: Gauge(gauge.full, gauge.full) if name in refreshed else gauge
            for name, gauge in character.resources.items()
        },
        marks={name: value for name, value in character.marks.items() if name not in marks},
    )


def _fight_conditions(book: Book, character: Combatant) -> list[str]:
    names = (each.name for each in character.conditions)
    return [name for name in names if name in book.effects and book.effects[name].ends_with_fight]


def _fight_marks(character: Combatant) -> list[str]:
    return [mark for mark in character.marks if mark.startswith("fight:") and not mark.startswith(gear.OWED)]

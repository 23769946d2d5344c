"""What is rolled when a fight starts, and when it is over."""

from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.game.abilities.edge import initiative_edge
from pf_tracker.game.play import Ability, Place, Play
from pf_tracker.rules.planet_fantasy import checks, gear, rage
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import refreshed_by


def initiative(play: Play, combatant: Combatant) -> Place:
    if not combatant.by_player:
        return Place("foes")
    if not combatant.up:
        return Place("after")
    check = checks.prepare(play, combatant, "initiative", "initiative", "finesse")
    check.adjust(initiative_edge(play, combatant))
    return Place("before" if play.passes(check) else "after")


class OutOfAction(Ability):
    """Nobody in the party lies down once the fight is over: they come round, or die."""

    def settle(self, play: Play, bearer: Combatant) -> None:
        if not bearer.up:
            play.clear(bearer, "flying")
        if bearer.status == "down" and play.fight.phase == "ended" and bearer.by_player:
            check_against_death(play, bearer)


def check_against_death(play: Play, fallen: Combatant) -> None:
    if play.passes(checks.prepare(play, fallen, "check", "Out of Action", "might")):
        play.heal(fallen, book_of(play).numbers.recovery, "coming round", wakes=True)
    if not play.now(fallen).hp:
        play.set_status(fallen, "dead")


def end_fight(play: Play, combatant: Combatant) -> None:
    wind_down(play, combatant)
    if combatant.status == "dead":
        return
    if not combatant.hp:
        check_against_death(play, combatant)
    if combatant.is_character and not combatant.benched:
        gear.wear_out(play, combatant)


def wind_down(play: Play, combatant: Combatant) -> None:
    """End whatever lasts only as long as a fight."""
    book = book_of(play)
    if combatant.has("raging"):
        rage.end(play, combatant)
    play.clear(combatant, *_fight_conditions(book, play.now(combatant)))
    play.refill(combatant, refreshed_by(book, "fight"))
    play.expire(combatant, "fight")


def carry_over(book: Book, member: Combatant) -> Combatant:
    """`wind_down` for a fight that was left without `end`. Use Dice that it owed are rolled after the next one."""
    conditions, refreshed = _fight_conditions(book, member), refreshed_by(book, "fight")
    return member.but(
        status="down" if member.up and not member.hp else member.status,
        conditions=tuple(condition for condition in member.conditions if condition.name not in conditions),
        use_dice=rage.lasting_dice(member),
        resources={
            name: Gauge(gauge.full, gauge.full) if name in refreshed else gauge
            for name, gauge in member.resources.items()
        },
    )


def _fight_conditions(book: Book, combatant: Combatant) -> list[str]:
    names = (condition.name for condition in combatant.conditions if not condition.is_on_the_clock)
    return [name for name in names if name in book.effects and book.effects[name].ends_with_fight]

"""Finding the rules of the conditions that someone bears."""

from collections.abc import Callable

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Condition, id_of
from pf_tracker.game import conditions
from pf_tracker.game.play import Play
from pf_tracker.rules.rbf.book import Book, Effect, book_of

CONCENTRATING = "concentrating"
FROZEN = "frozen"
INSPIRED = "inspired"
KNOCKED_OUT = "knocked-out"
SHAPESHIFTED = "shapeshifted"
SNEAKING = "sneaking"

Test = Callable[[Effect], object]


def effects(book: Book, combatant: Combatant) -> dict[str, Effect]:
    return {
        condition.name: book.conditions[condition.name]
        for condition in combatant.conditions
        if condition.name in book.conditions
    }


def first(book: Book, combatant: Combatant, test: Test) -> str | None:
    """The name of a condition that they bear whose rules pass the test."""
    return next((name for name, effect in effects(book, combatant).items() if test(effect)), None)


def clear_all(play: Play, combatant: Combatant, test: Test) -> None:
    play.clear(
        combatant, *(name for name, effect in effects(book_of(play), play.now(combatant)).items() if test(effect))
    )


def of_the_fight(book: Book, combatant: Combatant) -> list[str]:
    """The names of those that end with it. One that was given game time does not."""
    lasting = {condition.name for condition in combatant.conditions if condition.is_on_the_clock}
    return [name for name, effect in effects(book, combatant).items() if effect.ends_with_fight and name not in lasting]


def afflict(
    play: Play,
    target: Combatant,
    name: str,
    rounds: int | None = None,
    by: Combatant | None = None,
    hours: int | None = None,
) -> None:
    conditions.apply(play, target, Condition(name, rounds, id_of(by), hours))


def with_usual_rounds(book: Book, named: Condition) -> Condition:
    """Unless it was given another end."""
    effect = book.conditions.get(named.name)
    return (
        replace(named, rounds=effect.rounds)
        if effect and not (named.is_timed or named.save or named.is_on_the_clock)
        else named
    )


def helpless(book: Book, combatant: Combatant) -> str | None:
    return first(book, combatant, lambda effect: effect.helpless) or combatant.stunned_by


def cannot_react(book: Book, combatant: Combatant) -> str | None:
    return first(book, combatant, lambda effect: effect.cannot_react)


def tell_of(play: Play, bearer: Combatant, name: str, text: str) -> None:
    """A line that names a condition is as secret as the condition."""
    borne = play.now(bearer).named(name)
    play.tell(bearer, text, secret=bool(borne and borne.secret))


def release_holds(play: Play) -> None:
    """A hold ends with whoever had it."""
    fight, book = play.fight, book_of(play)
    for who in fight.order:
        for condition in fight.roster[who].conditions:
            effect = book.conditions.get(condition.name)
            if effect and effect.ends_with_source and condition.by and fight.is_gone(fight[condition.by]):
                play.clear(fight[who], condition.name)


def require_up(combatant: Combatant) -> None:
    if not combatant.up:
        raise Refused(f"{combatant.name} {combatant.state}.")

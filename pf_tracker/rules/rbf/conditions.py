"""Finding the rules of the conditions that someone bears."""

from collections.abc import Callable

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, id_of
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf.book import Book, Effect, book_of

CONCENTRATING = "concentrating"
FROZEN = "frozen"
INSPIRED = "inspired"
SNEAKING = "sneaking"

Test = Callable[[Effect], object]


def effects(book: Book, combatant: Combatant) -> dict[str, Effect]:
    return {each.name: book.conditions[each.name] for each in combatant.conditions if each.name in book.conditions}


def first(book: Book, combatant: Combatant, test: Test) -> str | None:
    """The name of a condition that they bear whose rules pass the test."""
    return next((name for name, effect in effects(book, combatant).items() if test(effect)), None)


def clear_all(play: Play, combatant: Combatant, test: Test) -> None:
    play.clear(combatant, *(name for name, each in effects(book_of(play), play.now(combatant)).items() if test(each)))


def afflict(
    play: Play,
    target: Combatant,
    name: str,
    rounds: int | None = None,
    by: Combatant | None = None,
    hours: int | None = None,
) -> None:
    """Apply a condition, for its usual time unless given another."""
    if rounds is None and (effect := book_of(play).conditions.get(name)):
        rounds = effect.rounds
    play.afflict(target, name, rounds, id_of(by), hours)


def helpless(book: Book, combatant: Combatant) -> str | None:
    return first(book, combatant, lambda effect: effect.helpless)


def cannot_react(book: Book, combatant: Combatant) -> str | None:
    return first(book, combatant, lambda effect: effect.cannot_react)


def require_up(combatant: Combatant) -> None:
    if not combatant.up:
        raise Refused(f"{combatant.name} is {combatant.status}.")


def require_able(play: Play, combatant: Combatant) -> None:
    require_up(combatant)
    if condition := helpless(book_of(play), combatant):
        raise Refused(f"{combatant.name} cannot act while {condition}. `clear` removes it.")

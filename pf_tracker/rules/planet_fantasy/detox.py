"""Giving up a drug: the fall of four scores, the week at the bottom, and the climb back."""

from collections.abc import Iterator, Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import alchemy
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted

_QUITTING = Mark("detox", "lasting")
_FIRST = Mark("detox-first", "lasting")
"""A score that the player would lose before the other of its pair."""
_LOST = Mark("detox-lost", "lasting")
"""The points that a score has still to get back."""
_SINCE_THE_BOTTOM = Mark("detox-bottom", "lasting")
"""1 on the day that the last point is lost, and one more on each day after."""


def is_under_way(character: Combatant) -> bool:
    return bool(character.marked(_QUITTING))


def scores(book: Book) -> list[str]:
    return [score for pair in book.numbers.detox_scores for score in pair]


def lost(book: Book, character: Combatant) -> dict[str, int]:
    return {score: points for score in scores(book) if (points := character.marked(_LOST, score))}


def begin(play: Play, who: Combatant, first: Sequence[str] = ()) -> None:
    """Said again, it only changes which scores go first."""
    if who.status == "dead":
        raise Refused(f"{who.name} is dead.")
    if not alchemy.habits(who):
        raise Refused(f"{who.name} is not addicted to anything.")
    book = book_of(play)
    for pair in book.numbers.detox_scores:
        if len(both := [score.title() for score in pair if score in first]) > 1:
            raise Refused(f"Only one of {' and '.join(both)} can go first.")
    play.mark(who, _QUITTING)
    for score in scores(book):
        play.mark(who, _FIRST, int(score in first), score)
    order = f", losing {' and '.join(map(str.title, first))} first" if first else ""
    play.tell(who, f"{'goes on with' if is_under_way(who) else 'begins'} detox{order}.")


def pass_days(play: Play, character: Combatant, days: int) -> None:
    """Call it before the doses of the first of these days are forgotten."""
    book, character = book_of(play), play.now(character)
    if not is_under_way(character):
        return
    since = character.marked(_SINCE_THE_BOTTOM)
    if any(character.marked(alchemy.DOSES, drug) for drug in alchemy.habits(character)):
        play.tell(character, "has had the drug, and " + ("must reach the bottom again." if since else "loses a day."))
        days, since = days - 1, 0
    missing = {score: character.marked(_LOST, score) for score in scores(book)}
    whole = {score: sheet_of(character).score(score) + points for score, points in missing.items()}
    for _ in range(days):
        if since > book.numbers.detox_bottom_days:
            missing = {score: max(0, points - 1) for score, points in missing.items()}
            if not any(missing.values()):
                play.tell(character, "is cured.")
                play.clear(character, *(alchemy.addiction(drug).name for drug in alchemy.habits(character)))
                end(play, character)
                return
        if since:
            since += 1
            continue
        if falling := _next_to_fall(book, character, whole, missing):
            missing[falling] += 1
        since = 0 if _next_to_fall(book, character, whole, missing) else 1
    play.mark(character, _SINCE_THE_BOTTOM, since)
    _set_losses(play, character, missing)
    play.tell(character, f"is in detox: {progress(book, play.now(character))}.")


def _next_to_fall(book: Book, character: Combatant, whole: Mapping[str, int], missing: Mapping[str, int]) -> str | None:
    for pair in book.numbers.detox_scores:
        left = {score: whole[score] - missing[score] for score in pair}
        if able := [score for score in pair if left[score] > book.numbers.detox_floor]:
            return max(able, key=lambda score: (character.marked(_FIRST, score), left[score]))
    return None


def _set_losses(play: Play, character: Combatant, missing: Mapping[str, int]) -> None:
    character, changed = play.now(character), {}
    for score, points in missing.items():
        if gain := character.marked(_LOST, score) - points:
            changed[score] = sheet_of(character).score(score) + gain
            play.mark(character, _LOST, points, score)
    if changed:
        editing.rewrite(play, character, changed)


def end(play: Play, character: Combatant) -> None:
    """Once no addiction is left, by a cure or by the GM's hand, every point comes back."""
    character, book = play.now(character), book_of(play)
    if is_under_way(character) and not alchemy.habits(character):
        _set_losses(play, character, dict.fromkeys(scores(book), 0))
        for mark in character.marks:
            if mark.name in (_QUITTING.name, _FIRST.name, _SINCE_THE_BOTTOM.name):
                play.mark(character, mark, 0, mark.about)


def progress(book: Book, character: Combatant) -> str:
    return "; ".join(_progress(book, character))


def _progress(book: Book, character: Combatant) -> Iterator[str]:
    sheet, missing, since = sheet_of(character), lost(book, character), character.marked(_SINCE_THE_BOTTOM)
    days_left = book.numbers.detox_bottom_days + 1 - since
    if not since:
        to_lose = sum(max(0, sheet.score(score) - book.numbers.detox_floor) for score in scores(book))
        yield f"{counted(to_lose, 'day')} to the bottom"
    elif days_left > 0:
        yield f"{counted(days_left, 'more day')} at the bottom"
    else:
        yield f"cured in {counted(max(missing.values(), default=1), 'day')}"
    if missing:
        yield ", ".join(f"{name.title()} {sheet.score(name)} of {sheet.score(name) + n}" for name, n in missing.items())

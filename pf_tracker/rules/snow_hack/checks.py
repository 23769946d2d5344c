"""The game's two rolls: d20 plus a stat against a DC, and the bare d20 of a save."""

from collections.abc import Collection

from pf_tracker.dice import Pool
from pf_tracker.fight.events import PASSES, Checked, Event, Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.game.check import Check, Danger, Judge
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.snow_hack.book import Book, book_of
from pf_tracker.rules.snow_hack.sheets import FIGHTING_STATS, OVERLOADED, STABLE, Character, block_of

DEATH = "death"
"""What a death save is against."""

_D20 = 20
_CRITICAL_ON_20, _FUMBLE_ON_1 = "critical-on-20", "fumble-on-1"


def dice_for(play: Play, check: Check) -> tuple[Pool, Judge]:
    needed, tags = check.to_beat, check.tags

    def judge(face: int) -> Outcome:
        if face == _D20 and _CRITICAL_ON_20 in tags:
            return "critical"
        if face == 1 and _FUMBLE_ON_1 in tags:
            return "fumble"
        return "success" if face >= needed else "failure"

    return Pool((_D20, _D20), keep=check.edge) if check.edge else Pool((_D20,)), judge


def stat_of(book: Book, combatant: Combatant, stat: str) -> int:
    if isinstance(combatant.sheet, Character):
        return combatant.sheet.stat(stat)
    return block_of(combatant).dc - book.defaults.stat_below_dc


def dc_of(book: Book, combatant: Combatant) -> int:
    if isinstance(combatant.sheet, Character):
        return book.defaults.stat_below_dc + max(map(combatant.sheet.stat, FIGHTING_STATS))
    return block_of(combatant).dc


def roll_stat(
    play: Play,
    who: Combatant,
    kind: str,
    what: str,
    stat: str,
    foe: Combatant | None,
    words: Collection[str],
    dc: int = 0,
    subject: str = "",
) -> Outcome:
    """Against the DC that is given, else the foe's, else the usual one."""
    book = book_of(play)
    check = Check(play.now(who), kind, what, dc or (dc_of(book, foe) if foe else book.defaults.dc), "DC", foe, words)
    check.modifiers[stat.upper()], check.stat, check.subject = stat_of(book, who, stat), stat, subject
    if kind == "save":
        check.note = stat.upper()
    return play.check(check)


def save_with_stat(play: Play, who: Combatant, score: str, danger: Danger) -> bool:
    """The unconscious cannot avoid a new danger, but may still shake off a condition."""
    if who.status == "down" and not who.named(danger.condition) and "pass" not in danger.words:
        play.tell(who, "is unconscious, and gets no save.")
        return False
    source = danger.source if danger.source and danger.source.id != who.id else None
    dc, subject = danger.rating or 0, danger.condition
    return roll_stat(play, who, "save", danger.what, score, source, danger.words, dc, subject) in PASSES


def roll_save(play: Play, who: Combatant, against: str, words: Collection[str] = (), fumbles: bool = False) -> Outcome:
    tags = (_CRITICAL_ON_20, _FUMBLE_ON_1) if fumbles else (_CRITICAL_ON_20,)
    # A bare `save` is against death for the dying, and keeps its face if a fix changes which it is.
    subject = "" if against == DEATH else against
    return play.check(
        Check(who, "save", against, book_of(play).numbers.save_on, words=words, tags=tags, subject=subject)
    )


def save(play: Play, who: Combatant, against: str = "", words: Collection[str] = ()) -> None:
    """Passing ends the condition of that name, if they bear one."""
    is_secret = bool((condition := who.named(against)) and condition.secret)
    with play.in_secret(is_secret):
        outcome = roll_save(play, who, against, words)
    if outcome in PASSES and against not in (STABLE, OVERLOADED):
        play.clear(who, against)
    if outcome == "critical" and against != DEATH and who.up:
        play.tell(who, "may take another action.", secret=is_secret)


def earns_an_action(event: Event) -> bool:
    """A 20 on a death save wakes the character instead."""
    return isinstance(event, Checked) and event.kind == "save" and event.outcome == "critical" and event.what != DEATH


def save_ends(combatant: Combatant) -> list[str]:
    """Their conditions that last until a bare save is passed, having been given no other end."""
    endless = (
        condition.name
        for condition in combatant.conditions
        if not (condition.is_timed or condition.is_on_the_clock or condition.save or condition.once)
    )
    return [name for name in endless if name not in (STABLE, OVERLOADED)]


class SaveEnds(Ability):
    def turn_ends(self, play: Play, bearer: Combatant) -> None:
        if play.rules.takes_turns(bearer):
            for name in save_ends(bearer):
                save(play, bearer, name)

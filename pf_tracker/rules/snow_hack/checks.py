"""The game's two rolls: d20 plus a stat against a DC, and the bare d20 of a save."""

from collections.abc import Collection

from pf_tracker.dice import Pool
from pf_tracker.fight.events import Checked, Event, Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Check, Play
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.sheets import OVERLOADED, STABLE, sheet_of

DEATH = "death"
"""What a death save is against."""

_D20 = 20


def _pool(check: Check, words: Collection[str]) -> Pool:
    check.declare(words)
    return Pool((_D20, _D20), keep=check.edge) if check.edge else Pool((_D20,))


def roll_stat(play: Play, check: Check, stat: str, words: Collection[str] = ()) -> bool:
    check.modifiers[stat.upper()] = sheet_of(check.who).stat(stat)
    needed = check.to_beat
    return play.check(check, _pool(check, words), lambda face: "success" if face >= needed else "failure").passed


def roll_save(play: Play, who: Combatant, against: str, words: Collection[str] = (), fumbles: bool = False) -> Checked:
    check = Check(who, "save", against, book_of(play).numbers.save_on)

    def judge(face: int) -> Outcome:
        if face == _D20:
            return "critical"
        if face == 1 and fumbles:
            return "fumble"
        return "success" if face >= check.score else "failure"

    return play.check(check, _pool(check, words), judge)


def save(play: Play, who: Combatant, against: str = "", words: Collection[str] = ()) -> None:
    """Passing ends the condition of that name, if they bear one."""
    checked = roll_save(play, who, against, words)
    if checked.passed and against not in (STABLE, OVERLOADED):
        play.clear(who, against)
    if earns_an_action(checked) and who.up:
        play.tell(who, "may take another action.")


def earns_an_action(event: Event) -> bool:
    """A 20 on a death save wakes the character instead."""
    return isinstance(event, Checked) and event.kind == "save" and event.outcome == "critical" and event.what != DEATH


def save_ends(combatant: Combatant) -> list[str]:
    """Their conditions that last until a save is passed."""
    untimed = (each.name for each in combatant.conditions if each.rounds is None)
    return [name for name in untimed if name not in (STABLE, OVERLOADED)]

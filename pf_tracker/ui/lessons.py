"""The tutor's lessons, and how far a practice fight has come through them."""

from typing import NamedTuple

from attrs import field, frozen

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight

GAME, SEED = "planet-fantasy", 25
SETTING_UP = ("party sample", "add Ogre hd=3 hp=60", "start")
TO_LOOK_UP = "prone"


class Lesson(NamedTuple):
    text: str
    keys: str
    verb: str
    """What the first of its keys starts."""


ATTACK, OWN_DICE, FIX, RULING, LOOK_UP, PASS, FELL, END = LESSONS = (
    Lesson("Tara attacks the Ogre, whose tag is g.", "a g Enter", "attack"),
    Lesson("Her player rolls: 9 to hit, 6 damage.", "a g 9 Space 6 Enter", "attack"),
    Lesson('"That 9 was a 19!" Fix it in the log.', "L 19 Enter Enter", "log"),
    Lesson("You rule that the Ogre trips.", "c g prone Enter", "condition"),
    Lesson("Look up what that does, then come back.", f"/ {TO_LOOK_UP} Esc", "lookup"),
    Lesson("Tara is done. Pass the turn.", "n", "next"),
    Lesson("The roof falls on the Ogre. Deal damage.", "d g 99 Enter", "damage"),
    Lesson("End the fight, and close its summary.", "E Esc", "end"),
)
_TAKE_IT_BACK = Lesson("The lesson needs another step. Take yours back.", "u", "undo")
_TOO_SOON = Lesson("The fight is over too soon. Take that back.", "u", "undo")
_BRING_IT_BACK = Lesson("You undid the setting up. Bring it back.", "U", "redo")
_BEGIN_AGAIN = Lesson("This is another fight now. Begin again.", ":tutor Enter", "tutor")


@frozen
class _Waypoint:
    position: int
    fight: Fight
    line: int = field(eq=False)

    @classmethod
    def of(cls, history: History) -> "_Waypoint":
        return cls(history.position, history.fight, history.line.number)


class Progress:
    """It keeps the fight as each lesson found it, so that an undo goes back a lesson and a stray step is seen."""

    def __init__(self, history: History) -> None:
        self._setting_up = history.steps[: history.position]
        self._waypoints = [_Waypoint.of(history)]
        self.due: Lesson | None = LESSONS[0]
        """What to do now: a lesson, or the way back to one. None once they are all done."""

    @property
    def number(self) -> int:
        return len(self._waypoints)

    def note_look_up(self, history: History) -> None:
        """The GM has read the page, which leaves no step behind."""
        if self.due is LOOK_UP:
            self._waypoints.append(self._waypoints[-1])
            self.follow(history)

    def follow(self, history: History) -> None:
        if self.due is None:
            return
        here, waypoints = _Waypoint.of(history), self._waypoints
        while self.number > 1 and waypoints[-1] != here and not self._is_past_the_waypoint(history):
            waypoints.pop()
        if waypoints[-1] != here and self._is_done(LESSONS[self.number - 1], history):
            waypoints.append(here)
        if waypoints[-1] != here:
            self.due = self._way_back(history)
        else:
            self.due = LESSONS[self.number - 1] if self.number <= len(LESSONS) else None

    def _is_past_the_waypoint(self, history: History) -> bool:
        """A fix adds no step, so it is told by its line of play, which is newer than the waypoint's."""
        last = self._waypoints[-1]
        return history.position > last.position or (history.undoes_fix and history.line.number > last.line)

    def _is_done(self, lesson: Lesson, history: History) -> bool:
        steps_since = history.position - self._waypoints[-1].position
        if history.fight.both_stand() == (lesson in (FELL, END)):
            return False
        if lesson is FIX:
            return steps_since == 0 and history.undoes_fix
        if not (steps_since == 1 and (step := history.last) and step.verb == lesson.verb):
            return False
        has_typed_dice = any(face.typed for roll in step.rolls.values() for face in roll.faces)
        if lesson is OWN_DICE:
            return has_typed_dice and any(isinstance(event, e.Damaged) for event in step.events)
        return not (lesson is ATTACK and has_typed_dice)

    def _way_back(self, history: History) -> Lesson:
        if self._is_past_the_waypoint(history):
            is_too_soon = not history.fight.both_stand() and self._waypoints[-1].fight.both_stand()
            return _TOO_SOON if is_too_soon or history.fight.phase == "ended" else _TAKE_IT_BACK
        count = len(self._setting_up)
        can_be_redone = history.position < count and history.steps[:count] == self._setting_up
        return _BRING_IT_BACK if can_be_redone else _BEGIN_AGAIN

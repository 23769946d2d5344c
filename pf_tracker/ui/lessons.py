"""The tutor's lessons, and how far a practice fight has come through them."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import evolve, field, frozen

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.ui.keymap import Keymap

GAME, SEED = "planet-fantasy", 25
SETTING_UP = ("party sample", "add Ogre hd=3 hp=60", "start")
TO_LOOK_UP = "prone"


class Lesson(NamedTuple):
    """Its texts may name `{rolled}`, the face that is to be fixed, and `{meant}`, what it is to become."""

    text: str
    verb: str
    then: str = ""
    """The keys that follow the verb's own."""
    words: str = ""
    """What follows the verb in a typed command, if the verb has no key and does not run at once."""


ATTACK, OWN_DICE, FIX, RULING, LOOK_UP, PASS, FELL, END = LESSONS = (
    Lesson("Tara attacks the Ogre, whose tag is g.", "attack", "g Enter", "g"),
    Lesson("Her player rolls: 9 to hit, 6 damage.", "attack", "g 9 Space 6 Enter", "g @ 9 6"),
    Lesson('"That {rolled} was a {meant}!" Fix it in the log.', "log", "{meant} Enter Enter"),
    Lesson("You rule that the Ogre trips.", "condition", "g prone Enter", "g prone"),
    Lesson("Look up what that does, then come back.", "lookup", f"{TO_LOOK_UP} Esc"),
    Lesson("Tara is done. Pass the turn.", "next"),
    Lesson("The roof falls on the Ogre. Deal damage.", "damage", "g 99 Enter", "g 99"),
    Lesson("End the fight, and close its summary.", "end", "Esc"),
)
_TAKE_IT_BACK = Lesson("The lesson needs another step. Take yours back.", "undo")
_TOO_SOON = Lesson("The fight is over too soon. Take that back.", "undo")
_BRING_IT_BACK = Lesson("You undid the setting up. Bring it back.", "redo")
_BEGIN_AGAIN = Lesson("This is another fight now. Begin again.", "tutor")


def keys_for(lesson: Lesson, keymap: Keymap) -> str:
    if key := keymap.shown_for(lesson.verb):
        return f"{key} {lesson.then}".strip()
    typed = keymap.name_of("command") + lesson.verb
    return f"{typed} {lesson.words} Enter" if lesson.words else f"{typed} Enter {lesson.then}".strip()


def _typed_d20(step: Step | None) -> int | None:
    faces = (face for roll in step.rolls.values() for face in roll.faces) if step else ()
    return next((face.value for face in faces if face.typed and face.sides == 20), None)


@frozen
class _Waypoint:
    position: int
    fight: Fight
    line: int = field(eq=False)
    lesson: int = field(default=1, eq=False)

    @classmethod
    def of(cls, history: History) -> "_Waypoint":
        return cls(history.position, history.fight, history.line.number)


class Progress:
    """It keeps the fight as each lesson found it, so that an undo goes back a lesson and a stray step is seen."""

    def __init__(self, history: History) -> None:
        self._setting_up = history.steps[: history.position]
        self._waypoints = [_Waypoint.of(history)]
        self._rolled: int | None = None
        self.due: Lesson | None = LESSONS[0]
        """What to do now: a lesson, or the way back to one. None once they are all done."""

    @property
    def number(self) -> int:
        return self._waypoints[-1].lesson

    def worded(self, lesson: Lesson) -> Lesson:
        """With the face that the GM typed, which need not be the one that was asked for."""
        faces = {"rolled": self._rolled, "meant": 18 if self._rolled == 19 else 19}
        return lesson._replace(text=lesson.text.format_map(faces), then=lesson.then.format_map(faces))

    def note_look_up(self, history: History) -> None:
        """The GM has read the page, which leaves no step behind."""
        if self.due is LOOK_UP:
            self._waypoints.append(evolve(self._waypoints[-1], lesson=self.number + 1))
            self.follow(history)

    def follow(self, history: History, offered: Collection[str] = ()) -> None:
        """`offered` are the commands that the screen put forward before the change."""
        if self.due is None:
            return
        here, waypoints = _Waypoint.of(history), self._waypoints
        while len(waypoints) > 1 and waypoints[-1] != here and not self._is_past_the_waypoint(history):
            waypoints.pop()
        lesson = LESSONS[self.number - 1]
        # To fix a hit that armor stopped leaves the fight as it was.
        if (waypoints[-1] != here or lesson is FIX) and self._is_done(lesson, history):
            if lesson is OWN_DICE:
                self._rolled = _typed_d20(history.last)
            waypoints.append(evolve(here, lesson=self.number + 1))
        elif self._took_an_offer(history, offered):
            waypoints.append(evolve(here, lesson=self.number))
        if waypoints[-1] != here:
            self.due = self._way_back(history)
        else:
            self.due = LESSONS[self.number - 1] if self.number <= len(LESSONS) else None

    def _took_an_offer(self, history: History, offered: Collection[str]) -> bool:
        """What the screen offered is no straying, and leaves the same lesson due."""
        step = history.last if history.position == self._waypoints[-1].position + 1 else None
        return bool(step and (step.amends or step.command in offered))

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
            return _typed_d20(step) is not None and any(isinstance(event, e.Damaged) for event in step.events)
        return not (lesson is ATTACK and has_typed_dice)

    def _way_back(self, history: History) -> Lesson:
        if self._is_past_the_waypoint(history):
            is_too_soon = not history.fight.both_stand() and self._waypoints[-1].fight.both_stand()
            return _TOO_SOON if is_too_soon or history.fight.phase == "ended" else _TAKE_IT_BACK
        count = len(self._setting_up)
        can_be_redone = history.position < count and history.steps[:count] == self._setting_up
        return _BRING_IT_BACK if can_be_redone else _BEGIN_AGAIN

"""The tutor: a practice fight outside the campaign, with one line of coaching at a time. Launch does not load it."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session.session import Session
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.features import FEATURES
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.lookup import LookingUp
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.toolkit.rows import Row, Span
from pf_tracker.ui.widgets.bar import Notice

_GAME, _SEED = "planet-fantasy", 25
_SETTING_UP = ("party sample", "add Ogre hd=3 hp=60", "start")


class Lesson(NamedTuple):
    text: str
    keys: str
    is_done: Callable[["Coach"], bool]


LESSONS = (
    Lesson("Tara attacks the Ogre, whose tag is g.", "a g Enter", lambda coach: coach.took("attack")),
    Lesson("Her player rolls: 9 to hit, 6 damage.", "a g 9 Space 6 Enter", lambda coach: coach.took_typed_dice()),
    Lesson('"That 9 was a 19!" Fix it in the log.', "L 19 Enter Enter", lambda coach: coach.session.history.undoes_fix),
    Lesson("You rule that the Ogre trips.", "c g prone Enter", lambda coach: coach.took("condition")),
    Lesson("Look up what that does, then come back.", "/ prone Esc", lambda coach: coach.has_looked_up),
    Lesson("Tara is done. Pass the turn.", "n", lambda coach: coach.took("next")),
    Lesson("The roof falls on the Ogre. Deal damage.", "d g 99 Enter", lambda coach: coach.took("damage")),
    Lesson("End the fight, and close its summary.", "E Esc", lambda coach: coach.session.fight.phase == "ended"),
)


def practice_fight(home: Path) -> Session:
    campaign = Campaign(home)
    session = Session(campaign, campaign.new_fight(_GAME, "Practice"), _SEED)
    with session.saving():
        for command in _SETTING_UP:
            session.run(command, ask_table=False)
    return session


def practice_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="pf-tracker-tutor-")


def tutor_screen(home: Path) -> Tracker:
    return Tracker(practice_fight(home), (*FEATURES, Coach), demo=True)


class Coach(Feature):
    """It waits for each lesson to be done, and lets the GM do anything else meanwhile."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self.has_looked_up: bool = False
        self._lessons_done = 0
        self._step: Step | None = None

    def verbs(self) -> list[Verb]:
        lookup = next(verb for verb in self.tracker.feature(LookingUp).verbs() if verb.name == "lookup")
        return [
            screen_verb(lookup.name, lookup.key, lookup.help, self._look_up),
            screen_verb("tutor", "", "Leave the tutor", self.leave),
        ]

    def leave(self) -> None:
        self.tracker.stack.leave()

    def _look_up(self) -> None:
        self.has_looked_up = True
        self.tracker.feature(LookingUp).look_up()

    def took(self, verb: str) -> bool:
        return self._step is not None and self._step.verb == verb

    def took_typed_dice(self) -> bool:
        rolls = self._step.rolls.values() if self._step and self.took("attack") else ()
        return any(face.typed for roll in rolls for face in roll.faces)

    @property
    def _lesson(self) -> Lesson | None:
        return LESSONS[self._lessons_done] if self._lessons_done < len(LESSONS) else None

    def fight_changed(self, step: Step | None) -> None:
        self._step = step
        if self.session.fight.phase == "ended":
            self._lessons_done = len(LESSONS)

    def drawn(self) -> None:
        if self._lesson and self._lesson.is_done(self):
            self._lessons_done, self._step, self.has_looked_up = self._lessons_done + 1, None, False

    def badge(self) -> Row:
        """The keys stay in sight here while a command covers the coaching."""
        return [Span(self._lesson.keys, "key")] if self._lesson and not self.tracker.resting else []

    def notices(self) -> list[Notice]:
        if not (lesson := self._lesson):
            return [Notice([Span("Tutor ", "key")], "That is a whole fight. u undoes any step, and ? helps.")]
        lead = [Span(f"Tutor {self._lessons_done + 1}/{len(LESSONS)} ", "key")]
        return [Notice(lead, lesson.text, [Span("Press ", "dim"), Span(lesson.keys, "key")])]

    def unasked_offers(self) -> list[Option]:
        return [] if self._lesson else [Option("Leave the tutor", "tutor")]


class VisitingCoach(Coach):
    """It borrows the tracker from the GM's own fight, and gives it back."""

    def begin(self) -> Session:
        tracker, self._folder = self.tracker, practice_folder()
        session = practice_fight(Path(self._folder.name))
        self._before = tracker.session, tracker.features, tracker.demo
        tracker.features, tracker.demo = [*tracker.features, self], True
        return session

    def leave(self) -> None:
        self.tracker.stack.take_up(self._give_back)

    def _give_back(self) -> Session:
        session, self.tracker.features, self.tracker.demo = self._before
        self.close()
        return session

    def close(self) -> None:
        self._folder.cleanup()

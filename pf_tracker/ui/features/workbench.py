"""Opening the workbench, and starting one of its encounters as the next fight."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.evening import Evening, Interlude, PlannedFight, after_playing, cross_off, read_evening
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.content_verbs import find_encounter
from pf_tracker.commands.verbs.cue_verbs import step_parser
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.features.campaign import unfinished_menu
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.lookup import LookingUp
from pf_tracker.ui.screens.question import ask, take_up


class _Begun(NamedTuple):
    """An interlude that `onward` began. It may wait for dice, be called off, or fail to be saved."""

    interlude: Interlude
    session: Session
    command: str
    """As a step records it."""
    times_before: int

    @property
    def is_taken(self) -> bool:
        return _times_taken(self.session, self.command) > self.times_before


def _times_taken(session: Session, command: str) -> int:
    return sum(step.command == command for step in session.history.steps[: session.history.position])


class Preparing(Feature):
    _begun: _Begun | None = None

    def verbs(self) -> list[Verb]:
        return [
            screen_verb("workbench", "W", "Prepare encounters and an evening, with their forecast", self.workbench),
            screen_verb("onward", "", "Take the next step of the evening that you planned", self.onward),
        ]

    def _evening(self) -> Evening:
        """An interlude that is taken but not yet saved is not offered again."""
        steps, begun = read_evening(self.session.campaign, self.session.game.id, self.session.verbs), self._begun
        return after_playing(steps, begun.interlude) if begun and begun.is_taken else steps

    def drawn(self) -> None:
        """An interlude leaves the evening's file only once the fight's file holds it."""
        session, begun = self.session, self._begun
        if begun and begun.is_taken and not begun.session.file.problem:
            with suppress(Refused):  # It is tried again at the next drawing.
                cross_off(begun.session.campaign, begun.session.game.id, begun.interlude, begun.session.verbs)
                self._begun = None
        if begun and begun.session is not session:
            self._begun = None

    def offers(self) -> list[Option]:
        if self.session.fight.phase == "ended" and self.session.in_campaign and not self.session.file.header.branch_of:
            with suppress(Refused):  # The workbench says what is wrong with it.
                return [Option(f"Next: {step.name}", "onward") for step in self._evening()[:1]]
        return []

    def onward(self) -> None:
        session, steps = self.session, self._evening()
        if not steps:
            raise Refused(f"No evening is planned. {self.tracker.keymap.name_of('workbench')} plans one.")
        if isinstance(step := steps[0], PlannedFight):
            self._start(find_encounter(session.library, step.name))
            return
        if self._begun and self._begun.is_taken:
            raise Refused(f"The evening waits until `{self._begun.command}` has been saved.")
        command = step_parser(session, step.command, session.fight, {}).parse().text
        self._begun = _Begun(step, session, command, _times_taken(session, command))
        self.tracker.run(step.command)

    def workbench(self) -> None:
        from pf_tracker.commands.planning.workbench import Workbench
        from pf_tracker.ui.screens.workbench import WorkbenchScreen

        session = self.session
        self.try_to_save()
        try:
            bench = Workbench(session.campaign, session.game.id, session.file)
        except Undecided as question:
            ask(self.tracker.stack, question, lambda _: self.workbench())
        else:
            self.open(WorkbenchScreen(bench, self.tracker.feature(LookingUp).look_up_for, self._start))

    def _start(self, encounter: Encounter) -> None:
        if self.session.fight.phase != "running" or self.session.file.header.branch_of:
            self._begin(encounter)
        else:
            self.open(unfinished_menu(self.tracker, partial(self._begin, encounter), f"and start {encounter.name}"))

    def _begin(self, encounter: Encounter) -> None:
        from pf_tracker.commands.planning.workbench import begin

        self.try_to_save()
        session = self.session
        take_up(self.tracker.stack, partial(begin, session.campaign, session.game.id, encounter, session.file))

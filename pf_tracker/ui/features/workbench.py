"""Opening the workbench, and starting one of its encounters as the next fight."""

from contextlib import suppress
from functools import partial

from pf_tracker.campaign.evening import cross_off, is_a_fight, name_of, read_evening
from pf_tracker.campaign.library import Encounter
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.verbs.content_verbs import find_encounter
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.lookup import LookingUp
from pf_tracker.ui.screens.question import ask, take_up
from pf_tracker.ui.toolkit.menu import Choice, Menu


class Preparing(Feature):
    def verbs(self) -> list[Verb]:
        return [
            screen_verb("workbench", "W", "Prepare encounters and an evening, with their forecast", self.workbench),
            screen_verb("onward", "", "Take the next step of the evening that you planned", self.onward),
        ]

    def _evening(self) -> tuple[str, ...]:
        return read_evening(self.session.campaign, self.session.game.id)

    def offers(self) -> list[Option]:
        if self.session.fight.phase == "ended" and self.session.in_campaign and not self.session.file.header.branch_of:
            with suppress(Refused):  # The workbench says what is wrong with it.
                return [Option(f"Next: {name_of(step)}", "onward") for step in self._evening()[:1]]
        return []

    def onward(self) -> None:
        session, steps = self.session, self._evening()
        if not steps:
            raise Refused(f"No evening is planned. {self.tracker.keymap.name_of('workbench')} plans one.")
        if is_a_fight(steps[0]):
            self._start(find_encounter(session.library, name_of(steps[0])))
        else:
            self.tracker.run(steps[0])
            cross_off(session.campaign, session.game.id, steps[0])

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
            return

        def finish() -> None:
            self.tracker.come_to_front()
            self.tracker.start("end")

        choices = [
            Choice("End that fight first", "with its checks and wear", finish),
            Choice("Leave it unfinished", f"and start {encounter.name}", partial(self._begin, encounter)),
        ]
        self.open(Menu(f"{self.session.file.header.name} has not ended", choices))

    def _begin(self, encounter: Encounter) -> None:
        from pf_tracker.commands.planning.workbench import begin

        self.try_to_save()
        session = self.session
        take_up(self.tracker.stack, partial(begin, session.campaign, session.game.id, encounter, session.file))

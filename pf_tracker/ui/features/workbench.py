"""Opening the workbench, and the one way to the next encounter."""

from contextlib import suppress
from functools import partial

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.plan import PlannedFight, PlannedStep
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.verbs.content_verbs import find_encounter
from pf_tracker.commands.verbs.cue_verbs import step_parser
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.features.campaign import unfinished_menu
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.lookup import LookingUp
from pf_tracker.ui.screens.question import ask, take_up


class Preparing(Feature):
    def verbs(self) -> list[Verb]:
        return [
            screen_verb("workbench", "W", "Prepare encounters and a plan, with their forecast", self.workbench),
            screen_verb("onward", "", "Take the next step of your plan", self.onward),
        ]

    def next_step(self) -> PlannedStep | None:
        """The one that `onward` would take, if this is a moment to offer it."""
        session = self.session
        if session.plan.is_followed and (session.fight.phase == "ended" or (self._has_room and session.fight.party())):
            with suppress(Refused):  # The workbench says what is wrong with it.
                return next(iter(session.plan.left()), None)
        return None

    @property
    def _has_room(self) -> bool:
        """Whether the open fight is still waiting for its encounter."""
        plan = self.session.plan
        return self.session.fight.phase == "setup" and plan.is_followed and not plan.has_an_encounter

    def offers(self) -> list[Option]:
        return [Option(f"Next: {step.name}", "onward")] if (step := self.next_step()) else []

    def onward(self) -> None:
        session = self.session
        if not (steps := session.plan.left()):
            raise Refused(f"Nothing more is planned. {self.tracker.keymap.name_of('workbench')} makes a plan.")
        if isinstance(step := steps[0], PlannedFight):
            self.start(find_encounter(session.library, step.name))
        else:
            step_parser(session, step.command, session.fight, {}).parse()  # A plan may hold only what makes a step.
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
            self.open(WorkbenchScreen(bench, self.tracker.feature(LookingUp).look_up_for, self.start))

    def start(self, encounter: Encounter) -> None:
        """In the open fight if that is waiting for one, and otherwise as the next."""
        fight = self.session.fight
        is_in_a_scene = fight.phase == "setup" and not fight.present("foes")
        if self._has_room:
            self.tracker.run(PlannedFight(encounter.name).command)
            self.tracker.come_to_front()
        elif (fight.phase == "running" and not self.session.file.header.branch_of) or (
            is_in_a_scene and self.session.plan.is_followed
        ):
            self.open(unfinished_menu(self.tracker, partial(self._begin, encounter), f"and start {encounter.name}"))
        else:
            self._begin(encounter)

    def _begin(self, encounter: Encounter) -> None:
        from pf_tracker.commands.session.next_fight import with_encounter

        self.try_to_save()
        take_up(self.tracker.stack, partial(with_encounter, self.session, encounter))

"""Looking back over the fight: its log, where the past is fixed, its summary and its replay."""

from typing import TYPE_CHECKING

from pf_tracker.commands.session import fix_verbs
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import Number, Verb
from pf_tracker.ui.features.feature import Feature, screen_verb

if TYPE_CHECKING:
    from pf_tracker.commands.session.fixing import Correction


class Review(Feature):
    def verbs(self) -> list[Verb]:
        step = Number("step", low=1, optional=True)
        return [
            screen_verb("log", "L", "Open the log, to see a step's working or to fix it", self.log, step),
            screen_verb("summary", "S", "Show what everyone dealt and took", self.summary),
            screen_verb("replay", "R", "Replay this fight", self.replay),
        ]

    def fight_changed(self, step: Step | None) -> None:
        if step and any(isinstance(event, e.Ended) for event in step.events) and self.session.fight.had_foes:
            self.summary()

    def log(self, step: int | None = None) -> None:
        from pf_tracker.ui.screens.log import WholeLog

        if not (steps := self.session.history.position):
            raise Refused("Nothing has happened yet.")
        self.open(WholeLog(self.session, self._make, step and min(step, steps)))

    def _make(self, correction: "Correction") -> None:
        with self.session.saving():
            fix_verbs.make(self.session, correction)
        self.tracker.come_to_front()
        undo = self.tracker.keymap.name_of("undo")
        self.tracker.say(
            f"Fixed; {undo} takes that back. {' '.join(fix_verbs.consequences(self.session.game, correction))}"
        )

    def summary(self) -> None:
        from pf_tracker.ui.screens.summary import summary

        self.open(summary(self.session.game, self.session.history, self.tracker.composer.open))

    def replay(self) -> None:
        from pf_tracker.ui.screens.replay import Replay

        if not self.session.history.position:
            raise Refused("Nothing has happened yet.")
        self.open(Replay(self.session.campaign, self.session.file))

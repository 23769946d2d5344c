"""Steps that were played over or fixed: saying so, looking at them, and bringing them back."""

from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.fight.lines import LineOfPlay
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import Verb
from pf_tracker.text import counted
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.rows import Row, Run, Span

_NOTICED_FOR_STEPS = 3


class PlayedOver(Feature):
    def verbs(self) -> list[Verb]:
        return [screen_verb("lines", "", "Replay or restore steps that were played over or fixed", self.lines)]

    def fight_opened(self) -> None:
        self._known = self.session.history.line.number
        self._lost: LineOfPlay | None = None
        """The line that a step has just played over."""

    def fight_changed(self, step: Step | None) -> None:
        """The tutor itself asks for steps to be undone, so there it is no news."""
        history = self.session.history
        if history.line.number != self._known and self.tracker.outside != "tutor":
            self._known = history.line.number
            self._lost = history.aside[-1] if step and history.aside and not history.undoes_fix else None
            if self._lost and self._lost.unshared:
                undone = counted(self._lost.unshared, "undone step")
                self.tracker.say(f"That played over {undone}. `:restore` goes back. {self.tracker.news.text}", "warn")

    def badge(self) -> Row:
        """The news is gone at the next key, and typing the word `undo` is several."""
        lost = self._lost
        if lost and lost.unshared and self.session.history.position <= lost.shared + _NOTICED_FOR_STEPS:
            return [Span(f"{lost.unshared:,} played over", "warn", Run("lines"))]
        return []

    def lines(self) -> None:
        history, choices = self.session.history, []
        if not history.aside:
            raise Refused("No steps have been played over or fixed.")
        for back, (line, steps) in enumerate(history.lines_aside(), 1):
            label = f"{counted(len(steps), 'step')}, to `{steps[-1].command[:40]}`" if steps else "No steps"
            own = "; ".join(step.command for step in steps[line.shared : line.shared + 8])
            choices.append(Choice(label, f"from step {line.shared + 1}: {own}", partial(self._offer, back, label)))
        self.open(Menu("Set aside, latest first", choices))

    def _offer(self, back: int, label: str) -> None:
        restore = Choice("Restore it", "the line in play is set aside", partial(self.tracker.start, f"restore {back}"))
        self.open(Menu(label, [restore, Choice("Replay it", "without changing anything", partial(self._replay, back))]))

    def _replay(self, back: int) -> None:
        from pf_tracker.ui.screens.replay import Replay

        file = self.session.file
        self.open(Replay(self.session.campaign, file.set_aside(len(file.history.aside) - back)))

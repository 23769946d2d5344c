"""The workbench's command bar, in which a line of an encounter or a step of the plan is typed."""

from collections.abc import Callable
from contextlib import suppress

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.rows import News
from pf_tracker.ui.widgets.composer import Composer


class WorkbenchBar:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.news = News(bench.library.problems[0], "warn") if bench.library.problems else News()
        self.staged = bench.party
        """The scratch fight in which what is typed is tried."""
        self.composer = Composer(lambda: self.staged)
        self._submit: Callable[[str], None] = lambda _: None

    @property
    def is_open(self) -> bool:
        return self.composer.mode != "idle"

    def open(
        self,
        submit: Callable[[str], None],
        staged: Encounter | None,
        text: str,
        selected: tuple[int, int] | None = None,
    ) -> None:
        """Enter gives the line to `submit`. If that refuses it, the bar stays open."""
        self.staged, self._submit = self._bench.staged(None), submit
        with suppress(Refused):  # An encounter that no longer loads can still be mended.
            self.staged = self._bench.staged(staged)
        self.composer.open(text, selected)
        if self.composer.mode == "picking":  # A lone `_` in a note is no blank to fill.
            self.composer.open()
            self.composer.paste(text)

    def press(self, key: str) -> None:
        if key == "enter":
            self._submit(self.composer.editor.text)
        if key in ("enter", "escape"):
            self.composer.close()
        elif key not in ("up", "down"):
            self.composer.press(key)

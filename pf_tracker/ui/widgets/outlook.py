"""What Enter would do. Odds that take long to work out follow a moment later, so that they hold up no key."""

from collections.abc import Callable
from time import perf_counter

from textual.widget import Widget
from textual.worker import get_current_worker

from pf_tracker.commands.language.command import usage
from pf_tracker.commands.language.grammar import Incomplete
from pf_tracker.commands.session.preview import Odds, preview
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.rows import News
from pf_tracker.ui.widgets.composer import Composer

_WORTH_WAITING_FOR = 0.005
"""In seconds."""


class Outlook:
    def __init__(self, owner: Widget, redraw: Callable[[], None]) -> None:
        self.news = News()
        self._owner, self._redraw = owner, redraw
        self._shown_for: object = None

    def follow(self, session: Session, composer: Composer) -> None:
        state = (session, session.history.version, composer.mode, composer.editor.text, bool(composer.completions))
        if state != self._shown_for:
            self._shown_for = state
            self.news = News() if composer.mode == "idle" else self._of(session, composer)

    def _of(self, session: Session, composer: Composer) -> News:
        text = composer.line if composer.mode == "typing" else composer.editor.text
        verb = session.verbs.get(text.split(" ")[0].lower())
        if composer.mode == "picking":
            return News(f"{verb.help}." if verb else "")
        if not text.strip():
            return News("Type a command. Tab completes, and ↑ recalls earlier ones.", "dim")
        try:
            said, odds = preview(session, session.parser(text).parse())
        except Incomplete as refusal:
            return News(f"{usage(verb)}: {verb.help}." if verb and text.strip() == verb.name else str(refusal), "dim")
        except Refused as refusal:
            return News(str(refusal), "dim" if composer.completions else "warn")
        deadline, state = perf_counter() + _WORTH_WAITING_FOR, self._shown_for
        figures = odds(lambda: perf_counter() > deadline) if odds else ""
        if odds and figures is None:
            self._owner.call_after_refresh(self._owner.run_worker, lambda: self._finish(odds, state), thread=True)
        return News(f"{said} {figures or ''}".rstrip(), "strong")

    def _finish(self, odds: Odds, state: object) -> None:
        """In a thread, which gives up as soon as the line changes."""
        worker = get_current_worker()
        if figures := odds(lambda: worker.is_cancelled or self._shown_for is not state):
            self._owner.call_later(self._add, figures, state)

    def _add(self, figures: str, state: object) -> None:
        if self._shown_for is state:
            self.news = self.news._replace(text=f"{self.news.text} {figures}")
            self._redraw()

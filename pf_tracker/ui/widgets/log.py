"""The log on the screen: the outcome and the change first, then the means, and the arithmetic if there is room."""

from collections.abc import Iterator
from itertools import islice

from rich.cells import cell_len

from pf_tracker.fight.history import History
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span, flowed, width_of, wrapped
from pf_tracker.ui.widgets.picture import Picture
from pf_tracker.views.log import OUTCOME_WIDTH, Entry, Log

TONES = {"plain": "", "turn": "cool strong", "good": "good", "bad": "bad", "quiet": "dim", "note": "accent"}
_INDENT = OUTCOME_WIDTH + 2
_WIDEST_RESULT, _WIDEST_MEANS = 32, 20


def entry_rows(entry: Entry, width: int, target: object = None, whole: bool = False) -> list[Row]:
    """Arithmetic that does not fit beside the rest is left out, unless the `whole` is wanted."""
    role = TONES[entry.tone]
    if entry.kind == "turn":
        return wrapped(entry.result, width, role, target, 1)
    if entry.kind == "setup":
        text = f"{entry.result} · {entry.brief}".removesuffix(" · ")
        return [[Span(" ", "", target), *row] for row in wrapped(text, width - 1, "dim", target, 2)]
    loud = "chosen" if entry.outcome in ("CRIT", "CUE") else "dim" if entry.outcome == "MISS" else ""
    role = "odd" if entry.outcome in ("CUE", "TRAIT") else role
    outcome = Span(entry.outcome, f"strong {role} {loud}", target)
    lead = [Span(" ", "", target), outcome, Span(" " * (_INDENT - 1 - len(entry.outcome)), "", target)]
    result = Span(entry.result, f"{role} strong" if entry.kind == "action" and role else role, target)
    means, brief = Span(entry.remarks, "", target), Span("" if entry.brief.isdecimal() else entry.brief, "dim", target)
    room = width - _INDENT
    first, second = _cell(result, min(_WIDEST_RESULT, room * 3 // 8)), _cell(means, min(_WIDEST_MEANS, room * 2 // 11))
    tight = [*_cell(means, 0), brief]
    fullest_first = [[*first, *second, brief], [*first, *tight], [*_cell(result, 0), *tight]]
    for row in fullest_first if whole and brief.text else [*fullest_first, [*first, means]]:
        if width_of(row) <= room:
            return [[*lead, *row]]
    parts = (result, means, brief) if whole else (result, means)
    return flowed((word for part in parts for word in _pieces(part, room)), width, 1, _INDENT, lead)


def _cell(span: Span, width: int) -> Row:
    gap = max(2 * bool(span.text), width - cell_len(span.text))
    return [span, Span(" " * gap, "", span.target)]


def _pieces(span: Span, room: int) -> Iterator[Span]:
    """A part stays on one row if it can."""
    if span.text:
        for text in [span.text] if cell_len(span.text) < room else span.text.split():
            yield span._replace(text=f"{text} " if text == span.text else text)


def working_rows(entry: Entry, width: int, target: object = None) -> list[Row]:
    lines = (line for line in entry.working if line.text != entry.result)
    lead = Span(" " * _INDENT, "", target)
    return [[lead, *row] for line in lines for row in wrapped(line.text, width - _INDENT, "cool", target, 2)]


class LogPanel(Panel):
    """It writes only the lines on show, from the newest back, so a long fight costs no more than a short one."""

    def __init__(self, picture: Picture, history: History) -> None:
        super().__init__(self._rows, "log", "Log")
        self.welcome: list[str] = []
        self._picture, self._history, self._log = picture, history, Log()
        self._back = 0
        self._drawn: tuple[object, list[Row]] = (None, [])

    def follow_fight(self, picture: Picture, history: History) -> None:
        if picture.fight is not self._picture.fight:
            self._go_back(0)
            self._drawn = (None, [])
        self._picture, self._history = picture, history

    def _rows_backwards(self, width: int) -> Iterator[Row]:
        for position, entry in self._log.backwards(self._picture.game, self._history):
            newest = position == self._history.position
            gutter = Span("▌" if newest else " ", "accent", position)
            rows = entry_rows(entry, width - 1, position, whole=newest)
            yield from ([gutter, *row] for row in reversed(rows))

    def _rows(self, width: int, height: int) -> list[Row]:
        if not self._history.position:
            return [row for text in self.welcome for row in wrapped(text, width, indent=2)]
        if self._drawn[0] != (wanted := (width, self._back + height)):
            self._drawn = wanted, list(islice(self._rows_backwards(width), self._back + height))
        rows = self._drawn[1]
        self._go_back(min(self._back, len(rows) - height))
        return rows[self._back :][::-1]

    def _go_back(self, back: int) -> None:
        self._back = max(0, back)
        self.set_title(f"Log ↓{self._back}" if self._back else "Log")

    def scroll_rows(self, by: int) -> None:
        self._go_back(self._back - by)
        self.redraw()

"""The workbench's three lists."""

from collections.abc import Callable, Sequence

from pf_tracker.campaign.encounters import Foes, PreparedCue, SetUp
from pf_tracker.campaign.plan import PlannedFight, PlannedStep
from pf_tracker.commands.planning.lines import EncounterLine, Notes, Treasure
from pf_tracker.forecast.survey import Call
from pf_tracker.text import listed
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, lit, spread, wrapped
from pf_tracker.ui.widgets.forecast import ROLES
from pf_tracker.views.forecast import CLOSE_MARK

_LABELS = {Foes: "Foes", SetUp: "Set-up", PreparedCue: "Cue", Treasure: "Treasure", Notes: "Note"}
_LABEL_WIDTH = 9


class Picker(Panel):
    """Entries of one or more rows, one of them chosen. A click on one is a `Picked` whose target is its index."""

    def __init__(
        self, entries: Callable[[int], Sequence[list[Row]]], id: str, title: str = "", empty: str = ""
    ) -> None:
        """`entries` takes the width."""
        super().__init__(self._rows, id, title)
        self._entries, self._empty = entries, empty

    def choose(self, index: int | None, is_focused: bool) -> None:
        self.follow = index
        self.set_class(is_focused, "-focused")

    def _rows(self, width: int, _: int) -> list[Row]:
        rows: list[Row] = []
        for index, entry in enumerate(self._entries(width - 1)):
            is_chosen = index == self.follow
            for number, row in enumerate(entry):
                sign = Span("▶" if is_chosen and not number else " ", "key" if self.has_class("-focused") else "dim")
                spans = [span._replace(target=index) for span in (sign, *row)]
                rows.append(lit(spans, width) if is_chosen else spans)
        return rows or wrapped(self._empty, width, "dim")


def _verdict_span(call: Call) -> Span:
    if call.verdict is None:
        return Span("faulty", "bad")
    if not call.is_final:
        return Span(f"{call.verdict}…", "dim")
    return Span(call.verdict + CLOSE_MARK * call.is_close, ROLES[call.verdict])


def encounter_entry(name: str, is_own: bool, call: Call | None, width: int) -> list[Row]:
    tail = _verdict_span(call) if call else Span("")
    return [spread([Span(clipped(name, width - len(tail.text) - 1), "strong" if is_own else "dim")], [tail], width)]


def line_entry(line: EncounterLine, width: int) -> list[Row]:
    own = f", with its own {listed(line.stats)}" if isinstance(line, Foes) and line.stats else ""
    rows = wrapped(f"{line}{own}", width - _LABEL_WIDTH, "strong" if isinstance(line, Foes) else "")
    labels = ["Ally" if isinstance(line, Foes) and line.are_allies else _LABELS[type(line)], *[""] * len(rows)]
    return [[Span(label.ljust(_LABEL_WIDTH), "cool"), *row] for label, row in zip(labels, rows, strict=False)]


def step_entry(number: int, step: PlannedStep, width: int) -> list[Row]:
    role = "" if isinstance(step, PlannedFight) else "dim"
    return [[Span(f"{number} ", "cool"), Span(clipped(step.name, width - 3), role)]]

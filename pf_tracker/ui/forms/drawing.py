"""A form as rows: its lines on the left, and on the right the choices for the current one, or what it all comes to."""

from textwrap import shorten
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from pf_tracker.ui.forms.filling import Filling
from pf_tracker.ui.forms.inputs import Choices, Input, Records
from pf_tracker.ui.toolkit.cursor import scrolled_to
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, flowed, labelled, lit, padded, width_of, wrapped

_GUTTER, _WIDEST_LINE = " │ ", 50
_DESCRIPTION_ROWS, _SHORTEST_DESCRIPTION = 5, 20
_LONGEST_VALUE = 4
"""In rows."""


class LineAt(NamedTuple):
    """As a span's target: a line of the form, and the row within a list of records."""

    line: Input
    row: int = 0


class OptionAt(NamedTuple):
    number: int


class Drawing:
    """It remembers how far each side has scrolled."""

    def __init__(self, filling: Filling) -> None:
        self._filling = filling
        self._top = self._first_option = 0
        self._label_width = max(cell_len(line.field.caption) for line in filling.inputs) + 1

    def rows(self, width: int, height: int) -> list[Row]:
        left_width = max(1, min(width * 54 // 100, _WIDEST_LINE))
        left = self._lines(left_width, height)
        right = self._side(max(1, width - left_width - len(_GUTTER)), height)
        blank: list[Row] = [[]] * height
        return [
            [*_fitted(line, left_width), Span(_GUTTER, "dim"), *side]
            for line, side in zip([*left, *blank][:height], [*right, *blank][:height], strict=True)
        ]

    def _lines(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        start = stop = 0
        for line in self._filling.shown:
            drawn = self._line(line, width)
            if line is self._filling.current:
                start = len(rows) + (line.row if isinstance(line, Records) else 0)
                stop = start + 1 if isinstance(line, Records) else len(rows) + len(drawn)
            rows += drawn
        self._top = scrolled_to(range(start - 1, stop + 1), self._top, height, len(rows))
        shown = rows[self._top : self._top + height]
        if self._top:
            shown[0] = [Span(f"  ↑ {self._top + 1} more", "dim")]
        if (below := len(rows) - self._top - height) > 0:
            shown[-1] = [Span(f"  ↓ {below + 1} more", "dim")]
        return shown

    def _line(self, line: Input, width: int) -> list[Row]:
        is_current, is_wrong = line is self._filling.current, line.field.name in self._filling.faults
        mark = "✗" if is_wrong else "▶" if is_current else " "
        role = "bad strong" if is_wrong else "key" if is_current else "cool"
        label = Span(f"{mark} {padded(line.field.caption, self._label_width)}", role, LineAt(line))
        room = max(4, width - cell_len(label.text))
        values = self._records(line, room) if isinstance(line, Records) else self._value(line, room)
        rows = [[label if not index else Span(" " * cell_len(label.text)), *row] for index, row in enumerate(values)]
        return [lit(row, width) for row in rows] if is_current and not isinstance(line, Records) else rows

    def _value(self, line: Input, width: int) -> list[Row]:
        advice, field, at = self._filling.advice(line), line.field, LineAt(line)
        if line is self._filling.current:
            rows = _being_typed(line, width)
        else:
            rows = wrapped(line.text, width, "strong", at) if line.text else [[]]
            if len(rows) > _LONGEST_VALUE:
                rows[_LONGEST_VALUE - 1 :] = [[Span("…", "strong", at)]]
        unset = advice.offered if advice.offered is not None else "needed" if field.required else field.default
        if not line.editor.text and (line.text or unset is not None):
            rows[-1].append(Span(line.text or str(unset), "dim", at))
        note = Span(advice.note, "dim", at)
        if advice.picks is not None:
            count = len(field.entries(line.text)) if advice.spent is None else advice.spent
            is_over = count > advice.picks
            note = Span(f"{count} of {advice.picks}{', over' * is_over}", "warn" if is_over else "dim", at)
        if note.text:
            if width_of(rows[-1]) + cell_len(note.text) >= width:
                rows.append([])
            note = note._replace(text=clipped(note.text, width))
            rows[-1] += [Span(" " * (width - width_of(rows[-1]) - cell_len(note.text)), "", at), note]
        return rows

    def _records(self, line: Records, width: int) -> list[Row]:
        texts = [*((line.part.shown(record), "strong") for record in line.records), (f"+ add {line.part.noun}", "dim")]
        current = line.row if line is self._filling.current else None
        return [
            [Span(shorten(text, width, placeholder="…"), "chosen" if row == current else role, LineAt(line, row))]
            for row, (text, role) in enumerate(texts)
        ]

    def _side(self, width: int, height: int) -> list[Row]:
        line = self._filling.current
        help = line.field.help
        rows = wrapped(f"{help[:1].upper()}{help[1:]}.", width, "cool") if help else []
        if options := line.options():
            return [*rows, *self._options(line, list(options), width, height - len(rows))]
        return [*rows, *[[]] * bool(rows), *labelled(self._filling.preview, width, column=False)]

    def _options(self, line: Input, options: list[str], width: int, height: int) -> list[Row]:
        """Each has as much of its description as fits, and the one under the cursor has all of it below."""
        chosen = line.chosen()
        descriptions = {option: line.description(option) for option in (*options, *chosen)}
        described = options[line.highlight] if line.highlight is not None else next(iter(chosen[-1:]), "")
        in_full = wrapped(descriptions[described], width) if descriptions.get(described) else []
        room = max(2, height - (_DESCRIPTION_ROWS + 1 if any(descriptions.values()) else 0))
        highlight, is_cut = line.highlight or 0, len(options) > room
        self._first_option = first = scrolled_to(
            range(highlight, highlight + 1), self._first_option, room - is_cut, len(options)
        )
        name_width = min(max(map(cell_len, options)), width - 3)
        rows = []
        for number, option in enumerate(options[first : first + room - is_cut], first):
            count, at = chosen.count(option), OptionAt(number)
            mark = "" if not count else "✓" if count == 1 else str(count)
            left = width - name_width - 4
            row = [
                Span("▶" if number == line.highlight else " ", "key", at),
                Span(f"{mark:1} ", "good strong", at),
                Span(padded(option, name_width), "strong" if count or number == line.highlight else "", at),
                Span(
                    f" {clipped(descriptions.get(option, ''), left)}" if left >= _SHORTEST_DESCRIPTION else "",
                    "dim",
                    at,
                ),
            ]
            rows.append(lit(row, width) if number == line.highlight else row)
        if (below := len(options) - first - len(rows)) > 0:
            rows.append([Span(f"   ↓ {below} more", "dim")])
        return [*rows, [], *in_full]


def _being_typed(line: Input, width: int) -> list[Row]:
    """A list wraps while the cursor is at its end, so that all of it can be seen."""
    editor = line.editor
    if isinstance(line, Choices) and editor.cursor == len(editor.text) and cell_len(editor.text) >= width:
        *words, last = editor.text.split(" ")
        return flowed([*map(Span, words), [Span(last[1 - width :]), Span(" ", "chosen")]], width)[-_LONGEST_VALUE:]
    return [editor.row(width)]


def _fitted(row: Row, width: int) -> Row:
    """Cut off, or filled out, to just that width."""
    spans = []
    for span in row:
        size = min(width, cell_len(span.text))
        spans.append(span._replace(text=set_cell_size(span.text, size)))
        width -= size
    return [*spans, Span(" " * width)]

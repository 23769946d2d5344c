"""A section of a character's whole sheet, as rows."""

from collections.abc import Sequence

from rich.cells import cell_len

from pf_tracker.text import clean
from pf_tracker.ui.toolkit.rows import Row, Span, flowed, padded, width_of
from pf_tracker.views.sheet import Section, SheetEntry

_GAP = 3


def section_rows(section: Section, width: int) -> list[Row]:
    leads = _leads(section.entries, width)
    heading = [Span(section.heading, "accent")]
    if section.in_columns:
        cells = [[*lead, Span(clean(entry.text))] for lead, entry in zip(leads, section.entries, strict=True)]
        return [heading, *_in_columns(cells, width)]
    rows = [heading]
    for lead, entry in zip(leads, section.entries, strict=True):
        rows += flowed(map(Span, clean(entry.text).split(" ")), width, indent=width_of(lead), lead=lead)
    return rows


def _leads(entries: Sequence[SheetEntry], width: int) -> list[Row]:
    """Each entry's label and roll, lined up. A label that is too long pushes its own text along."""
    label_width = min(max(cell_len(entry.label) for entry in entries), width // 3)
    roll_width = max(cell_len(entry.roll) for entry in entries)
    return [
        [
            Span(f"{padded(entry.label, max(label_width, min(cell_len(entry.label), width // 2)))}  ", "cool"),
            *([Span(f"{padded(entry.roll, roll_width)} ", "strong")] if entry.roll else []),
        ]
        for entry in entries
    ]


def _in_columns(cells: Sequence[Row], width: int) -> list[Row]:
    """They read down, then across."""
    cell_width = max(map(width_of, cells)) + _GAP
    height = -(-len(cells) // max(1, (width + _GAP) // cell_width))
    rows: list[Row] = [[] for _ in range(height)]
    for index, cell in enumerate(cells):
        row = rows[index % height]
        row += [Span(" " * (index // height * cell_width - width_of(row))), *cell]
    return rows

"""CSV and its kin, and columns lined up with spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pf_tracker.importing.entries import on_line
from pf_tracker.importing.formats.random_tables import is_random_header
from pf_tracker.importing.formats.tables import Row, is_header
from pf_tracker.importing.labels import NAME, Labels

_SPACES = "  "
_SEPARATORS = ("\t", ",", ";", "|", _SPACES)
_LINES_SAMPLED = 50
_MENTIONS_A_ROLL = re.compile(r"\W*(?:[0-9]*d[0-9%]|roll|dic?e)", re.IGNORECASE)


def find_header(labels: Labels, lines: Sequence[str]) -> tuple[int, str] | None:
    """The index of the first line that some separator splits into a header, and that separator."""
    names = (spelling for spelling, meaning in labels.spellings.items() if meaning == NAME)
    has_name = re.compile("|".join(re.escape(name.split()[0]) for name in names))
    for index, line in enumerate(lines):
        if not has_name.search(line.lower()) or _is_markdown(lines, index):
            continue
        for separator in _SEPARATORS:
            if separator in line and is_header(labels, _cells(line, separator)):
                return index, separator
    return None


def random_table_separator(labels: Labels, lines: Sequence[str]) -> str | None:
    """The separator that splits some line into the header of a random table."""
    for index, line in enumerate(lines):
        if _MENTIONS_A_ROLL.match(line) and not _is_markdown(lines, index):
            for separator in _SEPARATORS:
                if separator in line and is_random_header(labels, _cells(line, separator)):
                    return separator
    return None


def likely_separator(lines: Sequence[str]) -> str | None:
    """For a table whose headings are unknown: the separator that cuts most lines into the same number of cells."""
    sample = [line for line in lines[:_LINES_SAMPLED] if line.strip()]
    agreement = {}
    for separator in _SEPARATORS:
        widths = Counter(len(_cells(line, separator)) for line in sample if separator in line)
        agreement[separator] = max((count for width, count in widths.items() if width > 1), default=0)
    best = max(agreement, key=agreement.__getitem__)
    is_markdown = any(_is_markdown(sample, index) for index in range(len(sample)))
    return best if agreement[best] > 1 and agreement[best] * 2 >= len(sample) and not is_markdown else None


def _is_markdown(lines: Sequence[str], index: int) -> bool:
    below = "".join(lines[index + 1 : index + 2])
    return lines[index].lstrip("> \t").startswith("|") or ("|" in below and not below.strip("|-:> \t"))


def _cells(line: str, separator: str) -> list[str]:
    if separator == _SPACES:
        return re.split(r"\s{2,}", line.strip())
    with suppress(csv.Error):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    return []


def delimited_rows(lines: Sequence[str], separator: str, start: int = 0) -> Iterator[Row]:
    """A stray quote costs its own row only: reading goes on from the next line."""
    if separator == _SPACES:
        yield from _aligned_rows(lines, start)
        return
    while start < len(lines):
        rest = (f"{lines[index].rstrip(' ')}\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row, height = Row(on_line(start + 1), [cell.strip() for cell in next(reader)]), reader.line_num
        except csv.Error:
            row, height = _loosely_quoted(on_line(start + 1), lines[start], separator), 1
        yield row
        start += height


def _loosely_quoted(place: str, line: str, separator: str) -> Row:
    """Text after a closing quote, as in `"Red" Jack`, is harmless if every quote on the line is closed."""
    cells = [] if line.count('"') % 2 else _cells(line, separator)
    return Row(place, cells, "" if cells else "a double quote is not closed, or a cell is too long.")


def _aligned_rows(lines: Sequence[str], start: int) -> Iterator[Row]:
    """An empty cell leaves no mark, so a short row's cells go under the headings that they begin nearest to."""
    columns: list[int] = []
    for number, line in enumerate(lines[start:], start + 1):
        found = list(re.finditer(r"\S+(?: \S+)*", line)) if line.strip("-=+ ") else []
        cells = [cell[0] for cell in found]
        if not columns and len(found) > 1:
            columns = [cell.start() for cell in found]
        elif 0 < len(found) < len(columns):
            cells = [""] * len(columns)
            for cell in found:
                distances = [abs(column - cell.start()) for column in columns]
                index = distances.index(min(distances))
                cells[index] = f"{cells[index]} {cell[0]}".strip()
        yield Row(on_line(number), cells)

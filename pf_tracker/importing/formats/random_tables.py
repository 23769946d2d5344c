"""Rows of cells as random tables, whether they come from Markdown, a CSV file or a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from pf_tracker.importing.entries import ListedRow, ListedTable
from pf_tracker.importing.formats.tables import Row, is_header
from pf_tracker.importing.labels import NAME, Labels
from pf_tracker.text import slug

_DICE = re.compile(r"(?<!\w)[0-9]*d(?:[0-9]+|%)(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*(?!\w)", re.IGNORECASE)
_WORDS_FOR_A_ROLL = {"roll", "die", "dice"}
_WORDS_BESIDE_A_ROLL = {*_WORDS_FOR_A_ROLL, "result", "total", "a", "on", ""}
_COUNTS = {"number", "no", "count", "quantity", "qty", "number-appearing", "no-appearing", "appearing", "na"}
_REMARKS = {"note", "notes", "description", "details", "effect", "effects", "comment", "comments", "remarks"}
_NO_NAME = {"", "result", "results", "outcome", "entry", "encounter", "encounters", "monster", "item", *_REMARKS}
_TOTAL = re.compile(r"[<>≤≥=' ]*[-−]?[0-9]")
_NOTHING = re.compile(r"[-–— ]*")


def is_roll_heading(cell: str) -> bool:
    """Such as `d20`, `Roll`, `Roll (2d6)` and `dice: 1d100`."""
    if len(cell) > 40:
        return False
    words = set(slug(_DICE.sub(" ", cell)).split("-"))
    return words <= _WORDS_BESIDE_A_ROLL and bool(words & _WORDS_FOR_A_ROLL or _DICE.search(cell))


def is_random_header(labels: Labels, cells: Sequence[str]) -> bool:
    """A list of monsters may be numbered for a die too, in this game or another."""
    if len(cells) < 2 or not any(map(is_roll_heading, cells[:1] if cells[0] else cells)):
        return False
    is_foreign = NAME in map(labels.meaning, cells) and any(map(labels.is_another_rating, cells))
    return not (is_foreign or is_header(labels, cells) or labels.by_position)


def read_random_tables(labels: Labels, rows: Iterable[Row], title: str = "") -> list[ListedTable]:
    """A table for each column beside a die's. One runs until the next header, or until a gap and then words."""
    runs: list[tuple[str, Row, list[Row]]] = []
    is_open = after_gap = False
    misplaced_rolls: list[int] = []
    for row in rows:
        has_total = any(map(_TOTAL.match, row.filled[:1]))
        # Under a header whose die is not first, a row that begins with a count such as `d4` only looks like a header.
        if any(_TOTAL.match(cell) for column, cell in enumerate(row.cells) if column in misplaced_rolls):
            continue
        if is_random_header(labels, row.cells):
            runs.append((title, row, []))
            is_open = True
        elif len(row.filled) == 1 and not (has_total and is_open):
            title = row.filled[0]
            if is_open and not after_gap and not row.cells[0]:
                runs[-1][2].append(row)
        elif after_gap and row.filled and not has_total:
            is_open = False
        elif is_open and (row.filled or row.problem):
            runs[-1][2].append(row)
        misplaced_rolls = [] if is_open else [column for column, cell in enumerate(row.cells) if is_roll_heading(cell)]
        after_gap = not row.filled
    return [table for run in runs for table in _tables(*run)]


def _tables(title: str, header: Row, rows: Sequence[Row]) -> Iterator[ListedTable]:
    """A long table may be set in halves side by side, each under the same headings."""
    rolls = [index for index, cell in enumerate(header.cells) if is_roll_heading(cell)]
    if not any(_TOTAL.match(cell) for row in rows for cell in row.cells[rolls[0] : rolls[0] + 1]):
        return
    tables: dict[tuple[str, str, int], ListedTable] = {}
    for roll, end in zip(rolls, [*rolls[1:], len(header.cells)], strict=True):
        dice = found[0] if (found := _DICE.search(header.cells[roll])) else ""
        for order, columns in enumerate(_results(header, range(roll + 1, end))):
            heading = header.cells[columns[0]]
            listed = list(_rows(header, rows, roll, columns))
            key = (heading, dice, order)
            if key in tables and not (listed and _begins_at(listed[0].totals) > _begins_at(tables[key].rows[0].totals)):
                key = (heading, dice, -columns[0])
            if any(row.text or row.problem for row in listed):
                named = "" if slug(heading) in _NO_NAME else heading
                tables.setdefault(key, ListedTable(header.place, title, named, dice)).rows += listed
    yield from tables.values()


def _begins_at(totals: str) -> int:
    return int(number[0]) if (number := re.search("[0-9]{1,7}", totals)) else 0


def _results(header: Row, columns: Iterable[int]) -> list[list[int]]:
    """Each column of results, followed by those that only add to it."""
    results: list[list[int]] = []
    for column in columns:
        if results and slug(header.cells[column]) in (*_COUNTS, *_REMARKS, ""):
            results[-1].append(column)
        elif results and slug(header.cells[results[-1][0]]) in _COUNTS:
            results[-1].insert(0, column)
        else:
            results.append([column])
    return results


def _rows(header: Row, rows: Sequence[Row], roll: int, columns: Sequence[int]) -> Iterator[ListedRow]:
    for row in rows:
        cells = [cell for cell, _ in zip_longest(row.cells, header.cells, fillvalue="")]
        text, problem = cells[columns[0]], row.problem
        for column in (column for column in columns[1:] if not _NOTHING.fullmatch(cells[column])):
            is_count = slug(header.cells[column]) in _COUNTS
            text = f"{cells[column]} {text}" if is_count else ": ".join(filter(None, (text, cells[column])))
        if any(cells[len(header.cells) :]):
            problem = "more cells than there are headings. Is there a separator in its text, not quoted or escaped?"
        if text or problem or cells[roll]:
            yield ListedRow(row.place, cells[roll], " ".join(text.split()), problem)

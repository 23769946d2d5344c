"""Any text, from a file or pasted. Its format is told from the text itself, and one text may mix several."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pf_tracker.errors import Refused
from pf_tracker.importing.entries import Cell, Entry, Found, on_line
from pf_tracker.importing.formats import delimited, documents, markdown
from pf_tracker.importing.formats.markdown import MarkdownLine, PipeTable, Yaml
from pf_tracker.importing.formats.prose import read_prose
from pf_tracker.importing.formats.random_tables import read_random_tables
from pf_tracker.importing.formats.tables import is_header, read_table
from pf_tracker.importing.labels import Labels
from pf_tracker.importing.progress import Progress, with_progress
from pf_tracker.importing.stats.lines import StatLines
from pf_tracker.text import listed

_LINE_END = re.compile("\r\r\n|\r\n?|[\f\x85\u2028\u2029]")
_OUTER_FENCE = re.compile(r"\s*```(?P<kind>\w*) *\n(?P<body>.*)\n```\s*", re.DOTALL)
_FENCES_AROUND_A_FILE = ("", "csv", "tsv", "json", "text")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_INVISIBLE = str.maketrans("\xa0\u202f\u2009\u3000（）：", "    ():", "\ufeff\u200b\xad")
"""What text copied from a web page or a PDF, or typed on an East Asian keyboard, brings along."""
_STATS_OF_A_TABLE = 3


def read_text(labels: Labels, stat_lines: StatLines, text: str, progress: Progress, is_yaml: bool = False) -> Found:
    text = _COLOUR.sub("", _LINE_END.sub("\n", text)).translate(_INVISIBLE)
    if not text.strip():
        raise Refused("it is empty.")
    if (fenced := _OUTER_FENCE.fullmatch(text)) and (is_yaml or fenced["kind"] in _FENCES_AROUND_A_FILE):
        text = "\n" * text.count("\n", 0, fenced.start("body")) + fenced["body"]
    if is_yaml:
        return documents.read_yaml(labels, text)
    if documents.is_json(text):
        return documents.read_json(labels, text)
    lines = text.split("\n")
    found = _read_lines(labels, stat_lines, lines, progress)
    if separator := delimited.random_table_separator(labels, lines):
        found.tables += read_random_tables(labels, delimited.delimited_rows(lines, separator))
    return found


def _read_lines(labels: Labels, stat_lines: StatLines, lines: Sequence[str], progress: Progress) -> Found:
    if header := delimited.find_header(labels, lines):
        start, separator = header
        found = read_table(labels, list(delimited.delimited_rows(lines, separator, start)))
        above = _read_document(labels, stat_lines, lines[:start], progress)
        return Found([*above.entries, *found.entries], found.headings, found.lack, above.tables)
    table = Found()
    if likely := delimited.likely_separator(lines):
        table = read_table(labels, list(delimited.delimited_rows(lines, likely)))
    found = table if table.entries else _read_document(labels, stat_lines, lines, progress)
    if not any(entry.name for entry in found.entries):
        found.headings += table.headings
        if lack := _unparted_columns(labels, lines):
            return Found(lack=lack, tables=found.tables)
    return found


def _unparted_columns(labels: Labels, lines: Sequence[str]) -> str:
    for number, line in enumerate(lines, 1):
        if len(words := line.split()) < 10 and is_header(labels, words) and not re.search(r"[0-9|,;.]", line):
            return (
                f"the columns headed on line {number} are parted by single spaces, as in text copied from a PDF, so "
                "the cells cannot be told apart. Put a comma, or two spaces, between them."
            )
    return ""


def _read_document(labels: Labels, stat_lines: StatLines, lines: Sequence[str], progress: Progress) -> Found:
    found = Found()
    prose: list[MarkdownLine] = []
    records: dict[bool, list[Entry]] = {True: [], False: []}
    section = ""
    for block in markdown.blocks(lines):
        if isinstance(block, MarkdownLine):
            prose.append(block)
            section = block.text if block.level else section
        elif isinstance(block, Yaml):
            records[block.is_front_matter] += _read_yaml(labels, block)
        else:
            table = read_table(labels, block.rows)
            found.entries += table.entries
            found.headings += table.headings
            found.lack = found.lack or table.lack
            if not table.lack:
                found.tables += read_random_tables(labels, block.rows_with_links(), section)
                title = next((line.text for line in reversed(prose[-9:]) if line.level), "")
                found.entries += _nameless_table(labels, block)
                prose += _as_lines(labels, block, title)
    in_prose = read_prose(labels, stat_lines, with_progress(prose, progress))
    front_matter = [entry for entry in records[True] if entry.problem or _has_key(labels, entry)]
    fenced = records[False] or ([] if in_prose else front_matter)
    if len(fenced) == 1 and not in_prose:
        fenced[0].cells += [Cell("", line.text) for line in prose if line.text != fenced[0].name]
    found.entries += [*fenced, *in_prose]
    if len(found.entries) == 1 and not found.entries[0].name and records[True]:
        found.entries[0].name = records[True][0].name
    found.entries.sort(key=lambda entry: int(re.findall("[0-9]+", entry.place)[0]))
    return found


def _has_key(labels: Labels, entry: Entry) -> bool:
    return any(labels.meaning(cell.label) == labels.key for cell in entry.cells)


def _read_yaml(labels: Labels, block: Yaml) -> list[Entry]:
    try:
        entries = documents.read_yaml(labels, block.text, block.number).entries
    except Refused as refusal:
        return [Entry(on_line(block.number), "", problem=str(refusal))]
    for entry in entries[:1] if len(entries) == 1 else ():
        entry.place = on_line(block.number)
    return entries


def _is_stat_row(labels: Labels, cells: Sequence[str]) -> bool:
    return sum(map(labels.is_stat, cells)) >= _STATS_OF_A_TABLE and not re.search("[1-9]", "".join(cells))


def _nameless_table(labels: Labels, table: PipeTable) -> Iterator[Entry]:
    header, *rows = table.rows
    if len(rows) > 1 and _is_stat_row(labels, header.cells) and not "".join(rows[0].cells[:1]).isdigit():
        lacking = "Name" if labels.key in map(labels.meaning, header.cells) else labels.key_title
        yield Entry(header.place, "", problem=f"the table headed {listed(header.filled, 4)} has no {lacking} column.")


def _as_lines(labels: Labels, table: PipeTable, title: str) -> Iterator[MarkdownLine]:
    """A table that is no list of monsters may hold the stats of the one named above it, or of several sizes of it."""
    header, *rows = table.rows
    is_sideways = any(labels.meaning(row.cells[0]) == labels.key for row in rows if row.cells)
    if _is_stat_row(labels, header.cells):
        pairs = zip(header.cells, rows[0].cells, strict=False) if len(rows) == 1 else ()
        yield from (MarkdownLine(table.number, f"{label}: {text}") for label, text in pairs)
    elif is_sideways and len(header.cells) > 2 and not any(map(labels.is_stat, header.cells)):
        yield from _sizes(table, title)
    else:
        for row in table.rows if re.search("[0-9]", "".join(header.cells)) else rows:
            parted = (f"{cell.rstrip(':')}: " if labels.is_stat(cell) else f"{cell} | " for cell in row.filled)
            goes_on = row is not table.rows[0] and any(map(labels.is_stat, row.filled[:1]))
            yield MarkdownLine(int(row.place.split()[-1]), "".join(parted).rstrip(" |"), opens_paragraph=not goes_on)


def _sizes(table: PipeTable, title: str) -> Iterator[MarkdownLine]:
    """A column for each size of a monster. An empty cell is the same as the first size's."""
    (_, *stats), *columns = zip_longest(*(row.cells for row in table.rows), fillvalue="")
    for size, *texts in columns:
        is_whole_name = set(title.lower().split()) <= set(size.lower().split())
        yield MarkdownLine(table.number, f"Name: {size if is_whole_name else f'{title}, {size}'}", opens_paragraph=True)
        for stat, text, first in zip(stats, texts, columns[0][1:], strict=True):
            if text or first:
                yield MarkdownLine(table.number, f"{stat.rstrip(':')}: {text or first}")

"""What each line of prose is, taken by itself: stats, a named stat block, or only words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import define

from pf_tracker.importing.entries import Cell
from pf_tracker.importing.formats import names
from pf_tracker.importing.formats.markdown import MarkdownLine
from pf_tracker.importing.labels import ATTACKS, DAMAGE, NAME, Labels
from pf_tracker.importing.stats.lines import StatLines

ENOUGH_STATS = 3
"""So many on one line, or in one block, are not prose that happens to mention them."""
_LABEL_IN_CAPITALS = re.compile(r"([A-Z][A-Z. ]{2,30}[A-Z]) ((?:[0-9]|[A-Z][a-z]).*)")
_STAT_AFTER_A_NAME = re.compile(r"(?<= )(\w+):? ?([-+–—−]{1,2}[0-9]{0,3}|\?|(?i:n/a|nil|none))[,;] ?$")
_RUN_TOGETHER = "several stat blocks run together on this line, as if its line breaks were lost. Give each its own."


@define
class ReadLine:
    line: MarkdownLine
    name: str = ""
    cells: Sequence[Cell] = ()
    meanings: Sequence[str] = ()
    """Empty if the line is prose."""
    problem: str = ""
    mentions_key: bool = False
    given_name: str = ""
    """The Orc of `Name: Orc`."""

    @property
    def as_cells(self) -> Sequence[Cell]:
        """What it adds to the monster above it."""
        return self.cells if self.cells and not self.name else [Cell("", self.line.text.replace(" :: ", ": "))]


class LineReader:
    def __init__(self, labels: Labels, stat_lines: StatLines) -> None:
        self._labels, self._key, self._stat_lines = labels, labels.key, stat_lines

    def read(self, lines: Iterable[MarkdownLine]) -> list[ReadLine]:
        found: list[ReadLine] = []
        for read in map(self._read, self._unwrapped(lines)):
            found.append(_among_stats(read, found[-1]) if found else read)
        return found

    def _unwrapped(self, lines: Iterable[MarkdownLine]) -> Iterator[MarkdownLine]:
        """A one-line block that a PDF or an editor has broken over several."""
        held: MarkdownLine | None = None
        for line in lines:
            if held and not (line.opens_paragraph or held.level) and self._goes_on(held.text, line.text):
                held = held._replace(text=f"{held.text} {line.text}")
            elif held and not held.level and self._is_value_below(held.text, line.text):
                held = held._replace(text=f"{held.text.rstrip(':')}: {line.text}")
            else:
                yield from self._parted(held) if held else ()
                held = line
        yield from self._parted(held) if held else ()

    def _is_value_below(self, text: str, below: str) -> bool:
        """A table that is copied from a web page may come a cell a line."""
        is_label = self._labels.is_stat(text) and "(" not in text
        return is_label and not self._labels.is_stat(below) and not self._stat_lines.read(below).meanings

    def _parted(self, line: MarkdownLine) -> Iterator[MarkdownLine]:
        """`Two guards (AC 5, HD 1) and a sergeant (AC 4, HD 2)` is two blocks."""
        while (rest := self._stat_lines.read(line.text).rest) and self._is_certain(
            self._stat_lines.read(rest).meanings
        ):
            yield line._replace(text=line.text.removesuffix(rest).rstrip())
            line = MarkdownLine(line.number, rest)
        yield line

    def _goes_on(self, text: str, below: str) -> bool:
        above = self._stat_lines.read(text)
        if not above.meanings or len(text) > 1000:
            return False
        next_stats = self._stat_lines.read(below)
        if self._key in above.meanings and self._key in next_stats.meanings:
            return False
        is_cut = text.endswith((",", "×", "+", "/", " or")) or text.count("(") > text.count(")")
        return is_cut or (len(above.meanings) > 1 and bool(next_stats.lead) and not below[0].isupper())

    def _read(self, line: MarkdownLine) -> ReadLine:
        lead, cells, meanings, rest = self._stat_lines.read(line.text)
        cells += (Cell("", rest),) if rest else ()
        if meanings and (stat := _STAT_AFTER_A_NAME.search(lead)) and self._labels.is_stat(stat[1]):
            lead, cells = lead[: stat.start()], (*cells, Cell(stat[1], stat[2]))
        if not lead or not meanings:
            read = ReadLine(line, "", () if lead else cells, meanings, given_name=self._given_name(lead))
        else:
            is_certain = self._is_certain(meanings)
            name = self._given_name(lead.rstrip(" ,;|")) or names.name_in(lead, within_prose=is_certain)
            if not is_certain and not (
                name and not _goes_on_as_prose(line.text, rest) and self._is_bare_block(line.text, lead, cells[0])
            ):
                return ReadLine(line, mentions_key=self._key in meanings, given_name=self._given_name(line.text))
            read = ReadLine(line, name, cells, meanings)
            if not name and (self._key in meanings or ATTACKS in meanings):
                read.problem = f"no name can be told from the words before its stats, '…{lead[-30:].strip()}'."
            elif not name:
                return ReadLine(line)
        if meanings.count(self._key) > 1 and len(meanings) > 3:
            read.name, read.problem = "", _RUN_TOGETHER
        return read

    def _is_certain(self, meanings: Sequence[str]) -> bool:
        return len(set(meanings)) >= (2 if self._key in meanings else ENOUGH_STATS)

    def _is_bare_block(self, text: str, lead: str, stat: Cell) -> bool:
        """With a single stat for evidence, the rest must look like nothing but a stat block. `4d6 HD` is a spell's."""
        if self._labels.meaning(stat.label) in (ATTACKS, DAMAGE):
            return False
        is_set_off = lead.rstrip()[-1:] in ":-–—(,|"
        is_capitalized = all(word[0].isupper() or not word[0].isalpha() for word in lead.split())
        is_rolled = f"{stat.text} {stat.label}" in text and re.search("d[0-9]", stat.text)
        return (is_set_off or is_capitalized) and not is_rolled

    def _given_name(self, text: str) -> str:
        label, colon, name = text.partition(":")
        return name.strip(": ") if colon and self._labels.meaning(label) == NAME else ""


def _among_stats(read: ReadLine, above: ReadLine) -> ReadLine:
    """Under `HIT DICE 1`, `LAIR CHANCE 5%` is one more stat, although its label is unknown."""
    is_listed = above.meanings and not above.name and _LABEL_IN_CAPITALS.fullmatch(above.line.text)
    is_unread = not (read.meanings or read.mentions_key or read.line.opens_paragraph)
    if is_listed and is_unread and (stat := _LABEL_IN_CAPITALS.fullmatch(read.line.text)):
        return ReadLine(read.line, "", [Cell(stat[1], stat[2])], [stat[1].lower()])
    return read


def _goes_on_as_prose(text: str, rest: str) -> bool:
    """`Ogres (4 HD) guard the bridge`, unlike `Ogre (4 HD): club d10`."""
    return rest[:1].islower() and f"): {rest}" not in text and not re.match(r"\w+ \(?[0-9]*d[0-9]", rest)

"""Stat blocks among other text: each on a line of its own, or a stat a line under its name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import Factory, define

from pf_tracker.importing.entries import Cell, Entry, on_line
from pf_tracker.importing.formats import names
from pf_tracker.importing.formats.markdown import MarkdownLine
from pf_tracker.importing.formats.prose_lines import ENOUGH_STATS, LineReader, ReadLine
from pf_tracker.importing.labels import ATTACKS, DAMAGE, Labels
from pf_tracker.importing.stats.lines import StatLines

_BODY = "body"
"""A stat line of this name makes those after it parts of the same monster."""
_LEADS_TO_ANOTHER = re.compile(
    r"(?!(?:it|they|he|she) (?:has|have)\b).*\b(?:has|have|gets?|with):?|(?:its|their|his|her) (?!stat|attack).*",
    re.IGNORECASE,
)
_RUN_IN_NAME = re.compile(r"(.{1,60}?)(?::|\.| [-–—]) ")


@define
class _Run:
    """Stats that belong together, as indexes of their first and last lines."""

    first: int
    last: int
    meanings: set[str] = Factory(set)
    title: int | None = None
    name: str = ""
    shares_title: bool = False
    """With the block above, as when one heading has stats for several sizes."""
    reaches: int = 0
    """Its text is known to go on this far, which saves looking again."""


def read_prose(labels: Labels, stat_lines: StatLines, lines: Iterable[MarkdownLine]) -> list[Entry]:
    return list(_Prose(labels, LineReader(labels, stat_lines).read(lines)).entries())


class _Prose:
    def __init__(self, labels: Labels, lines: Sequence[ReadLine]) -> None:
        self._labels, self._key, self._lines = labels, labels.key, lines
        self._under = self._headings()

    # Which lines make a block

    def _runs(self) -> list[_Run]:
        runs: list[_Run] = []
        is_parted = True
        for index, read in enumerate(self._lines):
            if not read.meanings:
                is_parted = is_parted or self._parts_blocks(read, runs[-1])
                continue
            repeats = bool(runs) and bool((runs[-1].meanings - {ATTACKS, DAMAGE}).intersection(read.meanings))
            starts_again = repeats and (self._key in read.meanings or read.line.opens_paragraph)
            starts_again = starts_again and not self._repeats_title(read, runs[-1])
            if is_parted or starts_again or read.name or read.problem or read.line.level:
                runs.append(_Run(index, index, name=read.name))
            runs[-1].last, is_parted = index, False
            runs[-1].meanings.update(read.meanings)
        return runs

    def _repeats_title(self, read: ReadLine, run: _Run) -> bool:
        """`Hit Dice: 3` in a block that is headed `Hound, 3 HD`."""
        first = self._lines[run.first]
        is_title = bool(first.name) and len(first.cells) == 1 and not read.line.opens_paragraph
        return is_title and read.meanings == first.meanings and read.cells[0].text == first.cells[0].text

    def _parts_blocks(self, read: ReadLine, run: _Run) -> bool:
        line = read.line
        if line.level:
            return not names.is_section(line.text)
        if read.given_name:
            return True
        return (line.opens_paragraph or self._key in run.meanings) and names.can_be_a_title(line.text)

    def _blocks(self) -> list[_Run]:
        """The runs that are, or were meant to be, monsters. The stats of any other go to the monster above."""
        runs = self._runs()
        headings = self._under
        keyed = [0] * (len(self._lines) + 1)
        for run in runs:
            if self._key in run.meanings and run.name.casefold() in ("", _BODY):
                keyed[headings[run.first]] += 1
        blocks: list[_Run] = []
        for previous, run in pairwise([_Run(-1, -1), *runs]):
            if run.name.casefold() in ("", _BODY) and not self._lines[run.first].problem:
                heading = headings[run.first]
                run.title = self._title(previous.last + 1, run.first, heading, is_alone=keyed[heading] <= 1)
                run.shares_title = bool(blocks) and run.title is not None and run.title <= blocks[-1].last
                run.name = "" if run.title is None else self._name_on(run.title)
            if self._is_block(run, blocks[-1] if blocks else None):
                blocks.append(run)
        return blocks

    def _headings(self) -> list[int]:
        """For each line, the index of the heading that it is under, or -1."""
        indexes, current = [], -1
        for index, read in enumerate(self._lines):
            if read.line.level and not names.is_section(read.line.text) and not (read.meanings and not read.name):
                current = index
            indexes.append(current)
        return indexes

    def _title(self, start: int, stats: int, heading: int, is_alone: bool) -> int | None:
        """A `Name:` line, the heading of a section with one block in it, or the nearest short line above."""
        above = range(stats - 1, max(start, heading + 1) - 1, -1)
        if given := [index for index in above if self._lines[index].given_name]:
            return given[0]
        short = [index for index in above if self._is_title(index)]
        opening = [index for index in short if self._lines[index].line.opens_paragraph]
        if heading >= 0 and is_alone:
            nearest = self._lines[stats - 1].line
            is_under_chapter = self._lines[heading].line.level == 1 and nearest.text.istitle()
            has_own = is_under_chapter and opening[:1] == [stats - 1] and not self._lines[stats].line.opens_paragraph
            return stats - 1 if has_own else heading
        if opening or short:
            return (opening or short)[0]
        if heading >= 0:
            return heading
        run_in = _RUN_IN_NAME.match(self._lines[stats - 1].line.text) if stats > start else None
        return stats - 1 if run_in and names.can_be_a_name(run_in[1]) else None

    def _is_title(self, index: int) -> bool:
        """A short line that is no part of a wrapped sentence."""
        line, below = self._lines[index].line, self._lines[index + 1]
        is_wrapped = below.line.text[:1].islower() and not (below.meanings or below.line.opens_paragraph)
        is_wrapped = (is_wrapped and not line.text.istitle()) or (line.text[:1].islower() and not line.opens_paragraph)
        return names.can_be_a_title(line.text) and not (is_wrapped or names.is_kind_of_creature(line.text))

    def _name_on(self, index: int) -> str:
        read = self._lines[index]
        text, run_in = read.line.text, _RUN_IN_NAME.match(read.line.text)
        if read.line.level or names.can_be_a_title(text) or not run_in:
            return read.name or text.rstrip(":")
        return read.given_name or run_in[1]

    def _is_block(self, run: _Run, above: _Run | None) -> bool:
        first = self._lines[run.first]
        is_within = above is not None and above.title is not None and self._reaches(above, run.first)
        if self._key in run.meanings:
            is_a_remark = bool(first.name) and len(first.meanings) == 1
            is_a_remark = is_a_remark and (len(first.cells) > 1 or not first.line.opens_paragraph)
            return not (is_within and is_a_remark and above and not self._lines[above.first].name)
        if len(run.meanings) >= ENOUGH_STATS and not (above and run.title is not None and run.title == above.title):
            return True
        if run.title is None:
            return bool(first.name) and not is_within and not first.line.opens_paragraph
        title = self._lines[run.title].line
        if above and (run.title <= above.first or (is_within and (title.level or not title.opens_paragraph))):
            return False
        return run.first - run.title <= 2

    def _reaches(self, block: _Run, index: int) -> bool:
        return self._end(block, index + 1) > index

    def _end(self, block: _Run, limit: int) -> int:
        """Where a block's text stops: at a heading no deeper than its own or, for a one-liner, at a blank line."""
        level = self._lines[block.first if block.title is None else block.title].line.level
        for index in range(max(block.last + 1, block.reaches), limit):
            line = self._lines[index].line
            is_next_heading = line.level and not names.is_section(line.text) and not 0 < level < line.level
            if is_next_heading or (block.title is None and not level and line.opens_paragraph):
                return index
            block.reaches = index
        return limit

    # The entries

    def entries(self) -> Iterator[Entry]:
        body: Entry | None = None
        body_heading = -1
        for block, following in pairwise([*self._blocks(), _Run(len(self._lines), 0)]):
            entry, *doubtful = self._entries(block, following)
            name, heading = self._lines[block.first].name, self._under[block.first]
            if body and name and block.title is None and heading == body_heading:
                body.parts.append(entry)
                continue
            body, body_heading = entry if name.casefold() == _BODY else None, heading
            if names.is_variety(entry.name) and 0 <= heading < self._start(block):
                entry.name = f"{self._name_on(heading)}, {entry.name}"
            if not self._lines[self._start(block)].given_name:
                entry.doubt = names.doubt_about(entry.name, self._labels)
            yield from (entry, *doubtful)

    def _entries(self, block: _Run, following: _Run) -> Iterator[Entry]:
        """The block's own and, in a list of one-liners, one for each line that may have been meant as another."""
        start = self._start(block)
        entry = Entry(on_line(self._lines[start].line.number), block.name, problem=self._lines[block.first].problem)
        if self._heads_figures(block):
            entry.problem = f"several figures follow its {self._labels.key_title}, as in a table copied a cell a line."
        yield entry
        owner = ""
        for index in range(start, self._end(block, self._start(following))):
            read = self._lines[index]
            if index > block.first and not read.meanings:
                owner = self._owner_after(index, owner, block)
            if index == block.first:
                entry.cells += read.cells
            elif read.mentions_key and block.title is None and not self._lines[start].line.level:
                problem = f"'{read.line.text[:40]}' is not a name followed by stats."
                yield Entry(on_line(read.line.number), "", problem=problem)
            elif owner and read.meanings and not read.name:
                entry.strays.append(Cell("", f"{read.line.text} (under '{owner[:40]}')"))
            elif index > start + 1 and self._ends_a_sentence(read, self._lines[index - 1]):
                entry.cells[-1] = Cell("", f"{entry.cells[-1].text} {read.line.text}")
            elif index != start or not read.line.text.rstrip(":").endswith(block.name):
                entry.cells += read.as_cells

    def _owner_after(self, index: int, owner: str, block: _Run) -> str:
        """The heading or the words that give the stats below this line to another creature, if any do."""
        line = self._lines[index].line
        if names.is_section(line.text):
            return "" if line.level <= self._lines[self._start(block)].line.level + 1 else owner
        heads_stats = any(below.meanings for below in self._lines[index + 1 : index + 2])
        is_title = index > block.last and names.can_be_a_title(line.text)
        is_another = line.level or (heads_stats and (is_title or _LEADS_TO_ANOTHER.fullmatch(line.text)))
        return line.text if is_another else owner

    def _heads_figures(self, block: _Run) -> bool:
        """A single figure under a fuller block is more likely a page's number."""
        below = self._lines[block.last + 1 : block.last + (2 if len(block.meanings) == 1 else 3)]
        ends_with_key = self._key in self._lines[block.last].meanings and len(self._lines[block.last].cells) == 1
        is_unnamed = not self._lines[block.last].name
        return ends_with_key and is_unnamed and bool(below) and all(read.line.text.isdigit() for read in below)

    @staticmethod
    def _ends_a_sentence(read: ReadLine, above: ReadLine) -> bool:
        is_prose = not (read.cells or above.cells or above.mentions_key)
        return is_prose and read.line.text[:1].islower() and not read.line.opens_paragraph

    @staticmethod
    def _start(block: _Run) -> int:
        return block.first if block.title is None or block.shares_title else block.title

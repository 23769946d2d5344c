"""How a fight is laid out in its file: a header, the steps, the lines set aside, and a closing mark.

Nothing here parses a step, so all of it is quick. See docs/files.md.
"""

import re
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

import cattrs
import tomli_w
from attrs import evolve as replace
from attrs import frozen

from pf_tracker import limits
from pf_tracker.errors import Refused, at
from pf_tracker.fight.lines import Borrowed, FixLink, LineOfPlay
from pf_tracker.records import Records, decode, parse_toml
from pf_tracker.rules import game_id
from pf_tracker.storage.header import Header, Marks
from pf_tracker.storage.upgrades import FORMAT, upgrade_header
from pf_tracker.text import as_name

STEP, UNDONE, ASIDE, LINE, END = b"[[step]]", b"[[undone]]", b"[[aside]]", b"[[line]]", b"[end]"

_BANNER = "# A pf-tracker fight."
_MOST_STEPS = limits.FIGHT_FILE_BYTES // len(STEP + b"command=''events=[]")
_ORDER = (b"step", b"undone", b"aside", b"line", None)
_ID = re.compile(r"[0-9a-z]{1,32}")
_VERSION = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*format[ \t]*=[ \t]*([0-9]{1,9})", re.MULTILINE)
_MARK = re.compile(rb"\n[ \t]*\[(?:\[[ \t]*(step|undone|aside|line)[ \t]*\]|[ \t]*(end)[ \t]*)\]")
_WHOLE_STEP = re.compile(rb".*?\n[ \t]*events[ \t]*=[ \t]*\[(?>.*?\n[ \t]*\])", re.DOTALL)
_STRING_OR_COMMENT = r'''"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'{3}[\s\S]*?'{3}|'[^'\n]*'|(#.*)'''


class StoredTable(NamedTuple):
    """One table of the file."""

    mark: bytes
    text: bytes
    """What follows the mark, comments included."""
    start: int


@frozen(repr=False)
class StoredLine:
    """A `LineOfPlay`, with the number of its own steps in place of them."""

    number: int
    shared: int = 0
    steps: int = 0
    fixes: int = 0
    before: int = 0
    after: int = 0
    undone_fix: int = 0
    borrowed: tuple[tuple[int, ...], ...] = ()

    def line(self) -> LineOfPlay:
        fix = FixLink(self.fixes, self.before, self.after) if self.fixes else None
        return LineOfPlay(
            self.number, fix, self.undone_fix or None, self.shared, (), tuple(Borrowed(*run) for run in self.borrowed)
        )


@frozen(eq=False, repr=False)
class Layout:
    data: bytes
    version: int
    header: Header
    comments: str
    """Those in the header."""
    steps: list[StoredTable]
    """Of the line in play, with those that are undone."""
    line: StoredLine
    aside: list[tuple[StoredLine, list[StoredTable]]]
    """Newest first."""
    ending: bytes
    """What follows the closing mark."""
    cut_off: bool

    @property
    def position(self) -> int:
        return sum(part.mark == STEP for part in self.steps)


def version_of(data: bytes) -> int | None:
    found = _VERSION.search(data)
    return int(found[1]) if found else None


def may_be_a_fight(start: bytes) -> bool:
    """Whether a file that cannot be read looks like a damaged fight, going by its first bytes."""
    return bool(_VERSION.search(start)) or _BANNER.encode().startswith(start.strip(b"\0")[: len(_BANNER)])


def has_end(data: bytes) -> bool:
    return any(end for _, end in _MARK.findall(data))


def header_text(header: Header, comments: str) -> bytes:
    return f"{_BANNER}\n{comments}{tomli_w.dumps({'format': FORMAT, **RECORDS.unstructure(header)})}\n".encode()


def line_text(line: LineOfPlay) -> bytes:
    values: dict[str, object] = {"number": line.number, "shared": line.shared, "steps": len(line.own)}
    values |= {"borrowed": [list(run) for run in line.borrowed], "undone_fix": line.undone_fix}
    if line.fix:
        values |= {"fixes": line.fix.line, "before": line.fix.before, "after": line.fix.after}
    return "\n".join(["", *(f"{key} = {value}" for key, value in values.items() if value), "\n"]).encode()


def read_header(data: bytes) -> tuple[Header, int]:
    """With the format that it was in. In today's, `data` need only reach the first step."""
    if (stated := version_of(data)) and stated > FORMAT:
        raise Refused(f"it is in format {stated}; this pf-tracker reads up to {FORMAT}. Upgrade to open it.")
    first = _MARK.search(data)
    text = decode(data[: first.start() + 1 if first else data.rfind(b"\n") + 1])
    if first is None and b"\r" in data and b"\n" not in data:
        raise Refused("its lines end in a bare carriage return; save the file with ordinary line ends.")
    if first is None:
        raise Refused("it has no steps and no [end]: it is not a fight, or is cut off before its first step.")
    table = parse_toml(text)
    if type(version := table.pop("format", None)) is not int or not 1 <= version <= FORMAT:
        raise Refused(f"not a pf-tracker fight: it should begin with `format = {FORMAT}`.")
    header = RECORDS.structure(upgrade_header(table, version, data), Header)
    if not _ID.fullmatch(header.id):
        raise Refused("id: expected up to 32 digits and small letters.")
    with at("name"):
        name = as_name(header.name)
    if header.automatic_name:
        with at("automatic_name"):
            header = replace(header, automatic_name=as_name(header.automatic_name))
    if (rules := game_id(header.rules), name) != (header.rules, header.name):
        header = replace(header, rules=rules, name=name)
    return header, version


def read_layout(data: bytes) -> Layout:
    data = data.replace(b"\r\n", b"\n")
    header, version = read_header(data)
    marks = list(_MARK.finditer(data))
    for before, mark in pairwise(marks):
        if before[2] or _ORDER.index(mark[1]) < _ORDER.index(before[1]):
            order = "each [[step]] comes first, then each [[undone]], [[aside]] and [[line]], then [end]"
            raise Refused(f"line {line_of(data, mark.end())}: {order}.")
    stops = [*(mark.start() + 1 for mark in marks[1:]), len(data)]
    parts = [
        StoredTable(b"[[%s]]" % mark[1] if mark[1] else END, data[mark.end() : stop], mark.end())
        for mark, stop in zip(marks, stops, strict=True)
    ]
    last, ending = parts.pop(), b"\n"
    if last.mark == END:
        ending = last.text
        if re.sub(rb"#.*", b"", ending).strip():
            raise Refused(f"line {line_of(data, last.start)}: only comments may follow [end].")
    elif whole := _WHOLE_STEP.match(last.text):
        parts.append(last._replace(text=whole[0] + b"\n\n"))
    steps = [part for part in parts if part.mark in (STEP, UNDONE)]
    line, aside = _read_lines(data, parts[len(steps) :] if last.mark == END else [])
    comments = comments_in(data[: marks[0].start()])
    return Layout(data, version, header, comments, steps, line, aside, ending, last.mark != END)


def _read_lines(data: bytes, parts: list[StoredTable]) -> tuple[StoredLine, list[tuple[StoredLine, list[StoredTable]]]]:
    steps, lines, taken = [part for part in parts if part.mark == ASIDE], [], 0
    for part in parts[len(steps) :]:
        try:
            line = RECORDS.structure(parse_toml(decode(part.text)), StoredLine)
            _require_runs(line)
        except Refused as refusal:
            raise Refused(f"the [[line]] at line {line_of(data, part.start)}: {refusal}") from None
        lines.append((line, steps[taken : taken + line.steps]))
        taken += line.steps
    if taken != len(steps) or any(line.steps < 0 for line, _ in lines) or (lines and lines[0][1]):
        raise Refused(f"the [[line]] tables do not account for the {len(steps)} [[aside]] steps.")
    for line, _ in lines:
        length = line.shared + line.steps + sum(run[2] for run in line.borrowed)
        if line.borrowed and length > _MOST_STEPS:
            raise Refused(f"[[line]] number {line.number} has more steps than a file can hold.")
    return lines[0][0] if lines else StoredLine(1), lines[1:]


def _require_runs(line: StoredLine) -> None:
    if any(len(run) != len(Borrowed._fields) or min(run) < 0 for run in line.borrowed):
        raise Refused("borrowed: each run is three numbers, none below 0, such as [1, 5, 20].")
    places = [*(run[0] for run in line.borrowed), line.steps]
    if places != sorted(places):
        raise Refused("borrowed: the first numbers of the runs must be in order, and no more than `steps`.")


def line_of(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def comments_in(data: bytes) -> str:
    found = re.findall(_STRING_OR_COMMENT, decode(data))
    return "".join(f"{comment}\n" for comment in found if comment not in ("", _BANNER))


def _moment(value: object, _: object) -> datetime:
    """Years that some systems cannot count in seconds are refused."""
    if not isinstance(value, datetime) or not 1971 < value.year < 3000:
        raise Refused("expected a date and time, such as 2027-01-31T19:30:00Z.")
    return value if value.tzinfo else value.astimezone()


def _add_hooks(converter: cattrs.Converter) -> None:
    as_text = converter.get_structure_hook(str)
    converter.register_structure_hook(datetime, _moment)
    converter.register_structure_hook(Marks, lambda value, _: Marks(as_text(value, str).split()))
    converter.register_unstructure_hook(Marks, " ".join)


RECORDS = Records(_add_hooks)
"""For records that hold times and marks."""

"""A fight as TOML text, and back. docs/files.md describes the format."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, get_args

import cattrs
import tomli_w
from attrs import Factory, frozen

from pf_tracker.errors import Refused, at
from pf_tracker.fight.events import Event
from pf_tracker.fight.fields import read_fields
from pf_tracker.fight.game import Game
from pf_tracker.fight.history import History, Step
from pf_tracker.fight.model import Setting, Sheet, Summary
from pf_tracker.fight.verify import checked_fold
from pf_tracker.records import Table, decode, new_converter, parse_toml, structure
from pf_tracker.rules import game_type
from pf_tracker.text import clean, unknown

T = TypeVar("T")

FORMAT = 1
STEP, UNDONE, END = b"[[step]]\n", b"[[undone]]\n", b"[end]\n"

_BANNER = "# A pf-tracker fight."
_EVENTS = {re.sub(r"\B(?=[A-Z])", "-", kind.__name__).lower(): kind for kind in get_args(Event)}
_EVENT_NAMES = {kind: name for name, kind in _EVENTS.items()}
_VERSION = re.compile(rb"^(?:\xef\xbb\xbf)?format *= *([0-9]{1,9})", re.MULTILINE)
_MARK = re.compile(rb"^[ \t]*\[(?:\[ *(?:step|undone) *\]| *(end) *)\][^\n]*(?:\n|\Z)", re.MULTILINE)
_STEP_CLOSES = re.compile(rb"^[ \t]*\][ \t]*(?:#[^\n]*)?\r?$", re.MULTILINE)


@frozen
class Header:
    rules: str
    name: str
    created: datetime
    branch_of: str = ""
    settings: dict[str, Setting] = Factory(dict)
    summary: Summary = Factory(Summary)


@frozen
class Saved:
    header: Header
    history: History
    texts: list[bytes]
    """Each step as it stood in the file, comments included, so that saving need not write it again."""
    comments: str = ""
    cut_off: bool = False


@cache
def _converter(game: type[Game] | None) -> cattrs.Converter:
    converter = new_converter()
    converter.register_structure_hook(datetime, _moment)
    converter.register_structure_hook(Setting, lambda value, _: value if type(value) is int else clean(str(value)))
    if game:
        kinds = {"character": game.character_sheet, "monster": game.stat_block}

        def read(table: Table, _: object) -> Sheet:
            kind, rest = _tagged(table, kinds, "kind of sheet")
            return converter.structure(rest, kind)

        def write(sheet: Sheet) -> Table:
            kind = "monster" if isinstance(sheet, game.stat_block) else "character"
            return {"is": kind, **converter.unstructure(sheet, kinds[kind])}

        converter.register_structure_hook_func(lambda kind: kind is Sheet, read)
        converter.register_unstructure_hook_func(lambda kind: kind is Sheet, write)
    return converter


def _moment(value: object, _: object) -> datetime:
    if not isinstance(value, datetime) or not 1971 < value.year < 9999:
        raise Refused("expected a date and time, such as 2027-01-31T19:30:00Z.")
    return value if value.tzinfo else value.astimezone()


def _tagged(table: object, kinds: Mapping[str, type[T]], what: str) -> tuple[type[T], Table]:
    if not isinstance(table, dict):
        raise Refused("expected a table of keys and values.")
    rest = dict(table)
    if (tag := str(rest.pop("is", ""))) not in kinds:
        raise unknown(what, tag, kinds)
    return kinds[tag], rest


def write_header(header: Header, comments: str = "") -> bytes:
    table = {"format": FORMAT, **_converter(None).unstructure(header)}
    return f"{_BANNER}\n{comments}{tomli_w.dumps(table)}\n".encode()


def write_step(step: Step, game: type[Game]) -> bytes:
    """One event a line. The bracket that closes the list is the sign that the step is whole."""
    converter = _converter(game)
    events = (_inline({"is": _EVENT_NAMES[type(each)], **converter.unstructure(each)}) for each in step.events)
    head = tomli_w.dumps({"command": step.command, **({"amends": True} if step.amends else {})})
    return "".join([head, "events = [\n", *(f"  {event},\n" for event in events), "]\n\n"]).encode()


def _inline(value: object) -> str:
    """tomli-w chooses inline tables by their length, so only keys and plain values are left to it."""
    if isinstance(value, dict):
        pairs = (f"{tomli_w.dumps({key: 0})[:-2]}{_inline(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(value) if type(value) is int else tomli_w.dumps({"v": value})[len("v = ") : -1]


def read_header(data: bytes) -> Header:
    """`data` need only reach the first step."""
    if (version := _VERSION.search(data)) and int(version[1]) > FORMAT:
        raise Refused(f"it is in format {int(version[1])}; this pf-tracker reads up to {FORMAT}. Upgrade to open it.")
    if (first := _MARK.search(data)) is None:
        raise Refused("it has no steps and no [end]: it is not a fight, or is cut off before its first step.")
    table = parse_toml(decode(data[: first.start()]))
    if table.pop("format", None) != FORMAT:
        raise Refused(f"not a pf-tracker fight: it should begin with `format = {FORMAT}`.")
    return structure({key: table[key] for key in table.keys() - {"step", "undone"}}, Header, _converter(None))


def read_fight(data: bytes) -> Saved:
    data = data.replace(b"\r\n", b"\n")
    header = read_header(data)
    marks = list(_MARK.finditer(data))
    cut_off = not any(mark[1] for mark in marks)
    if cut_off:
        closing = _STEP_CLOSES.search(data, marks[-1].end())
        data = data[: closing.end()] + b"\n" if closing else data[: marks.pop().start()]
    table = parse_toml(decode(data))
    game = game_type(header.rules)
    with at("settings"):
        history = History(read_fields(game.settings, header.settings))
    done, undone = (structure(table.get(key, []), tuple[Any, ...]) for key in ("step", "undone"))
    kinds = [mark[0].strip(b"[ \t")[:4] for mark in marks if not mark[1]]
    as_written = kinds == [b"step"] * len(done) + [b"undo"] * len(undone) and not any(mark[1] for mark in marks[:-1])
    for number, step in enumerate((*done, *undone), 1):
        try:
            _play(history, step, game)
        except Refused as refusal:
            line = f" (line {data.count(10, 0, marks[number - 1].start()) + 1})" if as_written else ""
            raise Refused(f"step {number}{line}: {refusal}") from None
    history.seek(len(done))
    if as_written:
        ends = [*(mark.start() for mark in marks[1:]), len(data)]
        texts = [data[mark.end() : end] for mark, end in zip(marks, ends, strict=False) if not mark[1]]
    else:
        texts = [write_step(step, game) for step in history.steps]
    head = decode(data[: marks[0].start()] if marks else data).splitlines()
    comments = "".join(f"{line}\n" for line in head if line.lstrip().startswith("#") and line != _BANNER)
    return Saved(header, history, texts, comments, cut_off)


@frozen
class _StoredStep:
    command: str
    events: tuple[Any, ...]
    amends: bool = False


def _play(history: History, table: object, game: type[Game]) -> None:
    converter = _converter(game)
    stored = structure(table, _StoredStep, converter)
    if stored.amends and not history.steps:
        raise Refused("there is no step before it to amend.")
    events = []
    try:
        for each in stored.events:
            kind, rest = _tagged(each, _EVENTS, "event")
            events.append(structure(rest, kind, converter))
    except Refused as refusal:
        raise Refused(f"event {len(events) + 1}: {refusal}") from None
    history.add(Step(stored.command, tuple(events), stored.amends), checked_fold(game))

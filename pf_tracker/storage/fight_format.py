"""A whole fight as the bytes of its file, and back."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.errors import Refused, at
from pf_tracker.fields import read_fields
from pf_tracker.fight.history import History
from pf_tracker.fight.lines import LineOfPlay
from pf_tracker.fight.notebook import notebook_of
from pf_tracker.fight.step_index import equal_start
from pf_tracker.fight.steps import Step
from pf_tracker.fight.summary import summarize
from pf_tracker.fight.verify import add_checked, checks_for
from pf_tracker.game.ruleset import Ruleset
from pf_tracker.records import decode, parse_toml
from pf_tracker.rules import game_type
from pf_tracker.storage import layout
from pf_tracker.storage.header import Header
from pf_tracker.storage.layout import ASIDE, END, LINE, STEP, UNDONE, Layout, StoredTable
from pf_tracker.storage.lineage import last_arrival, lineage_of, source_of, was_played
from pf_tracker.storage.step_format import read_step, write_step
from pf_tracker.storage.upgrades import FORMAT, upgrade_line, upgrade_step

_SUBTABLE = re.compile(rb"\n[ \t]*\[+[ \t]*(?:step|undone|aside)[ \t]*\.")


class Texts:
    """Each step as its file has it, comments included, so that saving need not write it again."""

    def __init__(self, game: Ruleset[Any]) -> None:
        self._game = game
        self._by_identity: dict[int, tuple[Step, bytes]] = {}
        self._line: tuple[list[Step], list[bytes]] = [], []

    def note(self, step: Step, text: bytes) -> None:
        self._by_identity[id(step)] = step, text

    def of(self, steps: Iterable[Step]) -> list[bytes]:
        known = self._by_identity
        return [(known.get(id(step)) or self._write(step))[1] for step in steps]

    def of_line(self, steps: list[Step]) -> list[bytes]:
        """As `of`, but quick if these begin as the steps of the last call did."""
        before, texts = self._line
        kept = equal_start(before, steps)
        texts = texts[:kept] + self.of(steps[kept:])
        self._line = list(steps), texts
        return texts

    def _write(self, step: Step) -> tuple[Step, bytes]:
        return self._by_identity.setdefault(id(step), (step, step_text(step, self._game)))

    def steps(self) -> dict[bytes, Step]:
        return {text: step for step, text in self._by_identity.values()}


@frozen(eq=False, repr=False)
class Saved:
    header: Header
    history: History
    texts: Texts
    comments: str = ""
    """Those in the header."""
    ending: bytes = b"\n"
    """What follows the closing mark."""
    cut_off: bool = False


def write_fight(saved: Saved) -> bytes:
    history, texts = saved.history, saved.texts.of_line(saved.history.steps)
    aside = history.aside[::-1]
    sections = {
        STEP: texts[: history.position],
        UNDONE: texts[history.position :],
        ASIDE: saved.texts.of(step for line in aside for step in line.own),
        LINE: [layout.line_text(line) for line in (history.line, *aside)] if aside else [],
    }
    tables = (mark.join([b"", *section]) for mark, section in sections.items())
    return b"".join([layout.header_text(saved.header, saved.comments), *tables, END, saved.ending])


def step_text(step: Step, game: Ruleset[Any]) -> bytes:
    return f"\n{step.comments}{write_step(step, game)}\n".encode()


def parse_step(text: bytes, game: Ruleset[Any], mark: bytes = STEP, version: int = FORMAT) -> Step:
    """The step that this text, following that mark, stands for."""
    tables = parse_toml(decode(mark + text))
    step, *others = tables.pop(mark.strip(b"[]").decode())
    if tables or others:
        raise Refused(f"[{next(iter(tables), 'step')}] is out of place. Only steps come between the header and [end].")
    read = read_step(upgrade_step(step, version, game.id), game)
    return replace(read, comments=layout.comments_in(text)) if b"#" in text else read


def read_fight(data: bytes, known: Mapping[bytes, Step] | None = None) -> Saved:
    """Steps whose text is `known` from an earlier reading are checked again, but not parsed again."""
    laid_out = layout.read_layout(data)
    header, game = laid_out.header, game_type(laid_out.header.rules)
    with at("settings"):
        header = replace(header, settings=read_fields(game.rules.settings, header.settings))
    reader, history = _StepReader(laid_out, game, known), History(header.settings, header.id)
    reader.play(laid_out.steps, history, "step")
    history.seek(laid_out.position)
    history.line, history.checks = laid_out.line.line(), checks_for(game.bounds)
    lines = (
        reader.lines_aside(laid_out, len(history.steps))
        if laid_out.version == FORMAT
        else reader.upgraded_lines(laid_out, history)
    )
    history.aside = list(lines)[::-1]
    _require_linked(history)
    history.moves = 0
    header = _as_the_steps_say(header, history, laid_out.cut_off)
    return Saved(header, history, reader.texts, laid_out.comments, laid_out.ending, laid_out.cut_off)


def _as_the_steps_say(header: Header, history: History, cut_off: bool) -> Header:
    """The header may tell of steps that are gone. One that is cut off stays played, so that it is not passed over."""
    party = header.party
    if cut_off:
        took = (arrival := last_arrival(history)) and source_of(arrival)
        took = party.took if not took or (party.took and took.mark == party.took.mark) else took
        now = lineage_of(replace(header, party=replace(party, inherited=None)), history, took)
        party = replace(now, played=now.played or party.played)
    else:
        party = replace(party, played=bool(party.choice) or was_played(history))
    notebook = notebook_of(history, header.notebook, header.created)
    return replace(header, party=party, summary=summarize(history.fight), notebook=notebook)


class _StepReader:
    def __init__(self, laid_out: Layout, game: Ruleset[Any], known: Mapping[bytes, Step] | None) -> None:
        self._data, self._version, self._game = laid_out.data, laid_out.version, game
        self._steps = dict(known or {}) if laid_out.version == FORMAT else {}
        self.texts = Texts(game)

    def play(self, tables: Sequence[StoredTable], history: History, what: str) -> None:
        upgraded = self._upgraded(tables, history) if self._version != FORMAT else iter(())
        for table in tables:
            try:
                add_checked(history, next(upgraded, None) or self._read(table), self._game.bounds)
            except Refused as refusal:
                raise self._with_place(refusal, table, f"{what} {history.position + 1}") from None

    def lines_aside(self, laid_out: Layout, length: int) -> Iterator[LineOfPlay]:
        """Newest first, given the length of the line in play. Their steps are checked when they are taken up."""
        for stored, tables in laid_out.aside:
            own = []
            for table in tables:
                try:
                    own.append(self._read(table))
                except Refused as refusal:
                    raise self._with_place(refusal, table, "set-aside step") from None
            line = replace(stored.line(), own=tuple(own)).within(length)
            length = line.shared + line.unshared
            yield line

    def upgraded_lines(self, laid_out: Layout, newer: History) -> Iterator[LineOfPlay]:
        """Newest first. Steps that had to be upgraded are checked at once, before they can be saved."""
        for stored, tables in laid_out.aside:
            older = newer.up_to(stored.line().within(len(newer.steps)).shared)
            self.play(tables, older, "set-aside step")
            yield stored.line().beside(newer.steps, older.steps)
            newer = older

    def _read(self, table: StoredTable) -> Step:
        mark, text, _ = table
        if (step := self._steps.get(text)) is None:
            step = self._steps[text] = parse_step(text, self._game, mark, self._version)
        # [[step.events]] names its mark, which undo changes.
        if self._version == FORMAT and not _SUBTABLE.search(text):
            self.texts.note(step, text)
        return step

    def _with_place(self, refusal: Refused, table: StoredTable, what: str) -> Refused:
        # A fault of syntax is looked for again in the whole file, which gives its true line.
        parse_toml(decode(self._data[: table.start] + table.text))
        return Refused(f"{what} (line {layout.line_of(self._data, table.start)}): {refusal}")

    def _upgraded(self, tables: Sequence[StoredTable], history: History) -> Iterator[Step]:
        """The steps before any that cannot be read, which `play` then comes to and refuses."""
        steps = []
        with suppress(Refused):
            for mark, text, _ in tables:
                steps.append(parse_step(text, self._game, mark, self._version))
        return iter(upgrade_line(steps, history.fight))


def _require_linked(history: History) -> None:
    lengths = {line.number: line.shared + line.unshared for line in history.aside}
    lengths[history.line.number] = len(history.steps)
    lines = [history.line, *history.aside]
    if len(lengths) < len(lines):
        raise Refused("two [[line]] tables have the same number.")
    for line in lines:
        links = [(line.undone_fix, 0)] if line.undone_fix else []
        links += [(line.fix.line, line.fix.before)] if line.fix else []
        fits = all(other != line.number and 0 <= position <= lengths.get(other, -1) for other, position in links)
        if not fits or (line.fix and not 0 <= line.fix.after <= lengths[line.number]):
            raise Refused(f"[[line]] number {line.number} refers to a line or a step that is not in the file.")

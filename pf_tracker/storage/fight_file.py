"""One fight and its file: saving each step, sharing the file, and never writing over another's work."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from socket import gethostname
from typing import Self

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused, at
from pf_tracker.fight.events import TurnBegan
from pf_tracker.fight.history import History
from pf_tracker.fight.notebook import notebook_of
from pf_tracker.fight.steps import Step
from pf_tracker.fight.summary import summarize
from pf_tracker.fight.verify import add_checked
from pf_tracker.rules import game_type
from pf_tracker.storage import disk
from pf_tracker.storage.copies import course_of
from pf_tracker.storage.disk import Stamp, Status, Unwritable, real, stamp, unused, write_atomically
from pf_tracker.storage.fight_format import Saved, Texts, parse_step, read_fight, step_text, write_fight
from pf_tracker.storage.header import Header, Marks, Source, new_id, time_after
from pf_tracker.storage.layout import version_of
from pf_tracker.storage.lineage import REMEMBERED, last_arrival, lineage_of, mark_of, offered, source_of
from pf_tracker.storage.lock import writing
from pf_tracker.storage.upgrades import FORMAT
from pf_tracker.text import clean, counted, digest


class FightFile:
    def __init__(self, path: Path, saved: Saved, on_disk: Stamp = None, data: bytes = b"") -> None:
        self.path = real(path)
        self.problem: str | None = None
        """Why the fight on the screen is not the one on disk."""
        self._named = False
        self._passed_over: Stamp = None
        """A version of the file that could not be taken in, so that polling does not read it again and again."""
        self._stamp, self.data = on_disk, data
        """What was in the file when it was last read or written."""
        self._behind = False
        """An older copy has been put in its place."""
        self._take(saved)

    def _take(self, saved: Saved) -> None:
        self._header, self.history, self._saved = saved.header, saved.history, saved
        self._title, self._titled_at = saved.history.title(), saved.history.version
        self._written: object = self.state
        self._as_saved, self._moves = saved.history.fight, saved.history.moves
        self._arrival = last_arrival(saved.history)
        """The step that `header.party.took` speaks of."""
        self._sources: dict[str, Source] = {}
        """Those that the party has come from since, by their marks."""
        self._has_new_turn = self._has_new_start = False

    @classmethod
    def open(cls, path: Path, patience: float = disk.PATIENTLY) -> Self:
        """The stamp is taken first, so a change made during the reading is noticed later."""
        with at(path):
            on_disk, data = stamp(path), disk.read_file(path, patience)
            return cls(path, read_fight(data), on_disk, data)

    @classmethod
    def new(cls, path: Path, header: Header, named: bool = False) -> Self:
        """Nothing is written until the first save.

        If another fight has taken the path by then, this one gets a number. But if the GM `named` the path,
        whatever is there is the fight that they meant.
        """
        file = cls(path, Saved(header, History(header.settings, header.id), Texts(game_type(header.rules))))
        file._named = named
        return file

    @property
    def header(self) -> Header:
        """Its name follows the steps, however they came to change."""
        if self._titled_at != self.history.version:
            before, self._title, self._titled_at = self._title, self.history.title(), self.history.version
            if before != self._title:
                self._header = self._header.following(before, self._title)
        return self._header

    @header.setter
    def header(self, header: Header) -> None:
        self._header = header

    @property
    def on_disk(self) -> bool:
        return self._stamp is not None

    @property
    def needs_saving(self) -> bool:
        """Whether the disk lacks what it once had or was meant to have."""
        return bool(self.problem) or self._behind or (self.on_disk and not self.path.exists())

    @property
    def was_touched(self) -> bool:
        """Whether `refresh` may find something."""
        return stamp(self.path) not in (self._stamp, self._passed_over)

    @property
    def is_written(self) -> bool:
        """Whether the file has every step, also those that opening it brought in."""
        return self.on_disk and self._written == self.state

    @property
    def state(self) -> object:
        """It changes whenever there is something more to save in the steps."""
        return self.history, self.history.edits

    @property
    def warning(self) -> str | None:
        if not self._saved.cut_off:
            return None
        steps = counted(len(self.history.steps), "whole step")
        return f"{self.path.name} is cut off. It opened with its {steps}, and the damaged original is kept."

    def stands_for(self, path: Path) -> bool:
        """Whether reading that file would give this fight."""
        unchanged = self.is_written and not (self.needs_saving or self.history.is_supposing)
        return unchanged and self.path == real(path) and stamp(path) == self._stamp

    # Changing the fight

    def add(self, step: Step) -> None:
        is_before_the_start = not self.history.fight.round
        self._add(self.history, step)
        if any(type(event) is TurnBegan for event in step.events):
            self._has_new_turn = True
            self._has_new_start |= is_before_the_start

    def rewrite(self, index: int, steps: Sequence[Step]) -> None:
        """Replace every step from `index` on, as one act for undo. If any is refused, nothing changes."""
        scratch = self.history.up_to(index)
        for step in steps:
            self._add(scratch, step)
        self.history.rewrite(index, scratch.steps[index:])

    def _add(self, history: History, step: Step) -> None:
        """The step is played as it reads back, so one that would keep the file from opening is never saved."""
        game = game_type(self.header.rules)
        text = step_text(step, game)
        with at("That cannot be saved, so it was not done"):
            add_checked(history, step := parse_step(text, game), game.bounds)
        self._saved.texts.note(step, text)

    def take_party(self, arrival: Step, source: Source, for_now: bool) -> None:
        """One that is `for_now` is saved only once another step follows it."""
        with self.history.supposing() if for_now else nullcontext():
            self.add(arrival)
        self._sources[source.mark] = source

    @property
    def took(self) -> Source | None:
        """Where the party in it came from, as the steps now stand."""
        return self.source_in(self.history)

    def source_in(self, history: History) -> Source | None:
        if (arrival := last_arrival(history)) is None:
            return None
        took, source = self.header.party.took, source_of(arrival)
        if took and (arrival == self._arrival or (source.mark and source.mark == took.mark)):
            return took
        return self._sources.get(source.mark) or source

    @property
    def offered(self) -> Source:
        """The party that a next fight would get from this one."""
        return offered(self.header_now() if self.history.is_supposing else self.header)

    def branch(self, path: Path, header: Header, history: History) -> "FightFile":
        """A fight that is not on disk yet, made of steps from this one."""
        return FightFile(path, Saved(header, history, self._saved.texts))

    def set_aside(self, index: int) -> "FightFile":
        """The fight as `history.aside[index]` has it, to look at or branch from."""
        return self.branch(self.path, self.header, self.history.set_aside(index))

    def go_on_from(self, longer: "FightFile") -> None:
        """Take the steps of another copy, which has all of these. They are written at the next save."""
        self._take(replace(longer._saved, cut_off=self._saved.cut_off))
        self._written = None

    def move_to(self, path: Path) -> None:
        """Leave the file as it is, and go to a new one at the next save."""
        self.path, self._stamp, self._named = real(path), None, False

    # Sharing the file

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from `refresh` to `save`. Where no lock can be made, the fight goes on and `save` says why."""
        with ExitStack() as held:
            with suppress(Unwritable):
                held.enter_context(writing(self.path))
            yield

    def refresh(self, keep_ours: bool = False) -> str | None:
        """Take in what another program wrote, and say so. What cannot be taken in, `save` will not overwrite."""
        on_disk = stamp(self.path)
        changed = on_disk is not None and on_disk.size > 0 and on_disk not in (self._stamp, self._passed_over)
        if not changed or self.problem or not (self.on_disk or self._named):
            return None
        try:
            return self._read_again(on_disk, keep_ours)
        except Refused as refusal:
            self._passed_over = None if disk.was_withheld(refusal) else on_disk
            return None

    def _read_again(self, on_disk: Stamp, keep_ours: bool) -> str | None:
        data, known = disk.read_file(self.path, disk.BRIEFLY if keep_ours else 0), self._saved.texts.steps()
        if data == self.data:
            self._stamp = on_disk
            return None
        theirs = read_fight(data, known)
        if theirs.header.rules != self.header.rules:
            raise Refused(f"{self.path} is now a fight of another game.")
        news = f"{self.path.name} was changed by another program, and has been read again."
        if keep_ours and self.data:
            ours = read_fight(self.data, known)
            same_fight, mine, other = ours.header.id == theirs.header.id, course_of(ours), course_of(theirs)
            if same_fight and mine.extends(other) and not other.extends(mine):
                self._stamp, self.data, self._behind = on_disk, data, True
                return f"{self.path.name} was replaced by an older copy, and has been saved again."
            if not (other.extends(mine) if same_fight else other.holds(mine)):
                saves = {(header.saved, header.writer, header.moves) for header in (ours.header, theirs.header)}
                edited = same_fight and len(saves) == 1 and version_of(data) == FORMAT
                news += f" The fight as it stood here is kept as {self._keep_copy(ours, edited).name}."
        self._take(theirs)
        self._stamp, self.data, self._behind = on_disk, data, False
        return f"{news} {self.warning}" if self.warning else news

    def _keep_copy(self, ours: Saved, edited: bool) -> Path:
        """An edit by hand is meant to stand, so then the copy is a what-if. Otherwise either may be the real one."""
        header = replace(ours.header, id=new_id(), branch_of=clean(self.path.name))
        with writing(self.path):
            copy = unused(self.path.with_stem(f"{self.path.stem}-before-change"))
            write_atomically(copy, [write_fight(replace(ours, header=header)) if edited else self.data])
        return copy

    # Saving

    def save(self, after: datetime | None = None) -> None:
        """It is dated later than `after`. If this fails, `problem` says why and the fight goes on in memory."""
        try:
            with writing(self.path):
                self._make_way()
                self._write(self.path, after)
        except Refused as refusal:
            self.problem = str(refusal)

    def save_as(self, path: Path) -> None:
        """Move on to a new file. The old one stays as it is."""
        disk.require_unused(path)
        with writing(path := real(path)):
            disk.require_unused(path)
            self._write(path, None)

    def _make_way(self) -> None:
        """Contents are compared, as a stamp can miss a change on a drive with a coarse clock."""
        on_disk = stamp(self.path)
        if on_disk is None:
            return
        if not (self.on_disk or self._named):
            self.path = unused(self.path)
            return
        with at(self.path):
            there = disk.read_file(self.path, disk.BRIEFLY) if on_disk.size else b""
        if there != self.data:
            raise Refused(f"{self.path} was changed by another program, and will not be overwritten.")
        if self._saved.cut_off:
            self._keep_original("damaged")
        elif (version := version_of(self.data)) and version < FORMAT:
            self._keep_original(f"format-{version}")

    def _keep_original(self, ending: str) -> None:
        """A save that failed may have kept it already."""
        kept = self.path.with_name(f"{self.path.name}.{ending}")
        if not (kept.is_file() and disk.read_file(kept) == self.data):
            write_atomically(unused(kept), [self.data])

    def _write(self, path: Path, after: datetime | None) -> None:
        self.history.withdraw()
        header = self.header_now(after)
        header = replace(header, writers=header.writers | {digest(gethostname(), str(path.parent)): header.saved})
        saved = replace(self._saved, header=header, cut_off=False)
        data = write_fight(saved)
        if len(data) > limits.FIGHT_FILE_BYTES:
            limit = f"{limits.FIGHT_FILE_BYTES // 2**20} MB"
            raise Refused(f"The fight has outgrown the limit of {limit}. Begin a new one.")
        self._stamp = Status.of(write_atomically(path, [data]))
        self.path, self.problem, self.data, self._behind = path, None, data, False
        self._take(saved)

    def header_now(self, after: datetime | None = None) -> Header:
        header, history = self.header, self.history
        if (inherited := header.party.inherited) and not inherited.stands_for:
            as_read = self._saved.header
            inherited = replace(inherited, stands_for=mark_of(as_read, as_read.party, self._as_saved))
            header = replace(header, party=replace(header.party, inherited=inherited))
        only_added = history.moves == self._moves
        moves = header.moves if only_added else Marks((*header.moves, digest(new_id()))[-REMEMBERED:])
        now, party = time_after(max(header.saved, after or header.saved)), lineage_of(header, history, self.took)
        header = replace(self._with_times_of_play(header, now), planned=history.planned())
        header = replace(header, notebook=notebook_of(history, header.notebook, now, only_added))
        return replace(header, saved=now, moves=moves, party=party, summary=summarize(history.fight))

    def _with_times_of_play(self, header: Header, now: datetime) -> Header:
        """A time that is missing is fixed at the last save, so that later saves do not move it."""
        if header.shown:
            header = replace(header, put_up=header.put_up or header.saved)
        if not self.history.fight.round:
            return header
        first_turn = now if self._has_new_start else header.first_turn or header.saved
        last_turn = now if self._has_new_turn else header.last_turn or header.saved
        return replace(header, first_turn=first_turn, last_turn=last_turn)

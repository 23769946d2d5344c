"""One fight and its file: saving each step, sharing the file, and never writing over another's work."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused, at
from pf_tracker.fight.history import History, Step
from pf_tracker.fight.model import summarize
from pf_tracker.records import read_bytes
from pf_tracker.rules import game_type
from pf_tracker.storage import fight_format as form
from pf_tracker.storage.disk import unused, write_atomically
from pf_tracker.storage.fight_format import Header, Saved
from pf_tracker.text import counted

Stamp = tuple[int, int, int] | None

_LOCK_WAIT_SECONDS = 3


def stamp(path: Path) -> Stamp:
    """Differs whenever the file does. None if there is no file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


class FightFile:
    def __init__(self, path: Path, saved: Saved, on_disk: Stamp = None) -> None:
        self.path = Path(os.path.realpath(path))
        self.problem: str | None = None
        """Why the fight on the screen is not the one on disk."""
        self._lock_problem: str | None = None
        self._take(saved, on_disk)

    def _take(self, saved: Saved, on_disk: Stamp) -> None:
        self.header, self.history, self._stamp = saved.header, saved.history, on_disk
        self._texts, self._comments, self._cut_off = saved.texts, saved.comments, saved.cut_off

    @classmethod
    def open(cls, path: Path) -> Self:
        on_disk = stamp(path)
        return cls(path, _read(path), on_disk)

    @classmethod
    def new(cls, path: Path, header: Header) -> Self:
        """Nothing is written until the first save."""
        return cls(path, Saved(header, History(header.settings), []))

    @property
    def on_disk(self) -> bool:
        return self._stamp is not None

    @property
    def warning(self) -> str | None:
        if not self._cut_off:
            return None
        steps = counted(len(self.history.steps), "whole step")
        return f"{self.path.name} is cut off. It opened with its {steps}, and the damaged original is kept."

    def add(self, step: Step) -> None:
        text = form.write_step(step, game_type(self.header.rules))
        self._texts[self.history.position :] = [text]
        self.history.add(step)

    def branch(self, path: Path, header: Header, position: int) -> "FightFile":
        branch = FightFile.new(path, header)
        for step in self.history.steps[:position]:
            branch.history.add(step)
        branch._texts = self._texts[:position]
        return branch

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from `refresh` to `save`. The system frees it if the process dies."""
        from filelock import FileLock, Timeout  # Slow to import, and readers never need it.

        with ExitStack() as held:
            self._lock_problem = None
            try:
                held.enter_context(FileLock(self.path.with_name(".pf-tracker.lock"), timeout=_LOCK_WAIT_SECONDS))
            except Timeout:
                raise Refused(f"Another pf-tracker is writing in {self.path.parent}. Try again.") from None
            except OSError as error:
                self._lock_problem = f"{self.path} cannot be written: {error.strerror}."
            yield

    def refresh(self, keep_ours: bool = False) -> str | None:
        """Take in what another program wrote, and say so. A file that is now broken is left alone."""
        on_disk = stamp(self.path)
        if on_disk in (self._stamp, None) or self.problem or not self.on_disk:
            return None
        try:
            saved = _read(self.path)
        except Refused:
            return None
        news, ours = f"{self.path.name} was changed by another program, and has been read again.", self.history
        if keep_ours and saved.history.steps[: ours.position] != ours.steps[: ours.position]:
            copy = unused(self.path.with_stem(f"{self.path.stem}-before-change"))
            write_atomically(copy, self._parts(replace(self.header, branch_of=self.path.name)))
            news += f" The fight as it stood here is kept as {copy.name}."
        self._take(saved, on_disk)
        return news

    def save(self) -> None:
        """If this fails, `problem` says why and the fight goes on in memory."""
        try:
            self._write()
        except Refused as refusal:
            self.problem = str(refusal)
        else:
            self.problem = None

    def _write(self) -> None:
        if self._lock_problem:
            raise Refused(self._lock_problem)
        on_disk = stamp(self.path)
        if on_disk and not self.on_disk and on_disk[1]:
            self.path = unused(self.path)
        elif on_disk and self.on_disk and on_disk != self._stamp:
            raise Refused(f"{self.path} was changed by another program, and will not be overwritten.")
        elif on_disk and self._cut_off:
            kept = unused(self.path.with_name(f"{self.path.name}.damaged"))
            write_atomically(kept, [read_bytes(self.path, limits.FIGHT_FILE_BYTES)])
        parts = self._parts(self.header)
        if sum(map(len, parts)) > limits.FIGHT_FILE_BYTES:
            raise Refused(
                f"The fight has outgrown the limit of {limits.FIGHT_FILE_BYTES // 2**20} MB. Undo, and begin a new one."
            )
        write_atomically(self.path, parts)
        self._stamp, self._cut_off = stamp(self.path), False

    def save_as(self, path: Path) -> None:
        """Move on to a new file. The old one stays as it is."""
        if os.path.lexists(path):
            raise Refused(f"{path} exists already. Choose another name.")
        write_atomically(path, self._parts(self.header))
        self.path, self.problem, self._lock_problem = Path(os.path.realpath(path)), None, None
        self._stamp, self._cut_off = stamp(self.path), False

    def _parts(self, header: Header) -> list[bytes]:
        position = self.history.position
        return [
            form.write_header(replace(header, summary=summarize(self.history.fight)), self._comments),
            form.STEP.join([b"", *self._texts[:position]]),
            form.UNDONE.join([b"", *self._texts[position:]]),
            form.END,
        ]


def _read(path: Path) -> Saved:
    with at(path):
        return form.read_fight(read_bytes(path, limits.FIGHT_FILE_BYTES))

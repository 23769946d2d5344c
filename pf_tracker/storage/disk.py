"""Reading files that may be held, and writing them so that a crash leaves the old one or the new one."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.text import slug

T = TypeVar("T")

_PORTS = (f"{port}{digit}" for port in ("com", "lpt") for digit in "0123456789¹²³")
RESERVED_ON_WINDOWS = {"con", "prn", "aux", "nul", "conin$", "conout$", *_PORTS}

BRIEFLY, PATIENTLY = 0.25, 2.0
"""Seconds to wait for a file that antivirus or a sync tool holds: while a key waits, and while nothing else can."""
_PAUSE = 0.02
_F_BARRIERFSYNC = 85  # From Apple's sys/fcntl.h. Python does not name it.


class Unwritable(Refused):
    def __init__(self, path: Path, reason: str | None) -> None:
        super().__init__(f"{path} cannot be written: {reason}.")


def was_withheld(refusal: Refused) -> bool:
    """Whether the system would not give or take the file, which says nothing of what is in it."""
    return isinstance(refusal.__context__, OSError)


class Status(NamedTuple):
    modified_ns: int
    size: int
    inode: int

    @classmethod
    def of(cls, found: os.stat_result) -> Self:
        return cls(found.st_mtime_ns, found.st_size, found.st_ino)


Stamp = Status | None


def stamp(path: Path) -> Stamp:
    """A cheap way to see that a file must be read again, and never more than that. None if there is no file."""
    try:
        return Status.of(path.stat())
    except OSError:
        return None


def when_free(act: Callable[[], T], seconds: float) -> T:
    """Windows refuses to read or replace a file while another program holds it."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return act()
        time.sleep(_PAUSE)
    return act()


def read_file(path: Path, seconds: float = 0) -> bytes:
    try:
        if path.stat().st_size > limits.FIGHT_FILE_BYTES:
            raise Refused(f"larger than the limit of {limits.FIGHT_FILE_BYTES // 2**20} MB.")
        return when_free(path.read_bytes, seconds)
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}.") from None


def write_atomically(path: Path, parts: Iterable[bytes], flush: bool = True) -> os.stat_result:
    """Gives the file's status as written, which a look at it afterwards might not.

    Without `flush` it is quicker, but a power cut may lose the file.
    """
    target = real(path)
    scratch = target.with_name(f".{target.name[:50]}.tmp")
    try:
        mode = _mode_to_keep(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.unlink(missing_ok=True)
        with scratch.open("xb") as file:
            file.writelines(parts)
            if flush:
                file.flush()
                _flush_file(file.fileno())
        if mode is not None:
            # Some drives, such as memory sticks, keep no permissions.
            with suppress(OSError):
                scratch.chmod(mode)
        written = scratch.stat()
        when_free(lambda: scratch.replace(target), BRIEFLY)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise Unwritable(path, error.strerror) from None
    if flush:
        _flush_folder(target.parent)
    return written


def _mode_to_keep(path: Path) -> int | None:
    """A rename would replace even a read-only file or a device, so those are refused here."""
    if not path.exists():
        return None
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise Unwritable(path, "it is not a file")
    if not mode & stat.S_IWUSR:
        raise Unwritable(path, "it is read-only")
    return stat.S_IMODE(mode)


def _flush_file(handle: int) -> None:
    """On macOS fsync stops at the drive's cache, from which the rename could be written before the contents.

    A barrier keeps them in order without waiting for that cache to empty, but only HFS and APFS have one.
    """
    if sys.platform == "darwin":
        import fcntl

        for flush in (_F_BARRIERFSYNC, fcntl.F_FULLFSYNC):
            with suppress(OSError):  # Network drives have neither.
                fcntl.fcntl(handle, flush)
                return
    os.fsync(handle)


def _flush_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut, on the systems that let a folder be opened."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def require_unused(path: Path) -> None:
    if os.path.lexists(path):
        raise Refused(f"{path} exists already. Choose another name.")


def write_new(path: Path, text: str) -> None:
    require_unused(path)
    write_atomically(path, [text.encode()])


def file_stem(name: str) -> str:
    """Any name as a safe part of a file name."""
    stem = slug(name)[:40].strip("-") or "unnamed"
    return f"{stem}-" if stem in RESERVED_ON_WINDOWS else stem


def unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(free for free in numbered if not os.path.lexists(free))


def shipped(folder: str) -> Path:
    """`content` or `saves`: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))

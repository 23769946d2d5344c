"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from pf_tracker.errors import Refused
from pf_tracker.text import slug

_RESERVED_ON_WINDOWS = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


class Unwritable(Refused):
    def __init__(self, path: Path, reason: str | None) -> None:
        super().__init__(f"{path} cannot be written: {reason}.")


def write_atomically(path: Path, parts: Iterable[bytes]) -> os.stat_result:
    """Gives the file's status as written, which a look at it afterwards might not."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name[:50]}.tmp")
    try:
        mode = _mode_to_keep(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.unlink(missing_ok=True)
        with scratch.open("xb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            # Some drives, such as memory sticks, keep no permissions.
            with suppress(OSError):
                scratch.chmod(mode)
        written = scratch.stat()
        _replace(scratch, target)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise Unwritable(path, error.strerror) from None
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


def _flush_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut, on the systems that let a folder be opened."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _replace(scratch: Path, path: Path) -> None:
    """Windows refuses while a reader, such as `watch`, has the file open."""
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(pause)
    scratch.replace(path)


def require_unused(path: Path) -> None:
    if os.path.lexists(path):
        raise Refused(f"{path} exists already. Choose another name.")


def write_new(path: Path, text: str) -> None:
    require_unused(path)
    write_atomically(path, [text.encode()])


def file_stem(name: str) -> str:
    """Any name as a safe part of a file name."""
    stem = slug(name)[:40].strip("-") or "unnamed"
    return f"{stem}-" if stem in _RESERVED_ON_WINDOWS else stem


def unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


def shipped(folder: str) -> Path:
    """`content` or `saves`: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder

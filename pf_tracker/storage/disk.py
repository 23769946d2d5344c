"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
import shutil
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from itertools import count
from pathlib import Path

from pf_tracker.errors import Refused
from pf_tracker.text import slug

_RESERVED_ON_WINDOWS = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


def write_atomically(path: Path, parts: Iterable[bytes]) -> None:
    scratch = path.with_name(f".{path.name[:100]}.tmp")
    try:
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise Refused(f"{path} cannot be written: it is read-only.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        _replace(scratch, path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None


def _replace(scratch: Path, path: Path) -> None:
    """Windows refuses while a reader, such as `watch`, has the file open."""
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(pause)
    scratch.replace(path)


def write_new(path: Path, text: str) -> None:
    if os.path.lexists(path):
        raise Refused(f"{path} exists already. Choose another name.")
    write_atomically(path, [text.encode()])


def file_stem(name: str) -> str:
    """Any name as a safe part of a file name."""
    stem = slug(name)[:40].strip("-") or "unnamed"
    return f"{stem}-" if stem in _RESERVED_ON_WINDOWS else stem


def unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


def shipped(folder: str) -> Path:
    """`content` or `saves`, wherever this copy of the program keeps it."""
    return Path(str(import_module(f"pf_tracker.{folder}").__file__)).parent

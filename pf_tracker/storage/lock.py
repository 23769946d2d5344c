"""One writer at a time in a folder. The system frees the lock if its holder dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pf_tracker.errors import Refused
from pf_tracker.storage.disk import Unwritable

if TYPE_CHECKING:
    from filelock import BaseFileLock

WAIT_SECONDS = 3.0
_POLL_SECONDS = 0.005


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Hold the lock of the folder that this file is in. A holder may take it again."""
    lock = _lock_of(path.parent, os.getpid())
    try:
        lock.acquire(WAIT_SECONDS, _POLL_SECONDS)
    except TimeoutError:
        raise Refused(f"Another pf-tracker is writing in {path.parent}. Try again.") from None
    except OSError as error:
        raise Unwritable(path, error.strerror) from None
    try:
        yield
    finally:
        lock.release()


@cache
def _lock_of(folder: Path, process: int) -> "BaseFileLock":
    """One for each process, since a forked child cannot use its parent's."""
    from filelock import FileLock  # Slow to import, and readers never need it.

    return FileLock(folder / ".pf-tracker.lock")

"""The campaign's folder on Windows, and bringing along those that earlier versions kept in AppData.

What Python from the Microsoft Store writes in AppData goes to a private folder of its package, which the next Python
does not look in, and which is deleted with it. That Python reads the private folder laid over the real one.
"""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import tomli_w

from pf_tracker.errors import Refused, at
from pf_tracker.records import decode, parse_toml, read_bytes, structure
from pf_tracker.storage.disk import PATIENTLY, real, unused, when_free, write_atomically
from pf_tracker.storage.lock import writing

_NAME = "pf-tracker-campaign"
"""Plain `pf-tracker` is what a clone of the program is called."""
_PACKAGE = "PythonSoftwareFoundation."


class _OldFolder(NamedTuple):
    path: Path
    label: str
    includes: tuple[Path, ...] = ()
    """The running Python's private folder, which is read as part of this one."""


def home_outside(app_data: Path, profile: Path) -> tuple[Path, tuple[str, ...]]:
    """The folder, and what to tell the GM. `app_data` is where earlier versions kept it, and is never changed."""
    if app_data.exists() and not real(app_data).is_relative_to(real(app_data.parent)):
        return real(app_data), ()  # The GM has linked it to a safe place, perhaps one that is synced.
    home = profile / _NAME
    try:
        copied = _copy_out(app_data, home)
        if not home.exists() and _copies_beside(home):
            _adopt_the_only_copy(home)
    except OSError as error:
        raise Refused(
            f"The campaign could not be copied to {home}: {error.filename}: {error.strerror}. Nothing is lost. "
            "Try again, or set PF_TRACKER_HOME to the folder that it is in."
        ) from None
    others = _copies_beside(home)
    notices = [f"{other} is a second campaign, from AppData. It is not opened: {home} is." for other in others]
    if copied and not others:
        notices.append(f"The campaign is now in {home}. {copied[0]} is no longer used.")
    return home, tuple(notices)


def _copies_beside(home: Path) -> list[Path]:
    return sorted(home.parent.glob(f"{home.name}-from-*"))


def _adopt_the_only_copy(home: Path) -> None:
    with writing(home):
        copies = _copies_beside(home)
        if len(copies) > 1:
            found = [f"  {copy} (fights: {len(list(copy.glob('saves/*.toml')))})" for copy in copies]
            heading = "Different Pythons kept different campaigns in AppData. Each has been copied to a safe place:"
            raise Refused("\n".join([heading, *found, f"Rename the one to go on with to {home}."]))
        if copies:
            when_free(lambda: copies[0].rename(home), PATIENTLY)


def _copy_out(app_data: Path, home: Path) -> list[Path]:
    """Copy each old folder that has been written in since it was last copied, and give those."""
    record = home.with_name(f".{home.name}-copied.toml")
    with at(record):
        copied = structure(parse_toml(decode(read_bytes(record))), dict[str, int]) if record.exists() else {}
    fresh = []
    for old in _old_folders(app_data):
        newest = max((file.stat().st_mtime_ns for file in _files_in(old.path)), default=0)
        if newest > copied.get(str(old.path), 0):
            with writing(home):
                _copy(old, home)
                copied |= {str(path): newest for path in (old.path, *old.includes)}
                write_atomically(record, [tomli_w.dumps(copied).encode()])
            fresh.append(old.path)
    return fresh


def _old_folders(app_data: Path) -> Iterator[_OldFolder]:
    private = sorted(app_data.parent.glob(f"Packages/{_PACKAGE}*/LocalCache/Local/{app_data.name}"))
    own = tuple(folder for folder in private if _is_laid_over(folder, app_data))
    if app_data.is_dir():
        yield _OldFolder(app_data, "appdata", own)
    for folder in private:
        if folder not in own:
            yield _OldFolder(folder, folder.parents[2].name.removeprefix(_PACKAGE).partition("_")[0].lower())


def _is_laid_over(private: Path, app_data: Path) -> bool:
    first = next((Path(file) for file in _files_in(private)), None)
    return first is not None and real(app_data / first.relative_to(private)) == real(first)


def _copy(old: _OldFolder, home: Path) -> None:
    """It gets its name only when it is whole. A campaign that is here already is not copied twice."""
    contents = _contents(old.path)
    if any(_contents(folder) == contents for folder in (home, *_copies_beside(home)) if folder.is_dir()):
        return
    scratch = home.with_name(f".{home.name}-partial")
    if scratch.exists():
        shutil.rmtree(scratch)
    for name, data in contents.items():
        write_atomically(scratch / name, [data])
    label = old.label.replace(".", "-")
    when_free(lambda: scratch.rename(unused(home.with_name(f"{home.name}-from-{label}"))), PATIENTLY)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): _as_moved(path) for path in map(Path, _files_in(folder))}


def _as_moved(path: Path) -> bytes:
    """Notes that name the old folder would mark this campaign as a copy, which gives up its fights outside."""
    data = when_free(path.read_bytes, PATIENTLY)
    return re.sub(rb"(?m)^folder = .*\n", b"", data) if path.name == "whereabouts.toml" else data


def _files_in(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Without locks and half-written files. On Windows each entry comes with its times, so this is quick."""
    for entry in list(os.scandir(folder)):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _files_in(Path(entry))
        else:
            yield entry

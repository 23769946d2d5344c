"""The copies that sync tools and file managers leave beside a file that the tracker writes.

Each tool adds its own words before or after the name, so a copy is known by having the original's name in its own.
"""

from pathlib import Path

from pf_tracker.errors import Refused
from pf_tracker.records import read_toml


def is_named_after(copy: Path, original: Path) -> bool:
    """The words may have been added to a folder above it."""
    if copy == original or copy.suffix != original.suffix or len(copy.parts) != len(original.parts):
        return False
    parts = zip(original.with_suffix("").parts, copy.with_suffix("").parts, strict=True)
    return all(name in longer for name, longer in parts)


def named_after(original: Path) -> list[Path]:
    beside = original.parent.glob(f"[!.]*{original.suffix}")
    return sorted(path for path in beside if is_named_after(path, original))


def say_the_same(one: Path, other: Path) -> bool:
    try:
        return read_toml(one) == read_toml(other)
    except Refused:
        return False


def differs(copy: Path, original: Path) -> str:
    in_short = original.name if original.parent == copy.parent else original
    return f"{copy} differs from {in_short}, which is the one in use. Move over what you want, and delete the copy."


def has_no_original(copy: Path, original: Path) -> str:
    return f"{copy} looks like a copy of {original.name}, which is missing or unreadable. Rename or delete it."


def warnings_about(original: Path) -> list[str]:
    """For a file that is only ever read under its own name."""
    warning = differs if original.exists() else has_no_original
    return [warning(copy, original) for copy in named_after(original) if not say_the_same(copy, original)]

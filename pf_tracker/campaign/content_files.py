"""The files in a content folder: what they hold, which of them wins, and which are only copies of another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from pf_tracker.campaign.stray_copies import differs, has_no_original, is_named_after
from pf_tracker.records import Table
from pf_tracker.storage.disk import file_stem

KINDS = ("monster", "encounter", "character", "table")
KEPT, IMPORTED = "kept", "imported"
TAKEN_BACK = ".taken-back"

EntryName = tuple[str, str]
"""An entry's kind, and the `key_of` its name."""


def entries(table: Table, kind: str) -> list[Any]:
    """The `[[monster]]` tables of a file, also if they were typed as `[monster]` or `[[monsters]]`."""
    found = (table.get(key, []) for key in (kind, f"{kind}s"))
    return [entry for value in found for entry in (value if isinstance(value, list) else [value])]


def key_of(name: str) -> str:
    return " ".join(name.casefold().split())


def kept_name(kind: str, name: str) -> str:
    return f"{kind}-{file_stem(name)}.toml"


def could_name_an_import(path: Path) -> bool:
    """Whether the tracker could have given an import this name."""
    return path.stem == path.stem.casefold() and bool(re.fullmatch(r"[\w-]+", path.stem))


class ContentFile:
    def __init__(self, path: Path, table: Table) -> None:
        self.path, self.table = path, table
        self.original: ContentFile | None = None
        """If it is a copy of a file that the tracker wrote."""

    @property
    def is_by_hand(self) -> bool:
        return self.path.parent.name not in (KEPT, IMPORTED) and not self.original

    @cached_property
    def names(self) -> list[EntryName]:
        held = ((kind, entry) for kind in KINDS for entry in entries(self.table, kind))
        return [(kind, key_of(str(entry.get("name")))) for kind, entry in held if isinstance(entry, dict)]

    @property
    def takes_edits(self) -> bool:
        """A kept file that the GM has added entries to is theirs."""
        return self._is_one_kept_entry and not self.original and not self._missing_original

    @property
    def precedence(self) -> int:
        if self.original:
            return 0
        return 4 if self._is_one_kept_entry else {IMPORTED: 1, KEPT: 3}.get(self.path.parent.name, 2)

    @property
    def warning(self) -> str | None:
        if self.original:
            return differs(self.path, self.original.path) if self.table != self.original.table else None
        if missing := self._missing_original:
            return has_no_original(self.path, missing)
        if self.path.parent.name == IMPORTED and not could_name_an_import(self.path):
            for aside in self.path.parent.glob(f"*{TAKEN_BACK}"):
                if is_named_after(self.path, aside.with_suffix(".toml")):
                    return f"{self.path} looks like a copy of {aside.name}. Delete it, or its monsters stay."
        return None

    @property
    def claim(self) -> tuple[bool, int, Path]:
        """Of files that are copies of each other, the one with the least is the original."""
        return not self._has_its_own_name, len(str(self.path)), self.path

    def could_be_a_copy_of(self, other: "ContentFile") -> bool:
        """They have an entry in common. Under any name, a second file for one kept entry is a copy."""
        kept_twice = self._is_one_kept_entry and other.path.parent == self.path.parent
        return other.claim < self.claim and (kept_twice or is_named_after(self.path, other.path))

    @property
    def _is_one_kept_entry(self) -> bool:
        return self.path.parent.name == KEPT and len(self.names) == 1

    @cached_property
    def _expected_path(self) -> Path:
        return self.path.with_name(kept_name(*self.names[0]))

    @cached_property
    def _has_its_own_name(self) -> bool:
        """The tracker adds a number when a name is taken."""
        if not self._is_one_kept_entry:
            return False
        return self._expected_path.stem in (self.path.stem, re.sub(r"-\d+$", "", self.path.stem))

    @property
    def _missing_original(self) -> Path | None:
        misnamed = self._is_one_kept_entry and not self._has_its_own_name
        return self._expected_path if misnamed and is_named_after(self.path, self._expected_path) else None


def ranked(files: Sequence[ContentFile]) -> list[ContentFile]:
    """In rising order of precedence: copies, imported, written by hand, saved from the app."""
    for copy, original in _copies_among(files):
        copy.original = original
    return sorted(files, key=lambda file: (file.precedence, file.path.with_suffix("")))


def _copies_among(files: Sequence[ContentFile]) -> Iterator[tuple[ContentFile, ContentFile]]:
    holders: dict[EntryName, list[ContentFile]] = defaultdict(list)
    for file in (file for file in files if not file.is_by_hand):
        for name in file.names:
            holders[name].append(file)
    for file in files:
        rivals = {other for name in file.names for other in holders.get(name, ()) if other is not file}
        if originals := [other for other in rivals if file.could_be_a_copy_of(other)]:
            yield file, min(originals, key=lambda other: other.claim)

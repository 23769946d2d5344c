"""A campaign folder: its settings, its fights, and which fight holds the party now."""

import os
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pf_tracker.errors import Refused, at
from pf_tracker.fight.model import Setting
from pf_tracker.rules import game_id, game_type
from pf_tracker.storage import fight_format
from pf_tracker.storage.disk import file_stem, shipped, unused
from pf_tracker.storage.fight_file import FightFile, Stamp, stamp
from pf_tracker.storage.fight_format import Header
from pf_tracker.storage.library import Library
from pf_tracker.storage.settings import Settings, read_settings, write_setting
from pf_tracker.text import as_name

_HEADER_BYTES = (4_096, 400_000)


class Entry(NamedTuple):
    """A fight in the list. One that cannot be read has a `problem` in place of a header."""

    path: Path
    header: Header | None
    problem: str = ""

    @property
    def finished(self) -> bool:
        return self.header is not None and self.header.summary.outcome not in ("setup", "running")


class Campaign:
    def __init__(self, home: Path | None = None) -> None:
        self.home = (home or _default_home()).expanduser().absolute()
        self.saves = self.home / "saves"
        self.settings_path = self.home / "settings.toml"
        self._libraries: dict[str, Library] = {}
        self._entries: dict[Path, tuple[Stamp, Entry]] = {}

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.settings_path)

    def remember(self, name: str, value: Setting, table: str = "") -> None:
        write_setting(self.settings_path, name, value, table)
        self.settings = read_settings(self.settings_path)

    def library(self, rules: str | None = None) -> Library:
        rules = game_id(rules or self.settings.rules)
        if rules not in self._libraries:
            self._libraries[rules] = Library(game_type(rules), self.home / "content", self.settings.rules)
        return self._libraries[rules]

    def fights(self) -> list[Entry]:
        """Newest first, and the unreadable last."""
        return self._listed(self.saves.glob("*.toml"))

    def listing(self) -> list[Entry]:
        """The campaign's fights, then the recorded examples of the games that it plays."""
        own = self.fights()
        games = {self.settings.rules, *(each.header.rules for each in own if each.header)}
        examples = self._listed(shipped("saves").glob("*.toml"))
        return own + [each for each in examples if each.header and each.header.rules in games and each not in own]

    def _listed(self, paths: Iterable[Path]) -> list[Entry]:
        entries = [self._entry(path) for path in paths if not path.name.startswith(".")]
        return sorted(entries, key=lambda each: (-each.header.created.timestamp() if each.header else 0, each.path))

    def _entry(self, path: Path) -> Entry:
        on_disk = stamp(path)
        if path not in self._entries or self._entries[path][0] != on_disk:
            self._entries[path] = on_disk, _read_entry(path)
        return self._entries[path][1]

    def last_played(self) -> Entry | None:
        """The readable fight that was saved most recently."""
        readable = (each for each in self.fights() if each.header)
        return max(readable, key=lambda each: self._entries[each.path][0] or (), default=None)

    def unfinished(self) -> Entry | None:
        """What to resume: the fight last played, or else the newest. Older ones were left on purpose."""
        newest = next((each for each in self.fights() if each.header and not each.header.branch_of), None)
        return next((each for each in (self.last_played(), newest) if each and not each.finished), None)

    def party_source(self, rules: str) -> Entry | None:
        """The fight that holds the party: the one begun last, whichever was opened last. Never a what-if."""
        source = next((each for each in self.fights() if _holds_party(each.header, rules)), None)
        since = (source and stamp(source.path)) or ()
        for entry in self.fights():
            if entry.problem and (stamp(entry.path) or ()) >= since and entry.path.name[:1].isdigit():
                raise Refused(
                    f"The party may be in a fight that cannot be read. Mend it or move it away. {entry.problem}"
                )
        return source

    def new_header(self, rules: str, name: str, branch_of: str = "") -> Header:
        """It is dated after every other fight, even if the clock has been put back."""
        latest = [each.header.created + timedelta(seconds=1) for each in self.fights()[:1] if each.header]
        created = max([datetime.now().astimezone().replace(microsecond=0), *latest])
        with at(self.settings_path):
            settings = self.settings.for_game(game_type(rules))
        return Header(game_id(rules), as_name(name), created, branch_of, settings)

    def path_for(self, header: Header) -> Path:
        return unused(self.saves / f"{header.created:%Y-%m-%d}-{file_stem(header.name)}.toml")

    def new_fight(self, rules: str, name: str = "", path: Path | None = None) -> FightFile:
        header = self.new_header(rules, name or f"Fight {len(self.fights()) + 1}")
        return FightFile.new(path or self.path_for(header), header)

    def find(self, path: Path) -> Path:
        """A fight named in the shell: as given or, failing that, by its bare name among the saves."""
        if path.exists() or len(path.parts) != 1:
            return path
        places = (folder / name for folder in (self.saves, shipped("saves")) for name in (path, f"{path}.toml"))
        return next((each for each in places if each.is_file()), path)


def _holds_party(header: Header | None, rules: str) -> bool:
    return header is not None and header.rules == rules and not header.branch_of and bool(header.summary.party)


def _read_entry(path: Path) -> Entry:
    problem = ""
    for size in _HEADER_BYTES:
        try:
            with path.open("rb") as file:
                return Entry(path, fight_format.read_header(file.read(size)))
        except OSError as error:
            problem = f"cannot be read: {error.strerror}."
        except Refused as refusal:
            problem = str(refusal)
    return Entry(path, None, f"{path.name}: {problem}")


def _default_home() -> Path:
    if named := os.environ.get("PF_TRACKER_HOME"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("pf-tracker", appauthor=False)

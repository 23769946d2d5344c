"""A campaign folder: its settings, its content and its fights. Further campaigns are folders inside the first."""

from collections.abc import Iterator
from pathlib import Path

from pf_tracker.campaign.home import Home, default_home
from pf_tracker.campaign.library import Library
from pf_tracker.campaign.saves import Saves
from pf_tracker.campaign.settings import Settings, SettingsFile
from pf_tracker.campaign.stray_copies import warnings_about
from pf_tracker.errors import Refused, at
from pf_tracker.fight.model import Setting
from pf_tracker.rules import GAME_IDS, game_id, game_type
from pf_tracker.storage.disk import file_stem, real, shipped, stamp, unused
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry, read_entry
from pf_tracker.storage.header import Header, new_header, time_after
from pf_tracker.text import as_name, clean, slug, unknown

_FIRST = "Main"


class Campaign:
    def __init__(self, home: Path | None = None, first: "Campaign | None" = None) -> None:
        folder, self._notices = Home(home) if home else default_home()
        self.home = folder.expanduser().absolute()
        self.first = first or self
        """The campaign whose folder holds the others, and the content that all of them share."""
        self.saves = self.home / "saves"
        self.saved = Saves(self.home)
        self.settings_file = SettingsFile(self.home / "settings.toml")
        self._libraries: dict[str, Library] = {}

    # Settings and content

    @property
    def settings(self) -> Settings:
        return self.settings_file.read()

    def remember(self, name: str, value: Setting, table: str = "") -> None:
        self.settings_file.write(name, value, table)

    def library(self, rules: str | None = None) -> Library:
        rules, first = game_id(rules or self.settings.rules), self.first
        if rules not in first._libraries:
            first._libraries[rules] = Library(game_type(rules), first.home / "content", first.settings.rules)
        return first._libraries[rules]

    def plan_path(self, rules: str) -> Path:
        return self.home / "evenings" / f"{rules}.toml"

    def warnings(self) -> list[str]:
        """About the folder, and copies that are passed over. Those among the content are each library's to tell."""
        written = (self.settings_file.path, *map(self.plan_path, GAME_IDS))
        warnings = [*self.first._notices, *(warning for path in written for warning in warnings_about(path))]
        if self.first is not self:
            homes = [campaign.home for campaign in self.campaigns() if _key(campaign.name) == _key(self.name)]
            warnings += [f"{home} is also called {self.name}, but that name opens {homes[0]}." for home in homes[1:]]
        return warnings

    # Campaigns

    @property
    def name(self) -> str:
        """One whose settings cannot be read still has a name, so that the others can be listed and opened."""
        try:
            given = self.settings.name
        except Refused:
            given = ""
        return given or (_FIRST if self.first is self else clean(self.home.name))

    def campaigns(self) -> list["Campaign"]:
        """The first, then the others by name. A copy has a longer folder name, and comes after its original."""
        first = self.first
        folders = (folder for folder in (first.home / "campaigns").glob("[!.]*") if folder.is_dir())
        others = (self if folder == self.home else Campaign(folder, first) for folder in folders)
        return [first, *sorted(others, key=lambda campaign: (campaign.name.casefold(), len(campaign.home.name)))]

    def called(self, name: str) -> "Campaign | None":
        wanted = _key(name)
        return next((campaign for campaign in self.campaigns() if _key(campaign.name) == wanted), None)

    def named(self, name: str) -> "Campaign":
        if (found := self.called(name)) is None:
            raise unknown("campaign", name, [campaign.name for campaign in self.campaigns()])
        return found

    def create(self, name: str) -> "Campaign":
        """It begins with this one's game and theme."""
        name, settings = self._free_name(name), self.settings
        campaign = Campaign(unused(self.first.home / "campaigns" / file_stem(name)), self.first)
        for key, value in (("name", name), ("rules", settings.rules), ("theme", settings.theme)):
            if value:
                campaign.remember(key, value)
        return campaign

    def rename(self, name: str) -> None:
        self.remember("name", as_name(name) if _key(name) == _key(self.name) else self._free_name(name))

    def _free_name(self, name: str) -> str:
        if taken := self.called(name := as_name(name)):
            raise Refused(f"There is a campaign called {taken.name} already.")
        return name

    def owner_of(self, path: Path) -> "Campaign":
        """The campaign that has a fight at this path, or else this one."""
        return next((campaign for campaign in (self, *self.campaigns()) if campaign.saved.holds(path)), self)

    # Fights

    def examples(self) -> list[Entry]:
        """The recorded ones, of the games that this campaign plays."""
        if real(shipped("saves")) == self.saved.folder:
            return []
        games = {self.settings.rules, *(entry.header.rules for entry in self.saved.listing().fights)}
        entries = (entry for entry in map(read_entry, shipped("saves").glob("*.toml")) if isinstance(entry, Entry))
        wanted = (entry for entry in entries if entry.header.rules in games)
        return sorted(wanted, key=lambda entry: (-entry.header.created.timestamp(), entry.path))

    def is_example(self, path: Path) -> bool:
        return path.parent == real(shipped("saves")) != self.saved.folder

    def new_header(self, rules: str, name: str) -> Header:
        """It is dated after every other fight, even if the clock has been put back."""
        game = game_type(rules)
        with at(self.settings_file.path):
            settings = self.settings.for_game(game)
        return new_header(game.id, as_name(name), time_after(self.saved.listing().latest), settings)

    def path_for(self, header: Header) -> Path:
        return unused(self.saves / f"{header.created:%Y-%m-%d}-{file_stem(header.name)}.toml")

    def new_fight(self, rules: str, name: str = "", path: Path | None = None) -> FightFile:
        header = self.new_header(rules, name or f"Fight {len(self.saved.listing().fights) + self.saved.passed_by + 1}")
        return FightFile.new(path or self.path_for(header), header, named=path is not None)

    def make_writable(self, file: FightFile) -> None:
        """If the file is not this campaign's to change, the fight goes on in a new one."""
        if self.saved.is_spare(file.path) or self.is_example(file.path):
            file.move_to(self.path_for(file.header))

    def find(self, path: Path) -> Path:
        """A fight named in the shell: as given or, failing that, by its bare name among the saves."""
        if stamp(path) or len(path.parts) != 1:
            return path
        return next(filter(stamp, self._places_of(path)), path)

    def _places_of(self, name: Path) -> Iterator[Path]:
        return (folder / file for folder in (self.saves, shipped("saves")) for file in (name, f"{name}.toml"))


def _key(name: str) -> str:
    return slug(name) or name.strip()

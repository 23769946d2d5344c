"""A campaign's settings.toml. The GM may edit it, so changes from the app keep its comments."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from attrs import Factory, evolve, frozen

from pf_tracker.errors import Refused, at
from pf_tracker.fields import read_fields
from pf_tracker.fight.model import Setting
from pf_tracker.game.ruleset import Ruleset
from pf_tracker.records import decode, read_bytes, read_toml, structure
from pf_tracker.rules import DEFAULT_GAME, GAME_IDS, game_id, game_type
from pf_tracker.storage.disk import PATIENTLY, Stamp, stamp, was_withheld, when_free, write_atomically
from pf_tracker.text import slug, unknown


@frozen(repr=False)
class Settings:
    rules: str = DEFAULT_GAME
    theme: str = ""
    house: dict[str, Any] = Factory(dict)
    keys: dict[str, str] = Factory(dict)
    name: str = ""
    """The campaign's."""
    players: Literal["play", "watch"] = "play"
    """What the players' page lets them do."""

    def for_game(self, game: Ruleset[Any]) -> dict[str, Setting]:
        """The house settings that a new fight starts with. Those of other games are passed over."""
        own = {slug(field.name) for field in game.rules.settings}
        for name in (name for name in self.house if slug(name) not in own):
            known = {field.name for other in GAME_IDS for field in game_type(other).rules.settings}
            if slug(name) not in map(slug, known):
                raise unknown("house setting", name, [field.name for field in game.rules.settings])
        return read_fields(
            game.rules.settings, {name: value for name, value in self.house.items() if slug(name) in own}
        )


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    with at(path):
        table = read_toml(path)
        house = table.pop("house", {})
        if not isinstance(house, dict):
            raise Refused("house should be a table: write [house] on a line, with the settings below it.")
        settings = structure(table, Settings)
        with at("rules"):
            settings = evolve(settings, rules=game_id(settings.rules), theme=slug(settings.theme), house=house)
        if house:
            with at("house"):
                settings.for_game(game_type(settings.rules))
        return settings


class SettingsFile:
    """The settings as the file has them now. While an edit leaves it unreadable, the last good ones stand."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        self._stamp: Stamp = None
        self._settings: Settings | None = None

    def read(self) -> Settings:
        on_disk = stamp(self.path)
        if self._settings is None:
            with suppress(OSError):
                when_free(lambda: self.path.open("rb").close(), PATIENTLY)
            self._settings, self._stamp = read_settings(self.path), on_disk
        elif on_disk != self._stamp:
            try:
                self._settings, self._stamp, self.problem = read_settings(self.path), on_disk, None
            except Refused as refusal:
                if not was_withheld(refusal):
                    self._stamp, self.problem = on_disk, str(refusal)
        return self._settings

    def write(self, name: str, value: Setting | None, table: str = "") -> None:
        write_setting(self.path, name, value, table)
        self._settings, self.problem = None, None


def write_setting(path: Path, name: str, value: Setting | None, table: str = "") -> None:
    """None takes the setting out."""
    import tomlkit  # Only a change of settings pays for this import.

    read_settings(path)
    document = tomlkit.parse(decode(read_bytes(path)) if path.exists() else "")

    def as_spelt(key: str, among: Iterable[str]) -> str:
        return next((spelling for spelling in among if slug(spelling) == slug(key)), key)

    target = document.setdefault(as_spelt(table, document), {}) if table else document
    if value is None:
        target.pop(as_spelt(name, target), None)
    else:
        target[as_spelt(name, target)] = value
    write_atomically(path, [tomlkit.dumps(document).encode()])

"""One game's content: what is built in, with the campaign's own files over it."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import tomli_w
from attrs import evolve as replace
from attrs import frozen

from pf_tracker.campaign.content_files import (
    IMPORTED,
    KEPT,
    KINDS,
    ContentFile,
    EntryName,
    entries,
    kept_name,
    key_of,
    ranked,
)
from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.upgrades import with_conditions_as_reminders
from pf_tracker.errors import Refused, at
from pf_tracker.game.ruleset import Game, Ruleset
from pf_tracker.monsters.stat_blocks import Numbers, StatBlock
from pf_tracker.records import Table, parse_toml, read_toml, structure, unstructure
from pf_tracker.rules import GAME_IDS, game_id
from pf_tracker.storage.disk import Stamp, Unwritable, file_stem, shipped, stamp, unused, was_withheld, write_atomically
from pf_tracker.storage.upgrades import FORMAT
from pf_tracker.text import as_name, clean, did_you_mean, slug

if TYPE_CHECKING:
    from pf_tracker.game.tables import RandomTable

BUILT_IN, OWN = "built-in", "own"
_BUILT_IN_TABLES = "random_tables.toml"
_BESTIARIES, _CORE_BESTIARY = "bestiary*.toml", "bestiary.toml"
ADVENTURE, _NOVICES = "adventure.toml", "novices.toml"
_NOT_THE_BOOK = (ADVENTURE, _NOVICES, "encounters.toml", "party.toml", "demo.toml", _BUILT_IN_TABLES)
_OF_EVERY_GAME = "common"
_KEPT_NOTICE = "# Written by pf-tracker, which replaces this file if the entry is saved again.\n\n"


@frozen(eq=False, repr=False)
class Demo:
    name: str
    seed: int
    commands: tuple[str, ...]


T = TypeVar("T")
Named = TypeVar("Named", bound="StatBlock | Encounter | RandomTable")


def entry_text(kind: str, table: Table) -> str:
    """One `[[monster]]`. Left to itself, tomli-w would write short ones inline, where more cannot be added."""
    return f"[[{kind}]]" + tomli_w.dumps({kind: table}).removeprefix(f"[{kind}]")


def place_of(kind: str, number: int, entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return f"{kind} {number}" + (f" ({clean(str(name)[:40])})" if name else "")


def require_only_entries(table: Table, kind: str) -> None:
    """A misspelt `[[monstr]]` must not be passed over in silence."""
    if stray := _beside_entries(table):
        key = next(iter(stray))
        hint = did_you_mean(key, KINDS) or f" Each {kind} goes under its own [[{kind}]] line."
        raise Refused(f"'{key}' is not read here.{hint}")


class Library:
    """Nothing is read until it is needed. A bad file or entry goes into `problems`, and the rest loads."""

    def __init__(self, ruleset: Ruleset[Any], folder: Path, campaign_game: str) -> None:
        self.game = Game(ruleset, self._read_book)
        self.folder, self.built_in = folder, shipped("content") / ruleset.id
        self.campaign_game = campaign_game
        self._problems: dict[str, None] = {}
        self._book_problems: list[str] = []
        self._places: dict[EntryName, str] = {}
        self._faults: dict[EntryName, str] = {}
        """Why the entry that would win under each name could not be read."""
        self.copy_warnings: list[str] = []
        """The `problems` that are about copies of the tracker's own files."""
        self.stamps = _stamps_in(folder)
        """Of the files as they were last read."""
        self._withheld = False
        """A file could not be read, but may be readable now without having changed."""

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys([*self._book_problems, *self._problems, *self.copy_warnings]))

    @property
    def monsters(self) -> list[StatBlock]:
        """In alphabetical order."""
        return list(self._bestiary)

    def monster(self, name: str) -> StatBlock | None:
        key = key_of(name)
        return self._monster_under(key) if key in self._own_monsters or key in self._built_in_monsters else None

    @property
    def extras(self) -> set[str]:
        """The names of the built-in monsters beyond the core bestiary.

        They give way to every other monster, so that shipping more never changes what a GM's words mean.
        """
        return {entry["name"] for key, (entry, _) in self._built_in_monsters.items() if self._is_extra(key)}

    def entry_for(self, block: StatBlock) -> StatBlock | None:
        """The entry under this monster's name. One of the `extras` is not the entry for a made-up namesake."""
        return self.monster(block.name) if block.source == BUILT_IN else self.established(block.name)

    def established(self, name: str) -> StatBlock | None:
        """The monster of that name, unless it is one of the `extras`."""
        return None if self._is_extra(key_of(name)) else self.monster(name)

    @cached_property
    def encounters(self) -> dict[str, Encounter]:
        return {
            key_of(encounter.name): encounter
            for encounter, _ in self._read_all("encounter", self._built_in_files("encounters.toml"), Encounter)
        }

    @property
    def tables(self) -> dict[str, "RandomTable"]:
        """The sound random tables in alphabetical order, each under the `key_of` its name."""
        return self._tables[0]

    @property
    def unsound_tables(self) -> dict[str, str]:
        """Each table that was left out, under the `key_of` its name: what is wrong, with its file and row."""
        return self._tables[1]

    def own_encounters(self) -> dict[str, Path]:
        """The file of each of `encounters` that is the GM's, under the same key."""
        own = {key: file.path for file in self._files for kind, key in file.names if kind == "encounter"}
        return {key: path for key, path in own.items() if key in self.encounters}

    def has_kept_encounter(self, name: str) -> bool:
        return ("encounter", key_of(name)) in self._kept_files()

    def delete_encounter(self, name: str) -> None:
        """Only one that `keep` saved. A file that the GM wrote is never changed."""
        self.reread()
        if (path := self._kept_files().get(("encounter", key_of(name)))) is None:
            by_hand = self.own_encounters().get(key_of(name))
            raise Refused(f"{name} is in {by_hand}. Delete it there." if by_hand else f"{name} is not one of yours.")
        try:
            path.unlink()
        except OSError as error:
            raise Unwritable(path, error.strerror) from None
        self.reread()

    def demo(self) -> Demo:
        return structure(_read_built_in(self.built_in / "demo.toml")["demo"], Demo)

    def party_files(self) -> dict[str, Path]:
        own = {slug(file.path.stem): file.path for file in self._files if entries(file.table, "character")}
        novices = {path.stem: path for path in self.built_in.glob(_NOVICES)}
        return novices | own | {"sample": self.built_in / "party.toml"}

    def keep(self, *records: "StatBlock | Encounter | RandomTable") -> Path:
        """Save each entry in a file of its own, which wins over any other of that name. Gives the last file."""
        self.reread()
        earlier = self._kept_files()
        try:
            for record in records:
                kind, table = _as_kept(record)
                fresh = self.folder / self.game.id / KEPT / kept_name(kind, record.name)
                path = earlier.get((kind, key_of(record.name))) or unused(fresh)
                write_atomically(path, [(_KEPT_NOTICE + entry_text(kind, table)).encode()])
        finally:
            self.reread()
        return path

    def originals(self) -> dict[Path, Path]:
        """Each copy of a file that the tracker wrote, with that file."""
        return {file.path: file.original.path for file in self._files if file.original}

    def add_imported(self, name: str, blocks: Sequence[StatBlock], tables: Sequence["RandomTable"] = ()) -> Path:
        """Each import is a new file, so none is ever rewritten."""
        path = unused(self.folder / self.game.id / IMPORTED / f"{file_stem(name)}.toml")
        texts = [entry_text("monster", unstructure(block)) for block in blocks]
        texts += [entry_text("table", unstructure(table)) for table in tables]
        write_atomically(path, ["\n".join(texts).encode()])
        self.reread()
        return path

    def reread(self) -> None:
        """Take the files as they are now. A game holds its book, so a change to that makes a new `game`."""
        before, self.stamps = self.stamps, _stamps_in(self.folder)
        if any(before.get(path) != self.stamps.get(path) for path in map(str, self._amendments)):
            self.game, self._book_problems = Game(self.game.ruleset, self._read_book), []
        self._problems.clear()
        self._faults.clear()
        self.copy_warnings, self._withheld = [], False
        for cached in ("_files", "_own_monsters", "_monster_under", "_bestiary", "encounters", "_tables"):
            self.__dict__.pop(cached, None)

    def refresh(self) -> bool:
        """Take in any file that was saved, added or deleted since the last reading, and say if there was one."""
        changed = _stamps_in(self.folder) != self.stamps
        if changed or self._withheld:
            self.reread()
        return changed

    def stamps_but_of_kept_encounters(self) -> dict[str, Stamp]:
        """They tell a workbench of every change that may not be its own."""
        kept = {str(path) for (kind, _), path in self._kept_files().items() if kind == "encounter"}
        return {path: seen for path, seen in self.stamps.items() if path not in kept}

    def _kept_files(self) -> dict[EntryName, Path]:
        return {file.names[0]: file.path for file in self._files if file.takes_edits}

    @cached_property
    def _book_files(self) -> dict[Path, Collection[Path]]:
        """Each file of the book, and the places where a campaign may amend it."""
        others = {*_NOT_THE_BOOK, *(path.name for path in self.built_in.glob(_BESTIARIES))}
        files = sorted(path for path in self.built_in.glob("*.toml") if path.name not in others)
        files += sorted((shipped("content") / _OF_EVERY_GAME).glob("*.toml"))
        return {path: (self.folder / path.name, self.folder / self.game.id / path.name) for path in files}

    @property
    def _amendments(self) -> list[Path]:
        return [path for places in self._book_files.values() for path in places]

    def _read_book(self, kind: type[T]) -> T:
        tables: Table = {}
        for path in self._book_files:
            tables |= _read_built_in(path)
        book = None
        for path in self._amendments:
            if path.is_file() and (table := self._own(path)):
                merged = _merged(tables, _beside_entries(table))
                if amended := self._attempt(path, structure, merged, kind):
                    tables, book = merged, amended
        self._book_problems = [
            problem for problem in self._problems if problem.startswith(tuple(map(str, self._amendments)))
        ]
        return book or structure(tables, kind)

    def _attempt(self, place: object, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(*arguments)
        except Refused as refusal:
            self._problems[f"{place}: {refusal}"] = None
            self._withheld |= was_withheld(refusal)
            return None

    def _own(self, path: Path) -> Table | None:
        """A campaign file's tables, if it is for this game: by its `rules`, its folder, or the campaign's game."""
        folder = path.relative_to(self.folder).parts[0]
        if folder in GAME_IDS and folder != self.game.id:
            return None

        def read() -> Table | None:
            table = read_toml(path)
            rules = table.pop("rules", folder if folder in GAME_IDS else self.campaign_game)
            with at("rules"):
                return table if game_id(str(rules)) == self.game.id else None

        return self._attempt(path, read)

    @cached_property
    def _files(self) -> list[ContentFile]:
        """In rising order of precedence."""
        paths = sorted(path for path in self.folder.rglob("*.[tT][oO][mM][lL]") if not path.name.startswith("."))
        files = ranked([ContentFile(path, table) for path in paths if (table := self._own(path))])
        self.copy_warnings = [warning for file in files if (warning := file.warning)]
        amendments = self._amendments
        for file in files:
            if file.path not in amendments:
                self._attempt(file.path, require_only_entries, file.table, "monster")
        return files

    def _built_in_files(self, pattern: str) -> list[ContentFile]:
        return [ContentFile(path, _read_built_in(path)) for path in sorted(self.built_in.glob(pattern))]

    def _read_all(
        self, kind: str, built_in: Sequence[ContentFile], record: type[Named]
    ) -> Iterator[tuple[Named, Path]]:
        """Each entry with its file. Of two with one name, the later wins, and the GM's own come last."""
        by_hand: dict[str, str] = {}
        for file in (*built_in, *self._files):
            is_by_hand = file.path.parent != self.built_in and file.is_by_hand
            for number, entry in enumerate(entries(file.table, kind), 1):
                place = f"{file.path}: {place_of(kind, number, entry)}"
                if kind == "encounter" and isinstance(entry, dict):
                    if "format" not in entry and file.path.parent.name == KEPT:
                        entry = with_conditions_as_reminders(entry, self.game.rules.house_conditions)
                    entry = {key: value for key, value in entry.items() if key != "format"}
                try:
                    found = _named(entry, record)
                except Refused as refusal:
                    self._problems[f"{place}: {refusal}"] = None
                    if isinstance(entry, dict):
                        self._faults[kind, key_of(str(entry.get("name")))] = f"{place}: {refusal}"
                    continue
                self._places[kind, key_of(found.name)] = place
                self._faults.pop((kind, key_of(found.name)), None)
                if is_by_hand and (first := by_hand.setdefault(key_of(found.name), place)) != place:
                    self._problems[f"{place}: has the same name as {first}, and hides it."] = None
                yield found, file.path

    @cached_property
    def _built_in_monsters(self) -> dict[str, tuple[Table, Path]]:
        """Still as tables, since a fight that needs two of them should not wait for the rest."""
        files = self._built_in_files(_BESTIARIES)
        return {key_of(entry["name"]): (entry, file.path) for file in files for entry in file.table["monster"]}

    @cached_property
    def _own_monsters(self) -> dict[str, StatBlock]:
        sheets, source_of = self.game.sheets, cache(self._source_of)
        return {
            key_of(block.name): sheets.complete(replace(block, source=source_of(path, block.source), numbers=""))
            for block, path in self._read_all("monster", (), sheets.stat_block)
        }

    @cached_property
    def _monster_under(self) -> Callable[[str], StatBlock]:
        @cache
        def built_in(key: str) -> StatBlock:
            block = _named(self._built_in_monsters[key][0], self.game.sheets.stat_block)
            labelled = replace(block, source=BUILT_IN, numbers=cast("Numbers", block.source))
            return cast("StatBlock", self.game.sheets.complete(labelled))

        return lambda key: self._own_monsters.get(key) or built_in(key)

    def _is_extra(self, key: str) -> bool:
        _, path = self._built_in_monsters.get(key, (None, None))
        return path is not None and path.name != _CORE_BESTIARY and key not in self._own_monsters

    @cached_property
    def _bestiary(self) -> list[StatBlock]:
        return list(map(self._monster_under, sorted({*self._built_in_monsters, *self._own_monsters})))

    @cached_property
    def _tables(self) -> tuple[dict[str, "RandomTable"], dict[str, str]]:
        from pf_tracker.game.tables import RandomTable, circles

        tables: dict[str, RandomTable] = {}
        for table, path in self._read_all("table", self._built_in_files(_BUILT_IN_TABLES), RandomTable):
            tables[key_of(table.name)] = replace(table, source=self._source_of(path, table.source))
        unsound = {key: fault for (kind, key), fault in self._faults.items() if kind == "table"}
        tables = {key: tables[key] for key in sorted(tables) if key not in unsound}
        for key, table in tables.items():
            for totals, name in table.other_tables():
                if key_of(name) not in tables and key_of(name) not in unsound:
                    self._problems[f"{self._places['table', key]}: row {totals}: no table is called '{name[:60]}'."] = (
                        None
                    )
        for key, fault in circles(tables, key_of).items():
            unsound[key] = f"{self._places['table', key]}: {fault}"
            self._problems[unsound[key]] = None
            del tables[key]
        return tables, unsound

    def _source_of(self, path: Path, stated: str) -> str:
        """What the GM wrote is as much their own as what they kept, so a search for either word finds it."""
        if path.parent == self.built_in:
            return stated or BUILT_IN
        if path.parent.name == KEPT:
            return stated or OWN
        source = stated or clean(path.stem)
        return source if path.parent.name == IMPORTED else f"{OWN}: {source}"


def _as_kept(record: "StatBlock | Encounter | RandomTable") -> tuple[str, Table]:
    """Its kind, and what its file says."""
    if isinstance(record, Encounter):
        table = record.as_written()
        if any(line.verb == "condition" for line in record.setup):
            table["format"] = FORMAT
        return "encounter", table
    table = {key: value for key, value in unstructure(record).items() if key not in ("source", "numbers")}
    return "monster" if isinstance(record, StatBlock) else "table", table


def _read_built_in(path: Path) -> Table:
    """Our own files need none of the allowances that `read_toml` makes for a GM's."""
    return parse_toml(path.read_text(encoding="utf-8"))


def _stamps_in(folder: Path) -> dict[str, Stamp]:
    paths = (Path(place, name) for place, _, names in os.walk(folder) for name in names if not name.startswith("."))
    return {str(path): stamp(path) for path in paths if path.suffix.lower() == ".toml"}


def _beside_entries(table: Table) -> Table:
    return {key: value for key, value in table.items() if key.removesuffix("s") not in KINDS}


def _named(entry: object, record: type[Named]) -> Named:
    if isinstance(entry, dict) and isinstance(entry.get("name"), str):
        with at("name"):
            entry = {**entry, "name": as_name(entry["name"])}
    return structure(entry, record)


def _merged(under: Table, over: Table) -> Table:
    nested = (key for key in over if isinstance(under.get(key), dict) and isinstance(over[key], dict))
    return under | over | {key: _merged(under[key], over[key]) for key in nested}

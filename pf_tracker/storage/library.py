"""One game's content: what is built in, with the campaign's own files over it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from attrs import evolve as replace
from attrs import field, frozen

from pf_tracker.errors import Refused, at
from pf_tracker.fight.game import Game, StatBlock
from pf_tracker.records import Table, read_toml, structure, unstructure
from pf_tracker.rules import GAME_IDS, game_id
from pf_tracker.storage.disk import file_stem, shipped, unused, write_atomically
from pf_tracker.text import as_name, did_you_mean, slug

T = TypeVar("T")

BUILT_IN = "built-in"
_LISTS = ("monster", "encounter", "character")
_NOT_THE_BOOK = ("bestiary.toml", "encounters.toml", "party.toml", "demo.toml")
_KEPT, _IMPORTED = "kept", "imported"
_KEPT_NOTICE = "# Written by pf-tracker, which replaces this file if the entry is saved again.\n\n"


@frozen
class Encounter:
    name: str = field(converter=as_name)
    foes: tuple[str, ...]
    """Each as the `add` command takes it."""
    notes: str = ""


@frozen
class Demo:
    name: str
    seed: int
    commands: tuple[str, ...]


def entries(table: Table, kind: str) -> list[Any]:
    """The `[[monster]]` tables of a file, also if they were typed as `[monster]` or `[[monsters]]`."""
    found = (table.get(key, []) for key in (kind, f"{kind}s"))
    return [entry for each in found for entry in (each if isinstance(each, list) else [each])]


def place_of(kind: str, number: int, entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return f"{kind} {number}" + (f" ({str(name)[:40]})" if name else "")


class Library:
    """Nothing is read until it is needed. A bad file or entry goes into `problems`, and the rest loads."""

    def __init__(self, game: type[Game], folder: Path, campaign_game: str) -> None:
        self.game = game(self._read_book)
        self.folder, self.built_in = folder, shipped("content") / game.id
        self.problems: list[str] = []
        self.campaign_game = campaign_game

    def _read_book(self, kind: type[T]) -> T:
        tables: Table = {}
        files = sorted(path for path in self.built_in.glob("*.toml") if path.name not in _NOT_THE_BOOK)
        for path in files:
            tables |= read_toml(path)
        book = None
        for path in (folder / each.name for folder in (self.folder, self.folder / self.game.id) for each in files):
            if path.is_file() and (table := self._own(path)):
                merged = _merged(tables, {key: table[key] for key in table if key.rstrip("s") not in _LISTS})
                if changed := self._attempt(path, structure, merged, kind):
                    tables, book = merged, changed
        return book or structure(tables, kind)

    def _attempt(self, place: object, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(*arguments)
        except Refused as refusal:
            if (problem := f"{place}: {refusal}") not in self.problems:
                self.problems.append(problem)
            return None

    def _own(self, path: Path) -> Table | None:
        """A campaign file's tables, if it is for this game: by its `rules`, its folder, or the campaign's game."""
        folder = path.relative_to(self.folder).parts[0]

        def read() -> Table | None:
            table = read_toml(path)
            rules = table.pop("rules", folder if folder in GAME_IDS else self.campaign_game)
            return table if game_id(str(rules)) == self.game.id else None

        return None if folder in GAME_IDS and folder != self.game.id else self._attempt(path, read)

    @cached_property
    def _files(self) -> list[tuple[Path, Table]]:
        """In rising order of precedence: imported, written by hand, saved from the app."""
        paths = (each for each in self.folder.rglob("*.[tT][oO][mM][lL]") if not each.name.startswith("."))
        ranked = sorted(paths, key=lambda path: ({_IMPORTED: 0, _KEPT: 2}.get(path.parent.name, 1), path))
        files = [(path, table) for path in ranked if (table := self._own(path))]
        for path, table in files:
            is_book = (self.built_in / path.name).exists() and path.name not in _NOT_THE_BOOK
            if not is_book and (stray := [key for key in table if key.rstrip("s") not in _LISTS]):
                hint = did_you_mean(stray[0], _LISTS) or " Each monster goes under its own [[monster]] line."
                self.problems.append(f"{path}: '{stray[0]}' is not read here.{hint}")
        return files

    def _read_all(self, kind: str, file: str, record: type[T]) -> Iterator[tuple[T, str]]:
        built_in = self.built_in / file
        sources = [(built_in, read_toml(built_in))] if built_in.exists() else []
        for path, table in (*sources, *self._files):
            for number, entry in enumerate(entries(table, kind), 1):
                if found := self._attempt(f"{path}: {place_of(kind, number, entry)}", _named, entry, record):
                    yield found, BUILT_IN if path == built_in else "own" if path.parent.name == _KEPT else path.stem

    @cached_property
    def _bestiary(self) -> dict[str, StatBlock]:
        found = self._read_all("monster", "bestiary.toml", self.game.stat_block)
        blocks = (block if block.source else replace(block, source=source) for block, source in found)
        return dict(sorted({block.name.casefold(): self.game.complete(block) for block in blocks}.items()))

    @property
    def monsters(self) -> list[StatBlock]:
        """In alphabetical order."""
        return list(self._bestiary.values())

    def monster(self, name: str) -> StatBlock | None:
        return self._bestiary.get(" ".join(name.casefold().split()))

    @cached_property
    def encounters(self) -> dict[str, Encounter]:
        return {each.name.casefold(): each for each, _ in self._read_all("encounter", "encounters.toml", Encounter)}

    def demo(self) -> Demo:
        return structure(read_toml(self.built_in / "demo.toml")["demo"], Demo)

    def party_files(self) -> dict[str, Path]:
        own = {slug(path.stem): path for path, table in self._files if entries(table, "character")}
        return own | {"sample": self.built_in / "party.toml"}

    def keep(self, record: StatBlock | Encounter) -> Path:
        """Save one entry in a file of its own, which wins over any other of that name."""
        kind = "encounter" if isinstance(record, Encounter) else "monster"
        table = {key: value for key, value in unstructure(record).items() if key != "source"}
        earlier = (
            path
            for path, kept in self._files
            if path.parent.name == _KEPT
            and [str(each.get("name")).casefold() for each in entries(kept, kind)] == [record.name.casefold()]
        )
        fresh = self.folder / self.game.id / _KEPT / f"{kind}-{file_stem(record.name)}.toml"
        return self._write(next(earlier, None) or unused(fresh), _KEPT_NOTICE + tomli_w.dumps({kind: table}))

    def add_imported(self, name: str, blocks: Sequence[StatBlock]) -> Path:
        """Each import is a new file, so none is ever rewritten."""
        text = "\n".join(f"[[monster]]\n{_entry_text(block)}" for block in blocks)
        return self._write(unused(self.folder / self.game.id / _IMPORTED / f"{file_stem(name)}.toml"), text)

    def _write(self, path: Path, text: str) -> Path:
        write_atomically(path, [text.encode()])
        self.reread()
        return path

    def reread(self) -> None:
        self.problems.clear()
        for cached in ("_files", "_bestiary", "encounters"):
            self.__dict__.pop(cached, None)


def _entry_text(block: StatBlock) -> str:
    return tomli_w.dumps({"monster": unstructure(block)}).removeprefix("[monster]\n")


def _named(entry: object, record: type[T]) -> T:
    if isinstance(entry, dict) and isinstance(entry.get("name"), str):
        with at("name"):
            entry = {**entry, "name": as_name(entry["name"])}
    return structure(entry, record)


def _merged(under: Table, over: Table) -> Table:
    both = {key: _merged(under[key], value) for key, value in over.items() if _tables(under.get(key), value)}
    return under | over | both


def _tables(*values: object) -> bool:
    return all(isinstance(each, dict) for each in values)

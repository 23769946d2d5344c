"""The imports that a campaign has made, each of which can be taken back whole.

An import's new monsters and tables are one file in `imported/`. Those that replace one are saved as edits are, in
`kept/`, and a receipt beside the import's file says what each of those files held before and after.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import tomli_w
from attrs import asdict, evolve, frozen

from pf_tracker.campaign.content_files import IMPORTED, TAKEN_BACK, could_name_an_import, entries
from pf_tracker.campaign.library import Library
from pf_tracker.campaign.stray_copies import is_named_after, named_after, say_the_same
from pf_tracker.errors import Refused, at
from pf_tracker.game.tables import RandomTable
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import decode, parse_toml, read_bytes, read_toml
from pf_tracker.storage.disk import Unwritable, file_stem, unused, write_atomically
from pf_tracker.text import clean, counted, listed, unknown

_RECEIPT = ".replaced"
_KINDS = ("monster", "table")


def monsters_and_tables(monsters: int, tables: int) -> str:
    counts = [counted(monsters, "monster")] if monsters or not tables else []
    return " and ".join([*counts, *([counted(tables, "table")] if tables else [])])


@frozen
class Import:
    path: Path

    @property
    def name(self) -> str:
        return clean(self.path.stem)

    @property
    def receipt(self) -> Path:
        return self.path.with_suffix(_RECEIPT)

    def summary(self) -> str:
        held: list[tuple[str, str]] = []
        with suppress(Refused):
            file = read_toml(self.path)
            found = ((kind, entry) for kind in _KINDS for entry in entries(file, kind))
            held = [(kind, str(entry.get("name"))) for kind, entry in found if isinstance(entry, dict)]
            held += [(replacement.kind, replacement.name) for replacement in _replacements(self)]
        tables = sum(kind == "table" for kind, _ in held)
        return clean(f"{monsters_and_tables(len(held) - tables, tables)}: {listed((name for _, name in held), 3)}")


@frozen
class _Replacement:
    name: str
    file: str
    before: str
    """Empty if there was no such file."""
    after: str
    kind: str = "monster"


def imports(library: Library) -> list[Import]:
    """A copy that says the same as its original is no import of its own."""
    originals = _originals(library)
    paths = (path for path in _files(library) if path not in originals or not say_the_same(path, originals[path]))
    return sorted(map(Import, paths), key=lambda saved: saved.name)


def _files(library: Library) -> list[Path]:
    return list((library.folder / library.game.id / IMPORTED).glob("[!.]*.toml"))


def _originals(library: Library) -> dict[Path, Path]:
    """An import that only replaced monsters has an empty file, so a copy of that is known by its name alone."""
    paths = sorted(_files(library), key=lambda path: len(path.name), reverse=True)
    oddly_named = (path for path in paths if not could_name_an_import(path))
    by_name = {copy: path for copy in oddly_named for path in paths if is_named_after(copy, path)}
    return by_name | library.originals()


def find_import(library: Library, name: str) -> Import:
    """By its own name, or by that of the file that it came from."""
    known = {found.name: found for found in imports(library)}
    if not known:
        raise Refused("Nothing has been imported.")
    if not (found := known.get(name) or known.get(file_stem(Path(name).stem))):
        raise unknown("import", name, known)
    return found


def save_import(
    library: Library, name: str, new: Sequence[StatBlock | RandomTable], replacing: Sequence[StatBlock | RandomTable]
) -> Import:
    blocks = [entry for entry in new if isinstance(entry, StatBlock)]
    saved = Import(library.add_imported(name, blocks, [entry for entry in new if isinstance(entry, RandomTable)]))
    if not replacing:
        saved.receipt.unlink(missing_ok=True)
        return saved
    before = _kept_texts(library)
    try:
        library.keep(*replacing)
    finally:
        changed = [
            _Replacement(entry["name"], file, before.get(file, ""), text, kind)
            for file, text in _kept_texts(library).items()
            if text != before.get(file)
            for kind in _KINDS
            for entry in entries(parse_toml(text), kind)
        ]
        _write_receipt(saved, changed)
    return saved


def take_back(library: Library, taken: Import) -> str:
    """Its file is renamed rather than deleted, since the GM may have worked on it. Later edits stay.

    Copies that say the same go with it. Those that differ stay, and are named.
    """
    summary, kept, edited = taken.summary(), _kept_texts(library), []
    originals = _originals(library)
    copies = [copy for copy, original in originals.items() if original == taken.path]
    same = [copy for copy in copies if say_the_same(copy, taken.path)]
    differing = [*(copy for copy in copies if copy not in same), *_other_receipts(taken, copies)]
    not_its_own = _replacements(Import(originals[taken.path])) if taken.path in originals else []
    try:
        for replacement in (replacement for replacement in _replacements(taken) if replacement not in not_its_own):
            path = library.folder / replacement.file
            if kept.get(replacement.file) != replacement.after:
                is_back = kept.get(replacement.file, "") == replacement.before
                is_handed_on = _hand_on(library, taken, replacement)
                edited += [] if is_back or is_handed_on else [replacement.name]
            elif replacement.before:
                write_atomically(path, [replacement.before.encode()])
            else:
                path.unlink()
        for path in (*same, taken.path):
            path.rename(unused(path.with_suffix(TAKEN_BACK)))
        taken.receipt.unlink(missing_ok=True)
    except OSError as error:
        raise Unwritable(Path(error.filename), error.strerror) from None
    finally:
        library.reread()
    staying = f" Changed since, and so still there: {listed(edited)}." if edited else ""
    if differing:
        names = listed(path.name for path in differing)
        staying += f" These copies differ from {taken.path} or its receipt, and stay: {names}."
    return f"Took back {taken.name} ({summary}).{staying}"


def _hand_on(library: Library, taken: Import, replacement: _Replacement) -> bool:
    """If a later import replaced the same monster, that one must now bring back what this one would have."""
    for later in (other for other in imports(library) if other != taken):
        # Another import's damaged receipt is reported when that one is taken back.
        try:
            receipt = _replacements(later)
        except Refused:
            continue
        for index, heir in enumerate(receipt):
            if (heir.file, heir.before) == (replacement.file, replacement.after):
                receipt[index] = evolve(heir, before=replacement.before)
                _write_receipt(later, receipt)
                return True
    return False


def _other_receipts(taken: Import, copies: Sequence[Path]) -> list[Path]:
    """A copy of its receipt may hold the only record of a monster that was replaced."""
    unowned = (
        receipt
        for receipt in named_after(taken.receipt)
        if (owner := receipt.with_suffix(".toml")) in copies or not owner.exists()
    )
    return [receipt for receipt in unowned if not say_the_same(receipt, taken.receipt)]


def _write_receipt(saved: Import, replacements: Sequence[_Replacement]) -> None:
    write_atomically(saved.receipt, [tomli_w.dumps({"replaced": list(map(asdict, replacements))}).encode()])


def _replacements(saved: Import) -> list[_Replacement]:
    if not saved.receipt.exists():
        return []
    with at(saved.receipt):
        try:
            return [_Replacement(**table) for table in parse_toml(decode(read_bytes(saved.receipt)))["replaced"]]
        except (KeyError, TypeError):
            raise Refused("not a list of the monsters that an import replaced.") from None


def _kept_texts(library: Library) -> dict[str, str]:
    texts = {}
    for path in library.folder.rglob("kept/*.toml"):
        with suppress(Refused):
            texts[path.relative_to(library.folder).as_posix()] = decode(read_bytes(path))
    return texts

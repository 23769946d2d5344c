"""Everything that an import found, to look over before any of it is saved."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from pathlib import Path, PurePath

from attrs import Factory, define, evolve, frozen

from pf_tracker.campaign.content_files import key_of
from pf_tracker.campaign.library import Library
from pf_tracker.errors import Refused
from pf_tracker.game.tables import RandomTable, circles
from pf_tracker.importing.entries import Entry, Found, Headings, ListedTable
from pf_tracker.importing.formats.random_tables import is_roll_heading
from pf_tracker.importing.labels import FOREIGN, NAME, NOTES, STAT_LINE, Labels
from pf_tracker.importing.progress import Progress, part_of, unwatched, with_progress
from pf_tracker.importing.random_tables import names_of, read_random_table, told_apart
from pf_tracker.importing.shipped_lists import read_shipped_list
from pf_tracker.importing.sources import NotUtf8, Source, Sources, check_encoding
from pf_tracker.importing.stats.blocks import BlockReader
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import as_name, clean, listed

MOST_MONSTERS = 50_000


class Standing(Enum):
    NEW = "new"
    KNOWN = "already there"
    DIFFERS = "already there, different"
    LEFT_OUT = "left out"


@frozen
class Choices:
    """What the GM has said about the files."""

    columns: Mapping[str, str] = Factory(dict)
    encoding: str = ""


@define(eq=False)
class Candidate:
    place: str
    name: str
    block: StatBlock | None = None
    standing: Standing = Standing.LEFT_OUT
    reason: str = ""
    """Why it was left out."""
    option: str = ""
    """An example of the shell's option that would get past that."""
    unread: tuple[str, ...] = ()
    noted: tuple[str, ...] = ()
    table: RandomTable | None = None
    """A candidate is a monster or a random table. One that is left out has neither a block nor a table."""
    doubt: str = ""
    """Why it is not ticked, although it was read."""
    lacks_dice: bool = False
    """No damage was found for some attack, so the game's table stands in. A shipped list means it to."""

    @property
    def was_read(self) -> bool:
        return self.standing is not Standing.LEFT_OUT

    def leave_out(self, reason: str) -> None:
        self.block, self.table, self.standing, self.reason = None, None, Standing.LEFT_OUT, reason

    @property
    def problem(self) -> str:
        named = f" ({self.name[:40]})" if self.name else ""
        reason = f"{self.reason[:-1]}, as in {self.option}" if self.option else self.reason
        return clean(f"{self.place}{named}: {reason}" if self.place else reason)


@define
class Review:
    title: str
    labels: Labels
    candidates: list[Candidate] = Factory(list)
    """One for each stat block and each file that gave nothing, in the order of the files, and then each table."""
    headings: list[Headings] = Factory(list)
    undecoded: list[Source] = Factory(list)
    """The files that need their encoding named."""
    credits: list[str] = Factory(list)

    def having(self, *standings: Standing) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.standing in standings]

    def ticked(self, replace: bool) -> list[Candidate]:
        """What is imported unless the GM chooses otherwise."""
        standings = (Standing.NEW, Standing.DIFFERS) if replace else (Standing.NEW,)
        return [candidate for candidate in self.having(*standings) if not candidate.doubt]

    @property
    def has_anything(self) -> bool:
        return any(candidate.was_read for candidate in self.candidates)


def review(library: Library, sources: Sources, choices: Choices, progress: Progress = unwatched) -> Review:
    """Reads the sources, and writes nothing. A file that cannot be read is one more candidate left out."""
    check_encoding(choices.encoding)
    result = Review(sources.title, Labels(library.game, choices.columns))
    reader = BlockReader(library.game, result.labels)
    tables: list[tuple[Candidate, ListedTable]] = []
    for done, source in enumerate(sources.members):
        file = source.name if len(sources.members) > 1 or source.is_in_folder else ""
        finding, reading = (part_of(progress, 2 * done + stage, 2 * len(sources.members)) for stage in (0, 1))
        try:
            if source.is_shipped:
                blocks, credit = read_shipped_list(library, Path(source.content))
                result.candidates += [Candidate(source.name, block.name, block, Standing.NEW) for block in blocks]
                result.credits.append(credit)
                continue
            found = source.read(result.labels, reader.stat_lines, choices.encoding, finding)
            for table, name in zip(found.tables, names_of(found.tables, PurePath(source.name).stem), strict=True):
                tables.append((Candidate(", ".join(filter(None, (file, table.place))), name), table))
            entries = _entries(result, found)
        except Refused as refusal:
            result.undecoded += [source] if isinstance(refusal, NotUtf8) else []
            reason, option = _advice(library, source, choices, refusal)
            result.candidates.append(Candidate(file, "", reason=reason, option=option))
            continue
        if len(result.candidates) + len(entries) > MOST_MONSTERS:
            raise Refused(f"{sources.title}: more than the limit of {MOST_MONSTERS:,} monsters in one import.")
        for entry in with_progress(entries, reading):
            result.candidates.append(_candidate(reader, entry, ", ".join(filter(None, (file, entry.place)))))
    _tell_apart(result)
    library.reread()
    _add_tables(library, result, tables)
    _compare(library, result)
    progress(1)
    return result


def _entries(result: Review, found: Found) -> list[Entry]:
    """A list in which nothing has a rating is refused once, with the cause, rather than for each entry."""
    labels = result.labels
    meanings = {labels.meaning(cell.label) for entry in found.entries for cell in entry.cells}
    is_rated = not meanings.isdisjoint((labels.key, STAT_LINE))
    if not is_rated and not found.headings:
        found.headings = _labels_as_headings(labels, found.entries)
    if found.tables:
        places = {table.place for table in found.tables}
        found.headings = [table for table in found.headings if table.place not in places]
    result.headings += found.headings
    is_named = any(entry.name for entry in found.entries)
    has_own_reason = any(entry.problem and entry.name for entry in found.entries)
    if found.entries and ((is_rated and is_named) or has_own_reason or not found.headings):
        return found.entries
    if found.tables and not any(_may_list_monsters(labels, table) for table in found.headings):
        return []
    raise _nothing_found(labels, found)


def _may_list_monsters(labels: Labels, table: Headings) -> bool:
    return any(labels.meaning(name) == labels.key or labels.is_another_rating(name) for name in table.names)


def _labels_as_headings(labels: Labels, entries: list[Entry]) -> list[Headings]:
    """So that the GM can say which stat of another game's blocks stands for this game's rating."""
    for entry in entries:
        if any(labels.is_another_rating(cell.label) for cell in entry.cells):
            stats = {"Name": entry.name} | {cell.label: cell.text for cell in entry.cells if cell.label}
            return [Headings(entry.place, tuple(stats), tuple(stats.values()))]
    return []


class _UnknownColumns(Refused):
    def __init__(self, reason: str, example: Mapping[str, str]) -> None:
        super().__init__(f"no monsters found: {reason}")
        self.example = example


def _nothing_found(labels: Labels, found: Found) -> Refused:
    key = labels.key_title
    if (found.lack and not found.entries) or not found.headings:
        lack = f"there is no table with Name and {key} columns, and no stat block such as 'Ash Ghoul: {key} 2'."
        return Refused(f"no monsters found: {found.lack or lack}")
    table = likeliest(labels, found.headings)
    if not (missing := missing_columns(labels, table)):
        return Refused(f"no monsters found: nothing under the headings on {table.place} has a name and {key}.")
    if len(missing) > 1 and (rolls := list(filter(is_roll_heading, table.names[1:]))):
        return Refused(f"{table.place}: if this is a random table, make {rolls[0]} its first column.")
    example = {meaning: _likely_heading(labels, table, meaning) for meaning in missing}
    lacking = " or ".join(labels.columns.get(meaning) or ("Name" if meaning == NAME else key) for meaning in missing)
    if table.names[0].isdigit():
        return _UnknownColumns(f"the table on {table.place} has no headings.", example)
    is_foreign = labels.key in missing and any(map(labels.is_another_rating, table.names))
    game = " It seems to be for another game." if is_foreign else ""
    return _UnknownColumns(
        f"the headings on {table.place} are {listed(table.names)}, with no {lacking}.{game}", example
    )


def _likely_heading(labels: Labels, table: Headings, meaning: str) -> str:
    """For an example only: the first spare column of words for a name, or of numbers for a rating."""
    spare = (
        pair for pair in zip(table.names, table.examples, strict=True) if labels.meaning(pair[0]) in (None, FOREIGN)
    )
    return next((name for name, example in spare if example[:1].isdigit() != (meaning == NAME)), "")


def likeliest(labels: Labels, tables: Sequence[Headings]) -> Headings:
    """The table that was most likely meant to hold the monsters."""

    def evidence(table: Headings) -> tuple[int, bool, int]:
        known = sum(labels.meaning(name) not in (None, NOTES) for name in table.names)
        return known, any(re.search(r"\b[0-9]*d[0-9]", example) for example in table.examples), len(table.names)

    return max(tables, key=evidence)


def missing_columns(labels: Labels, table: Headings) -> list[str]:
    return [meaning for meaning in (NAME, labels.key) if meaning not in map(labels.meaning, table.names)]


def _advice(library: Library, source: Source, choices: Choices, refusal: Refused) -> tuple[str, str]:
    """The reason for a refusal, and an option that gets past it. Columns are tried before they are advised."""
    if isinstance(refusal, _UnknownColumns) and all(refusal.example.values()):
        columns = {**choices.columns, **refusal.example}
        if _gives_a_monster(library, source, evolve(choices, columns=columns)):
            example = ",".join(map("=".join, columns.items()))
            quoted = f'"{example}"' if " " in example else example
            return f"{refusal} Say which column is which.", f"--columns {quoted}"
    return str(refusal), "--encoding cp1252" if isinstance(refusal, NotUtf8) else ""


def _gives_a_monster(library: Library, source: Source, choices: Choices) -> bool:
    reader = BlockReader(library.game, Labels(library.game, choices.columns))
    try:
        found = source.read(reader.labels, reader.stat_lines, choices.encoding, unwatched)
    except Refused:
        return False
    return any(_candidate(reader, entry, "").was_read for entry in found.entries)


def _candidate(reader: BlockReader, entry: Entry, place: str) -> Candidate:
    try:
        block, unread, noted = reader.read(entry)
    except Refused as refusal:
        return Candidate(place, clean(entry.name), reason=str(refusal))
    lacks_dice = block.damage is None and any(
        attack.damage is None for attack in block.every_attack if not attack.no_defense
    )
    return Candidate(
        place, block.name, block, Standing.NEW, unread=unread, noted=noted, doubt=entry.doubt, lacks_dice=lacks_dice
    )


def _namesakes(result: Review) -> Iterator[list[tuple[Candidate, StatBlock]]]:
    by_name = defaultdict(list)
    for candidate in result.candidates:
        if candidate.block:
            by_name[candidate.name.casefold()].append((candidate, candidate.block))
    return (namesakes for namesakes in by_name.values() if len(namesakes) > 1)


def _tell_apart(result: Review) -> None:
    """One name at several ratings keeps them all, as `Hydra (5 HD)` and `Hydra (6 HD)`."""
    for namesakes in _namesakes(result):
        for candidate, block in namesakes if len({block.rating for _, block in namesakes}) > 1 else ():
            try:
                candidate.name = as_name(f"{block.name} ({block.rating} {result.labels.key_title})")
                candidate.block = evolve(block, name=candidate.name)
            except Refused as refusal:
                candidate.leave_out(str(refusal))
    for (first, _), *repeats in _namesakes(result):
        for candidate, _ in repeats:
            candidate.leave_out(f"{first.place} has that name and {result.labels.key_title} already.")


def _add_tables(library: Library, result: Review, tables: Sequence[tuple[Candidate, ListedTable]]) -> None:
    if not tables:
        return
    names = told_apart([candidate.name for candidate, _ in tables])
    known = {*library.tables, *map(key_of, names)}
    for (candidate, written), name in zip(tables, names, strict=True):
        candidate.name, candidate.standing = name, Standing.NEW
        try:
            candidate.table, candidate.unread = read_random_table(written, name, known)
            candidate.name = candidate.table.name
        except Refused as refusal:
            candidate.leave_out(str(refusal))
        result.candidates.append(candidate)
    _check_links(library, {key_of(candidate.name): candidate for candidate, _ in tables})


def _check_links(library: Library, candidates: Mapping[str, Candidate]) -> None:
    """A circle may run through tables that the campaign has already."""
    sound = library.tables | {key: row.table for key, row in candidates.items() if row.table}
    for key, fault in circles(sound, key_of).items():
        if key in candidates and candidates[key].table:
            candidates[key].leave_out(fault)
    missing = {key for key, row in candidates.items() if not row.table and key not in library.tables}
    for row in candidates.values():
        for totals, name in row.table.other_tables() if row.table else ():
            row.unread += (f"row {totals} rolls on {name}, which is left out",) * (key_of(name) in missing)


def _compare(library: Library, result: Review) -> None:
    for candidate in result.candidates:
        if candidate.table and (table := library.tables.get(key_of(candidate.name))):
            is_same = (table.dice, table.rows) == (candidate.table.dice, candidate.table.rows)
            candidate.standing = Standing.KNOWN if is_same else Standing.DIFFERS
        if candidate.block and (known := library.established(candidate.name)):
            is_same = known == evolve(library.game.sheets.complete(candidate.block), source=known.source)
            candidate.standing = Standing.KNOWN if is_same else Standing.DIFFERS

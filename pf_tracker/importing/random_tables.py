"""From a random table as it was written to one that can be rolled."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from pf_tracker import limits
from pf_tracker.campaign.content_files import key_of
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.game.tables import OTHER_TABLE, RandomTable
from pf_tracker.importing.entries import ListedRow, ListedTable
from pf_tracker.text import as_name, clean

_NUMBER = r"(-?[0-9]{1,7})(?:\.0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-+|to|\.\.) ?{_NUMBER})?")
_LIST = re.compile(r"[0-9]{1,7}(?: ?(?:,|or|/) ?[0-9]{1,7})+")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|or more|or higher)|(?:≥|>=) ?{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER} ?(?:or less|or lower)|(?:≤|<=) ?{_NUMBER}")
_DASHES = str.maketrans("‐‑‒–—―−", "-------")
_ROOM_FOR_A_NUMBER = 4

Totals = tuple[int | None, int | None]
"""The lowest and the highest of a row. An open end is None."""


def names_of(tables: Sequence[ListedTable], file_name: str) -> list[str]:
    """A table that has a section to itself is named after that, and any other after its column."""
    sharing = Counter(table.title for table in tables)
    names = []
    for table in tables:
        own_title = table.title if sharing[table.title] == 1 else ""
        name = clean(own_title or table.heading or table.title or file_name)
        names.append(" ".join(re.sub(r"[\[\]]", "", name).split())[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER].strip())
    return names


def told_apart(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered from the second on: `Name`, `Name 2`."""
    taken, seen, unique = set(map(key_of, names)), Counter[str](), []
    for name in names:
        key, numbered = key_of(name), name
        seen[key] += 1
        while seen[key] > 1 and key_of(numbered := f"{name} {seen[key]}") in taken:
            seen[key] += 1
        taken.add(key_of(numbered))
        unique.append(numbered)
    return unique


def read_random_table(listed: ListedTable, name: str, known: Collection[str]) -> tuple[RandomTable, tuple[str, ...]]:
    """The table, and what the GM should check. `known` has the `key_of` each table that a link could name."""
    doubts: dict[str, None] = {}

    def linked(link: re.Match[str]) -> str:
        target, _, shown_as = link[1].partition("|")
        if key_of(target) in known:
            return f"[[{target}]]"
        doubts[f"[[{target}]] is no table, so it is plain text"] = None
        return shown_as or target

    dice = parse_dice(listed.dice.lower().replace(" ", "")) if listed.dice else None
    totals = [_totals(row, dice) for row in listed.rows]
    if dice is None:
        dice = _dice_for(totals)
        doubts[f"no die is named, so {dice} follows from the rows"] = None
    rows: dict[str, str] = {}
    for row, (lowest, highest) in zip(listed.rows, totals, strict=True):
        lowest, highest = dice.lowest if lowest is None else lowest, dice.highest if highest is None else highest
        key = str(lowest) if lowest == highest else f"{lowest}-{highest}"
        if key in rows:
            raise Refused(f"row {key} overlaps an earlier row {key}.", places=(row.place,))
        rows[key] = OTHER_TABLE.sub(linked, clean(row.text))
    filled = {key: text for key, text in rows.items() if text}
    return RandomTable(as_name(name), dice, filled), tuple(doubts)


def _totals(row: ListedRow, dice: Expression | None) -> Totals:
    def total(digits: str) -> int:
        """The noughts on a d10 or a d100 are its highest face."""
        if digits == "00" and dice in (None, Expression((100,))):
            return 100
        return 10 if digits == "0" and dice == Expression((10,)) else int(digits)

    written = " ".join(row.totals.translate(_DASHES).lower().split()).removeprefix("'").removesuffix(".")
    with at(row.place):
        if row.problem:
            raise Refused(row.problem)
        if found := _RANGE.fullmatch(written):
            return total(found[1]), total(found[2] or found[1])
        if found := _OR_MORE.fullmatch(written):
            return total(found[1] or found[2]), None
        if found := _OR_LESS.fullmatch(written):
            return None, total(found[1] or found[2])
        if _LIST.fullmatch(written):
            faces = [total(digits) for digits in re.findall("[0-9]+", written)]
            if faces == list(range(faces[0], faces[0] + len(faces))):
                return faces[0], faces[-1]
        is_date = re.search("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[0-9]+[-/][0-9]+[-/][0-9]", written)
        cause = " A spreadsheet may have made a date of it. Format the column as text." if is_date else ""
        raise Refused(f"'{row.totals[:40]}' is not a total or a range, such as 5, 1-4 or 11+.{cause}")


def _dice_for(totals: Sequence[Totals]) -> Expression:
    """Rows from 1 to 8 are a d8, and those from 2 to 12 are 2d6."""
    ends = [end for row in totals for end in row if end is not None]
    count, highest = min(ends), max(ends)
    if count < 1 or highest % count or highest == count or any(None in row for row in totals):
        raise Refused("its dice do not follow from its rows. Name them in the first heading, as in 2d6.")
    return parse_dice(f"{count}d{highest // count}")

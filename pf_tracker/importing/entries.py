"""What every format's reader gives: monsters and random tables as labelled text, with no number read yet."""

from typing import NamedTuple

from attrs import Factory, define


class Cell(NamedTuple):
    label: str
    """As the GM wrote it. Plain notes have none."""
    text: str
    remark: str = ""
    """Prose that came with an attack."""
    is_doubtful: bool = False
    """Nothing is read from it. It is kept in the notes and reported."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


@define
class Entry:
    place: str
    name: str
    cells: list[Cell] = Factory(list)
    traits: list[Cell] = Factory(list)
    parts: list["Entry"] = Factory(list)
    strays: list[Cell] = Factory(list)
    """Stats in its text that may be another creature's."""
    problem: str = ""
    """Why it cannot be a monster, if the reader can tell already."""
    doubt: str = ""
    """Why its name may be none. It is then imported only if the GM ticks it."""


class ListedRow(NamedTuple):
    place: str
    totals: str
    text: str
    problem: str = ""


@define
class ListedTable:
    """A random table, as it was written."""

    place: str
    title: str
    """Of the section or sheet that it is in."""
    heading: str
    """Of its column, unless that is only a word such as Result."""
    dice: str
    """Empty if the heading names none."""
    rows: list[ListedRow] = Factory(list)


class Headings(NamedTuple):
    """The columns of a table, or the keys of a list, for the GM to choose among."""

    place: str
    names: tuple[str, ...]
    """Column numbers, for a table that has no headings."""
    examples: tuple[str, ...]


@define
class Found:
    entries: list[Entry] = Factory(list)
    headings: list[Headings] = Factory(list)
    """Of every table, whether or not it held monsters."""
    lack: str = ""
    """Why there are no entries, if the reader can tell."""
    tables: list[ListedTable] = Factory(list)


def on_line(number: int) -> str:
    return f"line {number}"

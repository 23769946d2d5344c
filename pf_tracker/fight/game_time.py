"""Time in the game's world. It is counted in minutes from the beginning of the campaign's first day."""

from typing import NamedTuple

from attrs import frozen

from pf_tracker.text import counted

HOUR = 60
DAY = 24 * HOUR
UNITS = {"minute": 1, "hour": HOUR, "day": DAY}


@frozen
class Timer:
    """Something that the GM wants to be told of when its time comes."""

    name: str
    due: int


class Length(NamedTuple):
    """A stretch of time as someone gave it."""

    number: int
    unit: str
    """One of `UNITS`."""

    @property
    def minutes(self) -> int:
        return self.number * UNITS[self.unit]


def length_text(minutes: int) -> str:
    """`1 day 2 hours`, or `50 minutes`."""
    days, rest = divmod(minutes, DAY)
    parts = zip((days, *divmod(rest, HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(number, unit) for number, unit in parts if number)


def moment_text(minutes: int) -> str:
    """`Day 3`, or `Day 3, 2 hours 10 minutes in`."""
    days, rest = divmod(minutes, DAY)
    return f"Day {days + 1}" + (f", {length_text(rest)} in" if rest else "")

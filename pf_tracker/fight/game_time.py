"""Time in the game's world."""

from typing import NamedTuple

from attrs import frozen

HOUR = 60


class Passage(NamedTuple):
    """Time that goes by. A night begins a new day however short the last one was, so neither follows from the other."""

    minutes: int
    dawns: int


@frozen
class Timer:
    """Something that the GM wants to be told of. It has either minutes or new days still to run."""

    name: str
    minutes: int = 0
    days: int = 0


@frozen
class Clock:
    day: int = 1
    minutes: int = 0
    """Since the day began."""
    timers: tuple[Timer, ...] = ()

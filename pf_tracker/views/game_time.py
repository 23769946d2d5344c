"""The game time, and what is running out, for the GM."""

from pf_tracker.fight.game_time import HOUR, Clock
from pf_tracker.fight.model import Fight
from pf_tracker.text import counted


def length_text(minutes: int, days: int | None = None) -> str:
    """`2 days`, or `1 hour 50 minutes`."""
    parts = zip((days, *divmod(minutes, HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(number, unit) for number, unit in parts if number)


def clock_text(clock: Clock) -> str:
    return f"Day {clock.day}" + (f", {length_text(clock.minutes)} in" if clock.minutes else "")


def time_text(fight: Fight) -> str:
    """`Day 3, 2 hours in`. It is empty until any time has passed."""
    return clock_text(fight.clock) if fight.clock.minutes or fight.clock.day > 1 else ""


def running_out(fight: Fight) -> list[str]:
    """The timers and the party's conditions that game time will end, soonest first: `Ann's torchlit: 10 minutes`."""
    left = [(timer.days, timer.minutes, timer.name) for timer in fight.clock.timers]
    for member in fight.party():
        for condition in member.conditions if member.status != "dead" else ():
            if condition.is_on_the_clock:
                left.append((condition.days or 0, condition.minutes_left, f"{member.name}'s {condition.name}"))
    return [f"{what}: {length_text(minutes, days)}" for days, minutes, what in sorted(left)]

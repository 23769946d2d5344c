"""The game time, and what is running out, for the GM."""

from pf_tracker.fight.game_time import DAY, length_text, moment_text
from pf_tracker.fight.model import Fight


def time_text(fight: Fight) -> str:
    """`Day 3, 2 hours in`. It is empty until any time has passed."""
    return moment_text(fight.minutes) if fight.minutes else ""


def running_out(fight: Fight) -> list[str]:
    """The timers and the party's conditions that game time will end, soonest first: `Ann's torchlit: 10 minutes`."""
    left = [(timer.due - fight.minutes, timer.name) for timer in fight.timers]
    for member in fight.party():
        for condition in member.conditions if member.status != "dead" else ():
            if condition.is_on_the_clock:
                minutes = condition.days * DAY - fight.minutes % DAY if condition.days else condition.minutes_left
                left.append((minutes, f"{member.name}'s {condition.name}"))
    return [f"{what}: {length_text(minutes)}" for minutes, what in sorted(left)]

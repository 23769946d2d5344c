"""A saved fight as one row of a list."""

from datetime import datetime

from pf_tracker.fight.summary import Summary

COLUMNS = ("Fight", "Date", "Outcome", "Rounds", "Party", "Foes")
_OUTCOMES = {"setup": "not started", "running": "unfinished"}


def row(name: str, created: datetime, summary: Summary) -> list[str]:
    outcome = _OUTCOMES.get(summary.outcome, summary.outcome)
    return [
        name,
        f"{created:%Y-%m-%d}",
        outcome,
        str(summary.rounds),
        ", ".join(summary.party),
        ", ".join(summary.foes),
    ]

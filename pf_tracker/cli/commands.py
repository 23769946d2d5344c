"""The program with all of its commands."""

from pf_tracker.cli import campaigns, fights, forecast, importing, journal, lookup, players, sheets  # noqa: F401 (they add commands)
from pf_tracker.cli.program import program

__all__ = ["program"]

"""One command and all that came of it."""

from typing import Any

from attrs import Factory, field, frozen

from pf_tracker.dice import Roll
from pf_tracker.fight.events import Event

PARTY_ARRIVES = "party-arrives"
"""The verb of the step that brings the party from the fight before."""


@frozen
class Step:
    """One undo. Its events say what happened; `verb`, `arguments` and `rolls` are enough to decide it again."""

    command: str
    """As it was typed."""
    events: tuple[Event, ...]
    amends: bool = False
    """A reaction: these events stand in place of the step before."""
    verb: str = ""
    arguments: dict[str, Any] | None = None
    """As plain values, with ids for combatants. An inherited step may have none."""
    rolls: dict[str, Roll] = Factory(dict)
    """Each roll under its key."""
    by: str = ""
    """Who took it, if not the GM."""
    inherited: bool = False
    """An earlier version decided it, so deciding it again may not give the same."""
    planned: str = field(default="", kw_only=True)
    """The id of the step of the GM's plan that it played."""
    title: str = field(default="", kw_only=True)
    """The name of the encounter that it set up, which the fight may take."""
    comments: str = field(default="", eq=False, kw_only=True)
    """Those that the GM wrote beside it in the file."""

    def implies(self, argument: str) -> bool:
        """Whether that argument was not given, and the tracker filled it in."""
        implied = (self.arguments or {}).get("implied")
        return isinstance(implied, list | tuple) and argument in implied

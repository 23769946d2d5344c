"""What a game puts on a whole sheet. `views/sheet.py` adds what all games share, and works out the rolls."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pf_tracker.game.play import Play


class SheetLine(NamedTuple):
    label: str
    text: str = ""
    check: Callable[[Play], object] | None = None
    """Makes the roll as play does. It is stopped at its first dice, and the sheet shows what would pass."""


class SheetSection(NamedTuple):
    """One with no lines is left out."""

    heading: str
    lines: Sequence[SheetLine]
    in_columns: bool = False
    """Its lines are short, and can stand side by side."""

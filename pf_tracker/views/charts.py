"""Bars and columns in block characters, and text padded to match."""

from collections.abc import Sequence
from math import ceil, floor
from unicodedata import combining, east_asian_width

_NARROWEST_SCALE = 2
"""In tenths. On a narrower one, the luck of the sample would look like a swing."""


def bar(share: float, width: int = 10) -> str:
    """To an eighth of a cell, since small chances matter here."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width, "·")


def column(value: int, most: int, row: int = 0, rows: int = 1) -> str:
    """One cell of a column that is `rows` tall at `most`, counting from the bottom. Only nothing is blank."""
    eighths = -(-8 * rows * value // most)
    return " ▁▂▃▄▅▆▇█"[max(0, min(8, eighths - 8 * row))]


def scale_for(chances: Sequence[float]) -> tuple[float, float]:
    """The bottom and top of a chart that holds them all, in whole tenths."""
    low, high = floor(round(min(chances) * 10, 6)), ceil(round(max(chances) * 10, 6))
    high = min(10, max(high, low + _NARROWEST_SCALE))
    return min(low, high - _NARROWEST_SCALE) / 10, high / 10


def aligned(names: list[str]) -> list[str]:
    """Padded to one width on a terminal, where some characters take two cells and some none."""
    widths = [sum(1 + (east_asian_width(letter) in "WF") for letter in name if not combining(letter)) for name in names]
    widest = max(widths, default=0)
    return [name + " " * (widest - width) for name, width in zip(names, widths, strict=True)]

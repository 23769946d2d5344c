"""Bars, columns and curves in block characters, and text padded to match."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width

_SWING = 0.1


def bar(share: float, width: int = 10) -> str:
    """To an eighth of a cell, since small chances matter here."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width, "·")


def column(value: int, most: int, row: int = 0, rows: int = 1) -> str:
    """One cell of a column that is `rows` tall at `most`, counting from the bottom. Only nothing is blank."""
    eighths = -(-8 * rows * value // most)
    return " ▁▂▃▄▅▆▇█"[max(0, min(8, eighths - 8 * row))]


def curve(shares: Sequence[float | None], rows: int) -> list[str]:
    """A thin line through shares from 0 to 1, top row first, with an arrow at each swing. None leaves a gap."""
    cells = [[" "] * len(shares) for _ in range(rows)]
    for index, (before, share) in enumerate(zip([None, *shares], shares, strict=False)):
        if share is not None:
            row, third = divmod(min(int(share * 3 * rows), 3 * rows - 1), 3)
            change = 0 if before is None else round(share - before, 2)
            cells[row][index] = "↑" if change >= _SWING else "↓" if change <= -_SWING else "▁─▔"[third]
    return ["".join(row) for row in reversed(cells)]


def aligned(names: list[str]) -> list[str]:
    """Padded to one width on a terminal, where some characters take two cells and some none."""
    widths = [sum(1 + (east_asian_width(letter) in "WF") for letter in name if not combining(letter)) for name in names]
    widest = max(widths, default=0)
    return [name + " " * (widest - width) for name, width in zip(names, widths, strict=True)]

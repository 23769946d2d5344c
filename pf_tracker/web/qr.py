"""A QR code for a terminal, two modules to a character."""

from itertools import zip_longest

import segno

_BLACK, _WHITE = 16, 231
"""Themes change the first sixteen colours, but not these."""


def in_ansi(text: str) -> str:
    """With its quiet zone."""
    modules = [list(row) for row in segno.make_qr(text, error="L").matrix_iter()]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
    return "\n".join("".join(map(_cell, upper, lower)) + "\x1b[0m" for upper, lower in pairs)


def _cell(upper: int, lower: int) -> str:
    """The upper module is the background, which also fills the gap that some terminals leave between lines."""
    ground, ink = (_BLACK, _WHITE) if upper else (_WHITE, _BLACK)
    return f"\x1b[38;5;{ink};48;5;{ground}m{' ' if upper == lower else '▄'}"

"""Keys as they are shown. Whatever shows a key can be clicked to press it."""

from collections.abc import Iterable
from typing import NamedTuple

from pf_tracker.ui.toolkit.rows import Row, Span, width_of

_NAMES = {
    "enter": "Enter", "escape": "Esc", "tab": "Tab", " ": "Space", "space": "Space", "delete": "Del",
    "left": "←", "right": "→", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn",
}  # fmt: skip


class Press(NamedTuple):
    """As a span's target: a click on it presses this key."""

    key: str


class Hint(NamedTuple):
    key: str
    """The character, or else Textual's name for the key."""
    label: str
    shown_as: str = ""
    """For a hint that stands for several keys, such as `↑↓`."""


def key_name(key: str) -> str:
    return _NAMES.get(key) or key.replace("ctrl+", "^")


def key_hints(hints: Iterable[Hint], width: int, last: int = 0) -> Row:
    """As many `key label` pairs as fit on a row. The `last` few are always among them."""
    chips = [
        [Span(f" {shown_as or key_name(key)}", "key", Press(key)), Span(f" {label} ", "dim", Press(key))]
        for key, label, shown_as in hints
    ]
    while len(chips) > last and sum(map(width_of, chips)) > width:
        del chips[-1 - last]
    return [span for chip in chips for span in chip]

"""The chosen entry of a list, and the scrolling that keeps it on show."""

from collections.abc import Callable

from textual.binding import Binding, BindingType

LIST_KEYS: list[BindingType] = [
    Binding("up", "move(-1)", show=False),
    Binding("down", "move(1)", show=False),
    Binding("pageup", "move(-10)", show=False),
    Binding("pagedown", "move(10)", show=False),
]
"""For the `BINDINGS` of whatever has an `action_move`."""


class ListCursor:
    """It asks for the list's length each time, so it stays in range as entries come and go."""

    def __init__(self, length: Callable[[], int]) -> None:
        self._length = length
        self._index = self._top = 0

    @property
    def index(self) -> int:
        """It is 0 in an empty list."""
        self.go_to(self._index)
        return self._index

    def go_to(self, index: int) -> None:
        self._index = max(0, min(index, self._length() - 1))

    def move(self, by: int) -> None:
        """It stops at either end."""
        self.go_to(self.index + by)

    def on_show(self, height: int) -> range:
        """The entries to draw, where each takes one row."""
        self._top = scrolled_to(range(self.index, self.index + 1), self._top, height, self._length())
        return range(self._top, min(self._length(), self._top + height))


def scrolled_to(wanted: range, top: int, height: int, length: int) -> int:
    """The first of `length` rows to show, moved no further from `top` than it takes to show those `wanted`.

    If they do not all fit, their beginning is shown.
    """
    return max(0, min(max(top, wanted.stop - height), wanted.start, length - height))

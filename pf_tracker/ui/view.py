"""What all the screens share: keys arrive one at a time, in order, with no focus to wait for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from textual.screen import Screen

from pf_tracker.ui.panel import Panel

if TYPE_CHECKING:
    from pf_tracker.ui.app import TrackerApp

SCROLL_KEYS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
KEY_NAMES = {"Enter": "enter", "Esc": "escape", "Tab": "tab", "Space": " ", "←": "left", "→": "right"}
"""How hints spell the keys that are not one character. Clicking a hint presses its key."""


class View(Screen[None]):
    @property
    def shell(self) -> "TrackerApp":
        return cast("TrackerApp", self.app)

    def press(self, key: str) -> bool:
        """`key` is the character typed, or else Textual's name for the key. False leaves it to Textual."""
        return False

    def paste(self, text: str) -> bool:
        return False

    def panels(self) -> Iterator[Panel]:
        return (each for each in self.walk_children(Panel) if each.display)

    def redraw(self) -> None:
        for panel in self.panels():
            panel.redraw()

    def press_hint(self, hint: object) -> None:
        key = str(hint)
        self.shell.press(KEY_NAMES.get(key, key.replace("^", "ctrl+")))

    def on_screen_resume(self) -> None:
        self.redraw()

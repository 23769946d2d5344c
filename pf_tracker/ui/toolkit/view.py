"""What all the screens share: keys arrive one at a time, in order, with no focus to wait for."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache
from typing import Protocol, cast

from textual.binding import Binding
from textual.geometry import Size
from textual.keys import format_key
from textual.reactive import Reactive
from textual.widget import Widget

from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.editor import TakesText
from pf_tracker.ui.toolkit.frames import OneFrameScreen
from pf_tracker.ui.toolkit.hints import Hint
from pf_tracker.ui.toolkit.menu import Menu, MenuBox


class Verdict(Enum):
    """What `View.judge` makes of some keys."""

    MEANT = auto()
    STRAY = auto()
    TOO_SOON_TO_TELL = auto()


class Stack(Protocol):
    """What a screen may ask of the application."""

    def open(self, view: "View | Menu") -> None:
        """Put a screen or a menu on top. It is ready before the next key is read."""

    def close(self, then: Callable[[], object] | None = None) -> None:
        """Close the top menu or screen, then call `then`, whose refusal is shown. The last one ends the program."""

    def take_up(self, opening: Callable[[], Session]) -> None:
        """Go on to the fight that `opening` gives, on the tracker's screen, unless a feature objects."""

    def leave(self) -> None:
        """Quit, unless a feature objects."""

    def report(self, refusal: Refused) -> None:
        """Show a refusal in a box of its own."""


class View(TakesText, OneFrameScreen, inherit_bindings=False):
    """A screen. A key goes to `press`, then to the screen's `BINDINGS`, and only then to a focused widget.

    The first two are finished, and every `Panel` redrawn, before the next key is read. Either may raise `Refused`,
    which goes to `refuse`. While a menu is open, its box takes the keys and pastes in the screen's place.
    """

    virtual_size = Reactive(Size(), repaint=False)  # A new size then costs no second paint.

    def __init__(self) -> None:
        super().__init__()
        self.menu_box = MenuBox(lambda then: self.stack.close(then))

    @property
    def stack(self) -> Stack:
        return cast(Stack, self.app)

    @property
    def takes_long_pastes(self) -> bool:
        """If so, keys that come in one burst and read as text go to `paste`."""
        return False

    def judge(self, keys: Sequence[str], silence: bool) -> Verdict:
        """Whether to press these keys. If it cannot tell yet, it is asked again at the next key or after `silence`."""
        return Verdict.MEANT

    def before_input(self, key: str | None) -> None:
        """Called before each key, and with None before a paste. It is where the last message is cleared."""

    def refuse(self, refusal: Refused) -> None:
        """Say why a key did nothing."""
        self.stack.report(refusal)

    def bindings_now(self, owner: Widget | None = None) -> dict[str, Binding]:
        """Those of this screen, or of a focused `owner`, that `check_action` allows. Keys are as `press` gets them."""
        owner, active = owner or self, self.active_bindings.items()
        return {_as_pressed(key): binding for key, (node, binding, enabled, _) in active if node is owner and enabled}

    def hints(self) -> list[Hint]:
        """The keys to show: the first key of each binding that is shown and applies now."""
        by_action: dict[str, Hint] = {}
        for key, binding in self.bindings_now().items():
            if binding.show:
                by_action.setdefault(binding.action, Hint(key, binding.description, binding.key_display or ""))
        return sorted(by_action.values(), key=lambda hint: hint.key == "escape")

    def action_close(self) -> None:
        self.stack.close()

    def on_resize(self) -> None:
        if self.menu_box.menus:
            self.menu_box.fit()


@cache
def _as_pressed(key: str) -> str:
    shown = " " if key == "space" else format_key(key)
    return shown if len(shown) == 1 and shown.isascii() else key

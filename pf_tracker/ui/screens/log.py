"""The whole log, with the working of one step laid open. A step is fixed, struck or inserted from here."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.commands.session.fixing import Correction
from pf_tracker.commands.session.session import Session
from pf_tracker.ui.screens.fix import Fix
from pf_tracker.ui.screens.insert import Insert
from pf_tracker.ui.toolkit.hints import key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span, lit, wrapped
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets.log import entry_rows, working_rows
from pf_tracker.views.log import Entry, Log


class _Steps(Panel):
    def scroll_rows(self, by: int) -> None:
        self.app.simulate_key("down" if by > 0 else "up")


class WholeLog(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)", "step", key_display="↑↓"),
        Binding("down", "step(1)", show=False),
        Binding("left", "turn(-1)", "turn", key_display="←→"),
        Binding("right", "turn(1)", show=False),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("enter", "fix", "fix it"),
        Binding("i", "insert", "insert"),
        Binding("x,delete,backspace", "strike", "strike it"),
        Binding("space", "read_on", "read on"),
        Binding("escape,q,L", "close", "back"),
    ]

    def __init__(self, session: Session, make: Callable[[Correction], None], position: int | None = None) -> None:
        """It opens on the step that leads to `position`, or else on the last one that did something."""
        super().__init__()
        self._session, self._make, self._log = session, make, Log()
        last = session.history.position
        self._position = position or next(self._actions(last + 1, -1), last)
        self._skipped = self._hidden = 0
        """Rows of a step too long for the screen that are above it, and below."""
        self._steps = _Steps(self._rows, "steps", "Log")

    def compose(self) -> ComposeResult:
        yield self._steps
        yield Panel(lambda width, _: [key_hints(self.hints(), width, last=1)], "foot")

    def _entries(self, position: int) -> list[Entry]:
        history = self._session.history
        if history.amended(position - 1, history.position):
            return []
        return [entry for entry in self._log.of_step(self._session.game, history, position) if entry.kind != "trait"]

    def _beyond(self, position: int, direction: int) -> range:
        return range(position + direction, self._session.history.position + 1 if direction > 0 else 0, direction)

    def _actions(self, position: int, direction: int) -> Iterator[int]:
        """The steps that way which did more than pass the turn."""
        beyond = self._beyond(position, direction)
        return (other for other in beyond if any(entry.kind != "turn" for entry in self._entries(other)))

    def _go_to(self, position: int) -> None:
        self._position, self._skipped = position, 0

    def press(self, key: str) -> bool:
        """A digit replaces the step's first face, or else its amount."""
        if not key.isdecimal():
            return False
        self.stack.open(fix := Fix(self._session, self._position, self._make))
        fix.press(key)
        return True

    def paste(self, text: str) -> bool:
        """Faces that are pasted do the same."""
        if not text.strip()[:1].isdecimal():
            return False
        self.stack.open(fix := Fix(self._session, self._position, self._make))
        return fix.paste(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "read_on" or bool(self._hidden or self._skipped)

    def action_step(self, by: int) -> None:
        self._go_to([self._position, *islice(self._actions(self._position, 1 if by > 0 else -1), abs(by))][-1])

    def action_turn(self, direction: int) -> None:
        for position in self._beyond(self._position, direction):
            if any(entry.kind == "turn" for entry in self._entries(position)):
                self._go_to(next(self._actions(position - direction, direction), self._position))
                return

    def action_read_on(self) -> None:
        self._skipped = self._skipped + min(self._hidden, self._steps.size.height - 1) if self._hidden else 0

    def action_fix(self) -> None:
        self.stack.open(Fix(self._session, self._position, self._make))

    def action_insert(self) -> None:
        self.stack.open(Insert(self._session, self._position, self._make))

    def action_strike(self) -> None:
        self.stack.open(Fix(self._session, self._position, self._make, strike=True))

    @on(Panel.Picked, "#steps")
    def _on_step(self, picked: Panel.Picked) -> None:
        if picked.target == self._position:
            self.app.simulate_key("enter")
        elif isinstance(picked.target, int):
            self._go_to(picked.target)
            self.redraw()

    def _rows(self, width: int, height: int) -> list[Row]:
        """The open step stays in the middle, once there is enough below it."""
        self._position = min(self._position, self._session.history.position)
        if not self._position:
            return []
        opened = self._open_rows(width)[self._skipped :]
        self._hidden, room = max(0, len(opened) - height), max(0, height - len(opened))
        above, below = (list(islice(self._rows_beyond(direction, width), room)) for direction in (-1, 1))
        above = above[: max(room // 2, room - len(below))]
        return [*reversed(above), *opened, *below][:height]

    def _rows_beyond(self, direction: int, width: int) -> Iterator[Row]:
        for position in self._beyond(self._position, direction):
            rows = [row for entry in self._entries(position) for row in entry_rows(entry, width - 1, position)]
            yield from ([Span(" "), *row] for row in rows[::direction])

    def _open_rows(self, width: int) -> list[Row]:
        position = self._position
        rows = wrapped(
            f"Step {position}: {self._session.history.steps[position - 1].command}", width - 1, "key", position
        )
        for entry in self._entries(position):
            rows += [*entry_rows(entry, width - 1, position), *working_rows(entry, width - 1, position)]
        return [lit([Span("▌" if index else "▶", "key", position), *row], width) for index, row in enumerate(rows)]

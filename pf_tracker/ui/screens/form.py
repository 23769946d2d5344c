"""A form, which is checked at every key."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.errors import Refused
from pf_tracker.ui.forms.drawing import Drawing, LineAt, OptionAt
from pf_tracker.ui.forms.filling import Filling
from pf_tracker.ui.forms.inputs import Choices, Flag, Records
from pf_tracker.ui.forms.subject import Subject
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span, wrapped

_WIDEST, _TALLEST, _SPARE_ROWS = 116, 25, 7
_MESSAGE_ROWS = 2
_AROUND_THE_BODY = _MESSAGE_ROWS + 3
"""The message, the keys and the border."""


class Form(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open_record", "open"),
        Binding("backspace,delete", "remove_record", "remove", key_display="Bksp"),
        Binding("less_than_sign", "raise_record", "move up"),
        Binding("down", "step(1)", "choose", key_display="↑↓"),
        Binding("up", "step(-1)", show=False),
        Binding("tab", "move(1)", "next"),
        Binding("shift+tab", "move(-1)", show=False),
        Binding("ctrl+r", "roll", "roll scores"),
        Binding("ctrl+s", "save", "save"),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject.title)
        self.filling = Filling(subject)
        self._drawing = Drawing(self.filling)
        self._refusal: Refused | None = None
        self._asked_to_discard = False
        for panel in (self.body, self._foot):
            panel.styles.max_width = _WIDEST

    @property
    def _records(self) -> Records | None:
        return line if isinstance(line := self.filling.current, Records) else None

    def before_input(self, key: str | None) -> None:
        self._refusal = None
        self._asked_to_discard &= key == "escape"

    def press(self, key: str) -> bool:
        if self._records:
            is_a_name = self._records.current is None and len(key) == 1 and key.isalnum()
            if is_a_name:
                self._open(self._records).press(key)
            return is_a_name
        if key == "enter":
            self._go_on()
        elif not self.filling.current.press(key):
            return False
        self.filling.check()
        return True

    def paste(self, text: str) -> bool:
        if self._records and self._records.current is None:
            return self._open(self._records).paste(text)
        self.filling.current.paste(text)
        self.filling.check()
        return True

    def refuse(self, refusal: Refused) -> None:
        self._refusal = refusal

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        records = self._records
        match action:
            case "roll":
                return self.filling.subject.can_roll(self.filling.changes())
            case "open_record":
                return records is not None
            case "remove_record":
                return records is not None and records.current is not None
            case "raise_record":
                return records is not None and records.current is not None and records.row > 0
        return True

    def _go_on(self) -> None:
        if self.filling.current.take():
            return
        self.filling.check()
        self.action_save() if self.filling.current is self.filling.shown[-1] else self.filling.move(1)

    def action_move(self, by: int) -> None:
        self.filling.move(by)

    def action_step(self, by: int) -> None:
        if not self.filling.current.step(by):
            self.filling.move(by)
        self.filling.check()

    def action_open_record(self) -> None:
        assert self._records
        self._open(self._records)

    def _open(self, records: Records) -> "Form":
        def keep(record: object) -> None:
            records.put(record)
            self.filling.check()

        self.stack.open(form := Form(records.part.subject(records.current, keep)))
        return form

    def action_remove_record(self) -> None:
        assert self._records
        self._records.remove()
        self.filling.check()

    def action_raise_record(self) -> None:
        assert self._records
        self._records.move_up()
        self.filling.check()

    def action_save(self) -> None:
        stack = self.stack
        self.filling.save()
        stack.close()
        if following := self.filling.subject.leads_to:
            stack.open(Form(following))

    def action_roll(self) -> None:
        stack, rolled = self.stack, self.filling.subject.rolled(self.filling.changes())
        stack.close()
        stack.open(Form(rolled))

    def action_close(self) -> None:
        if self._asked_to_discard or not self.filling.is_touched:
            self.stack.close()
        self._asked_to_discard = True

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        match picked.target:
            case OptionAt(number) if number < len(self.filling.current.options()):
                self.filling.current.highlight = number
                self.app.simulate_key("enter")
            case LineAt(line, row) if line in self.filling.shown:
                self.filling.go_to(line)
                if isinstance(line, Records):
                    line.row = min(row, len(line.records))
                    self.app.simulate_key("enter")
        self.redraw()

    def body_rows(self, width: int, height: int) -> list[Row]:
        """Its height never changes, since that would repaint the screen behind."""
        inputs = self.filling.inputs
        options = max(len(line.field.choices or line.field.descriptions) for line in inputs)
        wanted = min(max(len(inputs), options) + _SPARE_ROWS, _TALLEST)
        return self._drawing.rows(width, max(1, min(wanted, self.app.size.height - _AROUND_THE_BODY)))

    def foot_rows(self, width: int) -> list[Row]:
        text, role = self._message()
        rows = [[Span(" "), *row] for row in wrapped(text, width - 1, role)]
        line = self.filling.current
        hints = [hint for hint in self.hints() if hint.key != "down" or line.options()]
        if isinstance(line, Flag):
            hints[:0] = [Hint(" ", "yes or no")]
        elif isinstance(line, Choices):
            hints[:0] = [
                Hint("enter", "add"),
                *([Hint("backspace", "remove the last", "Bksp")] if line.chosen() else []),
            ]
        return [*[*rows, []][:_MESSAGE_ROWS], key_hints(hints, width, last=2)]

    def _message(self) -> tuple[str, str]:
        """The current line's fault comes before any other's."""
        if self._asked_to_discard:
            return "Nothing is saved yet. Esc again discards it.", "warn strong"
        faults = self.filling.faults
        if not (
            refusal := self._refusal or faults.get(self.filling.current.field.name) or next(iter(faults.values()), None)
        ):
            return "", ""
        captions = {line.field.name: line.field.caption for line in self.filling.inputs}
        places = [captions.get(place, place) for place in refusal.places]
        return ": ".join([*places, refusal.with_advice]), "bad"

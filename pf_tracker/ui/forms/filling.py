"""A form's state: its lines, where the cursor is, and what the answers come to so far."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused, at
from pf_tracker.fields import Advice, Values
from pf_tracker.game.presentation import Fact
from pf_tracker.text import as_name
from pf_tracker.ui.forms.inputs import Choices, Input, inputs_for
from pf_tracker.ui.forms.subject import NAME, Subject


class Filling:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.inputs = subject, inputs_for(subject)
        self._initial = self._answers(self.inputs)
        for line in self.inputs:
            if text := subject.begun.get(line.field.name):
                line.editor.set(text)
        self.current = next((line for line in self.inputs if subject.begun and not line.text), self.inputs[0])
        self.current.enter()
        self._checked: tuple[Values, Sequence[str]] | None = None
        self._advice: Mapping[str, Advice] = {}
        self.shown: list[Input] = []
        """The lines that apply."""
        self.faults: dict[str, Refused] = {}
        """By field. One that no single field is to blame for is under the empty name."""
        self.preview: Sequence[Fact] = ()
        """As it last could be made."""
        self.check()

    @staticmethod
    def _answers(inputs: Sequence[Input]) -> Values:
        return {name: answer for line in inputs for name, answer in line.answers().items()}

    @property
    def is_touched(self) -> bool:
        return self._answers(self.inputs) != self._initial

    def advice(self, line: Input) -> Advice:
        """Nothing is offered where there was a value to begin with."""
        advice = self._advice.get(line.field.name, Advice())
        return advice._replace(offered=None) if self._initial.get(line.field.name) else advice

    def check(self) -> None:
        """Bring everything up to date with what has been typed."""
        if (state := (self._answers(self.inputs), self.current.chosen())) == self._checked and not self.faults:
            return
        self._checked, faults = state, {}
        values = {field.name: field.default for field in self.subject.fields if field.default is not None}
        for line in self.inputs:
            try:
                values |= self._read(line)
            except Refused as refusal:  # What a changed book no longer allows need not hold up the rest.
                if any(answer != self._initial[name] for name, answer in line.answers().items()):
                    faults[line.field.name] = refusal
        self._advice = self.subject.advice(values)
        self._narrow(values)
        self.shown = [line for line in self.inputs if self.advice(line).applies or line is self.current]
        self.faults = {line.field.name: faults[line.field.name] for line in self.shown if line.field.name in faults}
        if not self.faults and not self.missing():
            try:
                self.preview = self.subject.preview(self.changes())
            except Refused as refusal:
                self.faults[self._blamed(refusal)] = refusal

    def _narrow(self, values: Values) -> None:
        """A word that is half typed must not use up the pick that it is for, so only finished entries count."""
        line, name = self.current, self.current.field.name
        if isinstance(line, Choices) and self.advice(line).choices is not None:
            finished = tuple(entry for entry in line.chosen() if entry in line.field.choices)
            advice = (
                self._advice if values.get(name, ()) == finished else self.subject.advice(values | {name: finished})
            )
            line.allow(advice[name].choices or {}, self.subject.keeps_to_the_book)

    def _read(self, line: Input) -> Values:
        if line.field is NAME and line.text:
            with at(NAME.name, field=True):
                self.subject.require_free(as_name(line.text))
        is_a_change = line.field.kind in ("number", "dice") and line.text.startswith(("+", "-"))
        return {} if is_a_change and self.subject.takes_signs else line.read()

    def _blamed(self, refusal: Refused) -> str:
        return next((line.field.name for line in self.shown if refusal.field in line.answers()), "")

    def missing(self) -> Input | None:
        return next((line for line in self.shown if line.field.required and not line.text), None)

    def changes(self) -> Values:
        """A line that no longer applies has been cleared."""
        answers = dict.fromkeys(self._initial, "") | self._answers(self.shown)
        for line in self.shown:
            if (offered := self.advice(line).offered) is not None and not line.text:
                answers[line.field.name] = str(offered)
        return {name: answer for name, answer in answers.items() if answer != self._initial[name]}

    def go_to(self, line: Input) -> None:
        self.current.leave()
        self.current = line
        line.enter()
        if self.advice(line).choices is not None:
            self._checked = None
        self.check()

    def move(self, by: int) -> None:
        """What was typed may change which line is next."""
        self.current.leave()
        self.check()
        self.go_to(self.shown[(self.shown.index(self.current) + by) % len(self.shown)])

    def save(self) -> None:
        """A refusal leaves the cursor on the line at fault."""
        self.go_to(self.current)
        try:
            if self.faults:
                raise next(iter(self.faults.values()))
            if line := self.missing():
                raise Refused(f"{line.field.caption} is needed.", field=line.field.name)
            self.subject.save(self.changes())
        except Refused as refusal:
            blamed = self._blamed(refusal) or refusal.field
            self.go_to(next((line for line in self.shown if line.field.name == blamed), self.current))
            raise

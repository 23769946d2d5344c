"""One line of a form, as it is being filled in.

Textual's Input and Select need the focus, which moves a moment after it is asked for: quick keys would be lost.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve as replace

from pf_tracker.errors import Refused, at
from pf_tracker.fields import Field, Values
from pf_tracker.text import containing, slug
from pf_tracker.ui.forms.subject import PartForm, Subject
from pf_tracker.ui.toolkit.editor import Editor, TakesText

_LEVEL = re.compile(r"(.*?)[\s=:+]*([0-9]*)")


class Input(TakesText):
    """Plain text. The others add a list to choose from."""

    def __init__(self, field: Field, text: str) -> None:
        self.field, self.editor = field, Editor(text)
        self.highlight: int | None = None
        """An index into `options`."""

    def enter(self) -> None:
        """The cursor has come to it. What is short is selected, to be typed over."""
        text, self.highlight = self.editor.text, None
        self.editor.set(text, (0, len(text)) if self.field.kind in ("number", "dice", "choice") else None)

    def leave(self) -> None:
        self.editor.set(self.text)
        self.highlight = None

    @property
    def text(self) -> str:
        """As it would be left, with any half-typed word finished."""
        return self.editor.text.strip()

    def answers(self) -> Values:
        """By the name of each field that it stands for."""
        return {self.field.name: self.text}

    def read(self) -> Values:
        """Its answers, checked, less any that are empty."""
        with at(self.field.name, field=True):
            return {self.field.name: self.field.read(self.text)} if self.text else {}

    def typing_into(self) -> Editor:
        return self.editor

    def options(self) -> Sequence[str]:
        return ()

    def description(self, option: str) -> str:
        return self.field.descriptions.get(option, "")

    def chosen(self) -> Sequence[str]:
        """The options that it holds, each as often as it does."""
        return ()

    def step(self, by: int) -> bool:
        """Move through the options. False past either end."""
        index = (-1 if self.highlight is None else self.highlight) + by
        if not 0 <= index < len(self.options()):
            return False
        self.highlight = index
        return True

    def take(self) -> bool:
        """Take the highlighted option. True if more may be wanted here."""
        return False


class Flag(Input):
    """Yes or no. Space changes it."""

    def enter(self) -> None:
        self.editor.set(self.editor.text)

    def press(self, key: str) -> bool:
        is_yes = (self.text or self.field.default) == "yes"
        if answer := {"y": "yes", "n": "no", " ": "no" if is_yes else "yes"}.get(key.lower()):
            self.editor.set(answer)
        return len(key) == 1

    def paste(self, text: str) -> bool:
        return self.press(text.strip()[:1])


class Choice(Input):
    """Typing narrows the options. Where any word is allowed, what was typed stands unless one is picked."""

    def __init__(self, field: Field, text: str) -> None:
        super().__init__(field, text)
        self._is_typing = False

    def enter(self) -> None:
        super().enter()
        self.editor.set(self.editor.text, (0, len(self.editor.text)))
        self._is_typing = False

    def leave(self) -> None:
        super().leave()
        self._is_typing = False

    def edited(self) -> None:
        self._is_typing = True
        self.highlight = 0 if self.field.choices and self._word() and self.options() else None

    def _word(self) -> str:
        return self.editor.text.strip() if self._is_typing else ""

    def options(self) -> Sequence[str]:
        return _fitting(self.field, self._word())

    def step(self, by: int) -> bool:
        """To arrow past either end of the options chooses none of them, unless typing has."""
        if super().step(by):
            return True
        was_highlighted = self.highlight is not None
        if self._word() and self.field.choices:
            return False
        self.highlight = None
        return was_highlighted and by < 0

    def _picked(self) -> str:
        return "" if self.highlight is None else self.options()[self.highlight]

    @property
    def text(self) -> str:
        return self._picked() or self.editor.text.strip()

    def chosen(self) -> Sequence[str]:
        return [self.editor.text.strip() or str(self.field.default)]


class Choices(Choice):
    """A list, parted by commas. The word after the last comma narrows the options."""

    _allowed: Mapping[str, str] | None = None
    _is_strict = False

    def allow(self, choices: Mapping[str, str], is_strict: bool) -> None:
        """Put only these forward. Unless it is strict, typing still finds the others."""
        picked, self._allowed, self._is_strict = self._picked(), choices, is_strict
        self.highlight = self.options().index(picked) if picked in self.options() else None

    def options(self) -> Sequence[str]:
        """What has been chosen stays among them, so that it can be put back."""
        fitting, allowed = super().options(), self._allowed
        if allowed is None or (self._word() and not self._is_strict):
            return fitting
        held = () if self.field.repeats or self._word() else self.chosen()
        return [option for option in fitting if option in allowed or option in held]

    def description(self, option: str) -> str:
        texts = ((self._allowed or {}).get(option, ""), super().description(option))
        return ". ".join(dict.fromkeys(filter(None, texts)))

    def enter(self) -> None:
        self.highlight = None
        self._set(self.field.entries(self.editor.text))

    def _set(self, entries: Sequence[str]) -> None:
        self.editor.set("".join(f"{entry}, " for entry in entries))

    def _parts(self) -> tuple[list[str], str]:
        """The finished entries, and the one being typed."""
        head, _, last = self.editor.text.rpartition(",")
        return self.field.entries(head), last.strip()

    def _split(self, entry: str) -> tuple[str, str]:
        """Its choice, and what follows that: `great` and `+1`."""
        name, plus, bonus = entry.partition("+") if self.field.plus else (entry, "", "")
        return name.strip(), plus + bonus

    def _word(self) -> str:
        return self._split(self._parts()[1])[0]

    def _entries(self, taking: bool = False) -> list[str]:
        """An option that was reached with the arrows alone is only being read about, until it is taken."""
        entries, last = self._parts()
        if (picked := self._picked()) and (last or taking):
            return self._with(entries, picked, self._split(last)[1])
        return [*entries, last] if last else entries

    def _with(self, entries: list[str], choice: str, ending: str) -> list[str]:
        return entries if choice in entries and not self.field.repeats else [*entries, choice + ending]

    @property
    def text(self) -> str:
        return ", ".join(self._entries())

    def chosen(self) -> Sequence[str]:
        return [self._split(entry)[0] for entry in self._parts()[0]]

    def press(self, key: str) -> bool:
        entries, last = self._parts()
        is_at_the_end = self.editor.cursor == len(self.editor.text)
        if key == "," and is_at_the_end:
            self._set(self._entries(taking=True))
        elif key == "backspace" and is_at_the_end and not last:
            self._set(entries[:-1])
        else:
            return super().press(key)
        self.highlight = None
        return True

    def take(self) -> bool:
        (entries, last), picked = self._parts(), self._picked()
        if not (picked or last):
            return False
        is_put_back = picked in entries and not last and not self.field.repeats
        self._set([entry for entry in entries if entry != picked] if is_put_back else self._entries(taking=True))
        self.highlight = None
        return True


class Levels(Choices):
    """A group of numbers as one list, `melee 3, dodge 2`. To pick a name without a number adds 1."""

    def __init__(self, fields: Sequence[Field], values: Values) -> None:
        self._members = {field.name: field for field in fields}
        descriptions = {field.name: field.help for field in fields}
        help = f"a name and its number, such as {fields[0].name} 2"
        together = Field(fields[0].group, "list", help, choices=descriptions, descriptions=descriptions, repeats=True)
        super().__init__(together, ", ".join(f"{name} {values[name]}" for name in descriptions if values.get(name)))

    def _split(self, entry: str) -> tuple[str, str]:
        found = _LEVEL.fullmatch(entry)
        assert found
        return found[1], found[2][:9]

    def _with(self, entries: list[str], choice: str, ending: str) -> list[str]:
        levels = dict(map(self._split, entries))
        levels[choice] = ending or str(int(levels.get(choice) or 0) + 1)
        return [f"{name} {level}".rstrip() for name, level in levels.items()]

    def answers(self) -> Values:
        levels = {slug(name): level or "1" for name, level in map(self._split, self._entries())}
        return {name: levels.get(slug(name), "") for name in self._members}

    def read(self) -> Values:
        values = {}
        with at(self.field.name, field=True):
            for word, level in map(self._split, self._entries()):
                name = replace(self.field, kind="choice").read(word)
                values[name] = self._members[name].read(level or "1")
        return values


class Records(Input):
    """A row for each record, and one more that adds another. Each is filled in on a form of its own."""

    def __init__(self, field: Field, part: PartForm, records: Sequence[Any]) -> None:
        super().__init__(replace(field, help=part.help), "")
        self.part, self.records = part, tuple(records)
        self.row = 0

    def enter(self) -> None:
        self.row = 0

    def answers(self) -> Values:
        return {self.field.name: self.records}

    read = answers

    @property
    def current(self) -> Any:
        """None on the row that adds one."""
        return self.records[self.row] if self.row < len(self.records) else None

    def press(self, key: str) -> bool:
        return False

    def paste(self, text: str) -> bool:
        raise Refused("Press Enter to open it, and paste there.")

    def step(self, by: int) -> bool:
        if is_within := 0 <= self.row + by <= len(self.records):
            self.row += by
        return is_within

    def put(self, record: Any) -> None:
        self.records = (*self.records[: self.row], record, *self.records[self.row + 1 :])
        self.row += 1

    def remove(self) -> None:
        self.records = (*self.records[: self.row], *self.records[self.row + 1 :])

    def move_up(self) -> None:
        records, self.row = list(self.records), self.row - 1
        records.insert(self.row, records.pop(self.row + 1))
        self.records = tuple(records)


def inputs_for(subject: Subject) -> list[Input]:
    inputs: dict[str, Input] = {}
    for field in subject.fields:
        value = subject.initial.get(field.name, "")
        if field.group:
            if field.group not in inputs:
                members = [other for other in subject.fields if other.group == field.group]
                inputs[field.group] = Levels(members, subject.initial)
        elif field.name in subject.parts:
            inputs[field.name] = Records(field, subject.parts[field.name], value)
        elif set(field.choices) == {"yes", "no"}:
            inputs[field.name] = Flag(field, value)
        else:
            has_options = field.choices or field.descriptions
            kind = Input if not has_options else Choices if field.kind == "list" else Choice
            inputs[field.name] = kind(field, field.text(tuple(value) if field.kind == "list" else value))
    return list(inputs.values())


def _fitting(field: Field, word: str) -> list[str]:
    """The options that the word may begin or be in, best first. Another word for one finds it too."""
    options = list(field.choices or field.descriptions)
    if not (wanted := slug(word)):
        return [] if word else options
    aliases: Mapping[str, str] = {alias: name for alias, name in field.aliases.items() if name in options}
    names = [*options, *aliases]
    found = (names[index] for tier in containing(wanted, names) for index in tier)
    return list(dict.fromkeys(name if name in options else aliases[name] for name in found))

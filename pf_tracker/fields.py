"""Named values, checked the same way whether they come from a command, a form or a file."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast

from attrs import Factory, frozen

from pf_tracker import limits
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.text import clean, slug, unknown

Values = dict[str, Any]

_QUOTED = r'\s*"([^"]*[,;][^"]*)"\s*(?=[,;]|$)'
THOUSANDS_COMMA = r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))"
_ENTRY = re.compile(rf'\s*"[^"]*[,;][^"]*"\s*(?=[,;]|$)|(?:\[[^][]*\]|{THOUSANDS_COMMA}|[^,;])+')
_LINE = re.compile(r"(?:\[[^][]*\]|\\;|[^;])+")


@frozen(repr=False)
class Field:
    name: str
    kind: Literal["number", "dice", "text", "choice", "list", "lines"] = "number"
    """A list is parted by commas or semicolons. Lines are sentences, so only semicolons part them; `\\;` does not."""
    help: str = ""
    default: str | int | None = None
    choices: Collection[str] = ()
    """For a list, none means any text."""
    low: int = 0
    high: int = limits.NUMBER
    plus: int = 0
    """A list's entries may end in `+1`, up to this."""
    required: bool = False
    aliases: Mapping[str, str] = Factory(dict)
    """Other words for a choice."""
    no_maximum: bool = False
    """It gives a resource's amount. Otherwise a field named for a resource gives its maximum."""
    label: str = ""
    """What a form calls it, if its name will not do."""
    descriptions: Mapping[str, str] = Factory(dict)
    """What each choice means. Where any text is allowed, these are suggestions."""
    repeats: bool = False
    """A list may hold the same choice more than once."""
    group: str = ""
    """A form asks for the numbers of one group on one line, under this label, and for those that are not 0."""

    @property
    def caption(self) -> str:
        words = in_words(self.name)
        return self.label or words[:1].upper() + words[1:]

    def read(self, raw: object) -> Any:
        """An int for a number, a tuple for a list, and text for the rest.

        Only text is cut into entries. Those of a list that comes as one stay whole, and may be records or tables.
        """
        if self.kind in ("list", "lines") and not self.choices and isinstance(raw, list | tuple):
            entries = (clean(str(entry)).strip() if isinstance(entry, str | int | float) else entry for entry in raw)
            return tuple(entry for entry in entries if entry != "")
        text = clean(", ".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw)).strip()
        match self.kind:
            case "number":
                return whole_number(text, self.low, self.high)
            case "dice":
                if (dice := parse_dice(text)).highest < self.low:
                    raise Refused(f"must be at least {self.low}, not {text}.")
                return str(dice)
            case "choice":
                return self._choose(text)
            case "lines":
                return tuple(line.replace(r"\;", ";") for line in self.entries(text))
            case "list":
                return tuple(map(self._entry, self.entries(text)) if self.choices else self.entries(text))
        return text

    def entries(self, text: str) -> list[str]:
        """A list as typed. What is in [brackets] stays whole, and so do 1,200 and an entry in quotes."""
        parts = (_LINE if self.kind == "lines" else _ENTRY).findall(text)
        if self.kind == "list":
            parts = [quoted[1] if (quoted := re.fullmatch(_QUOTED, part)) else part for part in parts]
        return [part.strip() for part in parts if part.strip()]

    def text(self, value: object) -> str:
        """The value as it would be typed."""
        if self.kind == "lines" and isinstance(value, tuple):
            return "; ".join(str(line).replace(";", r"\;") for line in value)
        if self.kind == "list" and isinstance(value, tuple):
            return ", ".join(f'"{entry}"' if len(self.entries(str(entry))) > 1 else str(entry) for entry in value)
        return as_text(value)

    def standing_for(self, entry: str, entries: Sequence[Any]) -> str:
        """Which of a list's entries is meant by one that was typed to take it away."""
        return entry

    def _entry(self, text: str) -> str:
        name, plus, bonus = text.partition("+") if self.plus else (text, "", "")
        return self._choose(name) + (f"+{whole_number(bonus, 1, self.plus)}" if plus else "")

    def _choose(self, text: str) -> str:
        if (choice := slug(text)) not in self.choices and (choice := self.aliases.get(choice, "")) not in self.choices:
            raise unknown("choice", text, self.choices)
        return choice


class Advice(NamedTuple):
    """What a form says of one field, given the others. None of it forbids anything that is typed."""

    applies: bool = True
    """If not, the field is neither shown nor kept."""
    note: str = ""
    """A few words to go beside the value."""
    picks: int | None = None
    """How many entries the rules allow a list."""
    offered: int | None = None
    """The value that is taken if the field is left empty."""
    spent: int | None = None
    """How many of the picks are used, if that is not one an entry."""
    choices: Mapping[str, str] | None = None
    """The entries that the rules allow next, each with what it gives. Only these are put forward."""


def in_words(name: str) -> str:
    """`max_hp` as `max HP`."""
    return " ".join(word.upper() if len(word) == 2 and word != "by" else word for word in re.split("[_-]", name))


def whole_number(text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"\s*[-+]?[0-9]{1,12}\s*", text) or not low <= int(text) <= high:
        raise Refused(f"'{text[:40]}' is not a whole number from {low:,} to {high:,}.")
    return int(text)


def read_fields(
    fields: Sequence[Field], given: Mapping[str, object], complete: bool = True, clearable: Collection[str] = ()
) -> Values:
    """The given values, checked. If `complete`, defaults are added and required ones insisted on.

    One that is `clearable` and is given empty has the value None.
    """
    by_slug = {slug(field.name): field for field in fields}
    values: Values = {field.name: field.default for field in fields if complete and field.default is not None}
    for key, raw in given.items():
        if (field := by_slug.get(slug(key))) is None:
            raise unknown("key", key, [field.name for field in fields])
        with at(field.name, field=True):
            values[field.name] = None if raw == "" and field.name in clearable else field.read(raw)
    for field in fields:
        if complete and field.required and field.name not in values:
            choices = f" Choose from: {', '.join(field.choices)}." if field.choices else ""
            raise Refused(f"{field.name} is missing.{choices}", field=field.name)
    return values


def as_text(value: object) -> str:
    """A value as it would be typed."""
    is_list = isinstance(value, list | tuple) and not isinstance(value, Expression)
    return ",".join(map(str, cast(Sequence[object], value))) if is_list else str(value)

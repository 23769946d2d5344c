"""Reading files, and turning their tables into typed records without guessing."""

import re
from collections.abc import Callable
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import cattrs
import tomli
from attrs import Attribute, fields_dict, has
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from pf_tracker import limits
from pf_tracker.dice import Expression, Roll, parse_dice
from pf_tracker.dice.rolls import parse_roll
from pf_tracker.errors import Refused
from pf_tracker.text import clean, did_you_mean, listed, unknown

T = TypeVar("T")
Table = dict[str, Any]

_LOOKALIKES = {
    "\xa0": "The line has a no-break space; type an ordinary one.",
    "“": 'The line has curly quotes; TOML needs straight ones (").',
    "```": "The line is a Markdown fence; delete it, and the one that closes it.",
    "\r": "The lines end in a bare carriage return; save the file with ordinary line ends.",
}


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.CONTENT_FILE_BYTES:
            raise Refused(f"larger than the limit of {limits.CONTENT_FILE_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}.") from None


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def parse_toml(text: str) -> Table:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1]
        hints = [hint for character, hint in _LOOKALIKES.items() if character in line]
        raise Refused(" ".join([f"not valid TOML: {error}.", *hints])) from None
    except (ValueError, RecursionError) as error:
        raise Refused(f"not valid TOML: {error}.") from None


def read_toml(path: Path) -> Table:
    """A file that a GM may have typed, so its keys are taken in any letter case."""
    try:
        table: Table = _lower_keys(parse_toml(decode(read_bytes(path))))
    except RecursionError:
        raise Refused("its tables are nested too deeply.") from None
    return table


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_lower_keys, value))
    if not isinstance(value, dict):
        return value
    lowered = {clean(key).lower(): _lower_keys(child) for key, child in value.items()}
    if len(lowered) < len(value):
        raise Refused(f"two keys differ only in letter case, among {listed(value)}.")
    return lowered


def between(low: int, high: int) -> Callable[[object, "Attribute[Any]", int | None], None]:
    """An attrs validator for a number that may be absent."""

    def check(_: object, attribute: "Attribute[Any]", value: int | None) -> None:
        if value is not None and not low <= value <= high:
            raise Refused(f"{attribute.name} must be from {low:,} to {high:,}, not {value:,}.")

    return check


def _exactly(kind: type[T], name: str) -> Callable[[object, object], T]:
    def hook(value: Any, _: object = None) -> Any:
        if type(value) is not kind:
            raise Refused(f"expected {name}, not {str(value)[:40]!r}.")
        return value

    return hook


_string = _exactly(str, "text in quotes")
_integer = _exactly(int, "a whole number")


def _text(value: object, kind: object) -> str:
    return value if type(value) is str and value.isprintable() else clean(_string(value, kind))


def _typed_integer(value: object, kind: object) -> int:
    """By hand, `hd = "3"` can mean only one thing."""
    is_quoted = isinstance(value, str) and re.fullmatch(r" *[-+]?[0-9]{1,12} *", value)
    return _integer(int(str(value)) if is_quoted else value, kind)


def _choice(value: object, literal: Any) -> object:
    if value in (choices := literal.__args__):
        return value
    if (word := str(value).lower()) not in choices:
        raise unknown("value", str(value), choices)
    return word


def _list_hook(sequence: Any, converter: cattrs.BaseConverter) -> Callable[[Any, Any], Any]:
    """cattrs would take a string for a list of its letters."""
    element = get_args(sequence)[0]

    def hook(values: object, _: object) -> object:
        if not isinstance(values, list | tuple):
            raise Refused(f"expected a list in [brackets], not {str(values)[:40]!r}.")
        return tuple(converter.structure(values, list[element]))  # type: ignore[valid-type]

    return hook


def _dict_hook(mapping: Any, converter: cattrs.BaseConverter) -> Callable[[Any, Any], Any]:
    """For each kind of dict, cattrs would generate code, and then forget every hook that it had made so far."""
    key_kind, value_kind = get_args(mapping)
    read_key, read_value = converter.get_structure_hook(key_kind), converter.get_structure_hook(value_kind)
    return lambda table, _: {read_key(key, key_kind): read_value(value, value_kind) for key, value in table.items()}


def _record_hook(kind: Any, converter: cattrs.BaseConverter) -> Callable[[Any, Any], Any]:
    """cattrs would generate code for every field, which slows the launch. This learns of each as a table has it."""
    if converter.detailed_validation:
        return make_dict_structure_fn(kind, converter)
    readers: dict[str, tuple[Callable[[Any, Any], Any], Any]] = {}

    def learn(key: str) -> tuple[Callable[[Any, Any], Any], Any]:
        field_kind = fields_dict(kind)[key].type
        return readers.setdefault(key, (converter.get_structure_hook(field_kind), field_kind))

    def hook(table: Table, _: object) -> Any:
        values = {}
        for key, value in table.items():
            read, field_kind = readers.get(key) or learn(key)
            values[key] = read(value, field_kind)
        return kind(**values)

    return hook


def _worded_hook(kind: Any, converter: cattrs.BaseConverter) -> Callable[[Any, Any], Any]:
    """A record with a `parse` method may be written as text instead of as a table. Its `tidy` sees any table first."""
    from_table, tidy = _record_hook(kind, converter), getattr(kind, "tidy", dict)

    def hook(value: Any, _: object) -> Any:
        if isinstance(value, kind):
            return value
        if isinstance(value, str):
            return from_table(kind.parse(clean(value)), kind)
        return from_table(tidy(value) if isinstance(value, dict) else value, kind)

    return hook


def _spelled_out_hook(kind: Any, converter: cattrs.BaseConverter) -> Callable[[Any], Table]:
    """A record's `spelled_out` gives the defaults that must be written, since its `tidy` would guess otherwise."""
    to_table = make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True)
    return lambda record: to_table(record) | record.spelled_out()


def _is_optional(kind: object) -> bool:
    return get_origin(kind) in (Union, UnionType) and len(get_args(kind)) == 2 and get_args(kind)[1] is NoneType


def _optional_hook(optional: Any, converter: cattrs.BaseConverter) -> Callable[[Any, Any], Any]:
    """cattrs would look the hook up again for every value."""
    kind = get_args(optional)[0]
    hook = converter.get_structure_hook(kind)
    return lambda value, _: None if value is None else hook(value, kind)


def _is_a(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


def _strict_converter(explains: bool) -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, omit_if_default=True, detailed_validation=explains)
    converter.register_structure_hook(int, _integer)
    converter.register_structure_hook(bool, _exactly(bool, "true or false"))
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook_func(_is_a(Literal), _choice)
    converter.register_structure_hook_factory(_is_a(tuple), _list_hook)
    if not explains:
        converter.register_structure_hook_factory(_is_a(dict), _dict_hook)
        converter.register_structure_hook_factory(has, _record_hook)
    converter.register_structure_hook_factory(_is_optional, _optional_hook)
    converter.register_structure_hook_factory(lambda kind: hasattr(kind, "parse"), _worded_hook)
    converter.register_structure_hook(Expression, lambda value, _: parse_dice(str(value)))
    converter.register_structure_hook(Roll, lambda value, _: parse_roll(str(value)))
    converter.register_unstructure_hook_factory(lambda kind: hasattr(kind, "spelled_out"), _spelled_out_hook)
    converter.register_unstructure_hook(Expression, str)
    converter.register_unstructure_hook(Roll, str)
    return converter


class Records:
    """Converts tables to records and back. `add_hooks` teaches cattrs whatever else these records need."""

    def __init__(self, add_hooks: Callable[[cattrs.Converter], None]) -> None:
        self._add_hooks = add_hooks
        self._converters: dict[bool, cattrs.Converter] = {}
        self._hooks: dict[object, Callable[[object, Any], Any]] = {}

    def _converter(self, explains: bool = False) -> cattrs.Converter:
        if explains not in self._converters:
            self._converters[explains] = _strict_converter(explains)
            self._add_hooks(self._converters[explains])
        return self._converters[explains]

    def structure(self, table: object, kind: type[T]) -> T:
        """The table as a record, or a refusal that names the first key at fault.

        Code that can name the key is slow to generate, so only a bad table is put through it.
        """
        try:
            if (hook := self._hooks.get(kind)) is None:
                hook = self._hooks[kind] = self._converter().get_structure_hook(kind)
            record: T = hook(table, kind)
        except (Refused, cattrs.ForbiddenExtraKeysError, LookupError, AttributeError, TypeError, ValueError):
            return self._structure_or_explain(table, kind)
        return record

    def _structure_or_explain(self, table: object, kind: type[T]) -> T:
        try:
            return self._converter(explains=True).structure(table, kind)
        except (cattrs.BaseValidationError, AttributeError, TypeError) as error:
            raise Refused(_explain(error), field=_field_at_fault(error)) from None

    def unstructure(self, record: object) -> Table:
        table: Table = self._converter().unstructure(record)
        return table


_HAND_WRITTEN = Records(lambda converter: converter.register_structure_hook(int, _typed_integer))
structure, unstructure = _HAND_WRITTEN.structure, _HAND_WRITTEN.unstructure


def _explain(error: BaseException) -> str:
    if isinstance(error, cattrs.BaseValidationError):
        misspelt = [cause for cause in error.exceptions if isinstance(cause, cattrs.ForbiddenExtraKeysError)]
        cause = (misspelt or error.exceptions)[0]
        note = next(iter(getattr(cause, "__notes__", ())), None)
        place = getattr(note, "name", None) or getattr(note, "index", None)
        if isinstance(cause, KeyError):
            return f"{place} is missing."
        if isinstance(note, cattrs.IterableValidationNote) and isinstance(note.index, int):
            place = f"entry {note.index + 1}"
        return f"{place}: {_explain(cause)}" if isinstance(place, str) else _explain(cause)
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        key, known = clean(min(map(str, error.extra_fields))), fields_dict(error.cl)
        return f"unknown key '{key}'.{did_you_mean(key, known)} The keys are: {listed(known)}."
    return str(error) if isinstance(error, Refused | ValueError) else "expected a table of keys and values."


def _field_at_fault(error: BaseException) -> str:
    cause = error.exceptions[0] if isinstance(error, cattrs.BaseValidationError) else error
    note = next(iter(getattr(cause, "__notes__", ())), None)
    return str(getattr(note, "name", None) or getattr(cause, "field", ""))

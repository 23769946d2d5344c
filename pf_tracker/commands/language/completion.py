"""What a half-typed line could become."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from pf_tracker.commands.language.grammar import Parser, Visit
from pf_tracker.commands.language.language import Language
from pf_tracker.errors import Refused
from pf_tracker.fields import Field
from pf_tracker.fight.model import Fight
from pf_tracker.game.verbs import GROUPS, Text, Who, Word
from pf_tracker.text import clean, containing, near, quoted, slug

_MOST = 40
_LONGEST_IN_WORDS = 12
_MOST_TYPOS = 5
_SHORTEST_TYPO = 3


class Completion(NamedTuple):
    label: str
    hint: str
    line: str
    """The whole line once it is taken."""


class _Slot(NamedTuple):
    """Choices that would replace the line from `start`."""

    start: int
    choices: Mapping[str, str]
    suffix: str = " "
    quote: bool = False


def complete(language: Language, fight: Fight, line: str) -> list[Completion]:
    """Matches as typed if there are any; otherwise what it may be a typo of."""
    line = _tidied(line)
    slots = list(_slots(language, fight, line))
    return _completions(line, slots, _as_typed) or _completions(line, slots, _as_a_typo)


def _tidied(line: str) -> str:
    """The line with its verb as the parser will see it, so that positions in the two agree."""
    verb, space, rest = clean(line).lstrip(": ").partition(" ")
    return verb.lower() + space + rest.lstrip()


def _as_typed(typed: str, labels: list[str]) -> list[int]:
    return [index for tier in containing(typed, labels) for index in tier]


def _as_a_typo(typed: str, labels: list[str]) -> list[int]:
    """A label with fewer words than were typed would throw some of the line away."""
    if len(typed) < _SHORTEST_TYPO or typed.endswith(" "):
        return []
    return [index for index in near(typed, labels, _MOST_TYPOS) if _length(labels[index]) >= _length(typed)]


def _length(text: str) -> int:
    return len(slug(text).split("-"))


def _completions(line: str, slots: list[_Slot], find: Callable[[str, list[str]], list[int]]) -> list[Completion]:
    found: dict[str, Completion] = {}
    for start, choices, suffix, quote in slots:
        labels = list(choices)
        for index in find(line[start:].replace('"', ""), labels)[:_MOST]:
            label = labels[index]
            finished = line[:start] + (quoted(label) if quote else label) + suffix
            if finished.casefold() != line.casefold():
                found.setdefault(label, Completion(label, choices[label], finished))
    return list(found.values())[:_MOST]


def _slots(language: Language, fight: Fight, line: str) -> Iterator[_Slot]:
    if " " not in line:
        yield _Slot(0, {name: verb.help for name, verb in language.verbs.items()})
        return
    try:
        parser = language.parser(line, fight)
    except Refused:
        return
    if parser.line.source != line:
        return
    readings = parser.readings()
    fields = _fields(parser, readings)
    if parser.line.pairs:
        yield from _value_slots(parser, fields)
    else:
        yield from filter(None, (_word_slot(parser, visit) for visit in reversed(parser.visits)))
    last_word = line.rfind(" ") + 1
    if (readings or parser.furthest) and "=" not in line[last_word:]:
        given = {token.text.lower() for token, _ in parser.line.pairs}
        keys = {param.name: "" for param in parser.verb.params if param.keyed} | {
            field.name: field.help for field in fields
        }
        yield _Slot(last_word, {f"{name}=": hint for name, hint in keys.items() if name not in given}, suffix="")


def _fields(parser: Parser, readings: list[dict[str, object]]) -> list[Field]:
    if parser.pairs is None:
        return []
    given = readings[0] if readings else parser.furthest
    required = (param.name for param in parser.positional if not param.optional)
    return list(parser.pairs.fields(parser.fight, given)) if all(name in given for name in required) else []


def _word_slot(parser: Parser, visit: Visit) -> _Slot | None:
    param, position, given = visit
    words, source = parser.line.words, parser.line.source
    if len(words) - position > _LONGEST_IN_WORDS or (position == len(words) and not source.endswith((" ", ","))):
        return None
    start = words[position].start if position < len(words) else len(source)
    match param:
        case Who():
            people = (combatant for combatant in parser.names.present if param.among.holds(combatant))
            names = {
                combatant.name: f"{combatant.tag}  {combatant.hp}/{combatant.max_hp} HP"
                for combatant in sorted(people, key=lambda other: not other.up)
            }
            return _Slot(start, names | (GROUPS if param.many else {}), quote=True)
        case Word():
            with suppress(Refused):
                return _Slot(
                    start,
                    {**param.options(parser.fight, given), **param.weaker_options(parser.fight, given)},
                    quote=True,
                )
        case Text() if param.suggest:
            return _Slot(start, param.suggest(source[start:].replace('"', "")))
    return None


def _value_slots(parser: Parser, fields: list[Field]) -> Iterator[_Slot]:
    source, (key, _) = parser.line.source, parser.line.pairs[-1]
    if any(isinstance(param, Who) and param.name == key.text.lower() for param in parser.verb.params):
        yield _Slot(key.end, {combatant.name: combatant.tag for combatant in parser.names.present}, quote=True)
    for param in parser.verb.params:
        if isinstance(param, Word) and param.keyed and param.name == key.text.lower():
            yield _Slot(key.end, param.options(parser.fight, {}))
    for field in fields:
        if slug(field.name) == slug(key.text) and not source.endswith(" "):
            start = max(key.end, source.rfind(",") + 1) if field.kind == "list" else key.end
            yield _Slot(
                start,
                {choice: field.descriptions.get(choice, "") for choice in field.choices},
                suffix="" if field.kind == "list" else " ",
            )

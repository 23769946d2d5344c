"""Reading a line against a verb's parameters.

Every way to read it is tried. The one that leans least on partial names wins, and a tie is refused.
"""

import keyword
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pf_tracker import limits
from pf_tracker.commands.names import Ambiguous, Names
from pf_tracker.commands.tokens import Line, tokenize
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.fight.fields import Values, whole_number
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.verbs import Amount, Number, Pairs, Param, Text, Verb, Who, Word
from pf_tracker.text import as_name, listed, slug, unknown

_LONGEST_NAME_IN_WORDS = 12
_LONGEST_CHOICE_IN_WORDS = 4
_DICE_WORD = re.compile(r"[-+−0-9%dD]+")
_STARTS_AS_DICE = re.compile(r"[-+−]?[0-9]*[dD]?[0-9%][-+−0-9%dD]*")


class Command(NamedTuple):
    verb: Verb
    arguments: Values
    text: str
    """Without its faces."""
    faces: list[int]

    def call(self, function: Any, *first: object) -> Any:
        named = {name + "_" * keyword.iskeyword(name): value for name, value in self.arguments.items()}
        return function(*first, **named)


class Incomplete(Refused):
    """Nothing is wrong so far, but more is needed."""


class Visit(NamedTuple):
    """A parameter that was tried at a word. Completion starts from these."""

    param: Param
    position: int
    arguments: Values


class _Match(NamedTuple):
    value: Any
    stop: int
    partial: int = 0
    free_words: int = 0


class _Reading(NamedTuple):
    cost: tuple[int, int]
    arguments: Values


def usage(verb: Verb) -> str:
    def spell(param: Param) -> str:
        name = "KEY=VALUE…" if isinstance(param, Pairs) else param.name.upper()
        if param.keyed:
            name = f"{param.name}={'WHO' if isinstance(param, Who) else 'N'}"
        name += ",…" if isinstance(param, Who) and param.many else "…" if isinstance(param, Word) and param.many else ""
        return f"[{name}]" if param.optional else name

    return " ".join([verb.name, *map(spell, verb.params)])


class Parser:
    def __init__(self, verb: Verb, text: str, fight: Fight) -> None:
        self.verb, self.fight, self.names = verb, fight, Names(fight)
        self.positional = [each for each in verb.params if not each.keyed and not isinstance(each, Pairs)]
        self._keyed = {each.name: each for each in verb.params if each.keyed}
        self.pairs = next((each for each in verb.params if isinstance(each, Pairs)), None)
        keyed = len(self.positional) < len(verb.params)
        self._free_text = not keyed and any(isinstance(each, Text) and each.verbatim for each in verb.params)
        self.line: Line = tokenize(text, keyed, self._free_text)
        self.visits: list[Visit] = []
        self.furthest: Values = {}
        """Arguments that filled every parameter, even if words were left over."""
        self._failure: tuple[tuple[int, bool], Refused] | None = None

    def readings(self) -> list[Values]:
        """The best ways to read the words. There is one unless the line is ambiguous or wrong."""
        found = list(self._read(0, 1, {}, (0, 0)))
        cheapest = min((each.cost for each in found), default=None)
        return [each.arguments for each in found if each.cost == cheapest]

    def parse(self) -> Command:
        readings = self.readings()
        if not readings:
            assert self._failure
            raise self._failure[1]
        if len(readings) > 1:
            ways = " — or — ".join(map(_spell_out, readings[:3]))
            raise Refused(f"That can be read two ways: {ways}. Put the name in double quotes.")
        return Command(self.verb, readings[0] | self._read_pairs(), self.line.source.strip(), self.line.faces)

    def _fail(self, position: int, refusal: Refused) -> None:
        """The error from furthest along is the one to show, and better if it can suggest something."""
        rank = (position, isinstance(refusal, Ambiguous) or "Did you mean" in str(refusal))
        if self._failure is None or rank > self._failure[0]:
            self._failure = rank, refusal

    def _read(self, index: int, position: int, given: Values, cost: tuple[int, int]) -> Iterator[_Reading]:
        words = self.line.words
        if index == len(self.positional):
            self.furthest = given
            if position == len(words):
                yield _Reading(cost, given)
            else:
                self._fail(
                    position, Refused(f"'{words[position].text[:40]}' is not expected. Usage: {usage(self.verb)}")
                )
            return
        param = self.positional[index]
        self.visits.append(Visit(param, position, given))
        if position < len(words):
            for value, stop, partial, free_words in self._matches(param, position, given):
                yield from self._read(
                    index + 1, stop, given | {param.name: value}, (cost[0] + partial, cost[1] + free_words)
                )
        elif not param.optional:
            self._fail(position, Incomplete(f"{param.name.upper()} is missing. Usage: {usage(self.verb)}"))
        if isinstance(param, Who) and param.acting:
            if self.fight.acting:
                yield from self._read(index + 1, position, given | {param.name: self.fight.acting}, cost)
            else:
                self._fail(
                    position, Incomplete(f"It is nobody's turn, so name the {param.name}. Usage: {usage(self.verb)}")
                )
        elif param.optional and not (isinstance(param, Amount) and self._dice_at(position)):
            yield from self._read(index + 1, position, given, cost)

    def _dice_at(self, position: int) -> bool:
        words = self.line.words[position : position + 1]
        return any(_STARTS_AS_DICE.fullmatch(each.text) and not each.quoted for each in words)

    def _matches(self, param: Param, position: int, given: Values) -> list[_Match]:
        try:
            match param:
                case Who():
                    return self._who(param, position, given)
                case Word():
                    return self._words(param, position, given)
                case Amount():
                    return self._amount(param, position)
                case Number():
                    return [_Match(whole_number(self.line.words[position].text, param.low, param.high), position + 1)]
                case _:
                    return self._text(param, position)
        except Refused as refusal:
            self._fail(position, refusal)
            return []

    def _who(self, param: Who, position: int, given: Values) -> list[_Match]:
        """In a list, each name but the last runs to its comma."""
        words, earlier, partial = self.line.words, dict[int, Combatant](), 0
        matches: list[_Match] = []
        while True:
            spans = self._name_spans(param, position)
            for found, stop, guessed, _ in spans:
                everyone = list((earlier | {each.id: each for each in found}).values())
                matches.append(_Match(everyone if param.many else found[0], stop, partial + guessed))
            listing = [each for each in spans if each.stop < len(words) and words[each.stop].is_mark(",")]
            if not (param.many and listing):
                return matches
            earlier |= {each.id: each for each in listing[0].value}
            position, partial, matches = listing[0].stop + 1, partial + listing[0].partial, []
            self.visits.append(Visit(param, position, given))
            if position == len(words):
                self._fail(position, Incomplete("Name someone after the comma."))
                return []

    def _name_spans(self, param: Who, position: int) -> list[_Match]:
        words, found = self.line.words, []
        refusals: list[Refused] = []
        for stop in range(position + 1, min(len(words), position + _LONGEST_NAME_IN_WORDS) + 1):
            if words[stop - 1].is_mark(",") or (
                stop > position + 1 and (words[stop - 1].quoted or words[position].quoted)
            ):
                break
            text = self.line.text(position, stop)
            try:
                who, partial = self.names.several(text, param.side) if param.many else self.names.one(text, param.side)
                found.append(_Match(who if isinstance(who, list) else [who], stop, partial))
            except Refused as refusal:
                if isinstance(refusal, Ambiguous) or stop == position + 1:
                    refusals.append(refusal)
        if not found:
            self._fail(position, refusals[-1] if refusals else Refused("A name should come before the comma."))
        return found

    def _words(self, param: Word, position: int, given: Values) -> list[_Match]:
        if param.free:
            text = as_name(self.line.words[position].text)
            return [
                _Match(slug(text) if slug(text) in param.options(self.fight, given) else text.lower(), position + 1)
            ]
        choices = param.options(self.fight, given)
        if not param.many:
            return [self._choice(param, position, choices)]
        chosen, matches = list[str](), []
        while position < len(self.line.words):
            try:
                word, position, _, _ = self._choice(param, position, choices)
            except Refused as refusal:
                self._fail(position, refusal)
                break
            chosen = list(dict.fromkeys([*chosen, word]))
            matches = [_Match(tuple(chosen), position)]
            self.visits.append(Visit(param, position, given))
        return matches

    def _choice(self, param: Word, position: int, choices: Mapping[str, str]) -> _Match:
        """The longest choice spelt out here or, for a single word, the only one that starts so."""
        by_slug = {slug(each): each for each in choices}
        for stop in range(min(len(self.line.words), position + _LONGEST_CHOICE_IN_WORDS), position, -1):
            if slug(self.line.words[stop - 1].text) and (text := slug(self.line.text(position, stop))) in by_slug:
                return _Match(by_slug[text], stop)
        typed = self.line.words[position].text
        starting = [each for key, each in by_slug.items() if key.startswith(slug(typed) or "-")]
        if len(starting) == 1 and not param.many and not param.optional:
            return _Match(starting[0], position + 1, partial=1)
        raise unknown(param.name.removesuffix("s") if param.many else param.name, typed, choices)

    def _amount(self, param: Amount, position: int) -> list[_Match]:
        words, stop = self.line.words, position + 1
        if words[position].quoted and param.optional:
            return []
        while (
            stop < len(words)
            and _DICE_WORD.fullmatch(words[stop].text)
            and _joins(words[stop - 1].text, words[stop].text)
        ):
            stop += 1
        amount: Expression = parse_dice(self.line.text(position, stop))
        if amount.highest < 0 and not param.signed:
            raise Refused(f"The {param.name} cannot be negative.")
        return [_Match(amount, stop)]

    def _text(self, param: Param, position: int) -> list[_Match]:
        words = self.line.words
        if self._free_text:
            raw = self.line.source[words[position].start :].strip()
            return [
                _Match(
                    words[position].text if position + 1 == len(words) else raw, len(words), 0, len(words) - position
                )
            ]
        first = max(position + 1, len(words) - _LONGEST_CHOICE_IN_WORDS)
        return [
            _Match(self.line.text(position, stop), stop, 0, stop - position) for stop in range(first, len(words) + 1)
        ]

    def _read_pairs(self) -> Values:
        arguments: Values = {}
        rest: dict[str, str] = {}
        for token, value in self.line.pairs:
            name = token.text.lower()
            if name in arguments or name in rest:
                raise Refused(f"{name}= is given twice.")
            with at(name):
                match self._keyed.get(name):
                    case Who(side=side):
                        arguments[name] = self.names.one(value, side)[0]
                    case Number(low=low, high=high):
                        arguments[name] = whole_number(value, low, high)
                    case _:
                        rest[name] = value
        if self.pairs is None and rest:
            raise unknown("key", next(iter(rest)), self._keyed)
        if self.pairs and not rest and not self.pairs.optional:
            raise Incomplete(f"Give at least one KEY=VALUE. Usage: {usage(self.verb)}")
        return arguments | ({self.pairs.name: rest} if self.pairs and rest else {})


def _joins(left: str, right: str) -> bool:
    return left[-1] in "+-−" or right[0] in "+-−"


def _spell_out(arguments: Values) -> str:
    def spell(value: object) -> str:
        if type(value) in (list, tuple):
            return listed(map(spell, value))  # type: ignore[call-overload]
        return f'"{value.name}"' if isinstance(value, Combatant) else str(value)

    return ", ".join(f"{name} {spell(value)}" for name, value in arguments.items())


def require_length(text: str) -> None:
    if len(text) > limits.LINE_LENGTH:
        raise Refused(f"A command has at most {limits.LINE_LENGTH:,} characters.")

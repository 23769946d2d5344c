"""Reading a line against a verb's parameters.

Every way to read it is tried. The one that leans least on partial names wins, and a tie is refused.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.commands.language.command import ONE_HIT, Command, usage
from pf_tracker.commands.language.names import Absent, Aliases, Ambiguous, Names
from pf_tracker.dice import Expression, Total, parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Values, whole_number
from pf_tracker.fight.cues import Mention
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.tokens import (
    SHOUTED,
    TOTAL_IS_MISSING,
    CutLine,
    Token,
    as_result,
    as_total,
    dice_end,
    starts_as_dice,
    tokenize,
)
from pf_tracker.game.verbs import Amount, Number, Pairs, Param, Text, Verb, Who, Word
from pf_tracker.text import as_name, listed, quoted, slug, unknown

_SHORTEST_PART_OF_A_WORD = 3
_LONGEST_NAME_IN_WORDS = 12
_LONGEST_CHOICE_IN_WORDS = 4
_IMPLIED = "(implied)"
"""Among the arguments being read: the name of the parameter that was left to whoever is acting."""


class Incomplete(Refused):
    """Nothing is wrong so far, but more is needed."""


class Visit(NamedTuple):
    """A parameter that was tried at a word. Completion starts from these."""

    param: Param
    position: int
    arguments: Values


_Span = tuple[int, int]
"""Where a name starts and stops, counted in words."""


class _Match(NamedTuple):
    """One way to read a parameter, up to the word at `stop`."""

    value: Any
    stop: int
    partial: int = 0
    """How many names or choices in it were given only in part."""
    free_words: int = 0
    """How many of its words were taken as any text at all."""
    names: tuple[_Span, ...] = ()


class _Reading(NamedTuple):
    cost: tuple[int, int]
    arguments: Values
    names: tuple[_Span, ...]


class Parser:
    def __init__(self, verb: Verb, text: str, fight: Fight, aliases: Aliases | None = None) -> None:
        self.verb, self.fight, self.names = verb, fight, Names(fight, aliases)
        self.positional = [param for param in verb.params if not param.keyed and not isinstance(param, Pairs)]
        self._keyed = {param.name: param for param in verb.params if param.keyed}
        self.pairs = next((param for param in verb.params if isinstance(param, Pairs)), None)
        keyed = len(self.positional) < len(verb.params)
        verbatim = [param for param in verb.params if isinstance(param, Text) and param.verbatim and not keyed]
        self._free_text, has_faces = bool(verbatim), all(param.ends_at_faces for param in verbatim)
        self.line: CutLine = self._with_late_words(tokenize(text, keyed, not has_faces))
        self._total = self._take_total() if verb.is_action else []
        self.visits: list[Visit] = []
        self.furthest: Values = {}
        """Arguments that filled every parameter, even if words were left over."""
        self._failure: tuple[tuple[int, bool], Refused] | None = None

    def _with_late_words(self, line: CutLine) -> CutLine:
        """A word may come after a key's value, as in `damage=3 secret`."""
        words, pairs = list(line.words), list(line.pairs)
        for index, ((key, _), value) in enumerate(zip(line.pairs, line.values, strict=True)):
            if (param := self._keyed.get(key.text.lower())) and (length := self._value_length(param, value)) < len(
                value
            ):
                pairs[index] = key, line.source[key.end : value[length - 1].end].replace('"', "").strip()
                words += value[length:]
        return line._replace(words=words, pairs=pairs)

    def _take_total(self) -> list[Token]:
        """The `for 6` of `hit for 6` stands for dice, so it is set apart from the words."""
        words = self.line.words
        bare = ["" if word.quoted else word.text.lower() for word in words]
        result = next((place for place, word in enumerate(bare) if as_result(word)), len(bare))
        fors = (place for place in range(result, len(bare)) if bare[place] == "for")
        if (start := next((place for place in fors if not self._is_within_a_name(bare, place)), None)) is None:
            return []
        self.line = self.line._replace(words=words[: start - words[start - 1].is_mark(",")] + words[start + 2 :])
        return words[start : start + 2]

    def _is_within_a_name(self, words: list[str], place: int) -> bool:
        """As the `for` of Sword for Hire is."""
        around = f" {' '.join(words[place - 1 : place + 2])} "
        return place + 1 < len(words) and any(around in f" {other.name.lower()} " for other in self.fight.present())

    def _with_total(self, command: Command) -> Command:
        if len(self._total) < 2:
            raise Incomplete(TOTAL_IS_MISSING)
        if self.verb.require_one_hit:
            self.verb.require_one_hit(command.arguments)
        (first, last), source = self._total, self.line.source
        text = source[: first.start].rstrip(", ") + source[last.end :]
        return command._replace(text=text.strip(), faces=[as_total(last.text), *command.faces])

    def _for_one_hit(self, command: Command) -> Command:
        """A hit that is called with a single total is the only one that its attacker makes."""
        totals = sum(isinstance(call, Total) for call in command.faces)
        if totals != 1 or not command.is_called_a_hit or not (self._total or len(command.faces) == 1):
            return command
        return command._replace(arguments=command.arguments | {ONE_HIT: True})

    def _value_length(self, param: Param, value: list[Token]) -> int:
        length = min(1, len(value))
        if isinstance(param, Who):
            fixed = [
                param.choices for param in self.positional if isinstance(param, Word) and not callable(param.choices)
            ]
            length = len(value)
            while (
                length > 1
                and not value[length - 1].quoted
                and any(value[length - 1].text.lower() in choices for choices in fixed)
            ):
                length -= 1
        while isinstance(param, Word) and param.many and length < len(value) and value[length].is_mark(","):
            length = min(len(value), length + 2)
        return dice_end(value, 0) if isinstance(param, Amount) else length

    def readings(self) -> list[Values]:
        """The best ways to read the words. There is one unless the line is ambiguous or wrong."""
        found = list(self._read(0, 1, {}, (0, 0), ()))
        cheapest = min((reading.cost for reading in found), default=None)
        best = (reading.arguments for reading in found if reading.cost == cheapest)
        return [{name: value for name, value in arguments.items() if name != _IMPLIED} for arguments in best]

    def parse(self) -> Command:
        readings = self.readings()
        if not readings:
            assert self._failure
            raise self._failure[1]
        if len(readings) > 1:
            ways = " — or — ".join(map(_spell_out, readings[:3]))
            raise Refused(f"That can be read two ways: {ways}. Put the name in double quotes.")
        arguments = readings[0] | self._read_pairs(readings[0])
        implied = self.verb.resolve(self.fight, arguments) if self.verb.resolve else {}
        command = Command(self.verb, arguments | implied, self.line.source.strip(), self.line.faces, tuple(implied))
        command = self._with_total(command) if self._total else command
        return self._for_one_hit(command) if self.verb.require_one_hit else command

    @property
    def gives_dice(self) -> bool:
        return bool(self.line.faces or self._total)

    def mentions(self, partial: bool = False) -> tuple[Mention, ...]:
        """Where a line that can be parsed gives someone's full name or tag or, if asked, a part of a name."""
        line, reading = self.line, min(self._read(0, 1, {}, (0, 0), ()), key=lambda reading: reading.cost)
        stretches = [(line.words[start].start, line.words[stop - 1].end) for start, stop in reading.names]
        for (key, _), value in zip(line.pairs, line.values, strict=True):
            if isinstance(param := self._keyed.get(key.text.lower()), Who):
                runs = groupby(value[: self._value_length(param, value)], lambda word: word.is_mark(","))
                names = [list(words) for is_comma, words in runs if not is_comma]
                stretches += [(words[0].start, words[-1].end) for words in names]
        found = (
            (start, end, self._mentioned(line.source[start:end].replace('"', ""), partial))
            for start, end in sorted(stretches)
        )
        return tuple(Mention(start, end, who.id) for start, end, who in found if who)

    def _mentioned(self, text: str, partial: bool) -> Combatant | None:
        try:
            return self.names.one(text)[0] if partial else self.names.exactly(text)
        except Refused:
            return None

    def _fail(self, position: int, refusal: Refused) -> None:
        """The error from furthest along is the one to show, and better if it can suggest something."""
        rank = (position, isinstance(refusal, Ambiguous) or bool(refusal.suggestion))
        if self._failure is None or rank > self._failure[0]:
            self._failure = rank, refusal

    def _with_usage(self, problem: str) -> str:
        return f"{problem} Usage: {usage(self.verb)}"

    def _read(
        self, index: int, position: int, given: Values, cost: tuple[int, int], names: tuple[_Span, ...]
    ) -> Iterator[_Reading]:
        """Every way to read the parameters from `index` on out of the words from `position` on."""
        words = self.line.words
        if index == len(self.positional):
            self.furthest = given
            if position == len(words):
                yield _Reading(cost, given, names)
            else:
                self._fail(position, Refused(self._with_usage(f"'{words[position].text[:40]}' is not expected.")))
            return
        param = self.positional[index]
        self.visits.append(Visit(param, position, given))
        if position < len(words):
            for match in self._matches(param, position, given):
                total = cost[0] + match.partial, cost[1] + match.free_words
                yield from self._read(
                    index + 1, match.stop, given | {param.name: match.value}, total, names + match.names
                )
        elif not param.optional:
            self._fail(position, Incomplete(self._with_usage(f"{param.name.upper()} is missing.")))
        if (default := self._left_out(param, position)) is not None:
            yield from self._read(index + 1, position, given | default, cost, names)

    def _left_out(self, param: Param, position: int) -> Values | None:
        """The arguments that stand in for a parameter that is not given, or None if it cannot be left out."""
        if isinstance(param, Who) and param.acting:
            if self.fight.acting:
                return {param.name: self.fight.acting, _IMPLIED: param.name}
            self._fail(position, Incomplete(self._with_usage(f"It is nobody's turn, so name the {param.name}.")))
            return None
        if isinstance(param, Amount) and self._dice_at(position):
            return None
        return {} if param.optional else None

    def _dice_at(self, position: int) -> bool:
        return any(map(starts_as_dice, self.line.words[position : position + 1]))

    def _matches(self, param: Param, position: int, given: Values) -> list[_Match]:
        try:
            match param:
                case Who():
                    return self._opponents(param, self._who(param, position, given), given)
                case Word():
                    return self._words(param, position, given)
                case Amount():
                    return self._amount(param, position)
                case Number():
                    typed = self.line.text(position, dice_end(self.line.words, position))
                    if param.if_dice and self._dice_at(position) and parse_dice(typed).dice:
                        raise Ambiguous(param.if_dice.format(dice=typed))
                    return [_Match(whole_number(self.line.words[position].text, param.low, param.high), position + 1)]
                case _:
                    return self._text(position, isinstance(param, Text) and param.keeps_quotes)
        except Refused as refusal:
            self._fail(position, refusal)
            return []

    def _opponents(self, param: Who, matches: list[_Match], given: Values) -> list[_Match]:
        """An attack on one's own side must name the attacker too, so that a slip of the finger is never one."""
        if not param.opposes or given.get(_IMPLIED) != param.opposes:
            return matches
        actor, kept = given[param.opposes], []
        for match in matches:
            if match.value == [actor] and match.stop < len(self.line.words):
                continue  # It is the attacker's name, and whatever is wrong comes after it.
            if allies := [combatant.name for combatant in match.value if combatant.side == actor.side]:
                advice = f"To mean it, name both: {self.verb.name} {quoted(actor.name)} {quoted(allies[0])}"
                self._fail(match.stop, Ambiguous(f"{actor.name} is on the same side as {listed(allies)}. {advice}"))
            else:
                kept.append(match)
        return kept

    def _who(self, param: Who, position: int, given: Values) -> list[_Match]:
        """In a list, each name but the last runs to its comma."""
        words, spans = self.line.words, self._name_spans(param, position)
        if not param.many:
            if spans and self._is_a_list_of_names(param, spans[-1].stop):
                raise Ambiguous(self._with_usage(f"`{self.verb.name}` is for one at a time."))
            return [span._replace(value=span.value[0]) for span in spans]
        earlier: list[Combatant] = []
        partial = 0
        names: tuple[_Span, ...] = ()
        while spans and (last := spans[-1]).stop < len(words) and words[last.stop].is_mark(","):
            earlier, partial, position = _once_each(earlier + last.value), partial + last.partial, last.stop + 1
            names += last.names
            self.visits.append(Visit(param, position, given))
            if position == len(words):
                self._fail(position, Incomplete("Name someone after the comma."))
                return []
            spans = self._name_spans(param, position)
        if spans and not (earlier or spans[-1].value):
            gone = self.line.text(position, spans[-1].stop)
            self._fail(len(words), Absent(f"{gone} is no longer in the fight."))
        return [
            _Match(_once_each(earlier + span.value), span.stop, partial + span.partial, names=names + span.names)
            for span in spans
            if earlier or span.value
        ]

    def _is_a_list_of_names(self, param: Who, stop: int) -> bool:
        """Where things come next, the second name would be read as a part of the first thing."""
        words, later = self.line.words, self.positional[self.positional.index(param) + 1 :]
        if not (later and isinstance(later[0], Text) and later[0].record):
            return False
        if stop + 1 >= len(words) or not words[stop].is_mark(","):
            return False
        named = (self.names.exactly(self.line.text(stop + 1, end)) for end in self._name_ends(stop + 1))
        return any(one and one.is_character for one in named)

    def _name_spans(self, param: Who, position: int) -> list[_Match]:
        """Each run of words from here that names someone. Its value is a list."""
        found: list[_Match] = []
        refusal = Refused("A name should come before the comma.")
        for stop in self._name_ends(position):
            if param.many and self.names.has_left(self.line.text(position, stop)):
                found.append(_Match([], stop))  # The rest of a list stands without them.
                continue
            try:
                named, partial = self._named(param, self.line.text(position, stop))
                found.append(_Match(named, stop, partial, names=((position, stop),)))
            except Refused as error:
                if isinstance(error, Ambiguous) or stop == position + 1:
                    refusal = error
        if not found:
            self._fail(position, refusal)
        return found

    def _name_ends(self, position: int) -> Iterator[int]:
        """A name stops at a comma, and one in quotes stands alone."""
        for length, word in enumerate(self.line.words[position : position + _LONGEST_NAME_IN_WORDS], 1):
            if word.is_mark(",") or (length > 1 and (word.quoted or self.line.words[position].quoted)):
                return
            yield position + length

    def _named(self, param: Who, text: str) -> tuple[list[Combatant], bool]:
        if param.many:
            return self.names.several(text, param.among)
        who, partial = self.names.one(text, param.among)
        return [who], partial

    def _words(self, param: Word, position: int, given: Values) -> list[_Match]:
        choices = param.options(self.fight, given)
        if param.free:
            return [self._free_word(position, choices)]
        if not param.many:
            return [self._choice(param, position, {**choices, **param.weaker_options(self.fight, given)})]
        chosen, partial = list[str](), 0
        while position < len(self.line.words):
            try:
                word, position, guessed, *_ = self._choice_or_weaker(param, position, choices, given)
            except Refused as refusal:
                self._fail(position, refusal)
                break
            chosen.append(word)
            partial += guessed
            self.visits.append(Visit(param, position, given))
        return [_Match(tuple(chosen if param.repeats else dict.fromkeys(chosen)), position, partial)] if chosen else []

    def _choice_or_weaker(self, param: Word, position: int, choices: Mapping[str, str], given: Values) -> _Match:
        if match := self._spelt_out(position, choices):
            return match
        if (result := SHOUTED.get(self.line.words[position].text.lower())) in choices:
            return _Match(result, position + 1)
        weaker = param.weaker_options(self.fight, given)
        if match := self._spelt_out(position, weaker):
            return match._replace(partial=2)
        return self._choice(param, position, {**choices, **weaker})

    def _free_word(self, position: int, choices: Mapping[str, str]) -> _Match:
        if match := self._spelt_out(position, choices):
            return match
        return _Match(as_name(self.line.words[position].text).lower(), position + 1, free_words=1)

    def _choice(self, param: Word, position: int, choices: Mapping[str, str]) -> _Match:
        """A choice spelt out here, or the only choice that starts so."""
        if match := self._spelt_out(position, choices):
            return match
        typed = self.line.words[position].text
        starting = [choice for choice in choices if slug(typed) and slug(choice).startswith(slug(typed))]
        if len(starting) == 1 and not param.many and not param.optional:
            return _Match(starting[0], position + 1, partial=1)
        if len(starting) == 1 and param.many and len(typed) >= _SHORTEST_PART_OF_A_WORD:
            return _Match(starting[0], position + 1, partial=2)  # Part of a name is the likelier reading.
        raise unknown(param.name.removesuffix("s") if param.many else param.name, typed, choices)

    def _spelt_out(self, position: int, choices: Mapping[str, str]) -> _Match | None:
        """The longest choice here: as typed or, failing that, whatever its punctuation."""
        words = self.line.words
        as_typed, by_slug = (
            {choice.casefold(): choice for choice in choices},
            {slug(option): option for option in choices},
        )
        for stop in range(min(len(words), position + _LONGEST_NAME_IN_WORDS), position, -1):
            text = self.line.text(position, stop)
            if text.casefold() in as_typed:
                return _Match(as_typed[text.casefold()], stop)
            if slug(words[position].text) and slug(words[stop - 1].text) and slug(text) in by_slug:
                return _Match(by_slug[slug(text)], stop)
        return None

    def _amount(self, param: Amount, position: int) -> list[_Match]:
        words = self.line.words
        if words[position].quoted and param.optional:
            return []
        stop = dice_end(words, position)
        amount = parse_dice(self.line.text(position, stop))
        if amount.highest < 0 and not param.signed:
            raise Refused(f"The {param.name} cannot be negative.")
        return [_Match(amount, stop)]

    def _text(self, position: int, keeps_quotes: bool) -> list[_Match]:
        """It may stop a few words short, to leave a choice for the next parameter."""
        words = self.line.words
        if self._free_text:
            alone = position + 1 == len(words) and not keeps_quotes
            text = words[position].text if alone else self.line.source[words[position].start :].strip()
            return [_Match(text, len(words), free_words=len(words) - position)]
        if keeps_quotes:
            keys_begin = self.line.pairs[0][0].start if self.line.pairs else len(self.line.source)
            late = (self.line.source[word.start : word.end] for word in words[position:] if word.start > keys_begin)
            text = " ".join([self.line.source[words[position].start : keys_begin].strip(), *late]).strip()
            return [_Match(text, len(words), free_words=len(words) - position)]
        stops = range(max(position + 1, len(words) - _LONGEST_CHOICE_IN_WORDS), len(words) + 1)
        return [_Match(self.line.text(position, stop), stop, free_words=stop - position) for stop in stops]

    def _read_pairs(self, given: Values) -> Values:
        arguments: Values = {}
        rest: dict[str, str] = {}
        for token, value in self.line.pairs:
            name = token.text.lower()
            if name in arguments or name in rest:
                raise Refused(f"{name}= is given twice.")
            if param := self._keyed.get(name):
                with at(name, field=True):
                    arguments[name] = self._keyed_value(param, value, given)
            else:
                rest[name] = value
        if self.pairs is None and rest:
            raise unknown("key", next(iter(rest)), self._keyed)
        if self.pairs and not rest and not self.pairs.optional:
            raise Incomplete(self._with_usage("Give at least one KEY=VALUE."))
        return arguments | ({self.pairs.name: rest} if self.pairs and rest else {})

    def _keyed_value(self, param: Param, text: str, given: Values) -> object:
        match param:
            case Who(many=True):
                exact = self.names.exactly(text)
                named = [text] if exact else [name.strip() for name in text.split(",")]
                return _once_each(
                    [combatant for name in named for combatant in self.names.several(name, param.among)[0]]
                )
            case Who():
                return self.names.one(text, param.among)[0]
            case Number():
                return whole_number(text, param.low, param.high)
            case Amount():
                if (amount := parse_dice(text)).highest < 0:
                    raise Refused("It cannot be negative.")
                return amount
            case Word(many=True):
                one = replace(param, many=False)
                return tuple(dict.fromkeys(self._keyed_value(one, word.strip(), given) for word in text.split(",")))
            case Word(free=False):
                choices = param.options(self.fight, given)
                starting = [choice for choice in choices if slug(text) and choice.startswith(slug(text))]
                if len(starting) != 1:
                    raise unknown("choice", text, choices)
                return starting[0]
        return as_name(text).lower()


def _once_each(combatants: list[Combatant]) -> list[Combatant]:
    return list({combatant.id: combatant for combatant in combatants}.values())


def _spell_out(arguments: Values) -> str:
    def spell(value: object) -> str:
        if isinstance(value, list | tuple) and not isinstance(value, Expression):
            return listed(map(spell, value))
        return f'"{value.name}"' if isinstance(value, Combatant) else str(value)

    return ", ".join(f"{name} {spell(value)}" for name, value in arguments.items())


def require_length(text: str) -> None:
    if len(text) > limits.LINE_LENGTH:
        raise Refused(f"A command has at most {limits.LINE_LENGTH:,} characters.")

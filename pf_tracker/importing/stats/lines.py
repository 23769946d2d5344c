"""One line of a stat block, such as `Crypt Lurker: AC 6 [13], HD 2, Att 2 x claw (1d3)`, as labelled cells."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from pf_tracker import limits
from pf_tracker.importing.entries import Cell
from pf_tracker.importing.labels import ATTACKS, DAMAGE, FOREIGN, NAME, NOTES, STAT_LINE, Labels
from pf_tracker.importing.stats.clauses import WORDS_OF_PROSE
from pf_tracker.importing.stats.numbers import DICE, RANGE
from pf_tracker.importing.stats.words import is_weapon

_FIGURE = r"[0-9０-９½¼¾]"
_VALUE = rf"(?:{DICE}|{_FIGURE}{{1,9}}(?:(?: ?(?:to|[-+–—/]) ?|\.)[0-9]{{1,9}})?\*{{0,4}})"
_OPENS_A_VALUE = re.compile(rf"[-+–−(]?(?:{_FIGURE}|[dD][0-9])")
_OPENS_A_CLAUSE = re.compile(r"(?:^|[,;|(.•·]| [-–—/]|:) ?$")
_BREAK = re.compile(
    r"[(\[]|[)\]]|[;|•·]|,(?![0-9]\b(?! ?[×x])|[0-9]{3}\b)(?! (?:or )?[0-9]+\b(?:$|,| or))"
    r"|\.(?= |$)| [-–—/] (?![0-9])"
)
_MAY_BREAK = re.compile(r"[,;|•·.]| [-–—/] ")
_TO_CLOSING_BRACKET = re.compile(r"^((?:\([^()]*\)|[^()])*)\)")
_SENTENCE_END = re.compile(r"\. (?=[A-Z])")
_LOOSE_WORDS = re.compile(r"[^\W\d]{2,}")
_PART_OF_A_VALUE = {"to", "or", "hp", "hps", "hit", "point", "points", "each", "hd"}
_BEFORE_BARE_DAMAGE = ("hd", "ac", "mv")
_BARE_DAMAGE = re.compile(rf"(?<=[0-9)\]'’]) ({DICE}(?:/{DICE})*(?: \+ [a-z]+)?)(?= [A-Z]|$)")
"""`HD 4 AC 6 1d4/1d4/1d6 MV 12` has no label for its damage."""
_DAMAGE_CLAUSE = re.compile(rf"[,;] ({DICE}(?:/{DICE})*)(?: damage| dmg)?(?=[,;]|\.?$)")
_UNKNOWN_STATS = re.compile(r"(?!\w+ [0-9]+ $)(?:\b(?:[A-Z]{2,3}:? [-+]?|[A-Z])[0-9]{1,3}(?: \(\w+\))?[,;]? )+$")
"""`DF +1, AR 1,` is no name."""
_ATTACK_FIRST = re.compile(r"(?<=[:–—-] )(?:[0-9] (?:[×x] )?)?[\w ]{1,20}:? \(?[0-9]*d[0-9][^.:]{0,60}[,;] $")
_AFTER_A_WORD_OF_PROSE = re.compile(r"\b(?:by|per|of|as|to|its|their|than) $", re.IGNORECASE)
_ABBREVIATION_OR_COLON = re.compile("[A-Z:=](?:(?<=[:=])|[A-Z])")
"""A long line with neither, and no stat near its start, is prose."""
_IN_WORDS = (FOREIGN, ATTACKS)
"""Labels whose value may be a word, as in `AL Chaotic`."""
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLAUSE_BREAK = re.compile(r"[,;|•·]|[.!?] | [-–—/] ")
_WORDS_AFTER_A_VALUE = re.compile(r"(?<=[0-9_]) (?:[^\W\d_]+ ){1,6}(?:has|have|are|is|with) $")
_SUBJECT = re.compile(r"\b([^\W\d_]{2,})(?: _+)?(:| ?\()? ?$")
_BETWEEN = " ,;|•·"
_ABBREVIATION = 5
_DAMAGE_INITIAL = "D"
"""`#AT 2; D 1-4/1-4`. Anywhere else, a D is more likely a saving throw."""


class StatLine(NamedTuple):
    lead: str
    """What comes before the first stat: nothing, a name, or prose."""
    cells: tuple[Cell, ...] = ()
    """Empty if the line has no stat."""
    meanings: tuple[str, ...] = ()
    """Of each stat. Another game's stats go by their labels."""
    rest: str = ""
    """What follows stats that were in brackets."""


class _Label(NamedTuple):
    start: int
    end: int
    text: str
    value: str = ""
    """If it came first, as in `3 HD`."""


class StatLines:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        spellings = [spelling for spelling, meaning in labels.spellings.items() if meaning not in (NAME, STAT_LINE)]
        numeric = {name for name, field in labels.fields.items() if field.kind in ("number", "dice")} - {DAMAGE, "pack"}
        units = [spelling for spelling in spellings if labels.spellings[spelling] in numeric or spelling == "ac"]
        self._label = re.compile(
            rf"(?<![\w/])(?:(?<!#)(?P<label>{_any_of(spellings)}|(?-i:{_DAMAGE_INITIAL}))(?![^\W\d])"
            r"\.?(?: \([A-Z]{2}\))?(?P<colon> ?(?:::|[:=]))? ?"
            rf"|(?={_FIGURE}|d[0-9])(?<![.+])(?<![ :]-)(?P<value>{_VALUE}) ?(?P<unit>{_any_of(units)})\b"
            r"(?P<aside> ?\([^()]{1,20}\))?)",
            re.IGNORECASE,
        )
        self._cue = re.compile(rf"{_FIGURE}|[:=]|^\w+ [A-Z]")
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, text: str) -> StatLine:
        if len(text) > limits.LINE_LENGTH or not self._cue.search(text):
            return StatLine(text)
        is_prose = len(text) > 3 * limits.NAME_LENGTH and not _ABBREVIATION_OR_COLON.search(text)
        first = next(self._labels_in(text[: limits.NAME_LENGTH] if is_prose else text), None)
        if not first:
            return StatLine(text)
        lead, stats, rest = text[: first.start], text[first.start :], ""
        if lead.rstrip().endswith("(") and (inside := _TO_CLOSING_BRACKET.match(stats)):
            stats, rest = inside[1], stats[inside.end() :].lstrip(f"{_BETWEEN}.:-–—")
        own = self._end_of_own_stats(stats)
        cells = tuple(self._cells(stats[:own].rstrip()))
        if cells and stats[own:]:
            cells += (Cell("", stats[own:].strip(), is_doubtful=True),)
        if cells and 0 < len(lead) < 200 and (unknown := _UNKNOWN_STATS.search(lead) or _ATTACK_FIRST.search(lead)):
            lead, cells = lead[: unknown.start()], (*cells, Cell("", unknown[0].rstrip(_BETWEEN)))
        meanings = (self._meaning(cell.label) for cell in cells if self._labels.is_stat(cell.label))
        return StatLine(lead, cells, tuple(meanings), rest)

    def _end_of_own_stats(self, text: str) -> int:
        """Where a clause starts that has words before its stat, as `Cubs have hp 4` does. The rest may be theirs."""
        labels = list(self._labels_in(text))
        meanings = [self._labels.meaning(label.text) for label in labels]
        for index, (last, label) in enumerate(pairwise(labels), 1):
            between = text[last.end : label.start]
            masked = _ASIDE.sub(lambda aside: "_" * len(aside[0]), between)
            breaks = [found.end() for found in _CLAUSE_BREAK.finditer(masked)]
            if not breaks and (unbroken := _WORDS_AFTER_A_VALUE.search(masked)):
                breaks = [unbroken.start()]
            if not breaks or not (subject := _SUBJECT.search(masked[breaks[-1] :])):
                continue
            words = masked[breaks[-1] :].lower()
            is_prose = bool(WORDS_OF_PROSE.search(words))
            repeats_key = self._labels.key in meanings[:index] and self._labels.key in meanings[index:]
            if repeats_key and len(labels) > 3 and subject[1].istitle():
                continue  # These are blocks that have run together, which is refused elsewhere.
            ends_a_list = meanings[index] in (FOREIGN, DAMAGE, NOTES) or is_weapon(subject[1].lower())
            if meanings[index] != NOTES and (is_prose or subject[2] or not ends_a_list):
                return last.end + breaks[-1]
        return len(text)

    def _meaning(self, label: str) -> str:
        meaning = self._labels.meaning(label)
        return label.lower() if meaning in (FOREIGN, None) else meaning

    def _labels_in(self, text: str) -> Iterator[_Label]:
        """After the first, none that is in brackets or is part of the value before it."""
        last, position, depth, counted_to = None, 0, 0, 0
        while found := self._label.search(text, position):
            if last:
                passed, counted_to = text[counted_to : found.start()], found.start()
                depth = max(0, depth + passed.count("(") - passed.count(")"))
            label = None if depth else self._as_label(text, found, last)
            position = found.end() if label else found.end("value") if found["value"] else found.end("label")
            if label:
                counted_to, last = counted_to if last else label.start, label
                yield label

    def _as_label(self, text: str, found: re.Match[str], last: _Label | None) -> _Label | None:
        before = text[max(0, found.start() - 3) : found.start()]
        is_value_of_last = last is not None and not last.value and last.end >= found.start()
        opens_clause = bool(_OPENS_A_CLAUSE.search(before)) and not is_value_of_last
        after = text[found.end() : found.end() + 40]
        if found["value"]:
            label_follows = self._label.match(text, found.start("unit"))
            has_own_value = label_follows and (label_follows["colon"] or self._is_figure_of(text, label_follows))
            stands_apart = not last or opens_clause or (last.value and last.end + 1 >= found.start())
            if is_value_of_last or has_own_value or not stands_apart or not self._ends_here(after):
                return None
            return _Label(*found.span(), found["unit"], found["value"] + (found["aside"] or ""))
        word = found["label"]
        if word == _DAMAGE_INITIAL:
            follows_attacks = last and self._labels.meaning(last.text) == ATTACKS
            is_damage = last and opens_clause and (follows_attacks or re.match(f"{DICE}|{RANGE}", after))
            return _Label(*found.span(), "Damage") if is_damage and after else None
        is_short = len(word) <= _ABBREVIATION and (word.isupper() or word.startswith("#"))
        is_short = is_short or word.lower() in ("hd", "hp", "ap", "ac", "att", "atk", "dmg", "ml", "mv", "sv")
        has_figure = bool(_OPENS_A_VALUE.match(after))
        if is_value_of_last or not (after or found["colon"]):
            is_label = False
        elif found["colon"]:
            is_label = opens_clause or is_short or (last is not None and word[0].isupper())
        elif not opens_clause and _AFTER_A_WORD_OF_PROSE.search(text[max(0, found.start() - 7) : found.start()]):
            is_label = False
        elif is_short:
            is_label = has_figure or (opens_clause and (last is not None or word.lower() in ("att", "atk")))
            is_label = is_label or (last is not None and word.isupper() and self._labels.meaning(word) in _IN_WORDS)
        elif self._labels.meaning(word) == NOTES:
            is_label = False
        else:
            is_label = (opens_clause or (last is not None and word[0].isupper())) and has_figure
            is_label = is_label or (opens_clause and word[0].isupper() and (last is not None or self._is_list(text)))
        return _Label(*found.span(), word) if is_label else None

    def _is_figure_of(self, text: str, label: re.Match[str]) -> bool:
        """In `Rat 2 HD 1 AP 0` each label has its figure after it, and in `Rat 2 HD 1 AP` before."""
        for _ in range(9):
            if not (figure := re.compile(rf"{_VALUE} ?", re.IGNORECASE).match(text, label.end())):
                return False
            following = self._label.match(text, figure.end())
            if not following or not following["label"] or following["colon"]:
                return not re.match(r"[×x] |[a-z]", text[figure.end() : figure.end() + 2])
            label = following
        return True

    def _ends_here(self, after: str) -> bool:
        """A break, an attack or another stat. Any other word makes it prose: `a 5 HD foe adds 2`."""
        if re.match(rf"$|[,;|).]| [-–—/|•·] | \w+:? \(?{DICE}", after):
            return True
        return self._label.match(after.lstrip()) is not None

    @staticmethod
    def _is_list(text: str) -> bool:
        """`Attacks Bite (1d6)` has no colon, and is still not a sentence such as `Attacks stop healing.`"""
        return len(text) <= limits.NAME_LENGTH and not text.endswith(".") and re.match(r"\w+ [A-Z]", text) is not None

    def _cells(self, text: str) -> Iterator[Cell]:
        labels = list(self._labels_in(text))
        for label, following in pairwise([*labels, _Label(len(text), len(text), "")]):
            rest = text[label.end : following.start].rstrip(_BETWEEN)
            if label.value:
                value = label.value
            else:
                value, rest = self._cut(label, rest, is_alone=len(labels) == 1)
            meaning = self._labels.meaning(label.text)
            dealt = None
            if len(labels) > 1 and label.text.lower() in _BEFORE_BARE_DAMAGE and (dealt := _BARE_DAMAGE.search(value)):
                value, rest = value[: dealt.start()], value[dealt.end() :] + rest
            elif meaning != NOTES and (dealt := _DAMAGE_CLAUSE.match(rest)):
                rest = rest[dealt.end() :]
            if meaning == self._labels.key and not self._is_figure(value):
                value, rest = self._before_an_attack(value, rest)
                if not self._is_figure(value) and len(labels) == 1 and ":" not in text[label.start : label.end]:
                    return
            yield Cell(label.text, value.strip(_BETWEEN))
            if dealt:
                yield Cell("Damage", dealt[1])
            if rest := rest.lstrip(f"{_BETWEEN}.-–—/").strip():
                yield from (Cell("", part) for part in _SENTENCE_END.split(rest, 1))

    def _cut(self, label: _Label, text: str, is_alone: bool) -> tuple[str, str]:
        """A label's value, and the unlabelled text between that and the next label."""
        meaning = self._labels.meaning(label.text)
        if meaning == FOREIGN and not _MAY_BREAK.search(text):
            return text, ""
        if meaning == NOTES or (is_alone and meaning != self._labels.key and not re.search(r"[:(]|d[0-9]", text)):
            return text.removesuffix(".") if meaning != NOTES else text, ""
        if meaning in (ATTACKS, DAMAGE) or (is_alone and meaning in (FOREIGN, "pack")):
            value, *rest = _SENTENCE_END.split(text, 1)
            return value.removesuffix("."), "".join(rest)
        depth = 0
        for found in _BREAK.finditer(text):
            depth += (found[0] in "([") - (found[0] in ")]")
            if depth <= 0 and found[0] not in ")]":
                value = text[: found.start()]
                break
        else:
            value = text
        bracketed = re.fullmatch(rf"\(({_VALUE})\)", value, re.IGNORECASE)
        return bracketed[1] if bracketed else value, text[len(value) :]

    @staticmethod
    def _is_figure(value: str) -> bool:
        words = _LOOSE_WORDS.findall(re.sub(r"\([^()]*\)", "", value).lower())
        return bool(re.search(_FIGURE, value)) and _PART_OF_A_VALUE.issuperset(words)

    @staticmethod
    def _before_an_attack(value: str, rest: str) -> tuple[str, str]:
        """`HD 2 bite 1d6` has no comma."""
        found = re.match(rf"({_VALUE}) (\w+:? \(?{DICE}.*)", value, re.IGNORECASE)
        return (found[1], found[2] + rest) if found else (value, rest)


def _any_of(spellings: list[str]) -> str:
    """Grouped by first letter, which is several times quicker to search for than one long alternation."""
    groups = []
    for initial, group in groupby(sorted(spellings, key=lambda word: (word[0], -len(word))), key=lambda word: word[0]):
        endings = (re.escape(word[1:]).replace(r"\ ", r"\.?[ _]") for word in group)
        groups.append(f"{re.escape(initial)}(?:{'|'.join(endings)})")
    return "|".join(groups)

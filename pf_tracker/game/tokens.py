"""Cutting a command line into words, `key=value` pairs and dice faces."""

import re
from itertools import pairwise
from typing import NamedTuple

from pf_tracker import limits
from pf_tracker.dice import RESULTS, Said, Total
from pf_tracker.errors import Refused
from pf_tracker.fields import whole_number

_PLAIN_TOKEN = re.compile(r',|@|(?:"[^"]*"?|[^\s",])+')
_TOKEN = re.compile(rf"(?!^)(?P<key>[A-Za-z][\w-]*)\s*=|{_PLAIN_TOKEN.pattern}")
"""The first word is the verb, so it is never a key."""
_SIGNS = ("+", "-", "−")
_DICE_WORD = re.compile(r"[-+−0-9%dD]+")
_STARTS_AS_DICE = re.compile(r"[-+−]?[0-9]*[dD]?[0-9%][-+−0-9%dD]*")
SHOUTED = {"hits": "hit", "missed": "miss", "critical": "crit", "passed": "pass", "failed": "fail", "fumbled": "fumble"}
"""Other words for a result."""
TOTAL_IS_MISSING = "After `for` comes the damage as it was called out, such as: hit for 6."
_NUMBERS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]


class Token(NamedTuple):
    text: str
    """Without its quotes."""
    start: int
    end: int
    quoted: bool = False
    key: bool = False

    def is_mark(self, mark: str) -> bool:
        return self.text == mark and not self.quoted


class CutLine(NamedTuple):
    source: str
    """The line without its faces."""
    words: list[Token]
    pairs: list[tuple[Token, str]]
    faces: list[Said]
    values: list[list[Token]]
    """The words of each pair's value."""

    def text(self, start: int, stop: int) -> str:
        """Those words as they were typed, less quotes."""
        return self.source[self.words[start].start : self.words[stop - 1].end].replace('"', "")


def tokenize(text: str, keyed: bool, free_text: bool = False) -> CutLine:
    """`free_text` is for notes, in which `@` is only a character."""
    tokens = [
        Token(found["key"], *found.span(), key=True)
        if keyed and found["key"]
        else Token(found[0].replace('"', ""), *found.span(), '"' in found[0])
        for found in (_TOKEN if keyed else _PLAIN_TOKEN).finditer(text)
    ]
    faces: list[Said] = []
    if not free_text and (mark := next((token for token in tokens if token.is_mark("@")), None)):
        faces = _calls(text[mark.end :].replace(",", " ").split())
        text, tokens = text[: mark.start], tokens[: tokens.index(mark)]
    keys = [token for token in tokens if token.key]
    ends = [*(token.start for token in keys[1:]), len(text)]
    pairs = [(key, text[key.end : end].replace('"', "").strip()) for key, end in zip(keys, ends, strict=False)]
    places = [*(index for index, token in enumerate(tokens) if token.key), len(tokens)]
    values = [tokens[start + 1 : stop] for start, stop in pairwise(places)]
    return CutLine(text, tokens[: places[0]], pairs, faces, values)


def tokenize_arguments(text: str) -> CutLine:
    """With no verb before them, so the first may be a key."""
    return tokenize(f" {text}", keyed=True)


def starts_as_dice(word: Token) -> bool:
    return bool(_STARTS_AS_DICE.fullmatch(word.text)) and not word.quoted


def dice_end(words: list[Token], start: int) -> int:
    """Where the dice that begin at that word stop. Words are one expression only across a sign: `d6 + 2`."""
    for stop, (left, right) in enumerate(pairwise(words[start:]), start + 1):
        if not (_DICE_WORD.fullmatch(right.text) and (left.text.endswith(_SIGNS) or right.text.startswith(_SIGNS))):
            return stop
    return len(words)


def as_result(word: str) -> str:
    """The one of `RESULTS` that the word means, or nothing."""
    return result if (result := SHOUTED.get(word.lower(), word.lower())) in RESULTS else ""


def as_total(word: str) -> Total:
    """The word that follows `for`."""
    if word.lower() in _NUMBERS:
        return Total(_NUMBERS.index(word.lower()) + 1)
    try:
        return Total(whole_number(word, 0, limits.NUMBER))
    except Refused:
        raise Refused(TOTAL_IS_MISSING) from None


def _calls(words: list[str]) -> list[Said]:
    rest = iter(words)
    return [as_total(next(rest, "")) if word.lower() == "for" else _face(word) for word in rest]


def _face(word: str) -> int | str:
    if result := as_result(word):
        return result
    if word.lower() in _NUMBERS:
        return _NUMBERS.index(word.lower()) + 1
    try:
        return whole_number(word, 1, limits.SIDES_OF_A_DIE)
    except Refused:
        raise Refused(
            f"'{word[:20]}' is not a die face. Words go before the @, and faces or results after it: @ 11 5, @ pass."
        ) from None


def faces_in(text: str) -> list[Said]:
    return tokenize(f"@ {text.lstrip('@ ')}", keyed=False).faces

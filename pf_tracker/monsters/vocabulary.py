"""The words that abilities share, as patterns for reading them and as helpers for writing them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pf_tracker.text import slug

LEVEL, MAX_HP = "level", "max-hp"
"""What can be drained besides a score."""

DICE = r"[0-9]*d[0-9%]+(?: ?[-+] ?[0-9]*d?[0-9]+)*"
AMOUNT = rf"(?:{DICE}|[0-9]{{1,7}})"
_KEYWORDS = (
    "ranged|saves?|causes|plus|drains?|lose|if|sure|once|twice|recharges?|no|or|and|for|taking|type|times|rounds?"
    "|turns?|damage|half|x|then|with|per|on|a|each|until|unless"
)
WORD = rf"(?!(?:{_KEYWORDS})(?: |$))[^\W\d][\w'’-]*"
TYPE = rf"(?![dx][0-9%]){WORD}"
_NO_TYPE = (
    "adv|dis|advantage|disadvantage|pierce|ongoing|daily|recharging|hours?|days?|area|cone|line|melee|range|close"
    "|nearby|far|distant|hp|dmg|points?|grabs|grabbed|stuns|stunned|poisons|poisoned|paraly[sz]e[sd]"
)
"""After the dice, these promise a rule, which a damage type of that name would not keep."""
BARE_TYPE = rf"(?!(?:{_NO_TYPE})(?: |$)){TYPE}"


class GameWords(NamedTuple):
    """What one game lets a form suggest, each word with its meaning."""

    scores: Sequence[str]
    damage_types: Mapping[str, str]
    conditions: Mapping[str, str]


def plus_of(type: str) -> int:
    """2 for the damage type `+2`, which a weapon of +2 or better deals. 0 for any other."""
    return int(type[1]) if len(type) == 2 and type[0] == "+" and type[1] in "123456789" else 0


def damage_type(typed: str) -> str:
    """It is empty for `none`."""
    if plus_of(typed.strip()):
        return typed.strip()
    if (word := slug(typed)) == "none":
        return ""
    if magic := re.fullmatch("(non-?)?magic(?:al)?", word):
        return "non-magic" if magic[1] else "magic"
    return word


def score_name(score: str) -> str:
    """`might` as Might, `phy` as PHY."""
    names = {LEVEL: "level", MAX_HP: "maximum HP"}
    return names.get(score) or (score.upper() if len(score) <= 3 else score.title())


def joined(items: Sequence[str], word: str) -> str:
    """`a, b and c`, where the word is `and`."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def spaced(*words: object) -> str:
    """Those that are not empty, with a space between them."""
    return " ".join(str(word) for word in words if word)

"""Telling a monster's name from the prose around a stat block."""

import re

from pf_tracker import limits
from pf_tracker.importing.labels import Labels

_SECTIONS = re.compile(
    r"(?:game |combat |special )?(?:stats|statistics|stat ?block|combat|actions|attacks|abilities|traits|description"
    r"|special|notes|tactics|reactions|lore|appearance)",
    re.IGNORECASE,
)
_KIND_OF_CREATURE = re.compile(
    r"(?i:tiny|small|medium|large|huge|gargantuan)\b.* (?:beast|humanoid|undead|monstrosity|fiend|fey|construct|plant"
    r"|aberration|animal|unaligned|evil|good|neutral|chaotic|lawful)\b.*"
)
_SENTENCE_WORDS = re.compile(
    r"\b(?:is|are|was|has|have|can|will|may|must|if|when|than|only|each|per|up to|affects?|gains?|counts?|you)\b"
    r"|\b(?:a|an|and|as|at|by|for|of|or|over|the|to|under|with)$|[a-z]{4}[.!?] |[0-9]d[0-9]|[:;|]"
    r"|^(?i:level|round|step|table|turn) [0-9]+$"
)
_HOW_MANY = re.compile(
    r"^(?:[0-9]*d[0-9]+(?:\+[0-9]+)?|[0-9]+(?:-[0-9]+)?)(?: ?[×x|:])? +| \([x×]?[0-9d+-]+\)$"
    r"|^(?:(?:and|with|an?|the|its|his|her|their|(?i:two|three|four|five|six)) )+(?=[a-z])"
)
_LAST_CLAUSE = re.compile(r".*(?:[a-z]{4}[.!?]|[:;|]) |.* (?=(?:[0-9]*d)?[0-9]+ [^\W\d])")
_COUNT_IN_A_SENTENCE = re.compile(r"\b[a-z]+ (?:[0-9]*d)?[0-9]+ [^\W\d]")
_VARIETY = re.compile(
    r"minor|major|least|lesser|greater|tiny|small|medium|large|huge|young|adult|old|ancient|normal", re.IGNORECASE
)
_ENDS_AS_A_STAT = re.compile(r"(?: [-+−][0-9]+|[0-9]%)$")
_AROUND_A_NAME = " :-–—,.(|;"
_WORDS_IN_A_NAME = 8


def is_section(text: str) -> bool:
    """A heading within a monster's entry, such as Actions."""
    return _SECTIONS.fullmatch(text.rstrip(":")) is not None


def is_kind_of_creature(text: str) -> bool:
    """`Large beast, unaligned`, which stands between a name and its stats."""
    return _KIND_OF_CREATURE.fullmatch(text) is not None


def is_variety(text: str) -> bool:
    """`Minor` or `Large`, which is a name only together with that of its kind."""
    return _VARIETY.fullmatch(text) is not None


def doubt_about(name: str, labels: Labels) -> str:
    """Why a name that was picked out of prose may be none."""
    if labels.is_stat(name) or _ENDS_AS_A_STAT.search(name):
        return "its name reads like a stat"
    return "its name is only a size or an age" if is_variety(name) else ""


def can_be_a_title(text: str) -> bool:
    is_short = len(text) <= limits.NAME_LENGTH and not text.endswith((".", ",", "!", "?"))
    return is_short and can_be_a_name(text.rstrip(":")) and not is_section(text)


def can_be_a_name(text: str) -> bool:
    is_short = len(text) <= 2 * limits.NAME_LENGTH and len(text.split()) <= _WORDS_IN_A_NAME
    is_closed = text.count("(") == text.count(")")
    return is_short and is_closed and any(map(str.isalpha, text)) and not _SENTENCE_WORDS.search(text)


def name_in(lead: str, within_prose: bool) -> str:
    """The name in what comes before a line's stats, or nothing. `within_prose` also looks in its last clause."""
    lead = lead.rstrip(_AROUND_A_NAME)
    last = _LAST_CLAUSE.sub("", lead[-4 * limits.NAME_LENGTH :], 1) if within_prose else lead
    is_a_sentence = within_prose and _COUNT_IN_A_SENTENCE.search(lead)
    names = (_HOW_MANY.sub("", text) for text in ((last,) if is_a_sentence else (lead, last)))
    return next(filter(can_be_a_name, names), "")

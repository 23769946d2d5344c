"""A stat block's abilities, from sentences that say nothing else."""

import re
from collections.abc import Iterable

from pf_tracker.game.abilities import ABILITIES
from pf_tracker.importing.stats.words import DAMAGE_TYPES
from pf_tracker.records import Table

_TYPE = rf"(?:{'|'.join(DAMAGE_TYPES)})(?: damage| weapons?| attacks?)?"
_TYPES = rf"({_TYPE}(?:(?:,? and |,? or |, ?|/){_TYPE}){{0,9}})"
_PHRASES = [(key, phrase.replace("<types>", _TYPES)) for ability in ABILITIES for key, phrase in ability.phrases]
ABILITY_KEYS = frozenset(key for key, _ in _PHRASES)
_PATTERNS = [
    (key, re.compile(rf"(?:^|[.,;:] )(?:it |they )?(?:is |are )?{phrase}(?=$|[.;]|, (?:\S+ ){{2}})", re.I))
    for key, phrase in _PHRASES
]
_TELLTALES = [word for ability in ABILITIES for word in ability.telltales]
_CONDITION = re.compile(r"\b(?:if|when|while|unless|except|but|until|form)\b|(?:^|[;:] )(?:in|at|during|under|on) ")
_RULE = re.compile(
    r"\b(?:tests?|saves?|saving|damage|drains?|immune|(?:dis)?advantage|regenerates?|petrifie[sd]|paraly[sz]e[sd]"
    r"|once (?:a|per)|only (?:be )?(?:hit|hurt|harmed)|[0-9]*d[0-9]+)\b",
    re.IGNORECASE,
)
_DEFENSE = re.compile(r"\b(?:immune|regenerates?|only (?:be )?(?:hit|hurt|harmed))\b", re.IGNORECASE)

_LIMIT = re.compile(
    r"\b(?:stop|prevent|halt|negate|suppress|cancel|block|cease|end|lose|lost)(?:s|ed|ped|d)?\b"
    r"|\b(?:unless|except|only|not|cannot|can't|until|while)\b",
    re.IGNORECASE,
)


def abilities_in(text: str) -> Table:
    lowered = text.lower()
    if not any(word in lowered for word in _TELLTALES):
        return {}
    keys: Table = {}
    for sentence in re.split(r"(?<=\.) ", lowered):
        if any(word in sentence for word in _TELLTALES) and not _CONDITION.search(sentence):
            keys |= {key: _value(found[1]) for key, pattern in _PATTERNS if (found := pattern.search(sentence))}
    return keys


def without_abilities(sentence: str) -> str:
    """Less what `abilities_in` understands of it."""
    if abilities_in(sentence):
        for _, pattern in _PATTERNS:
            sentence = pattern.sub("", sentence)
    return sentence.lstrip(".,;: ")


def ends_in_a_condition(text: str) -> bool:
    """Such as `In darkness`, which then limits whatever comes next."""
    return not text.endswith(".") and bool(_CONDITION.search(re.split(r"[.;] ", text.lower())[-1]))


def limits_in(texts: Iterable[str]) -> list[str]:
    """The sentences that may limit an ability given in another, such as `Fire stops this.`"""
    sentences = (sentence for text in texts for sentence in re.split(r"(?<=[.;!]) ", text))
    return [sentence for sentence in sentences if _LIMIT.search(sentence) and not abilities_in(sentence)]


def unread_rules(text: str) -> list[str]:
    """The sentences that speak of the rules rather than describe, less what is understood of them."""
    sentences = (sentence for sentence in re.split(r"(?<=\.) ", text) if _RULE.search(sentence))
    return [rest for rest in map(without_abilities, sentences) if _RULE.search(rest)]


def unread_defenses(text: str) -> list[str]:
    """Those of the unread rules that say what does not harm it."""
    return [rule for rule in unread_rules(text) if _DEFENSE.search(rule)]


def damage_types(text: str) -> list[str] | None:
    """`fire and cold` as a list. None if it names anything that is not a type of damage."""
    return _types(text.lower()) if re.fullmatch(rf"{_TYPES}\.?", text.lower()) else None


def _types(text: str) -> list[str]:
    return list(dict.fromkeys(DAMAGE_TYPES[word] for word in re.findall(r"\w+", text) if word in DAMAGE_TYPES))


def _value(text: str) -> int | list[str]:
    return int(text) if text.isdigit() else _types(text)

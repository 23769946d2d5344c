"""Names and conditions as they are said to the players."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from pf_tracker.fight.model import Combatant, Condition

_HYPHEN, _LETTER_AT_THE_END = re.compile(r"(?<=\w)-(?=\w)"), re.compile(r"(?<= )[a-z]$")


def spoken(identifier: str) -> str:
    """`poison-b` as `poison B`."""
    return _LETTER_AT_THE_END.sub(lambda letter: letter[0].upper(), _HYPHEN.sub(" ", identifier))


def named(combatants: Iterable[Combatant], most: int) -> str:
    """Those who go by their pack's name are counted under it. After `most` names, the rest are counted by the head."""
    everyone = {member.id: member for member in combatants}.values()
    kinds = Counter(member.kind for member in everyone if member.is_numbered)
    heads = Counter(
        f"{member.kind} ×{kinds[member.kind]}" if member.is_numbered and kinds[member.kind] > 1 else member.name
        for member in everyone
    )
    rest = sum(list(heads.values())[most:])
    return ", ".join(list(heads)[:most]) + f" and {rest} more" * bool(rest)


def condition_label(words: Mapping[str, str], condition: Condition) -> str:
    """`words` are a game's `condition_words`, here and below."""
    if condition.on:
        return f"{spoken(condition.about)} on {spoken(condition.on)}"
    return words.get(condition.name) or spoken(condition.name)


def condition_begins(words: Mapping[str, str], bearer: str, condition: Condition) -> str:
    if condition.on:
        return f"{bearer}'s {spoken(condition.on)} is coated with {spoken(condition.about)}."
    return f"{bearer}{' is' if condition.name in words else ':'} {condition_label(words, condition)}."


def condition_ends(words: Mapping[str, str], bearer: str, condition: Condition) -> str:
    if condition.on:
        return f"{bearer}'s {spoken(condition.on)} is no longer coated with {spoken(condition.about)}."
    label = condition_label(words, condition)
    return f"{bearer} is no longer {label}." if condition.name in words else f"{bearer}: {label} ends."

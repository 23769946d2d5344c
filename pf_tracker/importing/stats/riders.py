"""What is written after an attack's damage, such as `+ CON test or paralysed`, as the attack's keys."""

import re
from collections.abc import Callable, Collection

from pf_tracker.importing.stats.numbers import DICE
from pf_tracker.importing.stats.words import BODY, DAMAGE_TYPES, SAVE, save_among
from pf_tracker.monsters.attack_words import with_values
from pf_tracker.monsters.clauses import CLAUSES
from pf_tracker.monsters.clauses.effect import EFFECT_NAMES
from pf_tracker.records import Table

_TYPE = "|".join(DAMAGE_TYPES)
_TEST = rf"(?:(?P<save>{SAVE}) (?:test|check|save)|(?:test|check|save) (?P<save_last>{SAVE}))"
_FOR_ROUNDS = rf"(?: (?:for )?(?P<rounds>{DICE}|[0-9]{{1,3}})(?: rounds?| moments?|$))?"
_EFFECT = rf"['‘]?(?P<effect>{'|'.join(EFFECT_NAMES)}|[a-z]+ed|prone|[a-z]+-[a-d])\b['’]?{_FOR_ROUNDS}"
_EXTRA = rf"(?P<extra>{DICE})(?: (?P<extra_type>{_TYPE}))?(?: damage)?"
_FILLER = re.compile(r"(?:[\W_]|\b(?:and|plus|each|damage|dmg|melee|points?|of)\b)*")

_PHRASES: list[tuple[str, Table]] = [
    (rf"^(?P<type>{_TYPE}) damage|^(?P<bare_type>(?!poison|magic)(?:{_TYPE}))\b", {}),
    (rf"{_TEST} for (?:half|1/2)", {"half": True}),
    (rf"{_TEST} or (?:add|take) {_EXTRA}(?: to the attack)?", {}),
    (rf"{_TEST} or (?:be |become )?{_EFFECT}", {}),
    (rf"causes {_EFFECT}", {}),
    # In the games that write it so briefly, either always allows a save.
    (r"(?P<effect>paralysis|paraly[sz]ation|petrif(?:ication|action))", {"save": BODY}),
    (rf"if (?:both|all)(?: \w+)? hit,? (?:\w+ for )?(?P<if_all_hit>{DICE})", {}),
    (rf"(?:\+|plus|and) ?(?={DICE} (?:{_TYPE})\b){_EXTRA}", {}),
    (rf"(?:-|drains? )(?P<drain_by>{DICE}|[0-9]) (?P<drain>{SAVE}|level)s?\b", {}),
    (r"level drain", {"drain": "level"}),
    *((rf"\b(?:{pattern})(?!\w)", {}) for clause in CLAUSES if clause.is_imported for pattern in clause.patterns),
    (r"\branged\b", {"ranged": True}),
    (r"(?P<note>or (?:by |as )?weapon(?: type)?(?: ?[-+] ?[0-9])?)", {}),
]
"""The wording of other people's lists, and those of our own clauses that mean the same there."""
_PATTERNS = [(re.compile(phrase), keys) for phrase, keys in _PHRASES]
_SAME_KEY = {"save_last": "save", "bare_type": "type"}


def read_rider(text: str, saves: Collection[str]) -> Table | None:
    """None unless every word is understood, since the words left over might change what the rest mean."""
    rest = text.lower().strip()
    keys: Table = {}
    for pattern, implied in _PATTERNS if rest else ():
        if found := pattern.search(rest):
            said = implied | {_SAME_KEY.get(key, key): value for key, value in found.groupdict().items() if value}
            if said.keys() & keys.keys():
                return None
            keys |= said
            rest = f"{rest[: found.start()]} {rest[found.end() :]}".strip()
    if not _FILLER.fullmatch(rest):
        return None
    readers: dict[str, Callable[[str], object]] = {
        "save": lambda word: save_among(saves, word),
        "drain": lambda word: word if word == "level" else save_among(saves, word),
        "type": DAMAGE_TYPES.get,
        "extra_type": DAMAGE_TYPES.get,
    }
    keys |= {key: read(keys[key]) for key, read in readers.items() if key in keys}
    return None if None in keys.values() else with_values(keys)

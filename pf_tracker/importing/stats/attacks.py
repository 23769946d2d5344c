"""Attacks from a list of them, from a list of their damage, or from prose that plainly names some."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from pf_tracker.importing.stats.clauses import (
    AND,
    COMMA,
    OR,
    RATE,
    SLASH,
    WORDS_OF_PROSE,
    Clause,
    clauses,
    damage_clauses,
)
from pf_tracker.importing.stats.damage import share_out
from pf_tracker.importing.stats.numbers import DICE, plain_figures
from pf_tracker.importing.stats.riders import read_rider
from pf_tracker.importing.stats.words import is_ranged, is_weapon, stems
from pf_tracker.monsters.clauses.no_defense import goes_without_saying
from pf_tracker.records import Table

UNNAMED = "attack"
_LONGEST = 400
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ")
_TEST_LAST = re.compile(r"\b(?:test|check|saves?|vs\.?)\b[\w .]{0,25}$|\bif (?:both|all)[\w ]*$", re.IGNORECASE)
_BETWEEN_DASHES = re.compile(r"^[-—]+ (.*) [-—]+$")
_DAMAGE_FOR_ALL = re.compile(rf"([^()]+(?:[,/&+]| or | and )[^()]+?) ?\(({DICE}(?: ?[/,] ?{DICE})+[^()]*)\)")
_BARE_DAMAGE_FOR_ALL = re.compile(rf"((?:(?!{DICE})[^()])+?) ({DICE}(?: ?/ ?{DICE})+[^()]*)")
_DAMAGE_FOR_SEVERAL = re.compile(rf"\([^()]*{DICE}[^()/]*/ ?[0-9]*d[0-9]|\([^()]*\btotal\b")
_FOR_ALL_BLOWS = re.compile(r"\b(?:total|in all|combined|altogether|together)\b", re.IGNORECASE)
_VARYING_COUNT = re.compile(r"[0-9]{1,2} ?(?:-|to|or|(?=d))[ d]?[0-9]{1,2}")
_OPENING_RANGE = re.compile(r"([0-9]{1,2}) ?(?:-|to) ?([0-9]{1,2})(?![0-9d])")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z0-9])|(?<=\)) (?=[A-Z][a-z]+ [a-z])| - (?=[a-z]{2})")
_RUN_IN_HEADING = re.compile(r"^([^\d.:]{1,30})\. (?=[0-9]*d[0-9]|\+[0-9])")
_MIGHT_BE_AN_ATTACK = re.compile(r"[0-9]\)|d[0-9]|[0-9] (?:damage|dmg)|(?:test|check|save) or ", re.IGNORECASE)
_TO_HIT_AND_HIT = re.compile(
    rf"([^\d.:]{{1,40}})[.:] (\w+ )[\w ]{{0,25}}Attack: .{{0,120}}?Hit: [0-9]+ \(({DICE})\)(.*)", re.IGNORECASE
)


class Attacks(NamedTuple):
    tables: tuple[Table, ...] = ()
    unread: tuple[str, ...] = ()
    """Each part of the text that says more than the tables do."""
    rest: str = ""
    """If the text opens with attacks that are all understood, whatever follows them."""


def listed_attacks(attacks: str, damage: str, saves: Collection[str]) -> Attacks:
    """`2 x claw (1d3), bite (1d6)`, or `2 claws/1 bite` with `1d3/1d3/1d6`. Either text may be empty."""
    everything = tuple(filter(None, (attacks, damage)))
    if max(len(attacks), len(damage)) > _LONGEST:
        return Attacks(unread=everything)
    if not damage and (apart := _DAMAGE_FOR_ALL.fullmatch(attacks) or _BARE_DAMAGE_FOR_ALL.fullmatch(attacks)):
        return listed_attacks(apart[1], apart[2], saves)
    if _is_a_rate(attacks, damage):
        return listed_attacks("", damage, saves)._replace(unread=everything)
    if damage and _VARYING_COUNT.fullmatch(plain_figures(attacks)):
        uncounted = listed_attacks("", damage, saves)
        return uncounted._replace(unread=(f"{attacks} attacks", *uncounted.unread))
    attacks, damage = (_BETWEEN_DASHES.sub(r"\1", plain_figures(text)) for text in (attacks, damage))
    written = clauses(attacks)
    listed = [clause for clause in written if clause.name or clause.count or clause.damage]
    if _DAMAGE_FOR_SEVERAL.search(attacks):  # Which attack has which dice would be a guess.
        return Attacks(unread=everything)
    if any(set(stems(clause.rider)) - {"each"} for clause in written if clause not in listed):
        return Attacks(unread=everything)
    for clause in listed:
        if _opens_with_a_rolled_count(clause, bool(damage)):
            clause.damage, clause.count, clause.is_exact = "", 1, False
        clause.damage = clause.damage if clause.is_weapon or clause.has_an_amount else ""
    if _FOR_ALL_BLOWS.search(damage) and (len(listed) > 1 or any((clause.count or 1) > 1 for clause in listed)):
        return listed_attacks(attacks, "", saves)._replace(unread=everything)
    dealt = damage_clauses(damage)
    counts = {None, *(clause.count for clause in listed)}
    if listed and any(clause.count not in counts for clause in dealt):  # `1d4 x2` may be two blows, or one doubled.
        return listed_attacks(attacks, "", saves)._replace(unread=everything)
    if any(clause.name or clause.damage for clause in listed):
        listed = _with_riders(listed, dealt)
        is_certain = share_out(listed, dealt)
    else:
        listed, is_certain = _counted(_with_riders(dealt, []), [clause.count or 1 for clause in listed])
    routine = _routine(listed, [bool(clause.damage) or clause.is_weapon for clause in listed], saves)
    if not routine.tables:
        return Attacks(unread=everything)
    return routine if is_certain or routine.unread else routine._replace(unread=everything)


def at_its_least_size(attacks: str, hit_dice: str) -> str:
    """`5-12 bites` with `5 to 12` Hit Dice is one for each, and the monster comes in with the first of them."""
    sizes, counts = (_OPENING_RANGE.match(plain_figures(text)) for text in (hit_dice, attacks))
    if sizes and counts and sizes.groups() == counts.groups():
        return counts[1] + counts.string[counts.end() :]
    return attacks


def attacks_in_prose(text: str, saves: Collection[str]) -> Attacks:
    """`Sting: d6 damage` is an attack wherever it stands. `Gold 2d6` is one only under a label that says so."""
    if not _MIGHT_BE_AN_ATTACK.search(text):
        return Attacks(unread=(text,))
    if found := _TO_HIT_AND_HIT.match(text):
        name, reach, damage, rider = found.groups()
        clause = Clause(OR, text, name.lower(), damage=damage.replace(" ", ""), rider=rider.strip())
        clause.is_ranged = reach.lower() == "ranged "
        return _routine([clause], [True], saves)
    sentences = _SENTENCE_END.split(_RUN_IN_HEADING.sub(r"\1: ", plain_figures(text)))
    read = [
        clauses(sentence.rstrip("."))
        for sentence in sentences
        if len(sentence) < _LONGEST and _MIGHT_BE_AN_ATTACK.search(sentence)
    ]
    listed: list[Clause] = []
    for sentence in read:
        if sentence and (_is_unmistakable(sentence[0]) or sentence[0].is_weapon or not _is_prose(sentence)):
            listed += _with_riders(sentence, [], in_prose=True)
    routine = _routine(listed, list(map(_is_unmistakable, listed)), saves)
    if len(sentences) > 1 or not routine.tables:
        others = (sentence for sentence in sentences if not _MIGHT_BE_AN_ATTACK.search(sentence))
        return Attacks(routine.tables, (*routine.unread, *others) or (text,))
    opening = list(takewhile(_is_unmistakable, listed))
    if len(routine.tables) == len(opening) < len(listed) and not _routine(opening, [True] * len(opening), saves).unread:
        return routine._replace(rest=text[max(0, text.find(listed[len(opening)].text)) :].lstrip(",; "))
    return routine


def distinct(attacks: Sequence[Table]) -> list[Table]:
    """The same attack twice running becomes a count, and a name used again gets an ordinal.

    A monster with only a gaze keeps the plain attack that it would have had without one.
    """
    merged: list[Table] = []
    if attacks and all(attack.get("no_defense") for attack in attacks):
        attacks = [{"name": UNNAMED}, attacks[0] | {"alternative": True}, *attacks[1:]]
    for attack in attacks:
        if merged and _but_for(attack, "count") == _but_for(merged[-1], "count", "alternative"):
            merged[-1]["count"] = merged[-1].get("count", 1) + attack.get("count", 1)
        else:
            merged.append(dict(attack) if merged else _but_for(attack, "alternative"))
    seen: Counter[str] = Counter()
    for attack in merged:
        name = attack["name"]
        attack["name"] = _ORDINALS[seen[name]] + name if seen[name] < len(_ORDINALS) else f"{name} {seen[name] + 1}"
        seen[name] += 1
    return merged


def _is_a_rate(attacks: str, damage: str) -> bool:
    """`3/2` is three attacks in two rounds, unless there is damage for five."""
    if found := re.fullmatch(r"([0-9]) ?/ ?([0-9])", attacks):
        return len(damage_clauses(damage)) not in (2, int(found[1]) + int(found[2]))
    return bool(re.match(r"[0-9]+ ?(?:attacks? ?)?(?:/|per|every|each|in)", attacks) and RATE.search(attacks))


def _opens_with_a_rolled_count(clause: Clause, has_damage_apart: bool) -> bool:
    """`1-4 heads`, unlike `1d6 bite`."""
    is_bare = clause.is_damage_first and not (clause.count or clause.is_bracketed or clause.is_called_damage)
    return is_bare and bool(clause.damage and clause.name) and (has_damage_apart or clause.name.endswith("s"))


def _but_for(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}


def _is_unmistakable(clause: Clause) -> bool:
    has_dice = "d" in clause.damage
    is_marked = clause.is_area or clause.flat is not None or (clause.is_called_damage and ":" in clause.text)
    is_marked = is_marked or bool(clause.count and clause.is_bracketed and has_dice)
    is_amount = clause.has_an_amount and not clause.is_damage_first
    return is_amount and clause.has_a_name and (is_marked or is_weapon(clause.name))


def _is_prose(sentence: list[Clause]) -> bool:
    """In `If cornered, the chief draws a mace and sword (1d8)`, the sword is no part of its routine."""
    return bool(WORDS_OF_PROSE.search(sentence[0].name)) or sentence[0].text.lower().startswith(("if ", "when", "on "))


def _with_riders(listed: list[Clause], dealt: list[Clause], in_prose: bool = False) -> list[Clause]:
    """Joins each clause that only says more about an attack, such as `+ poison`, to that attack."""
    joined: list[Clause] = []
    for clause in listed:
        last = joined[-1] if joined else None
        if in_prose:
            stands_alone = _is_unmistakable(clause)
        else:
            stands_alone = bool(clause.name and (clause.count or clause.is_weapon))
            stands_alone = stands_alone or (clause.has_a_name and clause.is_bracketed)
            stands_alone = stands_alone or _is_unmistakable(clause)
        if not last:
            joined.append(clause)
        elif clause.joiner == SLASH and last.count == 1 and not (clause.count or last.damage):
            joined[-1] = evolve(clause, joiner=last.joiner, text=last.text + clause.text, count=1, rider=last.rider)
            joined[-1].name = " or ".join(filter(None, (last.name, clause.name)))
            joined[-1].add_rider(clause.rider)
        elif _continues(last, clause, stands_alone):
            last.add_rider(clause.text)
        else:
            shares_damage = last.count or not clause.is_bracketed
            if clause.joiner == OR and shares_damage and not (last.damage or clause.count or dealt):
                last.damage = clause.damage if last.is_weapon and clause.is_weapon and last.name != "weapon" else ""
            joined.append(clause)
    return joined


def _continues(last: Clause, clause: Clause, stands_alone: bool) -> bool:
    if clause.joiner == AND or (not clause.name and not clause.damage and not clause.count):
        return not stands_alone and not (clause.joiner == COMMA and not clause.rider.startswith(("each", "if", "save")))
    if clause.joiner == OR and last.rider[-1:].isdigit() and not clause.name:
        return True
    if clause.joiner == OR and last.damage and clause.name.startswith("weapon") and not clause.count:
        return not clause.damage
    return not stands_alone and bool(_TEST_LAST.search(last.rider) or _TEST_LAST.search(clause.text))


def _counted(dealt: list[Clause], counts: list[int]) -> tuple[list[Clause], bool]:
    """The attacks of a monster that has only a number of them, and their damage."""
    for clause in dealt:
        if clause.damage and not clause.has_a_name:
            clause.name, clause.rider = UNNAMED, f"{clause.name} {clause.rider}".strip()
    if not dealt and len(counts) == 1:
        return [Clause("", "", UNNAMED, counts[0])], True
    if counts and len(dealt) == 1:
        dealt[0].count = counts[0]
    blows = sum(clause.count or 1 for clause in dealt if clause.joiner != OR)
    if len(counts) == 1 and counts != [blows]:
        return [Clause("", "", UNNAMED, counts[0])], False
    return dealt, counts in ([], [blows])


def _routine(listed: list[Clause], are_attacks: list[bool], saves: Collection[str]) -> Attacks:
    """A breath is a routine of its own. What follows it after a comma goes on with the routine before."""
    routines: list[list[Table]] = []
    current: list[Table] = []
    unread: list[str] = []
    begins_another = False
    for clause, is_attack in zip(listed, are_attacks, strict=True):
        begins_another = clause.joiner == OR or (begins_another and clause.joiner != COMMA)
        keys = read_rider(clause.rider, saves)
        if keys and goes_without_saying(clause.name, "save" in keys, bool(clause.damage) or "half" in keys):
            is_attack, keys = True, {"no_defense": True} | keys
        if not is_attack or clause.count == 0 or (clause.name and not clause.has_a_name):
            unread.append(clause.text)
            continue
        is_instead = clause.is_area or "breath" in clause.name
        table: Table = {
            "name": clause.name or UNNAMED,
            "count": clause.count if clause.count != 1 else None,
            "damage": clause.damage,
            "flat": clause.flat,
            "ranged": clause.is_ranged or is_ranged(clause.name),
            "alternative": begins_another or is_instead or bool(routines and not current),
        }
        note = {"note": clause.rider.lstrip("+,;-: ")}
        table = {key: value for key, value in table.items() if value} | (note if keys is None else keys)
        if is_instead:
            routines.append([table])
        elif begins_another or not current:
            routines.append(current := [table])
        else:
            current.append(table)
        unread += [clause.text] if clause.is_area or not clause.is_exact else [clause.rider] if keys is None else []
        begins_another = is_instead and begins_another
    tables = tuple(table for routine in routines for table in routine)
    return Attacks(tables, tuple(dict.fromkeys(text.lstrip("+,;/-: ") for text in unread)))

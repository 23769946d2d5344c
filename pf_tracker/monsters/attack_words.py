"""Reading an attack in a GM's words. Every word is understood, or the attack is refused."""

import re
from collections.abc import Sequence

from pf_tracker.errors import Refused
from pf_tracker.monsters.clauses import CLAUSES, CONSEQUENCES
from pf_tracker.monsters.clauses.plus import with_plus_as_extra
from pf_tracker.monsters.vocabulary import AMOUNT, BARE_TYPE, DICE, TYPE
from pf_tracker.records import Table

_LONGEST = 400
_EXAMPLES = "2 claws d6; sting d6 save might or poison-a; breath 3d6 fire save finesse for half recharge 5"

_COUNT = re.compile(r"(?:([0-9]{1,4})(?: ?[x×*] | ?× ?| )(?=[^\W\d]))?(.*)", re.IGNORECASE | re.DOTALL)
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PATTERNS = (
    r"(?P<ranged>ranged)",
    rf"type (?P<type>{TYPE})",
    *(pattern for clause in CLAUSES for pattern in clause.patterns),
)
_AFTER_A_SAVE = tuple(f"(?:or|and) {pattern}" for clause in CONSEQUENCES for pattern in clause.patterns_after_a_save)
_WITHOUT_A_SAVE = tuple(pattern for clause in CONSEQUENCES for pattern in clause.patterns)
_NAME_ENDS = (
    rf":? (?={DICE}(?: |$)|[0-9]+(?: (?!{DICE}(?: (?!targets?\b)|$))|$)|\([0-9]+\)"
    r"|(?:ranged|save|causes|plus|drains|type"
    r"|recharges?|(?:no|with) defen[sc]e|if all|sure against|once a|twice a)(?: |$))|:?$"
)
_NOT_IN_A_NAME = (
    rf"(?<![\w-])(?:{DICE}|save|x[0-9]+|[0-9]+x|[-+][0-9]+|[0-9]+[-–][0-9]+|(?:for|or) (?:half|die)|once|twice|every"
    r"|per|(?:dis)?advantage|ignores)(?![\w-])|×"
)
_OPENING = (
    rf"(?P<damage>{AMOUNT})(?! times| targets?(?: |$))"
    rf"(?: \((?P<flat>[0-9]{{1,6}})\))?(?: (?P<type>{BARE_TYPE}))?(?: damage)?",
    r"\((?P<flat>[0-9]{1,6})\)",
)


def split_count(name: str) -> tuple[int, str]:
    """`2 claws` as 2 and `claws`."""
    found = _COUNT.fullmatch(name)
    assert found
    return int(found[1] or 1), found[2]


def may_follow_dice(type: str) -> bool:
    """Otherwise it is written after the word `type`."""
    return re.fullmatch(BARE_TYPE, type) is not None


def attack_table(text: str) -> Table:
    """`sting d6 save might or down` as the table of an `Attack`."""
    words, _, note = " ".join(text.split()).partition(" [")
    if note and not note.endswith("]"):
        raise Refused(f"in '{text[:60]}', the note must come last, and end with ].")
    if len(words) > _LONGEST:
        raise Refused(f"an attack has at most {_LONGEST} characters.")
    table: Table = {"note": note.removesuffix("]")}
    if words.lower().startswith("or "):
        table["alternative"], words = True, words[len("or ") :]
    first, _, others = words.partition(" ")
    if first.lower() in _COUNTS and others.partition(" ")[0].rstrip(":").endswith(("s", "ae", "feet", "teeth")):
        words = f"{_COUNTS.index(first.lower()) + 2} {others}"
    table["count"], words = split_count(words)
    table["name"], rest = _split_name(words)
    if not table["name"] or re.search(_NOT_IN_A_NAME, table["name"], re.IGNORECASE):
        raise Refused(f"'{text[:60]}' is not an attack, such as: {_EXAMPLES}")
    rest, has_consequence = _take(_OPENING, rest, table, text)[1], False
    while rest:
        # `or` follows the save, and `and` follows that.
        may_follow = "save" in table and rest.lower().startswith("and " if has_consequence else "or ")
        had_a_save, is_joined_to_it = "save" in table, rest.lower().startswith("and drains ")
        pattern, rest = _take(_AFTER_A_SAVE * may_follow + _PATTERNS, rest, table, text)
        if not pattern:
            advice = "Put a comma before `or`." if rest.lower().startswith("or ") else f"Attacks read as: {_EXAMPLES}"
            raise Refused(f"'{rest[:40]}' is not understood in '{text[:60]}'. {advice}")
        escapes_the_save = had_a_save and pattern in _WITHOUT_A_SAVE and not is_joined_to_it
        if escapes_the_save or (has_consequence and not had_a_save and "save" in table):
            raise Refused(f"in '{text[:60]}', a save would avoid all of it. Write: save SCORE or … and …")
        has_consequence = has_consequence or pattern in _WITHOUT_A_SAVE + _AFTER_A_SAVE
    return with_plus_as_extra(with_values(table))


def _split_name(words: str) -> tuple[str, str]:
    """The name ends at the damage or at the first clause, even one that is only begun."""
    ending = re.search(_NAME_ENDS, words, re.IGNORECASE)
    assert ending
    for space in re.finditer(":? ", words[: ending.start()]):
        if _take(_PATTERNS, words[space.end() :], {}, words)[0]:
            return words[: space.start()], words[space.end() :]
    return words[: ending.start()], words[ending.end() :]


def _take(patterns: Sequence[str], rest: str, table: Table, text: str) -> tuple[str, str]:
    """Put what the first fitting pattern reads into the table. Give that pattern, and the words that are left."""
    for pattern in patterns:
        if found := re.match(rf"(?:{pattern})(?: |$)", rest, re.IGNORECASE):
            if cut := _clause_taken_for_a_type(found):
                return _take([pattern], rest[:cut].rstrip(), table, text)[0], rest[cut:]
            read = {key: value for key, value in found.groupdict().items() if value}
            if twice := read.keys() & table.keys():
                raise Refused(f"'{text[:60]}' gives its {min(twice).replace('_', ' ')} twice.")
            table |= read
            return pattern, rest[found.end() :]
    return "", rest


def _clause_taken_for_a_type(found: re.Match[str]) -> int:
    """Any word after dice reads as their type. If it begins a clause instead, give its place."""
    for key, word in found.groupdict().items():
        follows_dice = word and key.endswith("type") and not found[0].lower().startswith("type ")
        if follows_dice and _take(_PATTERNS, found.string[found.start(key) :], {}, found.string)[0]:
            return found.start(key)
    return 0


def with_values(matched: Table) -> Table:
    """The text that was matched of an attack, typed or imported, as the values of its table."""
    table = dict(matched)
    if "ranged" in table:
        table["ranged"] = True
    if "flat" in table:
        table["flat"] = int(table["flat"])
    for clause in CLAUSES:
        table |= clause.values(matched)
    return table

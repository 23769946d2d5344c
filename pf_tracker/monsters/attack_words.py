"""Reading an attack in a GM's words. Every word is understood, or the attack is refused."""

import re
from collections.abc import Sequence

from pf_tracker.errors import Refused
from pf_tracker.records import Table

_LONGEST = 400
_EXAMPLES = "2 claws d6; sting d6 save might or poison-a; breath 3d6 fire save finesse for half recharge 5"

_DICE = r"[0-9]*d[0-9%]+(?: ?[-+] ?[0-9]*d?[0-9]+)*"
_AMOUNT = rf"(?:{_DICE}|[0-9]{{1,7}})"
_KEYWORDS = (
    "ranged|saves?|causes|plus|drains?|lose|if|sure|once|twice|recharges?|no|or|and|for|taking|type|times|rounds?"
    "|turns?|damage|half|x|then|with|per|on|a|each|until|unless"
)
_WORD = rf"(?!(?:{_KEYWORDS})(?: |$))[^\W\d][\w'’-]*"
_TYPE = rf"(?![dx][0-9%]){_WORD}"
_NO_TYPE = (
    "adv|dis|advantage|disadvantage|pierce|ongoing|daily|recharging|hours?|days?|area|cone|line|melee|range|close"
    "|nearby|far|distant|hp|dmg|points?|grabs|grabbed|stuns|stunned|poisons|poisoned|paraly[sz]e[sd]"
)
"""After the dice, these promise a rule, which a damage type of that name would not keep."""
_BARE_TYPE = rf"(?!(?:{_NO_TYPE})(?: |$)){_TYPE}"
_NO_EFFECT = "none|nothing|negates|full|double|halved|halves|more|less"
_COUNT = re.compile(r"(?:([0-9]{1,4})(?: ?[x×*] | ?× ?| )(?=[^\W\d]))?(.*)", re.IGNORECASE | re.DOTALL)
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NAME_ENDS = re.compile(
    rf":? (?={_DICE}(?: |$)|[0-9]+(?: (?!{_DICE}(?: |$))|$)|\([0-9]+\)|(?:ranged|save|causes|plus|drains|type"
    r"|recharges?|no defen[sc]e|if all|sure against|once a|twice a)(?: |$))|:?$",
    re.IGNORECASE,
)
_NOT_IN_A_NAME = re.compile(
    rf"(?<![\w-])(?:{_DICE}|save|x[0-9]+|[0-9]+x|[-+][0-9]+|[0-9]+[-–][0-9]+|(?:for|or) (?:half|die)|once|twice|every"
    r"|per|(?:dis)?advantage|ignores)(?![\w-])|×",
    re.IGNORECASE,
)
_GAZES = ("gaze", "stare", "glare")
_EFFECTS = dict.fromkeys(("die", "dies", "death", "killed", "slain"), "dead") | dict.fromkeys(
    ("paralysed", "paralysis"), "paralyzed"
)

_OPENING = (
    rf"(?P<damage>{_AMOUNT})(?! times)(?: \((?P<flat>[0-9]{{1,6}})\))?(?: (?P<type>{_BARE_TYPE}))?(?: damage)?",
    r"\((?P<flat>[0-9]{1,6})\)",
)
_EFFECT = (
    rf"(?!(?:{_NO_EFFECT})(?: |$))(?P<effect>{_TYPE})(?: (?:for )?(?P<rounds>{_AMOUNT})(?! times)(?: rounds?)?)?"
    rf"(?: taking (?P<ongoing>{_AMOUNT})(?: damage)? (?:a|each) turn)?(?P<save_ends> save ends)?"
)
_EXTRA = rf"(?P<extra>{_AMOUNT})(?: (?P<extra_type>{_BARE_TYPE}))?(?: damage)?"
_DRAIN = rf"(?:a |(?P<drain_by>{_AMOUNT}) )?(?P<drain>{_WORD})"
_CLAUSES = (
    r"(?P<ranged>ranged)",
    r"(?P<no_defense>no defen[sc]e)",
    rf"type (?P<type>{_TYPE})",
    r"save (?P<save>[\w-]+)(?P<half> (?:for|or|or take) half| or halved| halves)?(?: damage)?",
    rf"(?:and )?causes {_EFFECT}",
    rf"plus {_EXTRA}",
    rf"(?:and )?drains {_DRAIN}",
    rf"if (?:all|both) hit (?:plus )?(?P<if_all_hit>{_AMOUNT})(?: damage)?",
    r"sure against (?P<sure_against>[\w-]+)",
    r"(?P<once_a_round>once a round)",
    r"recharges? (?P<recharge>[0-9]{1,3})(?:\+|[-–]6)?",
    r"(?P<uses>once|twice|[0-9]{1,6} times?) (?:a|per) fight",
)
_AFTER_A_SAVE = (rf"(?:or|and) (?:lose|drains?) {_DRAIN}", rf"(?:or|and) (?:take )?{_EXTRA}", rf"(?:or|and) {_EFFECT}")
_FLAGS = ("ranged", "no_defense", "half", "once_a_round", "save_ends")


def split_count(name: str) -> tuple[int, str]:
    """`2 claws` as 2 and `claws`."""
    found = _COUNT.fullmatch(name)
    assert found
    return int(found[1] or 1), found[2]


def may_follow_dice(type: str) -> bool:
    """Otherwise it is written after the word `type`."""
    return re.fullmatch(_BARE_TYPE, type) is not None


def attack_table(text: str) -> Table:
    """`sting d6 save might or down` as the table of an `Attack`."""
    words, _, note = " ".join(text.split()).partition(" [")
    if len(words) > _LONGEST:
        raise Refused(f"an attack has at most {_LONGEST} characters.")
    table: Table = {"note": note.removesuffix("]")}
    if words.lower().startswith("or "):
        table["alternative"], words = True, words[len("or ") :]
    first, _, others = words.partition(" ")
    if first.lower() in _COUNTS and others.partition(" ")[0].rstrip(":").endswith(("s", "ae", "feet", "teeth")):
        words = f"{_COUNTS.index(first.lower()) + 2} {others}"
    table["count"], words = split_count(words)
    ending = _NAME_ENDS.search(words)
    assert ending
    table["name"], rest = words[: ending.start()], words[ending.end() :]
    if not table["name"] or _NOT_IN_A_NAME.search(table["name"]):
        raise Refused(f"'{text[:60]}' is not an attack, such as: {_EXAMPLES}")
    rest = _take(_OPENING, rest, table, text)
    while rest:
        # `or` follows the save, and `and` follows that.
        has_consequence = not table.keys().isdisjoint(("effect", "extra", "drain"))
        may_follow = "save" in table and rest.lower().startswith("and " if has_consequence else "or ")
        before, rest = rest, _take(_CLAUSES + _AFTER_A_SAVE * may_follow, rest, table, text)
        if rest == before:
            advice = "Put a comma before `or`." if rest.lower().startswith("or ") else f"Attacks read as: {_EXAMPLES}"
            raise Refused(f"'{rest[:40]}' is not understood in '{text[:60]}'. {advice}")
    return _with_values(table)


def _take(patterns: Sequence[str], rest: str, table: Table, text: str) -> str:
    """Put what the first fitting pattern reads into the table, and give the words that are left."""
    for pattern in patterns:
        if found := re.match(rf"(?:{pattern})(?: |$)", rest, re.IGNORECASE):
            read = {key: value for key, value in found.groupdict().items() if value}
            if twice := read.keys() & table.keys():
                raise Refused(f"'{text[:60]}' gives its {min(twice).replace('_', ' ')} twice.")
            if "save" in read and not table.keys().isdisjoint(("effect", "extra", "drain")):
                raise Refused(f"in '{text[:60]}', a save would avoid all of it. Write: save SCORE or … and …")
            if "save" in table and re.match("(and )?(causes|plus) |drains ", found[0], re.IGNORECASE):
                raise Refused(f"in '{text[:60]}', a save would avoid all of it. Write: save SCORE or … and …")
            table |= read
            return rest[found.end() :]
    return rest


def _with_values(table: Table) -> Table:
    table |= {key: True for key in _FLAGS if key in table}
    table |= {key: int(table[key]) for key in ("flat", "recharge") if key in table}
    if uses := table.get("uses", "").lower():
        table["uses"] = {"once": 1, "twice": 2}.get(uses) or int(uses.partition(" ")[0])
    if effect := _EFFECTS.get(table.get("effect", "").lower()):
        table["effect"] = effect
    if table.get("drain", "").lower() == "levels":
        table["drain"] = "level"
    if "save" in table and table.keys().isdisjoint(("damage", "half")) and table["name"].lower().endswith(_GAZES):
        table["no_defense"] = True
    return table

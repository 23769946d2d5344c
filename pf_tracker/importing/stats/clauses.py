"""A list of attacks cut into clauses, each with its count, name and damage told apart from the rest."""

import re
from collections.abc import Iterator

from attrs import define

from pf_tracker.importing.stats.numbers import DICE, RANGE, dice_of
from pf_tracker.importing.stats.words import SAVE, is_weapon

AND, OR, COMMA, SLASH = "+", "or", ",", "/"
WORDS_OF_PROSE = re.compile(r"\b(?:an?|the|is|are|has|have|can|may|must|will|its?|they|their|to|not?|of|in|from)\b")
AN_EFFECT = re.compile("paraly|petrif|poison|(?:energy |level )?drain")
"""In the place of its damage, this says that an attack deals none."""

_WORDS_IN_A_NAME = 4
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TOKEN = re.compile(
    rf"{DICE}|\b1/2 (?:damage|dmg)|/(?:round|rd|turn|day|hit|level|lvl|hd)\b|(?<![^ ])\+[0-9]{{1,2}}\b"
    r"|(?P<opens>[(\[])|(?P<closes>[)\]])|(?P<joiner>[,;](?: (?:or|and)\b)?|\b(?:or|and|plus)\b|[+&/])",
    re.IGNORECASE,
)
_JOINERS = {"or": OR, "and": AND, "plus": AND, "+": AND, "&": AND, "/": SLASH}
_TO_HIT = re.compile(r"^(?:[-+][0-9]{1,2}\b(?: to hit| melee)?[ ,]*|\([-+][0-9]{1,2}(?: to hit)?\) ?)")
_RANGED = re.compile(r"(?:missile fire|missile|ranged|range [^,]{1,12},) ?", re.IGNORECASE)
_FAR = re.compile(r"\(far\) ?", re.IGNORECASE)
_ROUTINE_IN_BRACKETS = re.compile(r"\[([0-9]{1,2} ?[×x] [^\[\]]*)\]")
_COUNT = re.compile(
    rf"(?P<count>[0-9]{{1,2}}|{'|'.join(_COUNTS)})(?P<vague> to [0-9]{{1,2}}|-[0-9]{{1,2}}(?= ?×| x |[^(]*\())?"
    rf"(?: ?×| ?x(?= )|(?= )|$) ?|(?P<unknown>[\w-]+ ?× ?|{DICE} ?(?:×|x(?= )) ?|{DICE} (?=[a-z ]+\({DICE}))",
    re.IGNORECASE,
)
_OWNER = re.compile(r"([^\W\d]+): (?=[0-9]{1,2} ?[×x] )")
"""The head that it is made with, as in `goat: 1 x gore`."""
_COUNT_LAST = re.compile(r"\(?[×x] ?([0-9]{1,2})\b\)? ?", re.IGNORECASE)
_NOT_IN_A_NAME = rf"{DICE}|x ?[0-9]|(?:for|with|if|on|at|each|per|that|which|as|deals?|does|damage|dmg|save|causes)\b"
_WORD = rf"(?!{_NOT_IN_A_NAME})[^\W\d]+(?:['’-][^\W\d]+)*"
_NAME = re.compile(rf"(?:{_WORD}(?: {_WORD})*)?", re.IGNORECASE)
_BEFORE_DAMAGE = re.compile(r"(?:[:.—]|-(?= )|(?:for|deals?|does)\b)? ?", re.IGNORECASE)
_AREA = re.compile(rf"(?:{DICE}|[0-9]{{1,2}}|all) (?:\w+ )?targets ?", re.IGNORECASE)
_FIXED = r"[0-9]{1,3}(?= ?$| ?[,;+)]|hp\b| (?:points?|hp|damage|dmg|or|and|plus)\b)"
_DAMAGE = re.compile(rf"({DICE}|{RANGE}|{_FIXED})(?: \(([0-9]{{1,6}})\))?( ?(?:damage|dmg|hp)\b)? ?", re.IGNORECASE)
_UNIT = re.compile(
    r"""[ -]?(?:['’′"”″%]|(?:ft|feet|foot|inch|inche|yd|yard|m|metre|meter|km|mile|square|hex|hexe|lb|pound|kg|gp"""
    r"|round|rd|rnd|turn|segment|sec|second|min|minute|hr|hour|day|week|month|year|percent|per cent|xp)s?\b"
    r"|(?:(?<! )[x×*]|[x×*] ?(?=[0-9]{2}))[0-9]"
    r"|(?:/ ?|per |energy |life )?(?:levels?|lvls?|hd|hit dice)\b"
    rf"|(?:(?:points?|pts?\.?) (?:of )?)?(?:{SAVE})\b(?! (?:sav|test|check)))",
    re.IGNORECASE,
)
"""After a number or dice, it shows that they measure something other than damage."""
RATE = re.compile(
    r"(?:\b(?:per|every|each|in) |/ ?)(?:[2-9]|two|three|four|other|second|third)\w* (?:round|rd|turn)", re.IGNORECASE
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]] ?")


@define(eq=False)
class Clause:
    joiner: str
    """What joins it to the clause before."""
    text: str
    """With the joiner as it was written."""
    name: str = ""
    count: int | None = None
    damage: str = ""
    flat: int | None = None
    rider: str = ""
    """Whatever else it says."""
    is_bracketed: bool = False
    is_called_damage: bool = False
    is_ranged: bool = False
    is_area: bool = False
    is_damage_first: bool = False
    is_exact: bool = True
    """False if its count varies. It then counts as one."""

    @property
    def has_a_name(self) -> bool:
        return 0 < len(self.name.split()) <= _WORDS_IN_A_NAME and not WORDS_OF_PROSE.search(self.name)

    @property
    def is_weapon(self) -> bool:
        """With no dice of its own it can take the game's. A gaze or a spell cannot."""
        return self.has_a_name and is_weapon(self.name)

    @property
    def has_an_amount(self) -> bool:
        """The bare number of `Shock 1` could be anything."""
        return bool(self.damage) and ("d" in self.damage or self.is_bracketed or self.is_called_damage)

    def add_rider(self, text: str) -> None:
        self.rider = f"{self.rider} {text}".strip().replace(" ,", ",")


def split(text: str) -> Iterator[tuple[str, str, str]]:
    """Each clause's joiner, its text with the joiner, and its text without."""
    depth, start, body, joiner = 0, 0, 0, ""
    for token in _TOKEN.finditer(text):
        depth = max(0, depth + bool(token["opens"]) - bool(token["closes"]))
        if token["joiner"] and not depth:
            if words := text[body : token.start()].strip():
                yield joiner, text[start : token.start()].strip(), words
            start, body = token.span()
            joiner = _JOINERS.get(token[0].lower().split()[-1], COMMA)
    if words := text[body:].strip():
        yield joiner, text[start:].strip(), words


def clauses(text: str) -> list[Clause]:
    text = _ROUTINE_IN_BRACKETS.sub(r"\1", text)
    return [_Parser(Clause(joiner, written), words).parse() for joiner, written, words in split(text)]


def damage_clauses(text: str) -> list[Clause]:
    """Under Damage, a number that comes first is no count."""
    return [_Parser(Clause(joiner, written), words).parse(counted=False) for joiner, written, words in split(text)]


class _Parser:
    def __init__(self, clause: Clause, words: str) -> None:
        self._clause, self._rest = clause, words

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._rest):
            self._rest = self._rest[found.end() :].lstrip()
        return found

    def parse(self, counted: bool = True) -> Clause:
        clause, owner = self._clause, None
        if counted:
            self._take(_TO_HIT)
            owner = self._take(_OWNER)
            self._take_count()
        self._take_name()
        clause.name = f"{owner[1].lower()} {clause.name}" if owner else clause.name
        self._take_count_last()
        is_far = bool(self._take(_FAR))
        self._take(_BEFORE_DAMAGE)
        self._take(_TO_HIT)
        self._take(_BEFORE_DAMAGE)
        clause.is_ranged = bool(self._take(_RANGED)) or is_far
        clause.is_area = bool(self._take(_AREA))
        while not self._take_damage() and (brackets := self._take(_BRACKETS)):
            self._read_brackets(brackets[1].strip())
            if clause.damage:
                break
            if (bonus := _TO_HIT.match(self._rest)) and _BRACKETS.match(self._rest, bonus.end()):
                self._take(_TO_HIT)
        if not clause.name:
            clause.is_damage_first = True
            self._take_name()
        if not clause.name and (aside := _BRACKETS.fullmatch(self._rest)) and is_weapon(aside[1].lower()):
            clause.name, self._rest = aside[1].lower(), ""
        self._take_count_last()
        clause.add_rider(self._rest)
        if (clause.count or 1) > 1 and RATE.search(_BRACKETS.sub("", clause.text)):
            clause.count, clause.is_exact = 1, False
        return clause

    def _take_count(self) -> None:
        if found := self._take(_COUNT):
            self._clause.is_exact = not (found["vague"] or found["unknown"])
            count = found["count"].lower() if self._clause.is_exact else "1"
            self._clause.count = int(count) if count.isdigit() else _COUNTS.index(count) + 1

    def _take_count_last(self) -> None:
        if not self._clause.count and (found := self._take(_COUNT_LAST)):
            self._clause.count = int(found[1])

    def _take_name(self) -> None:
        found = self._take(_NAME)
        self._clause.name = found[0].lower().removeprefix("by ") if found else ""

    def _take_damage(self) -> bool:
        found = _DAMAGE.match(self._rest)
        if not found or _UNIT.match(self._rest, found.end(1)) or not (dice := dice_of(found[1])):
            return False
        self._take(_DAMAGE)
        self._clause.damage, self._clause.flat = dice, int(found[2]) if found[2] else None
        self._clause.is_called_damage = bool(found[2] or found[3]) and found[3] not in ("hp", " hp")
        return True

    def _read_brackets(self, inside: str) -> None:
        """`(1d6 + poison)`, the `(club)` of `1 (club)`, or an aside."""
        clause, after = self._clause, self._rest
        self._rest = _TO_HIT.sub("", inside)
        clause.is_ranged = bool(self._take(_RANGED)) or clause.is_ranged
        clause.is_bracketed = self._take_damage()
        if not clause.name:
            self._take_name()
            clause.is_bracketed = clause.is_bracketed or self._take_damage()
        if clause.is_weapon and not clause.damage and AN_EFFECT.match(self._rest.lower()):
            clause.damage = "0"
        clause.add_rider(self._rest)
        self._rest = after

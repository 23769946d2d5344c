"""The spellings of numbers, dice and Hit Dice."""

import re
from fractions import Fraction
from typing import NamedTuple

_WORD_AFTER = (
    r" ?[×x] | ?×| (?!(?:damage|dmg|or|and|plus|each|points?|hp|ranged|save)\b)[a-z]"
    r"|(?:/| each )(?:round|rd|turn)\b| points? (?!(?:of )?damage|each|or |and |plus )[a-z]"
)
DICE = (
    r"(?<![a-z0-9])[0-9]{0,4}d[0-9]{1,4}(?![0-9])"
    rf"(?:[-+][0-9]{{1,4}}(?![0-9d])| ?[-+] ?(?:[0-9]{{0,4}}d)?[0-9]{{1,4}}(?![0-9d]|{_WORD_AFTER})){{0,9}}"
)
"""The `+ 1` of `1d6 + 1 bite` counts the bite, and the `+ 2d6` of `1d6 + 2d6 hug` is the hug's.
The `+ 2d4/round` of `2d4 + 2d4/round` is a rider."""
RANGE = r"(?<![0-9])[0-9]{1,3}-[0-9]{1,3}(?![0-9d])"

_OLD_HIT_DIE = 8
"""What `3+1` and `1/2` are counted in, in the games that write them so."""
_SIDES = (4, 6, 8, 10, 12, 3, 20, 2)
_PLAIN = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅛": " 1/8", "⁄": "/", "−": "-", "–": "-"})
_HP_UNIT = r"(?:hps?|hit ?points?)\b"
_AMOUNT = rf"({DICE}|{RANGE}|[0-9]{{1,6}})"
_HIT_POINTS = re.compile(rf"(?:{_AMOUNT} ?{_HP_UNIT}|{_HP_UNIT}:? ?{_AMOUNT})(?: each)?")
_HIT_POINTS_LAST = re.compile(rf"(?:^|[,;=] ?|(?<=[0-9*]) (?![-+]))(?:{_HIT_POINTS.pattern})$")
_HIT_POINTS_OF_EACH_SIZE = re.compile(rf"([0-9]{{1,4}})(?: ?[/,] ?[0-9]{{1,4}})+ ?{_HP_UNIT}")
_HIT_POINTS_PER_DIE = re.compile(rf"([0-9]{{1,2}}) ?{_HP_UNIT}(?: per| ?/)(?: hd| hit die| die)?")
_MORE_HIT_POINTS = re.compile(rf"([-+]) ?((?:[0-9]{{0,2}}d)?[0-9]{{1,4}}) ?{_HP_UNIT}")
_ATTACK_BONUS_OR_STARS = re.compile(r"[-+][0-9]{1,2}|[*†‡]*")
_ASIDES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[*†‡]+")
_N = "([0-9]{1,9})"
_WHOLE = re.compile(rf"\+?{_N}(?:[.,]00?)?")
_A_CLASS_DIE = re.compile("d(?:6|8|10|12)")
"""With no count, it is what a character class rolls at each level."""
_RANGE = re.compile(rf"{_N} ?(?:to|--|[-—]) ?{_N}")


class Reading(NamedTuple):
    value: str
    whole: bool = True
    """False if the text said more than the value does, and so belongs in the notes as well."""
    hp: str = ""
    """Hit Dice may also say how many HP there are, or which die is rolled for them."""
    die: int | None = None
    is_understood: bool = True
    """False if what else the text said is unknown, so that the GM should look at it."""


def plain_figures(text: str) -> str:
    """Fractions, dashes and full-width digits as on a keyboard. A superscript, which marks a footnote, stays."""
    if text.isascii():
        return text
    return " ".join(re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text.translate(_PLAIN)).split())


def dice_of(text: str) -> str | None:
    """Dice or a number as they are, and a range such as `2-8` as the dice that give it."""
    if not (found := _RANGE.fullmatch(text)):
        return text.replace(" ", "").lower()
    low, high = map(int, found.groups())
    rolls = [(low, sides) for sides in _SIDES] + [(count, sides) for count in range(1, low) for sides in _SIDES]
    for count, sides in rolls:
        if low and count * (sides - 1) == high - low:
            return f"{count}d{sides}" + (f"+{low - count}" if low > count else "")
    return None


def read_number(text: str) -> Reading | None:
    bare = _ASIDES.sub("", text).strip()
    if found := _WHOLE.fullmatch(bare):
        return Reading(found[1], whole=bare == text)
    found = _RANGE.fullmatch(bare)
    return Reading(found[1], whole=False) if found and int(found[1]) <= int(found[2]) else None


def read_dice(text: str) -> Reading | None:
    """Of `2d6, lair 4d6`, the first. A list such as `3, 4, 7` is of several creatures, so it gives nothing."""
    if re.match(r"[0-9]+, (?:and )?[0-9]+(?![0-9d])", text):
        return None
    bare = _ASIDES.sub("", text).partition(", ")[0].strip().removesuffix(" each")
    if found := _WHOLE.fullmatch(bare):
        return Reading(found[1], whole=bare == text)
    dice = dice_of(bare) if re.fullmatch(f"{DICE}|{RANGE}", bare) else None
    return Reading(dice, whole=bare == text) if dice else None


def read_hit_dice(text: str) -> Reading | None:
    """`4`, `3d6`, `1 (d4)`, `3+1*`, `1/2`, `9 to 11`, `2* (9hp)` or `1 hit point`."""
    if found := re.fullmatch(rf"{_N} ?(?:d([0-9]{{1,4}})|\(d([0-9]{{1,4}})\))", text):
        return Reading(found[1], die=int(found[2] or found[3]))
    asides = [aside.strip("()[] ") for aside in _ASIDES.findall(text)]
    asides = [aside for aside in asides if not _ATTACK_BONUS_OR_STARS.fullmatch(aside)]
    bare = " ".join(_ASIDES.sub("", text).split()).strip(" ,;=")
    if stated := _HIT_POINTS_LAST.search(bare):
        bare, asides = bare[: stated.start()].strip(" ,;="), [*asides, stated[0].strip(" ,;=")]
    reading = _count_of_dice(bare)
    hp = _hit_points(asides[0], bare, reading) if len(asides) == 1 else None
    if hp and not bare:
        count = round(int(hp) / ((_OLD_HIT_DIE + 1) / 2)) if hp.isdigit() and int(hp) > _OLD_HIT_DIE else 1
        return Reading(str(count), whole=False, hp=hp)
    return reading and reading._replace(
        whole=reading.whole and bare == text, hp=hp or reading.hp, is_understood=bool(hp or not asides)
    )


def _hit_points(aside: str, hit_dice: str, reading: Reading | None) -> str | None:
    """None unless the aside says how many there are and nothing else."""
    if found := _HIT_POINTS.fullmatch(aside):
        return dice_of(found[1] or found[2])
    if not reading or reading.hp:
        return None
    if found := _HIT_POINTS_PER_DIE.fullmatch(aside):
        return str(int(found[1]) * int(reading.value))
    if found := _MORE_HIT_POINTS.fullmatch(aside):
        return f"{reading.value}d{_OLD_HIT_DIE}{found[1]}{found[2]}"
    found = _HIT_POINTS_OF_EACH_SIZE.fullmatch(aside)
    return found[1] if found and not _WHOLE.fullmatch(hit_dice) else None


def _count_of_dice(text: str) -> Reading | None:
    if found := _WHOLE.fullmatch(text):
        return Reading(found[1])
    if share := _share(text):
        return Reading("1", whole=False, hp=f"d{sides}" if (sides := int(share * _OLD_HIT_DIE)) > 1 else "1")
    if found := re.fullmatch(rf"{_N}(?:[.,]5| 1/2)", text):
        return Reading(found[1], whole=False, hp=f"{found[1]}d{_OLD_HIT_DIE}+d{_OLD_HIT_DIE // 2}")
    if re.fullmatch(DICE, text) and not _A_CLASS_DIE.fullmatch(text):
        return Reading(text.partition("d")[0] or "1", whole=False, hp=text.replace(" ", ""))
    if (found := _RANGE.fullmatch(text)) and int(found[1]) < int(found[2]):
        return Reading(found[1], whole=False)
    if found := re.fullmatch(rf"{_N} ?([-+]) ?((?:[0-9]{{0,2}}d)?[0-9]{{1,4}})", text):
        return Reading(found[1], whole=False, hp=f"{found[1]}d{_OLD_HIT_DIE}{found[2]}{found[3]}")
    if _share(text.replace(" ", "")):
        return None
    several = re.fullmatch(
        rf"{_N}(?:\+|(?:\+[0-9]{{1,2}})?(?:(?:,? or |, | to |/| / )[0-9][0-9+]{{0,5}}){{1,12}})", text
    )
    return Reading(several[1], whole=False) if several and not re.fullmatch(r"[0-9]+/[0-9]+/[0-9]{4}", text) else None


def _share(text: str) -> Fraction | None:
    """Less than one Hit Die."""
    if not re.fullmatch(r"1/[2-8]|3/4|0?[.,][0-9]{1,9}", text):
        return None
    return Fraction(text.replace(",", "."))

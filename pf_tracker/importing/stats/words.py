"""The words of old-school games that have a plain meaning here."""

import re
from collections.abc import Collection
from functools import lru_cache

from pf_tracker.text import singulars

# fmt: off
DAMAGE_TYPES = {
    "acid": "acid", "cold": "cold", "frost": "cold", "fire": "fire", "flame": "fire", "lightning": "lightning",
    "electricity": "lightning", "electrical": "lightning", "poison": "poison", "magic": "magic", "magical": "magic",
    "silver": "silver", "silvered": "silver", "psychic": "psychic", "necrotic": "necrotic", "radiant": "radiant",
    "slashing": "slashing", "piercing": "piercing", "bludgeoning": "bludgeoning",
}
BODY, REFLEXES = "con", "dex"
_SAVES = (
    (BODY, "constitution", "str", "strength", "fortitude", "might", "phy", "resilience"),
    (REFLEXES, "dexterity", "reflex", "finesse", "ref", "dodge"),
    ("int", "intelligence", "reason", "lor", "meditation"),
    ("wis", "wisdom", "will", "cunning", "lor", "meditation"),
    ("cha", "charisma", "presence"),
)
"""Each row names one score. A game has one of the names, or none."""
# fmt: on
SAVE = "|".join(sorted({name for names in _SAVES for name in names}))

_RANGED = r"\w*bow|sling|javelin|dart|arrow|blowgun|pistol|rifle|musket|boulder"
_RANGED_NAME = re.compile(rf"\b(?:{_RANGED})s?$")
_WEAPON = re.compile(
    rf"\b(?:{_RANGED}|antler|arm|attack|\w*axe|beak|\w*bite|blade|blow|butt|claw|club|cudgel|dagger|fang|fist|flail"
    r"|gore|halberd|\w*hammer|hoof|hoove|horn|jaw|kick|knife|knive|lance|mace|mandible|maul|peck|pike|pincer|polearm"
    r"|pseudopod|punch|ram|rapier|scimitar|slam|spear|spike|\w*staff|sting|stinger|stomp|\w*sword|tail|talon|teeth"
    r"|tongue|tendril|tentacle|touch|trample|trident|tusk|weapon|whip)(?:e?s)?$"
)
_ENDINGS_THAT_PLURALS_HIDE = (
    ("(?:ff|fe|ve)", "f"), ("ie", "y"), (r"([sxz]|[cs]h|\w{3}o)e", r"\1"), (r"(\w{3}[iu])s", r"\1"),
)  # fmt: skip
"""`knives` and `glaives` end alike, though their singulars do not. So each such ending is given one form."""


def is_weapon(name: str) -> bool:
    return _WEAPON.search(name) is not None


def is_ranged(name: str) -> bool:
    return _RANGED_NAME.search(name) is not None


@lru_cache(maxsize=1024)
def stems(text: str) -> tuple[str, ...]:
    """Its words, cut so that each is the same as its plural. They are only for comparing: `knife` is `knif`."""
    return tuple(map(_stem, re.findall(r"[^\W\d]+", text.lower())))


def _stem(word: str) -> str:
    stem = next(iter(singulars(word)), word)
    for ending, shared in _ENDINGS_THAT_PLURALS_HIDE:
        stem = re.sub(f"{ending}$", shared, stem)
    return stem


def save_among(saves: Collection[str], word: str) -> str | None:
    """This game's name for a score such as CON."""
    names = (name for row in _SAVES if word in row for name in row)
    return next((name for name in (word, *names) if name in saves), None)

"""What a column heading, a key or a stat's label stands for."""

import re
from collections.abc import Mapping

from pf_tracker.errors import Refused
from pf_tracker.game.ruleset import Game
from pf_tracker.text import slug, unknown

NAME, NOTES, ATTACKS, DAMAGE, HIT_DICE, HIT_POINTS = "name", "notes", "attacks", "damage", "hd", "hp"
STAT_LINE = "stats"
"""A whole one-line stat block in one cell."""
FOREIGN = "foreign"
"""Another game's stat. It is evidence of a stat block, and is kept as a note."""

# fmt: off
_SPELLINGS = {
    NAME: ("monster", "monsters", "creature", "creatures", "foe", "enemy", "beast", "npc", "adversary"),
    NOTES: (
        "note", "description", "desc", "actions", "special", "specials", "actions and specials", "abilities",
        "special abilities", "biography",
    ),
    ATTACKS: (
        "attack", "atk", "atks", "att", "#at", "#att", "#atk", "#attacks", "no of attacks", "no attacks",
        "number of attacks", "num attacks", "# of attacks", "attacks/round", "attacks per round",
        "melee attacks",
    ),
    DAMAGE: ("dmg", "dam", "damage/attack", "damage per attack", "attack damage"),
    STAT_LINE: ("stat line", "stat block", "statistics"),
    HIT_DICE: ("hit dice", "hit die"),
    HIT_POINTS: ("hit points", "max hp", "health"),
    "ap": ("armor points", "armour points", "armor", "armour"),
    "pack": (
        "packs", "pack size", "number appearing", "no appearing", "num appearing", "appearing", "na", "no enc",
        "no encountered", "number encountered",
    ),
    "tn": ("target number",),
    "dc": ("difficulty", "difficulty class"),
    "immune": ("immunity", "immunities", "damage immunities", "immune to"),
    "resists": ("resistance", "resistances", "damage resistances"),
    "vulnerable": ("vulnerability", "vulnerabilities", "damage vulnerabilities"),
    "regenerates": ("regeneration",),
}
_FOREIGN = (
    "ac", "aac", "armor class", "armour class", "thac0", "thaco", "ab", "attack bonus", "mv", "move", "movement",
    "speed", "sv", "save", "saves", "save as", "saving throw", "saving throws", "ml", "morale", "al", "alignment",
    "xp", "xp value", "cl/xp", "challenge level/xp", "level/xp", "tt", "treasure", "treasure type", "hoard class",
    "size", "sz", "frequency", "intelligence", "special attacks", "special defenses", "special defences", "sa", "sd",
    "magic resistance", "% in lair", "init", "initiative", "act", "sp",
)
# fmt: on
_RATINGS = (HIT_DICE, "tn", "dc")
_OWNER = re.compile(r"^(monster|creature)[\W_]*(?=\w)", re.IGNORECASE)
_LONGEST = 60


def _squeezed(label: str) -> str:
    """`Hit Dice`, `hit_dice` and `hitDice` are one label."""
    return slug(label.replace("#", "no")).replace("-", "")


def read_columns(text: str) -> dict[str, str]:
    """`name=Wesen,hd=TW` as each meaning and its heading."""
    pairs = [part.partition("=") for part in re.split(r"[,;](?=[^,;=]*=)", text) if part.strip()]
    if not all(meaning.strip() and heading.strip() for meaning, _, heading in pairs):
        raise Refused(f"'{text[:60]}' does not say which column is which. Write it as name=HEADING,notes=HEADING.")
    return {meaning.strip().lower(): heading.strip() for meaning, _, heading in pairs}


class Labels:
    def __init__(self, game: Game, columns: Mapping[str, str] | None = None) -> None:
        """`columns` has the GM's own heading, or column number, for some meanings."""
        self.fields = {field.name: field for field in game.sheets.monster_fields}
        self.key = game.sheets.monster_fields[0].name
        """The field that no monster comes in without."""
        self.key_title = game.sheets.rating_name
        self.choices = tuple(dict.fromkeys((NAME, *self.fields, ATTACKS, NOTES, STAT_LINE)))
        """The meanings that a column can be given."""
        self.columns = dict(columns or {})
        for meaning in self.columns.keys() - self.choices:
            raise unknown("column", meaning, self.choices)
        self.spellings = dict.fromkeys(_FOREIGN, FOREIGN)
        for meaning in (*_SPELLINGS, *self.choices):
            for spelling in (meaning, *_SPELLINGS.get(meaning, ())):
                is_ours = meaning in self.choices and meaning not in self.columns
                self.spellings[spelling] = meaning if is_ours else FOREIGN
        self.spellings |= {name.lower(): meaning for meaning, name in self.columns.items() if not name.isdigit()}
        self._meanings = {_squeezed(spelling): meaning for spelling, meaning in self.spellings.items()}
        self._meanings |= {_squeezed(heading): meaning for meaning, heading in self.columns.items()}
        self._meanings.pop("", None)
        self.by_position = bool(self.columns) and all(
            re.fullmatch("[1-9][0-9]?", name) for name in self.columns.values()
        )
        """Whether the GM has numbered the columns of a table that has no headings."""
        self._seen: dict[str, str | None] = {}

    def meaning(self, label: str) -> str | None:
        """A field's name or one of the constants above, also for `Monster HD` and `Hit Dice (HD)`."""
        if label not in self._seen:
            if len(label) > _LONGEST:
                return None
            readings = map(_squeezed, (label, _OWNER.sub("", label), label.partition("(")[0]))
            self._seen[label] = next(filter(None, map(self._meanings.get, readings)), None)
        return self._seen[label]

    def is_another_rating(self, label: str) -> bool:
        others = (rating for rating in _RATINGS if rating != self.key)
        return any(_squeezed(label) in map(_squeezed, (rating, *_SPELLINGS[rating])) for rating in others)

    def is_stat(self, label: str) -> bool:
        return self.meaning(label) not in (None, NAME, NOTES, STAT_LINE)

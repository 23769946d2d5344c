"""What the game records of a character and of a monster. These are part of the save format."""

import re
from typing import cast

from attrs import field, frozen

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.game import StatBlock
from pf_tracker.fight.model import Combatant, Sheet
from pf_tracker.records import Table, between
from pf_tracker.rules.planet_fantasy.book import Score
from pf_tracker.text import slug

MOST_HD = 100
MOST_PARTS = 100
OUT_OF_ACTION = "down"
"""As an attack's effect: straight to 0 HP."""

_LONGEST_ATTACK = 200
_ATTACK = re.compile(
    r"(?P<name>.+?):?"
    r"(?: (?P<damage>[0-9]*d[0-9%]+(?: ?[-+] ?[0-9]*d?[0-9]+)*|[0-9]+))?"
    r"(?: \((?P<flat>[0-9]{1,6})\))?"
    r"(?P<ranged> ranged)?"
    r"(?: (?:save (?P<save>\w+) or|causes) (?P<effect>[\w-]+)(?: (?P<rounds>[0-9]{1,4}))?)?"
    r"(?: sure against (?P<sure_against>[\w-]+))?"
    r"(?P<once_a_round> once a round)?",
    re.IGNORECASE,
)


@frozen
class Character(Sheet):
    vocation: str
    """The class."""
    race: str
    level: int
    cunning: int
    finesse: int
    might: int
    presence: int
    reason: int
    gear: tuple[str, ...] = ()
    """The first weapon is the one in hand."""
    items: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    training: tuple[str, ...] = ()
    technicks: tuple[str, ...] = ()
    recipes: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    unproficient: tuple[str, ...] = ()

    def score(self, name: str) -> int:
        return cast(int, getattr(self, name))


@frozen
class Attack:
    name: str
    damage: Expression | None = None
    flat: int | None = None
    ranged: bool = False
    save: Score | None = None
    effect: str = field(default="", converter=slug)
    rounds: int | None = field(default=None, validator=between(1, limits.NUMBER))
    sure_against: str = field(default="", converter=slug)
    """Someone with this condition is hit without a roll."""
    once_a_round: bool = False

    def __attrs_post_init__(self) -> None:
        if self.save and not self.effect:
            raise Refused("a save needs an effect: a condition's name, or down.")

    @staticmethod
    def parse(text: str) -> Table:
        """`sting d6 save might or down` as a table."""
        found = _ATTACK.fullmatch(" ".join(text.split())) if len(text) < _LONGEST_ATTACK else None
        if not found or re.search(r"\b([0-9]*d[0-9]+|save)\b", found["name"], re.IGNORECASE):
            raise Refused(f"'{text[:60]}' is not an attack, such as: sting d6 ranged save might or poison-a 3")
        table: Table = {key: value for key, value in found.groupdict().items() if value}
        numbers = {key: int(table[key]) for key in ("flat", "rounds") if key in table}
        return table | numbers | {key: True for key in ("ranged", "once_a_round") if key in table}

    def __str__(self) -> str:
        effect = f"save {self.save} or {self.effect}" if self.save else f"causes {self.effect}"
        parts = (
            self.name,
            "" if self.damage is None else str(self.damage),
            "" if self.flat is None else f"({self.flat})",
            "ranged" if self.ranged else "",
            effect if self.effect else "",
            str(self.rounds) if self.rounds else "",
            f"sure against {self.sure_against}" if self.sure_against else "",
            "once a round" if self.once_a_round else "",
        )
        return " ".join(filter(None, parts))


@frozen
class Adjectives:
    attack: str = ""
    speed: str = ""
    damage: str = ""
    armor: str = ""
    to_kill: str = ""


@frozen(kw_only=True)
class Creature(StatBlock):
    """A monster or one part of it. What is left out follows from its HD."""

    hd: int | None = field(default=None, validator=between(0, MOST_HD))
    hit_die: int | None = field(default=None, validator=between(1, limits.SIDES_OF_A_DIE))
    hp: Expression | None = None
    ap: int | None = field(default=None, validator=between(0, limits.NUMBER))
    damage: Expression | None = None
    """If given, every attack deals this."""
    attacks: tuple[Attack, ...] = ()

    @property
    def rating(self) -> int | None:
        return self.hd

    @property
    def text(self) -> str:
        return " ".join([self.notes, *(f"{each.name} {each.effect}" for each in self.attacks)])


@frozen(kw_only=True)
class Part(Creature):
    count: int = field(default=1, validator=between(1, MOST_PARTS))
    guards: int = field(default=0, validator=between(0, limits.NUMBER))
    """The AP that the body loses when one of these falls."""


@frozen(kw_only=True)
class Monster(Creature):
    parts: tuple[Part, ...] = ()
    adjectives: Adjectives | None = None


def sheet_of(character: Combatant) -> Character:
    return cast(Character, character.sheet)


def block_of(foe: Combatant) -> Monster:
    return cast(Monster, foe.sheet)

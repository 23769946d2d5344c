"""What the game records of a character and of a monster. These are part of the save format."""

from functools import lru_cache

from attrs import field, frozen

from pf_tracker import limits
from pf_tracker.fight.model import CharacterSheet, Combatant, Thing
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import between
from pf_tracker.rules.planet_fantasy.book import SCORES, Book, Talent

MOST_HD = 100
MOST_PARTS = 100


@frozen(cache_hash=True)
class Character(CharacterSheet):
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
    """The first weapon is in hand, the first suit is worn, and the first of a kind that wears is in use."""
    particulars: tuple[Thing, ...] = ()
    """The names of gear and the wear of spares. Those with one id describe that id's entries in `gear`, in order."""
    items: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    training: tuple[str, ...] = ()
    technicks: tuple[str, ...] = ()
    recipes: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    unproficient: tuple[str, ...] = ()
    goals: str = ""
    ties: str = ""
    taught: int = 0
    """How many of the technicks or recipes came from a teacher, and so took no pick."""

    def score(self, name: str) -> int:
        score: int = getattr(self, name)
        return score


@frozen
class Adjectives:
    attack: str = ""
    speed: str = ""
    damage: str = ""
    armor: str = ""
    to_kill: str = ""


@frozen(kw_only=True, eq=False, repr=False)
class Creature(StatBlock):
    """A monster or one part of it. What is left out follows from its HD."""

    scores = SCORES

    hd: int | None = field(default=None, validator=between(0, MOST_HD))
    hit_die: int | None = field(default=None, validator=between(1, limits.SIDES_OF_A_DIE))
    ap: int | None = field(default=None, validator=between(0, limits.NUMBER))

    @property
    def rating(self) -> int | None:
        return self.hd


@frozen(kw_only=True)
class Part(Creature):
    count: int = field(default=1, validator=between(1, MOST_PARTS))
    guards: int = field(default=0, validator=between(0, limits.NUMBER))
    """The AP that the body loses when one of these falls."""


@frozen(kw_only=True)
class Monster(Creature):
    parts: tuple[Part, ...] = ()
    adjectives: Adjectives | None = None

    @property
    def with_parts(self) -> tuple[StatBlock, ...]:
        return (self, *self.parts)


def sheet_of(character: Combatant) -> Character:
    assert isinstance(character.sheet, Character)
    return character.sheet


def block_of(monster: Combatant) -> Monster:
    assert isinstance(monster.sheet, Monster)
    return monster.sheet


def level_of(combatant: Combatant) -> int:
    """A monster's HD and a character's level stand for each other."""
    sheet = combatant.sheet
    return sheet.level if isinstance(sheet, Character) else sheet.rating or 0


@lru_cache(maxsize=256)
def talents(book: Book, sheet: Character) -> dict[str, Talent]:
    """Those of the class and the race, and the moves. Any that the book no longer has are left out."""
    origins = (book.classes.get(sheet.vocation), book.races.get(sheet.race))
    names = (*(name for origin in origins if origin for name in origin.talents), *sheet.moves)
    return {name: book.abilities[name] for name in names if name in book.abilities}

"""Bringing foes in."""

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.fight.fields import Field
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Play
from pf_tracker.rules.snow_hack.book import Book, book_of
from pf_tracker.rules.snow_hack.sheets import HIGHEST_DC, STATS, Foe

FIELDS = (
    Field("dc", help="to hit it, and to defend against it", low=1, high=HIGHEST_DC),
    Field("hp", "dice", "a number or dice", low=1),
    Field("damage", "dice", "a number or dice"),
    Field("defense", "choice", "the stat that its target defends with", choices=STATS),
    Field("inflicts", "text", "a condition that its hit leaves; save ends"),
    Field("pack", "dice", "how many come together", low=1),
    Field("notes", "text"),
)


def complete(book: Book, block: Foe) -> Foe:
    return replace(block, hp=block.hp or book.defaults.foe_hp, damage=block.damage or book.defaults.foe_damage)


def create(play: Play, block: Foe) -> Combatant:
    book = book_of(play)
    hp = max(1, min(play.throw(block.hp or book.defaults.foe_hp, f"{block.name}'s HP"), limits.NUMBER))
    return Combatant(block.name, "foes", hp, hp, complete(book, block))

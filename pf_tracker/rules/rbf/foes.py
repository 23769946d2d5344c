"""Bringing foes in, and the numbers that follow from their TN."""

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.fight.fields import Field
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf.book import Book, Tier, book_of
from pf_tracker.rules.rbf.sheets import DEFENSES, MOST_TN, Foe

FIELDS = (
    Field("tn", help="to hit it and to defend against it; the rest follows from it", low=1, high=MOST_TN),
    Field("hp", "dice", "a number or dice, in place of the tier's", low=1),
    Field("damage", "dice", "a hit, in place of the tier's"),
    Field("defense", "choice", "the skill that its attack calls for", choices=DEFENSES),
    Field("pack", "dice", "how many come together", low=1),
    Field("notes", "text"),
)


def _tier(book: Book, block: Foe) -> Tier:
    reached = [tier for tier in book.tiers if tier.tn <= block.tn]
    return max(reached, key=lambda tier: tier.tn, default=book.tiers[0])


def hit_points(book: Book, block: Foe) -> Expression:
    return block.hp or _tier(book, block).hp


def damage(book: Book, block: Foe) -> Expression:
    return block.damage or _tier(book, block).damage


def rolled(play: Play, block: Foe) -> Combatant:
    book = book_of(play)
    hp = max(1, min(play.throw(hit_points(book, block), f"{block.name}'s HP"), limits.NUMBER))
    return Combatant(block.name, "foes", hp, hp, replace(block, damage=damage(book, block)))

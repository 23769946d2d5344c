"""Counting finds, and taking some of one such as `5 gems` or `2 swords`. A part keeps the id of its whole."""

import re
from collections.abc import Iterable, Sequence

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.fight.model import Find, Money, Thing
from pf_tracker.game.piles import Pile, as_pile
from pf_tracker.text import matching_form, misspelt, money_text


def sum_of(money: Money | None) -> int:
    """It is 0 for money that has yet to be rolled, which can only be taken whole."""
    return max(0, money.dice.bonus * money.times) if money and not money.dice.dice else 0


def counted(find: Find) -> Pile:
    if amount := sum_of(find.money):
        return Pile(amount, re.sub(r".*[0-9] ?", "", find.words.lower()))
    if len(find.things) > 1:
        return Pile(len(find.things), find.words.partition(" ")[2])
    return as_pile(find.things[0]) if find.things else Pile(1, find.words)


def part(find: Find, size: int) -> Find:
    """Its words can still be written into an encounter."""
    if size == (pile := counted(find)).size:
        return find
    if find.money:
        return Find(find.id, money_text(size, pile.of), money=Money(Expression(bonus=size)))
    if len(find.things) > 1:
        return Find(find.id, f"{size} {pile.of}" if size > 1 else find.things[0].label, find.things[:size])
    thing = pile.part(size)
    return Find(find.id, f'"{thing.name}"' if '"' in find.words else thing.name, (thing,))


def less(finds: Iterable[Find], taken: Sequence[Find]) -> list[Find]:
    left = []
    for find in finds:
        size = counted(find).size - sum(counted(gone).size for gone in taken if gone.id == find.id)
        if size > 0:
            left.append(part(find, size))
    return left


def drawn(finds: Iterable[Find], size: int) -> list[Find]:
    """Up to that many. A find of just that size is drawn on first."""
    parts, needed = [], size
    for find in sorted(finds, key=lambda find: counted(find).size != size):
        if taken := min(needed, counted(find).size):
            parts.append(part(find, taken))
            needed -= taken
    return parts


def reads_the_same(find: Find, other: Find) -> bool:
    return find.words == other.words


def is_renamed(find: Find, other: Find) -> bool:
    """As `idol` may be to `jade idol` or from `idlo`, but not to `crown`."""
    if find.money or other.money:
        return False
    old, new = (matching_form(counted(one).of) for one in (find, other))
    old_words, new_words = (re.findall(r"\w+", name) for name in (old, new))
    return (
        set(old_words) <= set(new_words)
        or set(new_words) <= set(old_words)
        or old_words[-1:] == new_words[-1:]
        or bool(misspelt(new, [old]))
    )


def differs_only_in_number(find: Find, other: Find) -> bool:
    if find.money or other.money:
        return bool(find.money and other.money) and bool(sum_of(find.money)) == bool(sum_of(other.money))
    return is_of(find, other.things[0])


def is_of(find: Find, given: Thing | Money) -> bool:
    """Money must be the very sum, or any small payment would come out of the treasure."""
    if isinstance(given, Money) or not find.things:
        return find.money == given
    found = find.things[0]
    if found.kind or given.kind:
        is_alike = replace(found, name="") == replace(given, name="")
        return is_alike and Pile(1, found.label).is_of(given.label)
    return as_pile(found).is_of(as_pile(given).of)

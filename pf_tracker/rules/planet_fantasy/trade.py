"""Buying and selling, at the book's prices or at one that was agreed."""

import re
from collections.abc import Iterator

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fields import whole_number
from pf_tracker.fight.model import Combatant
from pf_tracker.game import carrying
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Ware
from pf_tracker.rules.planet_fantasy import belongings, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.text import counted, title

_AGREED = re.compile(r"(.*?)(?:^|[\s,])for\s+([0-9][0-9,]*) ?(?:tals?)?", re.IGNORECASE)


def wares(book: Book) -> Iterator[Ware]:
    """Whatever has a price, in the book's order."""
    for name, weapon in book.weapons.items():
        if weapon.price:
            yield Ware(name, title(name), "weapon", weapon.price, weapon.text)
    for name, armor in book.armor.items():
        gives = f"+{armor.ap} to the score on defense" if armor.worn == "hand" else f"{armor.ap} AP"
        if armor.price:
            yield Ware(name, title(name), "armor", armor.price, f"{gives}, Use Die d{armor.die}.")
    for name, item in book.supplies.items():
        facts = [
            item.text,
            f"Use Die d{item.die}." * bool(item.die),
            f"Carry {item.carries} more." * bool(item.carries),
        ]
        if item.price and name not in book.weapons:
            yield Ware(name, title(name), "gear", item.price, " ".join(str(fact) for fact in facts if fact))


def price_of(book: Book, kind: str) -> int | None:
    entry = book.weapons.get(kind) or book.armor.get(kind) or book.supplies.get(kind)
    return entry.price if entry and entry.price else None


def _terms(text: str) -> tuple[str, int | None]:
    """The things, and the total that `for N` sets."""
    if agreed := _AGREED.fullmatch(text.strip()):
        return agreed[1], whole_number(agreed[2].replace(",", ""), 0, limits.NUMBER)
    return text, None


def _needs_a_price(name: str) -> Refused:
    return Refused(f"The book has no price for the {name}.", advice="End with `for N` to agree on one.")


def buy(play: Play, who: Combatant, things: str) -> None:
    book, (words, total) = book_of(play), _terms(things)
    haul = belongings.read(book, words)
    if haul.money:
        raise Refused("Tals cannot be bought.")
    names = [thing.label for thing in haul.things]
    if total is None:
        total = 0
        for thing in haul.things:
            if (price := price_of(book, thing.entry)) is None:
                raise _needs_a_price(thing.label)
            total += price
    if purse.TALS not in who.resources:
        raise Refused(f"{who.name} keeps no purse.", advice="`give` some tals opens one.")
    if total > max(0, who.left(purse.TALS)):
        raise Refused(f"That costs {counted(total, 'tal')}, and {who.name} has {who.left(purse.TALS):,}.")
    play.tell(who, f"buys {', '.join(names)} for {counted(total, 'tal')}.", explains=purse.TALS)
    purse.pay(play, who, total)
    belongings.add(play, who, haul.things)


def sell(play: Play, who: Combatant, things: str) -> None:
    book, (words, total) = book_of(play), _terms(things)
    if belongings.money_and_rest(words)[0]:
        raise Refused("Tals cannot be sold.")
    sold = [thing for entry in carrying.entries(words) for thing in belongings.take_named(play, who, entry)]
    if total is None:
        total = 0
        for thing in sold:
            if (thing.wear and not thing.wear.sides) or (price := price_of(book, thing.entry)) is None:
                raise _needs_a_price(thing.label)
            total += price * book.numbers.resale_percent // 100
    play.tell(
        who, f"sells {', '.join(thing.label for thing in sold)} for {counted(total, 'tal')}.", explains=purse.TALS
    )
    purse.receive(play, who, total)

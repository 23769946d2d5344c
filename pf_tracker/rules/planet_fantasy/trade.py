"""Buying and selling, at the book's prices or at one that was agreed."""

import re
from collections.abc import Iterator

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fields import whole_number
from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Ware
from pf_tracker.rules.planet_fantasy import belongings, gear, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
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
    haul = belongings._read(book, words)
    if haul.tals is not None:
        raise Refused("Tals cannot be bought.")
    names = [*haul.gear, *haul.items]
    if total is None:
        total = 0
        for name in names:
            if (price := price_of(book, name)) is None:
                raise _needs_a_price(name)
            total += price
    if purse.TALS not in who.resources:
        raise Refused(f"{who.name} keeps no purse.", advice="`give` some tals opens one.")
    if total > max(0, who.left(purse.TALS)):
        raise Refused(f"That costs {counted(total, 'tal')}, and {who.name} has {who.left(purse.TALS):,}.")
    play.tell(who, f"buys {', '.join(names)} for {counted(total, 'tal')}.", explains=purse.TALS)
    purse.pay(play, who, total)
    belongings.give(play, play.now(who), words)


def sell(play: Play, who: Combatant, things: str) -> None:
    book, (words, total) = book_of(play), _terms(things)
    belongings.drop(play, who, words)
    sold, kept = [*sheet_of(who).gear, *sheet_of(who).items], sheet_of(play.now(who))
    for name in (*kept.gear, *kept.items):
        sold.remove(name)
    if not sold:
        raise Refused("Tals cannot be sold.")
    if total is None:
        total = 0
        for name in sold:
            is_spent = gear.kind_of(name) in who.use_dice and not who.die(gear.kind_of(name))
            if is_spent or (price := price_of(book, name)) is None:
                raise _needs_a_price(name)
            total += price * book.numbers.resale_percent // 100
    play.tell(who, f"sells {', '.join(sold)} for {counted(total, 'tal')}.", explains=purse.TALS)
    purse.receive(play, who, total)

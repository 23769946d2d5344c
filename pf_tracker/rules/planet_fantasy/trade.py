"""Buying and selling, at the book's prices or at one that was agreed."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fields import whole_number
from pf_tracker.fight.model import Combatant
from pf_tracker.game import carrying
from pf_tracker.game.carrying import Thing
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Holdings, Lot, Ware
from pf_tracker.rules.planet_fantasy import belongings, gear, purse
from pf_tracker.rules.planet_fantasy.book import Armor, Book, Item, Weapon, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted, title

_AGREED = r"(?i)(.*?)(?:^|[\s,])for\s+([0-9][0-9,]*) ?(?:tals?)?"
_NO_NUMBER = r"(?i).*\sfor(?:\s+[-+]?[0-9d]*[0-9][^\s\"]*(?: tals?)?)?"


def shelves(book: Book) -> dict[str, Mapping[str, Weapon | Armor | Item]]:
    return {"weapon": book.weapons, "armor": book.armor, "gear": book.supplies}


def wares(book: Book) -> Iterator[Ware]:
    """Whatever has a price, in the book's order. A thrown weapon is its own ammunition, and is listed once."""
    for kind, shelf in shelves(book).items():
        for name, entry in shelf.items():
            if entry.price and (kind == "weapon" or name not in book.weapons):
                also = tuple(alias for alias, meant in book.aliases.items() if meant == name)
                yield Ware(name, title(name), kind, entry.price, described(entry), also)


def described(entry: Weapon | Armor | Item) -> str:
    if isinstance(entry, Weapon):
        return entry.text
    if isinstance(entry, Armor):
        gives = f"+{entry.ap} to the score on defense" if entry.worn == "hand" else f"{entry.ap} AP"
        return f"{gives}, Use Die d{entry.die}."
    die = f"Use Die d{entry.die}." if entry.die else ""
    room = f"Carry {entry.carries} more." if entry.carries else ""
    return " ".join(filter(None, (entry.text, die, room)))


def price_of(book: Book, entry: str) -> int | None:
    """The book prices no items, and nothing resonant such as `great+1`."""
    found = book.weapons.get(entry) or book.armor.get(entry) or book.supplies.get(entry)
    return found.price if found and found.price else None


def _offer_for(book: Book, thing: Thing) -> int | None:
    if (thing.wear and not thing.wear.sides) or (price := price_of(book, thing.entry)) is None:
        return None
    return price * book.numbers.resale_percent // 100


def holdings(book: Book, character: Combatant) -> Holdings:
    def lot(thing: Thing) -> Lot:
        is_plain = thing.kind and (not thing.name or thing.name in book.aliases)
        word, wear = thing.label if is_plain else f'"{thing.label}"', str(thing.wear or "")
        is_one_of_several = any(other.label == thing.label and other.wear != thing.wear for other in things)
        return Lot(
            f"{word} [{wear}]" if wear and is_one_of_several else word, thing.label, wear, _offer_for(book, thing)
        )

    things = belongings.carried(book, character)
    money = character.left(purse.TALS) if purse.TALS in character.resources else None
    load = gear.load(book, sheet_of(character))
    return Holdings(list(map(lot, things)), purse.TALS, money, load, gear.most(load[1]))


def _terms(text: str) -> tuple[str, int | None]:
    """The things, and the total that `for N` sets."""
    if agreed := re.fullmatch(_AGREED, text.strip()):
        words, total = agreed[1], whole_number(agreed[2].replace(",", ""), 0, limits.NUMBER)
    elif re.fullmatch(_NO_NUMBER, text.strip()):
        raise Refused("After `for` comes a whole number of tals, such as: for 40.")
    else:
        words, total = text, None
    if belongings.money_and_rest(words)[0]:
        raise Refused("Tals are not bought or sold.", advice="To set a price, end with `for N`.")
    return words, total


def _total(things: Sequence[Thing], prices: Sequence[int | None]) -> int:
    for thing, price in zip(things, prices, strict=True):
        if price is None:
            spent = "spent " if thing.wear and not thing.wear.sides else ""
            raise Refused(f"The book has no price for the {spent}{thing.label}.", advice="End with `for N` to set one.")
    return sum(filter(None, prices))


def _tell(play: Play, who: Combatant, verb: str, things: Sequence[Thing], total: int) -> None:
    labels = ", ".join(thing.label for thing in things)
    play.tell(who, f"{verb} {labels} for {counted(total, 'tal')}.", explains=purse.TALS)


def buy(play: Play, who: Combatant, things: str) -> None:
    book, (words, total) = book_of(play), _terms(things)
    bought = belongings.read(book, words).things
    if total is None:
        total = _total(bought, [price_of(book, thing.entry) for thing in bought])
    purse.require_one(who)
    purse.require(who, total)
    _tell(play, who, "buys", bought, total)
    purse.pay(play, who, total)
    belongings.add(play, who, bought)


def sell(play: Play, who: Combatant, things: str) -> None:
    book, (words, total) = book_of(play), _terms(things)
    sold = [thing for entry in carrying.entries(words) for thing in belongings.take_named(play, who, entry)]
    if total is None:
        total = _total(sold, [_offer_for(book, thing) for thing in sold])
    _tell(play, who, "sells", sold, total)
    purse.receive(play, who, total)

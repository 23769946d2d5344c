"""Buying and selling, at the book's prices or at one that was agreed."""

import re
from collections.abc import Sequence

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fields import whole_number
from pf_tracker.fight.model import Combatant, Thing
from pf_tracker.game.goods import Goods, goods_in
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Holdings, Lot
from pf_tracker.rules.planet_fantasy import belongings, gear, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.prices import price_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted

_AGREED = r"(?i)(.*?)(?:^|[\s,])for\s+([0-9][0-9,]*) ?(?:tals?)?"
_NO_NUMBER = r"(?i).*\sfor(?:\s+[-+]?[0-9d]*[0-9][^\s\"]*(?: tals?)?)?"


def _value_of(book: Book, thing: Thing) -> int | None:
    return None if thing.wear and not thing.wear.sides else price_of(book, thing.entry)


def _resale(book: Book, value: int) -> int:
    return value * book.numbers.resale_percent // 100


def _offer_for(book: Book, thing: Thing) -> int | None:
    return None if (value := _value_of(book, thing)) is None else _resale(book, value)


def holdings(book: Book, character: Combatant) -> Holdings:
    def lot(thing: Thing) -> Lot:
        is_plain = thing.kind and (not thing.name or thing.name in book.aliases)
        word, wear = thing.label if is_plain else f'"{thing.label}"', str(thing.wear or "")
        is_one_of_several = any(other.label == thing.label and other.wear != thing.wear for other in things)
        return Lot(thing, f"{word} [{wear}]" if wear and is_one_of_several else word, _offer_for(book, thing))

    things = belongings.carried(book, character)
    money = character.left(purse.TALS) if purse.TALS in character.resources else None
    load = gear.load(book, sheet_of(character))
    return Holdings(list(map(lot, things)), purse.TALS, money, load, gear.most(load[1]))


def _terms(given: str | Goods) -> Goods:
    goods = _with_its_price(given) if isinstance(given, str) else given
    if goods.money:
        raise Refused("Tals are not bought or sold.", advice="To set a price, end with `for N`.")
    return goods


def _with_its_price(text: str) -> Goods:
    if agreed := re.fullmatch(_AGREED, text.strip()):
        words, total = agreed[1], whole_number(agreed[2].replace(",", ""), 0, limits.NUMBER)
    elif re.fullmatch(_NO_NUMBER, text.strip()):
        raise Refused("After `for` comes a whole number of tals, such as: for 40.")
    else:
        words, total = text, None
    return replace(goods_in(words, purse.TALS), price=total)


def _total(things: Sequence[Thing], prices: Sequence[int | None]) -> int:
    for thing, price in zip(things, prices, strict=True):
        if price is None:
            spent = "spent " if thing.wear and not thing.wear.sides else ""
            raise Refused(f"The book has no price for the {spent}{thing.label}.", advice="End with `for N` to set one.")
    return sum(filter(None, prices))


def _tell(play: Play, who: Combatant, verb: str, labels: Sequence[str], total: int) -> None:
    play.tell(who, f"{verb} {', '.join(labels)} for {counted(total, 'tal')}.", explains=purse.TALS)


def buy(play: Play, who: Combatant, things: str | Goods) -> None:
    book, goods = book_of(play), _terms(things)
    bought = [*goods.things, *(thing for entry in goods.words for thing in belongings.things_named(book, entry))]
    belongings.require_in_the_book(book, goods.things)
    if (total := goods.price) is None:
        total = _total(bought, [price_of(book, thing.entry) for thing in bought])
    purse.require_one(who)
    purse.require(who, total)
    _tell(play, who, "buys", [thing.label for thing in bought], total)
    purse.pay(play, who, total)
    belongings.add(play, who, bought)
    belongings.tell_lacking(play, who)


def sell(play: Play, who: Combatant, things: str | Goods) -> None:
    book, goods = book_of(play), _terms(things)
    taken = [one for entry in goods.wanted for one in belongings.take_named(play, who, entry, worst=True)]
    if (total := goods.price) is None:
        sold = [one.thing for one in taken]
        total = _resale(book, _total(sold, [_value_of(book, thing) for thing in sold]))
    _tell(play, who, "sells", [one.words for one in taken], total)
    belongings.tell_lacking(play, who)
    purse.receive(play, who, total)

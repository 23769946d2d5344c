"""What a character owns, and giving, handing over and dropping it: gear that has rules, items that have none, and tals.

`carried`, `add` and `take` say nothing in the log, and count as no find. Their callers tell what happened.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.fields import whole_number
from pf_tracker.fight.events import Dropped, Gained
from pf_tracker.fight.model import Combatant
from pf_tracker.game import carrying
from pf_tracker.game.carrying import Thing
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import characters, gear, gear_words, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import misspelt, slug

_MONEY = r"([0-9d][0-9d,+ -]*?) ?(?:[x×*] ?([0-9]+))? ?tals?"
_COUNTED = r"([1-9][0-9]?) (.+)"


class Money(NamedTuple):
    dice: Expression
    times: int = 1


class Haul(NamedTuple):
    things: list[Thing]
    money: list[Money]


def read(book: Book, text: str, as_: str = "") -> Haul:
    """New things and money, from a typed list. With `as_`, the one thing in it follows that gear's rules."""
    money, entries = money_and_rest(text)
    if not as_:
        return Haul([thing for entry in entries for thing in _things(book, entry)], money)
    if len(entries) != 1:
        raise Refused("as= is for one thing at a time.")
    with at("as", field=True):
        thing = characters.gear_field(book).thing(as_)
    name, plus = gear_words.split_plus(entries[0])
    if plus and not thing.plus:
        thing = characters.gear_field(book).thing(f"{thing.kind}+{plus}")
    return Haul([gear_words.named(thing, name)], money)


def money_and_rest(text: str) -> tuple[list[Money], list[str]]:
    money, rest = [], []
    for entry in carrying.entries(text):
        if found := re.fullmatch(_MONEY, entry, re.IGNORECASE):
            times = whole_number(found[2] or "1", 1, limits.NUMBER)
            money.append(Money(parse_dice(found[1].replace(",", "").lower()), times))
        else:
            rest.append(entry)
    return money, rest


def _things(book: Book, entry: str) -> list[Thing]:
    """Ammunition and the like come as one Use Die, however many are named."""
    if '"' in entry:
        return [carrying.item(entry)]
    field, counted = characters.gear_field(book), re.fullmatch(_COUNTED, entry)
    count, words = (int(counted[1]), counted[2]) if counted else (1, entry)
    words, plus = gear_words.split_plus(words)
    name, known = slug(words), [*field.choices, *field.aliases]
    if name not in known and counted and name.removesuffix("s") in known:
        name = name.removesuffix("s")
    if name in known:
        thing = field.thing(name + f"+{plus}" * bool(plus))
        return [thing] * (1 if thing.kind in book.supplies and book.supplies[thing.kind].die else count)
    if suggestion := misspelt(name, known):
        advice = f'Did you mean {suggestion}? If not, put it in quotes: "{entry}".'
        raise Refused(f"There is no gear called '{words[:60]}'. {advice}", suggestion=suggestion)
    return [carrying.item(entry)]


def _require_an_item(play: Play, entry: str) -> None:
    """What reads as a sentence, as money or as resonant gear does not become an item that does nothing."""
    carrying.require_no_sentence(play, entry)
    if '"' in entry or not play.precedent.is_as_typed:
        return
    in_quotes = f'If it is an item, put it in quotes: "{entry[:60]}".'
    if re.search(r"(?<![a-z'’])tals?(?![\w'’])", entry, re.IGNORECASE):
        raise Refused(f"'{entry[:60]}' is not an amount, such as 40 tals or 3d6x10 tals. {in_quotes}")
    if plus := gear_words.split_plus(entry)[1]:
        raise Refused(f"Say what kind of gear '{entry[:60]}' is, such as as=one-handed+{plus}. {in_quotes}")


def rolled(play: Play, money: Sequence[Money]) -> int:
    total = sum(max(0, play.throw(dice, "tals", subject="tals")) * times for dice, times in money)
    if total > limits.NUMBER:
        raise Refused(f"An amount is at most {limits.NUMBER:,} tals.")
    return total


def carried(book: Book, who: Combatant) -> list[Thing]:
    """Their gear, each with its own wear, and then their items."""
    return [*gear.owned(book, who), *(Thing(name=name) for name in sheet_of(who).items)]


def find(book: Book, who: Combatant, words: str) -> Thing:
    """The one thing of theirs that the words name. Any word for a kind of gear finds a plain one of that kind."""
    things = carried(book, who)
    if worn := re.fullmatch(r"(.+?)\s*\[(d[0-9]+|spent)\]", words):  # `leather [d4]` tells two alike apart.
        words, things = worn[1], [thing for thing in things if str(thing.wear) == worn[2]]
    name, plus = gear_words.split_plus(words)
    if '"' not in words:
        is_a_name = any(slug(name) == slug(thing.name) for thing in things)
        kind = book.aliases.get(slug(name), "")
        is_plain = any(thing.kind == kind and not thing.name for thing in things)
        words = (kind if kind and is_plain and not is_a_name else name) + f"+{plus}" * bool(plus)
    return carrying.find(who, things, words)


def add(play: Play, who: Combatant, things: Sequence[Thing]) -> None:
    """Only what is named comes, so a bow has no arrows. A suit is worn if it gives more AP."""
    book, who = book_of(play), play.now(who)
    owned = gear.owned(book, who)
    for thing in (thing for thing in things if thing.kind):
        owned = gear.with_another(book, sheet_of(who), owned, thing)
    gear.own(play, who, owned)
    sheet = sheet_of(play.now(who))
    play.change(who, sheet=replace(sheet, items=(*sheet.items, *(thing.name for thing in things if not thing.kind))))


def take(play: Play, who: Combatant, thing: Thing) -> None:
    """`thing` is one of those that `carried` or `find` gave."""
    left = carrying.without(carried(book_of(play), play.now(who)), thing)
    gear.own(play, who, [kept for kept in left if kept.kind])
    play.change(who, sheet=replace(sheet_of(play.now(who)), items=tuple(kept.name for kept in left if not kept.kind)))


def take_named(play: Play, who: Combatant, entry: str) -> list[Thing]:
    """One entry of a typed list, such as `axe` or `2 warriors salves`."""
    book, count = book_of(play), 1
    is_an_item = any(f"{slug(name)}-".startswith(f"{slug(entry)}-") for name in sheet_of(play.now(who)).items)
    if not is_an_item and (counted := re.fullmatch(_COUNTED, entry)):
        count, entry = int(counted[1]), counted[2].removesuffix("s")
    taken = []
    for _ in range(count):
        taken.append(find(book, play.now(who), entry))
        take(play, who, taken[-1])
    return taken


def give(play: Play, who: Sequence[Combatant], things: str, from_: Combatant | None = None, as_: str = "") -> None:
    text, for_each = carrying.without_each(things)
    money, entries = money_and_rest(text)
    receivers = carrying.receivers(who, from_, bool(entries), for_each)
    if from_ and as_:
        raise Refused("A thing that is handed over stays what it is. Leave out as=.")
    new = [] if from_ else read(book_of(play), text, as_).things
    for entry in () if from_ or as_ else entries:
        if not _things(book_of(play), entry)[0].kind:
            _require_an_item(play, entry)
    total = rolled(play, money)
    shares = [total] * len(receivers) if for_each else purse.shares(total, len(receivers))
    if from_ and money:
        purse.require_one(from_)
        needed = total * sum(receiver.id != from_.id for receiver in receivers) if for_each else total
        if not purse.covers(from_, needed):
            raise Refused(f"{from_.name} has {from_.left(purse.TALS):,} tals, and cannot hand over {needed:,}.")
    for receiver, share in zip(receivers, shares, strict=True):
        if from_ is None:
            award(play, receiver, new, share if money else None)
        elif from_.id != receiver.id:
            taken = [thing for entry in entries for thing in take_named(play, from_, entry)]
            _hand(play, from_, receiver, taken, share)


def award(play: Play, who: Combatant, things: Sequence[Thing], tals: int | None = None) -> None:
    """A find, which the players' recap tells. A weapon that is found has its ammunition."""
    if things:
        book = book_of(play)
        had = {thing.kind for thing in carried(book, play.now(who))}
        add(play, who, things)
        for name in {book.weapons[thing.kind].ammunition for thing in things if thing.kind in book.weapons} - had:
            if name and not play.now(who).die(name):
                gear.renew(play, who, name)
        play.emit(Gained(who.id, tuple(thing.label for thing in things)))
    if tals is not None:
        play.emit(Gained(who.id, money=tals, currency=purse.TALS))
        purse.receive(play, who, tals)


def _hand(play: Play, giver: Combatant, receiver: Combatant, taken: Sequence[Thing], tals: int) -> None:
    if what := [thing.label for thing in taken] + [f"{tals:,} tals"] * bool(tals):
        carrying.tell_handed(play, giver, receiver, what)
    add(play, receiver, taken)
    if tals:
        purse.pay(play, giver, tals)
        purse.receive(play, receiver, tals)


def drop(play: Play, who: Combatant, things: str) -> None:
    money, entries = money_and_rest(things)
    for entry in entries:
        for thing in take_named(play, who, entry):
            carrying.tell_dropped(play, who, thing)
    if money:
        purse.require_one(who)
        play.tell(who, f"parts with {(tals := rolled(play, money)):,} tals.", explains=purse.TALS)
        play.emit(Dropped(who.id, money=tals))
        purse.pay(play, who, tals)

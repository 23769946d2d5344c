"""What a character owns, and giving, handing over and dropping it: gear that has rules, items that have none, and tals.

`carried`, `add` and `take` say nothing in the log, and count as no find. Their callers tell what happened.
"""

import re
from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused, at
from pf_tracker.fight.events import Dropped, Gained
from pf_tracker.fight.model import Combatant, Mark, Money, Thing
from pf_tracker.game import carrying, piles
from pf_tracker.game.goods import Goods, gift_in, goods_in, item, require_no_sentence
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import characters, gear, gear_words, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted, misspelt, singulars, slug

_COUNTED = r"([1-9][0-9]?) (.+)"


class Taken(NamedTuple):
    thing: Thing
    words: str
    """Its label, with its wear if that tells it from another of theirs."""
    rolls: list[Mark]
    """The rolls of its Use Die that are still to come."""


def new_things(play: Play, entries: Sequence[str], as_: str = "") -> list[Thing]:
    """With `as_`, the one entry follows that gear's rules."""
    if as_:
        return [_named_gear(book_of(play), entries, as_)]
    read = [(entry, things_named(book_of(play), entry)) for entry in entries]
    for entry, things in read:
        if not things[0].kind:
            _require_an_item(play, entry)
    return [thing for _, things in read for thing in things]


def require_in_the_book(book: Book, things: Sequence[Thing]) -> None:
    """A find, or a step that is decided again, may be older than a change to the GM's own gear."""
    known = characters.gear_field(book).choices
    if gone := next((thing for thing in things if thing.kind and thing.kind not in known), None):
        raise Refused(f"There is no longer any gear called '{gone.kind[:60]}'.")


def _named_gear(book: Book, entries: Sequence[str], as_: str) -> Thing:
    if len(entries) != 1:
        raise Refused("as= is for one thing at a time.")
    if re.search(r"\[(d[0-9]+|spent)\]", entries[0], re.IGNORECASE):
        raise Refused("What is given is new, so leave out the brackets. `set` gives it wear.")
    with at("as", field=True):
        thing = characters.gear_field(book).thing(as_)
    name, plus = gear_words.split_plus(entries[0])
    if plus and not thing.plus:
        thing = characters.gear_field(book).thing(f"{thing.kind}+{plus}")
    return gear_words.named(thing, name)


def things_named(book: Book, entry: str) -> list[Thing]:
    """A count is of lots, each with its own Use Die. One of ammunition would be meant as shots, so it is refused."""
    if '"' in entry:
        return [item(entry)]
    field, counted = characters.gear_field(book), re.fullmatch(_COUNTED, entry)
    count, words = (int(counted[1]), counted[2]) if counted else (1, entry)
    words, plus = gear_words.split_plus(words)
    name, known = slug(words), [*field.choices, *field.aliases]
    if name not in known and counted:
        name = next((one for one in singulars(name) if one in known), name)
    if name in known:
        thing = field.thing(name + f"+{plus}" * bool(plus))
        if count > 1 and thing.kind in book.supplies and book.supplies[thing.kind].ammunition:
            advice = f"Leave out the number for one lot, or name it once for each: {words}, {words}."
            raise Refused(f"Ammunition is not counted: a lot has a Use Die. {advice}")
        return [thing] * count
    if suggestion := misspelt(name, known):
        advice = f'Did you mean {suggestion}? If not, put it in quotes: "{entry}".'
        raise Refused(f"There is no gear called '{words[:60]}'. {advice}", suggestion=suggestion)
    return [item(entry)]


def _require_an_item(play: Play, entry: str) -> None:
    """What reads as a sentence, as money or as resonant gear does not become an item that does nothing."""
    require_no_sentence(play, entry)
    if '"' in entry or not play.precedent.is_as_typed:
        return
    in_quotes = f'If it is an item, put it in quotes: "{entry[:60]}".'
    if re.search(r"(?<![a-z'’])tals?(?![\w'’])", entry, re.IGNORECASE):
        raise Refused(f"'{entry[:60]}' is not an amount, such as 40 tals or 3d6x10 tals. {in_quotes}")
    if named := re.fullmatch(r"(.+?)\s*\[(.+)\]", entry):
        raise Refused(f"For gear with a name of its own, write {named[1][:60]} as={named[2][:60]}. {in_quotes}")
    if plus := gear_words.split_plus(entry)[1]:
        raise Refused(f"Say what kind of gear '{entry[:60]}' is, such as as=one-handed+{plus}. {in_quotes}")


def rolled(play: Play, money: Sequence[Money]) -> int:
    total = sum(max(0, play.throw(amount.dice, "tals", subject="tals")) * amount.times for amount in money)
    if total > limits.NUMBER:
        raise Refused(f"An amount is at most {limits.NUMBER:,} tals.")
    return total


def carried(book: Book, who: Combatant) -> list[Thing]:
    """Their gear, each with its own wear, and then their items."""
    return [*gear.owned(book, who), *(Thing(name=name) for name in sheet_of(who).items)]


def find(book: Book, who: Combatant, words: str, worst: bool = False) -> Thing:
    """The one thing of theirs that the words name. Any word for a kind of gear finds a plain one of that kind.

    Of several alike it is a spare that is not spent, or with `worst` the most worn.
    """

    def fitness(thing: Thing) -> int:
        sides = thing.wear.sides if thing.wear else 0
        return -sides if worst else bool(sides)

    things = sorted(carried(book, who), key=fitness)
    # `leather [d4]` tells two alike apart.
    if worn := re.fullmatch(r"(.+?)\s*\[(d[0-9]+|spent)\]", words, re.IGNORECASE):
        words, things = worn[1], [thing for thing in things if str(thing.wear) == worn[2].lower()]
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
    _set_items(play, who, reduce(piles.joined, things, [Thing(name=name) for name in sheet_of(who).items]))


def _set_items(play: Play, who: Combatant, things: Sequence[Thing]) -> None:
    items = tuple(thing.name for thing in things if not thing.kind)
    play.change(who, sheet=replace(sheet_of(play.now(who)), items=items))


def take(play: Play, who: Combatant, thing: Thing) -> Taken:
    """`thing` is one of those that `carried` or `find` gave, or a part of a pile."""
    book, who = book_of(play), play.now(who)
    left = carrying.without(carried(book, who), thing)
    rolls = gear.lift_rolls(play, who, thing.kind) if thing not in left and gear.is_in_use(book, who, thing) else []
    gear.own(play, who, [kept for kept in left if kept.kind])
    _set_items(play, who, left)
    differs = thing.wear and any(kept.entry == thing.entry and kept.wear != thing.wear for kept in left)
    return Taken(thing, thing.label + f" [{thing.wear}]" * bool(differs), rolls)


def take_named(play: Play, who: Combatant, entry: Thing | str, worst: bool = False) -> list[Taken]:
    """One entry of a typed list, such as `axe` or `2 warriors salves`. `who` is as they were before the list."""
    book, count, now = book_of(play), 1, play.now(who)
    if isinstance(entry, Thing):
        return [take(play, who, carrying.find_like(now, carried(book, now), entry))]
    if part := carrying.part_of_a_pile(now, carried(book, now), entry):
        return [take(play, who, part)]
    is_an_item = any(f"{slug(name)}-".startswith(f"{slug(entry)}-") for name in sheet_of(now).items)
    if not is_an_item and (counted := re.fullmatch(_COUNTED, entry)):
        count, entry = int(counted[1]), _one_of(book, who, counted[2])
    search = partial(find, book, words=entry, worst=worst)
    return [take(play, who, carrying.find_another(search, who, play.now(who))) for _ in range(count)]


def _one_of(book: Book, who: Combatant, several: str) -> str:
    """The words for one, if they begin the name of gear or of something that is carried."""
    names = [*book.aliases, *(slug(name) for thing in carried(book, who) for name in (thing.kind, thing.name))]
    for one in singulars(several):
        if any(name.startswith(slug(gear_words.split_plus(one)[0])) for name in names):
            return one
    return several


def tell_lacking(play: Play, before: Combatant) -> None:
    """A weapon that is left without ammunition has a spent Use Die, though nothing was used up."""
    now = play.now(before)
    for name, die in now.use_dice.items():
        is_unlisted = name in book_of(play).supplies and name not in gear.carried(sheet_of(now))
        if is_unlisted and not die.sides and die != before.use_dice.get(name):
            play.tell(now, f"has no {name}.", explains=name)


def give(
    play: Play, who: Sequence[Combatant], things: str | Goods, from_: Combatant | None = None, as_: str = ""
) -> Goods | None:
    goods = gift_in(things, purse.TALS)
    receivers, money = carrying.receivers(who, from_, goods), goods.money
    if from_ and as_:
        raise Refused("A thing that is handed over stays what it is. Leave out as=.")
    goods = goods if from_ else carrying.as_new(play, goods, as_)
    total = rolled(play, money)
    shares = [total] * len(receivers) if goods.for_each else purse.shares(total, len(receivers))
    if from_ and money:
        purse.require_one(from_)
        needed = sum(share for receiver, share in zip(receivers, shares, strict=True) if receiver.id != from_.id)
        if not purse.covers(from_, needed):
            raise Refused(
                f"{from_.name} has {counted(from_.left(purse.TALS), 'tal')}, and cannot hand over {needed:,}."
            )
    for receiver, share in zip(receivers, shares, strict=True):
        if from_ is None:
            award(play, receiver, goods.things, share if money else None)
        elif from_.id != receiver.id:
            giver = play.now(from_)
            taken = [one for entry in goods.wanted for one in take_named(play, giver, entry)]
            _hand(play, giver, play.now(receiver), taken, share)
    return None if from_ else goods


def award(play: Play, who: Combatant, things: Sequence[Thing], tals: int | None = None) -> None:
    """A find, which the players' recap tells. A weapon that is found has its ammunition."""
    if things:
        require_in_the_book(book := book_of(play), things)
        had = {thing.kind for thing in carried(book, play.now(who))}
        add(play, who, things)
        for name in {book.weapons[thing.kind].ammunition for thing in things if thing.kind in book.weapons} - had:
            if name and not play.now(who).die(name):
                gear.renew(play, who, name)
        play.emit(Gained(who.id, tuple(thing.label for thing in things)))
    if tals is not None:
        play.emit(Gained(who.id, money=tals, currency=purse.TALS))
        purse.receive(play, who, tals)


def _hand(play: Play, giver: Combatant, receiver: Combatant, taken: Sequence[Taken], tals: int) -> None:
    if what := [one.words for one in taken] + [counted(tals, "tal")] * bool(tals):
        carrying.tell_handed(play, giver, receiver, what)
    for thing, _, rolls in taken:
        had = gear.owned(book_of(play), play.now(receiver))
        add(play, receiver, [thing])
        gear.pass_on_rolls(play, receiver, thing, rolls, is_a_second=thing in had)
    tell_lacking(play, giver)
    tell_lacking(play, receiver)
    if tals:
        purse.pay(play, giver, tals)
        purse.receive(play, receiver, tals)


def drop(play: Play, who: Combatant, things: str | Goods) -> None:
    goods = goods_in(things, purse.TALS)
    for entry in goods.wanted:
        for one in take_named(play, who, entry, worst=True):
            carrying.tell_dropped(play, who, one.thing, one.words)
    tell_lacking(play, who)
    if money := goods.money:
        purse.require_one(who)
        tals = rolled(play, money)
        play.tell(who, f"parts with {counted(tals, 'tal')}.", explains=purse.TALS)
        play.emit(Dropped(who.id, money=tals))
        purse.pay(play, who, tals)

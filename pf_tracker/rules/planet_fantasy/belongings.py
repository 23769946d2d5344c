"""Giving and dropping, in plain words: gear that has rules, loot that has none, and tals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fields import Field, whole_number
from pf_tracker.fight.events import Dropped, Gained
from pf_tracker.fight.model import Combatant
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import characters, gear, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import as_name, folded, listed, misspelt, slug, unknown

_ENTRY = re.compile(r'(?:"[^"]*"?|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,;])+')
_MONEY = re.compile(r"([0-9,]+) ?tals?", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,2}) (.+)")


class _Haul(NamedTuple):
    gear: list[str]
    items: list[str]
    tals: int | None


def _entries(text: str) -> list[str]:
    if not (entries := [entry.strip() for entry in _ENTRY.findall(text) if entry.strip()]):
        raise Refused("Name something: gear, anything else in your own words, or N tals.")
    return entries


def _tals(entry: str) -> int | None:
    money = _MONEY.fullmatch(entry)
    return money and whole_number(money[1].replace(",", ""), 0, limits.NUMBER)


def _gear_field(book: Book) -> Field:
    return next(field for field in characters.fields(book) if field.name == "gear")


def _as_gear(book: Book, entry: str) -> list[str]:
    """What the entry stands for in the book, if anything. Something with a Use Die is one, however many are named."""
    field, counted = _gear_field(book), _COUNTED.fullmatch(entry)
    count, words = (int(counted[1]), counted[2]) if counted else (1, entry)
    name, known = slug(words.partition("+")[0]), [*field.choices, *field.aliases]
    if name not in known and counted and name.removesuffix("s") in known:
        name = words = name.removesuffix("s")
    if name in known:
        (found,) = field.read(words)
        kind = gear.kind_of(found)
        return [found] * (1 if kind in book.armor or (kind in book.supplies and book.supplies[kind].die) else count)
    if suggestion := misspelt(name, known):
        advice = f'Did you mean {suggestion}? If not, put it in quotes: "{entry}".'
        raise Refused(f"There is no gear called '{words[:60]}'. {advice}", suggestion=suggestion)
    return []


def _read(book: Book, text: str) -> _Haul:
    haul = _Haul([], [], None)
    for entry in _entries(text):
        if (tals := _tals(entry)) is not None:
            haul = haul._replace(tals=(haul.tals or 0) + tals)
        elif '"' not in entry and (found := _as_gear(book, entry)):
            haul.gear.extend(found)
        else:
            haul.items.append(as_name(re.sub(r"\s*[,;]", "", entry.replace('"', ""))))
    return haul


def give(play: Play, who: Combatant, things: str) -> None:
    haul = _read(book_of(play), things)
    if haul.gear:
        _add_gear(play, who, haul.gear)
    if haul.items:
        sheet = sheet_of(play.now(who))
        play.change(who, sheet=replace(sheet, items=(*sheet.items, *haul.items)))
    if haul.gear or haul.items:
        play.emit(Gained(who.id, (*haul.gear, *haul.items)))
    if haul.tals is not None:
        play.emit(Gained(who.id, money=haul.tals, currency=purse.TALS))
        purse.receive(play, who, haul.tals)


def _add_gear(play: Play, who: Combatant, added: Sequence[str]) -> None:
    """Something with a Use Die comes new, in place of the one carried. A suit of armor replaces any other."""
    book, sheet = book_of(play), sheet_of(who)
    kinds = [gear.kind_of(entry) for entry in added]
    renewed = [kind for kind in kinds if kind in who.use_dice]
    old_suits = gear.suits(book, gear.carried(sheet)) if gear.suits(book, kinds) else []
    kept = [entry for entry in sheet.gear if gear.kind_of(entry) not in (*renewed, *old_suits)]
    in_hand = gear.in_hand(book, sheet)
    editing.rewrite(play, who, {"gear": (*kept, *added)})
    if in_hand in renewed:
        gear.wield(play, who, in_hand)
    for kind in renewed:
        gear.renew(play, who, kind)


def drop(play: Play, who: Combatant, things: str) -> None:
    for entry in _entries(things):
        if (tals := _tals(entry)) is None:
            _drop_one(play, play.now(who), entry.replace('"', ""))
        elif purse.TALS not in who.resources:
            raise Refused(f"{who.name} keeps no purse.", advice="`give` some tals opens one.")
        else:
            play.tell(who, f"parts with {tals:,} tals.", explains=purse.TALS)
            play.emit(Dropped(who.id, money=tals))
            purse.pay(play, who, tals)


def _drop_one(play: Play, who: Combatant, words: str) -> None:
    """Its whole name, or the start of only one thing's. Of several of a kind, the least resonant goes."""
    sheet, wanted = sheet_of(who), slug(folded(words))
    wanted = book_of(play).aliases.get(wanted, wanted)
    names = {slug(folded(name)): name for name in (*sheet.gear, *gear.carried(sheet), *sheet.items)}
    fitting = (
        {names[wanted]} if wanted in names else {gear.kind_of(names[key]) for key in names if key.startswith(wanted)}
    )
    if not wanted or not fitting:
        raise unknown("item", words, [*gear.carried(sheet), *sheet.items])
    if len(fitting) > 1:
        raise Refused(f"'{words}' could be {listed(sorted(fitting))}.")
    (name,) = fitting
    if in_gear := [entry for entry in sheet.gear if name in (entry, gear.kind_of(entry))]:
        item = min(in_gear)
        editing.rewrite(play, who, {"gear": _less(sheet.gear, item)})
    else:
        item = next(item for item in sheet.items if name in (item, gear.kind_of(item)))
        play.change(who, sheet=replace(sheet, items=_less(sheet.items, item)))
    play.tell(who, f"no longer carries the {name}.")
    play.emit(Dropped(who.id, item))


def _less(entries: tuple[str, ...], gone: str) -> tuple[str, ...]:
    index = entries.index(gone)
    return entries[:index] + entries[index + 1 :]

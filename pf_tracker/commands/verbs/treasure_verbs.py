"""The commands that put treasure in a fight and hand it out. Its dice are rolled only as it is handed out."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import Any

from attrs import evolve as replace

from pf_tracker.dice import Expression, RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight, Find, Money, Thing
from pf_tracker.game import carrying, finds, piles
from pf_tracker.game.goods import Goods, entries, gift_in, goods_in
from pf_tracker.game.play import Play
from pf_tracker.game.tokens import tokenize_arguments
from pf_tracker.game.verbs import CHARACTERS, Text, Verb, Who
from pf_tracker.text import containing, digest, is_plural_of, listed, money_text, unknown

MONEY = "money"
"""It stands for all the money in the treasure."""


def _without_kind(entry: str) -> tuple[str, str]:
    """The entry's other words, and the one word after `as=` if it has that."""
    line = tokenize_arguments(entry)
    if line.faces:
        raise Refused("Treasure is rolled as it is handed out, so leave out the @ and its faces.")
    for key, _ in line.pairs:
        if key.text.lower() == "from":
            raise Refused("Treasure comes from nobody's pack. `give` hands things over.")
        if key.text.lower() != "as":
            raise unknown("key", key.text, ["as"])
    if not line.pairs:
        return entry, ""
    if len(line.pairs) > 1 or not line.values[0]:
        raise Refused("as= takes one kind of gear.")
    key, kind = line.pairs[0][0], line.values[0][0]
    return (line.source[: key.start] + line.source[kind.end :].lstrip()).strip(), kind.text.lower()


def _read(play: Play, words: str) -> Find:
    rest, kind = _without_kind(words)
    goods = gift_in(rest, play.rules.currency)
    if goods.for_each:
        raise Refused("Treasure is one hoard, so leave out `each` and write all that there is.")
    things = carrying.as_new(play, goods, kind).things
    return Find("", words, things, next(iter(goods.money), None))


def _with_ids(play: Play, found: Sequence[Find]) -> list[Find]:
    """Each stays the same when the step is decided again, even with another sum or count, or a name like the old."""
    ids, taken = dict[int, str](), {other.id for other in play.fight.treasure}
    for is_the_same in (finds.reads_the_same, finds.differs_only_in_number, finds.is_renamed):
        for place, find in enumerate(found):
            kept = (old.id for old in play.precedent.finds if old.id not in taken and is_the_same(old, find))
            if place not in ids and (id := next(kept, "")):
                ids[place] = id
                taken.add(id)
    for place, find in enumerate(found):
        new = (digest(play.fight.id, find.words, number) for number in count())
        taken.add(ids.setdefault(place, next(id for id in new if id not in taken)))
    return [replace(find, id=ids[place]) for place, find in enumerate(found)]


def _as_goods(parts: Sequence[Find]) -> Goods:
    things = tuple(thing for find in parts for thing in find.things)
    return Goods(things, tuple(find.money for find in parts if find.money))


def _plain(words: str) -> str:
    return words.replace('"', "").casefold()


def _named(treasure: Sequence[Find], words: str) -> list[Find]:
    """The one find whose name holds the words, if any does."""
    names = list(dict.fromkeys(_plain(find.words) for find in treasure))
    fitting = [names[index] for index in next(filter(None, containing(words, names)), [])]
    if fitting and words not in names:
        fitting += [name for name in names if name not in fitting and is_plural_of(name, words)]
    if len(fitting) > 1:
        raise Refused(f"Name one thing of the treasure: {listed(fitting, 8)}.")
    return [find for find in treasure if _plain(find.words) in fitting][:1]


def _in_turn(fight: Fight, earlier: Sequence[Find]) -> tuple[Sequence[Find], Sequence[Find]]:
    """The fight's own treasure comes first, unless its foes still hold it."""
    is_held = fight.standing("foes") and not fight.treasure_won
    return (earlier, fight.treasure) if is_held else (fight.treasure, earlier)


def _drawn(first: Sequence[Find], second: Sequence[Find], fits: Callable[[Find], bool], size: int) -> list[Find]:
    parts = finds.drawn(filter(fits, first), size)
    return parts + finds.drawn(filter(fits, second), size - sum(finds.counted(part).size for part in parts))


def _counted_out(first: Sequence[Find], second: Sequence[Find], words: str) -> list[Find]:
    """Of `5 gems`: `2 gems`, `gem` for one, or `gems` for all that the first hoard has."""

    noun = piles.noun_meant(words, [finds.counted(find) for find in (*first, *second) if not find.money])

    def fits(find: Find) -> bool:
        return not find.money and finds.counted(find).is_of(noun)

    here, before = ([finds.counted(find) for find in treasure if fits(find)] for treasure in (first, second))
    if not (here or before):
        return []
    whole, size = piles.together(here + before), piles.how_many(words, here or before)
    if size > whole.size:
        raise Refused(f"The treasure has only {whole.part(whole.size).label}.")
    return _drawn(first, second, fits, size)


def _paid_out(first: Sequence[Find], second: Sequence[Find], money: Money, currency: str) -> list[Find]:
    """Dice name a whole find. A sum such as `30 tals` comes from the money that needs no roll."""
    hoards = [find for find in (*first, *second) if find.money]
    if not (amount := finds.sum_of(money)):
        return [find for find in hoards if find.money == money][:1]
    if amount > (there := sum(finds.sum_of(find.money) for find in hoards)):
        unrolled = listed(find.words for find in hoards if not finds.sum_of(find.money))
        advice = f"Money that has yet to be rolled is taken whole: {unrolled}." if unrolled else ""
        raise Refused(f"The treasure has only {money_text(there, currency)} to count out. {advice}".strip())
    return _drawn(first, second, lambda find: bool(finds.sum_of(find.money)), amount)


def _in_short(treasure: Sequence[Find], words: str) -> list[Find]:
    """By part of a name. Of `3 healing potions`: `2 potions`, `potion` for one, or `healing` for all."""
    wanted, noun = piles.pile_in(words), piles.noun_in(words)
    if several := _named([find for find in treasure if finds.counted(find).size > 1 and not find.money], noun):
        if (best := _named(treasure, noun)) != several:
            raise Refused(f"Name one thing of the treasure: {listed(find.words for find in (*several, *best))}.")
        whole = finds.counted(several[0])
        is_singular = any(is_plural_of(word, noun.split()[-1]) for word in whole.of.split())
        if (size := wanted.size if wanted else 1 if is_singular else whole.size) > whole.size:
            raise Refused(f"The treasure has only {several[0].words}.")
        return [finds.part(several[0], size)]
    return _named(treasure, words)


def _meant(first: Sequence[Find], second: Sequence[Find], what: str | Find, currency: str) -> list[Find]:
    """All the money, or the find or the part of one that the words can mean."""
    if isinstance(what, Find):
        if not (chosen := [find for find in (*first, *second) if find.id == what.id]):
            raise Refused(f"The treasure no longer has {what.words}.")
        return chosen
    if not (first or second):
        raise Refused("There is no treasure left.", advice="`treasure` adds some.")
    words = " ".join(_plain(what).split())
    money = [find for find in first if find.money] or [find for find in second if find.money]
    if words == MONEY and money:
        return money
    exact = [find for find in first if _plain(find.words) == words][:1]
    if (goods := goods_in(words, currency)).money and not goods.words and len(goods.money) == 1:
        meant = exact or _paid_out(first, second, goods.money[0], currency)
    else:
        meant = exact or _counted_out(first, second, words) or _in_short(first, words) or _in_short(second, words)
    if meant:
        return meant
    names = dict.fromkeys(_plain(find.words) for find in (*first, *second))
    raise Refused(f"Name one thing of the treasure: {listed(names, 8)}.")


def _take(play: Play, parts: Sequence[Find], given: bool) -> None:
    for part in parts:
        left = finds.less([find for find in play.fight.treasure if find.id == part.id], [part])
        play.emit(e.Unstashed(part, given, next(iter(left), None)))


def _tell_taken(play: Play, parts: Sequence[Find], left: Sequence[Find]) -> None:
    """`give` does not name the treasure, so the GM may not expect it to be drawn on."""
    taken, rest = (listed(find.words for find in some) for some in (parts, left))
    play.tell(None, f"Taken from the treasure: {taken}. Left: {rest or 'nothing'}.", secret=True)


class TreasureVerbs:
    def __init__(self, give: carrying.GiveVerb, currency: str, left_earlier: Callable[[Play], Sequence[Find]]) -> None:
        self._give, self._currency, self._left_earlier = give, currency, left_earlier

    def verbs(self) -> list[Verb]:
        what = Text("what", verbatim=True, ends_at_faces=True, record=Find)

        def of_money(words: str) -> str:
            return words if self._currency else ""

        return [
            Verb("treasure", f"Add {of_money('money, with dice if you like, and ')}things for a victory to offer",
                 self._stash, (Text("things", verbatim=True, keeps_quotes=True),), between_fights=False),
            Verb("award", f"Give someone a thing from the treasure{of_money('; `award party money` splits its money')}",
                 self._award, (Who("who", CHARACTERS, many=True), what), can_be_prepared=False),
            Verb("forgo", f"Take a thing{of_money(', or the `money`,')} out of the treasure",
                 self._forgo, (what,), can_be_prepared=False),
        ]  # fmt: skip

    def giving(self) -> Verb:
        """The game's `give`, which also takes from the treasure whatever is the same as what comes from nobody."""
        return replace(self._give, run=self._give_and_take)

    def _stash(self, play: Play, things: str) -> None:
        """Each find is tried on someone, so that a slip is refused now and not in front of the players."""
        if not play.is_read:
            return
        takers = [one for one in play.fight.characters() if one.status != "dead"][:1]
        for find in _with_ids(play, [_read(play, " ".join(entry.split())) for entry in entries(things)]):
            if takers:
                self._give.run(Play(play.rules, play.fight, RandomDice(Random(0))), takers, _as_goods([find]))
            play.emit(e.Stashed(find))

    def _give_and_take(self, play: Play, who: Sequence[Combatant], things: str | Goods, **keyed: Any) -> None:
        if not ((goods := self._give.run(play, who, things, **keyed)) and play.is_read):
            return
        earlier, takers = self._left_earlier(play), len(carrying.receivers(who, None, goods))
        gifts: list[Thing | Money] = [*goods.money, *goods.things]
        before = [*play.fight.treasure, *earlier]
        for gift in gifts:
            if isinstance(gift, Thing):
                size = piles.as_pile(gift).size * takers
            else:
                size = (finds.sum_of(gift) or 1) * (takers if goods.for_each else 1)
                all_shares = Money(Expression(bonus=size))
                if finds.sum_of(gift) and any(find.money == all_shares for find in (*play.fight.treasure, *earlier)):
                    gift = all_shares
            parts = _drawn(*_in_turn(play.fight, earlier), partial(finds.is_of, given=gift), size)
            _take(play, parts, given=True)
            earlier = finds.less(earlier, parts)
        if taken := finds.less(before, left := [*play.fight.treasure, *earlier]):
            _tell_taken(play, taken, left)

    def _award(self, play: Play, who: list[Combatant], what: str | Find) -> None:
        parts = _meant(*_in_turn(play.fight, self._left_earlier(play)), what, self._currency)
        if len(who) > 1 and not parts[0].money:
            raise Refused(f"Only money can be split. Name one character to take {parts[0].words}.")
        _take(play, parts, given=True)
        self._give.run(play, who, _as_goods(parts))

    def _forgo(self, play: Play, what: str | Find) -> None:
        _take(play, _meant(play.fight.treasure, self._left_earlier(play), what, self._currency), given=False)

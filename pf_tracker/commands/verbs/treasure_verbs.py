"""The commands that put treasure in a fight and hand it out. Its dice are rolled only as it is handed out."""

from collections.abc import Sequence
from itertools import count
from random import Random

from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight, Find
from pf_tracker.game import carrying
from pf_tracker.game.goods import Goods, entries, gift_in
from pf_tracker.game.play import Play
from pf_tracker.game.tokens import tokenize
from pf_tracker.game.verbs import CHARACTERS, Text, Verb, Who
from pf_tracker.text import containing, digest, listed, unknown

MONEY = "money"
"""It stands for all the money in the treasure."""


def _without_kind(entry: str) -> tuple[str, str]:
    """The entry's other words, and the one word after `as=` if it has that."""
    line = tokenize(f"treasure {entry}", keyed=True)
    if line.faces:
        raise Refused("Treasure is rolled as it is handed out, so leave out the @ and its faces.")
    for key, _ in line.pairs:
        if key.text.lower() == "from":
            raise Refused("Treasure comes from nobody's pack. `give` hands things over.")
        if key.text.lower() != "as":
            raise unknown("key", key.text, ["as"])
    text, start = line.source, len("treasure ")
    if not line.pairs:
        return text[start:].strip(), ""
    if len(line.pairs) > 1 or not line.values[0]:
        raise Refused("as= takes one kind of gear.")
    key, kind = line.pairs[0][0], line.values[0][0]
    return (text[start : key.start] + text[kind.end :].lstrip()).strip(), kind.text.lower()


def _read(play: Play, words: str) -> Find:
    rest, kind = _without_kind(words)
    goods = gift_in(rest, play.rules.currency)
    if goods.for_each:
        raise Refused("Treasure is one hoard, so leave out `each` and write all that there is.")
    things = carrying.as_new(play, goods, kind).things
    return Find(_new_id(play.fight, words), words, things, next(iter(goods.money), None))


def _new_id(fight: Fight, words: str) -> str:
    """It comes out the same when the step is decided again, whatever a fix has put before it."""
    ids, taken = (digest(fight.id, words, number) for number in count()), {find.id for find in fight.treasure}
    return next(id for id in ids if id not in taken)


def _give(play: Play, who: Sequence[Combatant], finds: Sequence[Find]) -> None:
    things = tuple(thing for find in finds for thing in find.things)
    give = next(verb for verb in play.rules.verbs() if verb.name == "give")
    give.run(play, who, Goods(things, tuple(find.money for find in finds if find.money)))


def stash(play: Play, things: str) -> None:
    """Each find is tried on someone, so that a slip is refused as it is written and not in front of the players."""
    if not play.is_read:
        return
    takers = [one for one in play.fight.characters() if one.status != "dead"][:1]
    for entry in entries(things):
        find = _read(play, " ".join(entry.split()))
        if takers:
            _give(Play(play.rules, play.fight, RandomDice(Random(0))), takers, [find])
        play.emit(e.Stashed(find))


def _plain(words: str) -> str:
    return words.replace('"', "").casefold()


def _meant(fight: Fight, what: str | Find) -> list[Find]:
    """All the money, or the one find that the words can mean."""
    if isinstance(what, Find):
        if not (chosen := [find for find in fight.treasure if find.id == what.id]):
            raise Refused(f"The treasure no longer has {what.words}.")
        return chosen
    if not fight.treasure:
        raise Refused("There is no treasure left.", advice="`treasure` adds some.")
    names = list(dict.fromkeys(_plain(find.words) for find in fight.treasure))
    if _plain(what) == MONEY and (money := [find for find in fight.treasure if find.money]):
        return money
    fitting = (
        [_plain(what)]
        if _plain(what) in names
        else [names[index] for index in next(filter(None, containing(_plain(what), names)), [])]
    )
    if fitting and _plain(what) not in names:
        fitting += [name for name in names if name not in fitting and carrying.is_several_of(what, name)]
    if len(fitting) != 1:
        raise Refused(f"Name one thing of the treasure: {listed(fitting or names, 8)}.")
    return [next(find for find in fight.treasure if _plain(find.words) == fitting[0])]


def award(play: Play, who: list[Combatant], what: str | Find) -> None:
    finds = _meant(play.fight, what)
    if len(who) > 1 and not finds[0].money:
        raise Refused(f"Only money can be split. Name one character to take {finds[0].words}.")
    for find in finds:
        play.emit(e.Unstashed(find, given=True))
    _give(play, who, finds)


def forgo(play: Play, what: str | Find) -> None:
    for find in _meant(play.fight, what):
        play.emit(e.Unstashed(find))


def treasure_verbs(currency: str) -> list[Verb]:
    what = Text("what", verbatim=True, ends_at_faces=True, record=Find)

    def of_money(words: str) -> str:
        return words if currency else ""

    return [
        Verb("treasure", f"Add {of_money('money, with dice if you like, and ')}things for a victory to offer",
             stash, (Text("things", verbatim=True, keeps_quotes=True),), between_fights=False),
        Verb("award", f"Give someone a thing from the treasure{of_money('; `award party money` splits its money')}",
             award, (Who("who", CHARACTERS, many=True), what), can_be_prepared=False),
        Verb("forgo", f"Take a thing{of_money(', or the `money`,')} out of the treasure",
             forgo, (what,), can_be_prepared=False),
    ]  # fmt: skip

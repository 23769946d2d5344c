"""Things that characters carry, and giving, handing over and dropping them, in every game."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Protocol

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Dropped, Gained
from pf_tracker.fight.model import Combatant, Thing
from pf_tracker.game import piles
from pf_tracker.game.goods import Goods, gift_in, goods_in
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import CHARACTERS, Param, Text, Verb, Who
from pf_tracker.text import folded, is_plural_of, listed, matching_form, unknown


class Gives(Protocol):
    def __call__(self, play: Play, who: Sequence[Combatant], things: str | Goods) -> Goods | None:
        """Give back the goods, with their words read, if they came from nobody's pack."""


class GiveVerb(Verb):
    """Each game has one, from `give_verb`. Treasure is handed out through it."""

    __slots__ = ()
    run: Gives


def give_verb(help: str, run: Gives, params: tuple[Param, ...]) -> GiveVerb:
    return GiveVerb("give", help, run, params)


def as_new(play: Play, goods: Goods, kind: str = "") -> Goods:
    """With its words read as things that come from nobody's pack. With `kind`, they follow that gear's rules."""
    return replace(goods, things=(*goods.things, *play.rules.new_things(play, goods.words, kind)), words=())


def receivers(who: Sequence[Combatant], giver: Combatant | None, goods: Goods) -> list[Combatant]:
    """Of several, those who are alive and not benched, in joining order."""
    if len(who) > 1 and goods.wanted and not goods.for_each:
        raise Refused("Things for several need `each`. Only money is split.")
    if giver and [giver.id] == [member.id for member in who]:
        raise Refused(f"{giver.name} has that already. Name who gets it, and then from= who gives it.")
    sharing = [member for member in who if len(who) == 1 or not (member.status == "dead" or member.benched)]
    if not sharing:
        raise Refused("All of those are dead or benched.")
    return sorted(sharing, key=lambda member: member.id)


def find(owner: Combatant, things: Sequence[Thing], words: str) -> Thing:
    """By its whole name, its kind, or the start of only one thing's. Of several, the plainest, and then a spare."""
    wanted, likely = matching_form(words), [thing for thing in things if not piles.signs_differ(thing.label, words)]
    named = [thing for thing in likely if wanted == matching_form(thing.label)]
    as_typed = piles.spelling(words.replace('"', ""))
    for fitting in (
        [thing for thing in named if piles.spelling(thing.label) == as_typed] or named,
        [thing for thing in likely if wanted in (matching_form(thing.name), matching_form(thing.entry), thing.kind)],
        [thing for thing in likely if matching_form(thing.label).startswith(wanted) or thing.kind.startswith(wanted)],
    ):
        is_exact = all(wanted == matching_form(thing.label) for thing in fitting)
        if fitting and not is_exact:
            fitting += [thing for thing in likely if is_plural_of(piles.noun_in(thing.label), words)]
        if wanted and not is_exact and len({thing.kind or folded(thing.name) for thing in fitting}) > 1:
            raise Refused(f"'{words[:60]}' could be {listed(sorted({thing.label for thing in fitting}))}.")
        if fitting and wanted:
            return min(reversed(fitting), key=lambda thing: (bool(thing.kind) == ('"' in words), thing.plus))
    refusal = unknown("item", words.replace('"', ""), [thing.label for thing in things])
    raise Refused(f"{owner.name} does not carry that. {refusal}", suggestion=refusal.suggestion)


def find_like(owner: Combatant, things: Sequence[Thing], chosen: Thing) -> Thing:
    """One that was chosen from a list of theirs. A fix may since have changed its wear."""
    if alike := [thing for thing in things if replace(thing, wear=chosen.wear) == chosen]:
        return chosen if chosen in alike else alike[-1]
    if (part := piles.pile_of(chosen)) and (held := piles.piles_of(things, part.of)):
        _require_enough(owner, piles.together(held.values()), part.size)
        return chosen
    raise Refused(f"{owner.name} does not carry the {chosen.label}.")


def part_of_a_pile(owner: Combatant, things: Sequence[Thing], words: str) -> Thing | None:
    """Words that are the whole name of a thing, or that count gear, are left to `find`."""
    words = " ".join(words.replace('"', "").split())
    held = piles.piles_of(things, piles.noun_meant(words, [piles.as_pile(thing) for thing in things if not thing.kind]))
    if not (held and (piles.pile_in(words) or any(piles.pile_of(things[place]) for place in held))):
        return None
    whole = piles.together(held.values())
    if any(
        piles.spelling(thing.label) == piles.spelling(words) or (thing.kind and whole.is_of(thing.label))
        for thing in things
    ):
        return None
    _require_enough(owner, whole, size := piles.how_many(words, held.values()))
    return next((things[place] for place, pile in held.items() if pile.size == size), whole.part(size))


def _require_enough(owner: Combatant, held: piles.Pile, size: int) -> None:
    if size > held.size:
        raise Refused(f"{owner.name} has only {held.part(held.size).label}.")


def find_another(search: Callable[[Combatant], Thing], before: Combatant, now: Combatant) -> Thing:
    """Part way through a list, what has run out is told apart from what they never had."""
    try:
        return search(now)
    except Refused:
        raise Refused(f"{now.name} does not carry that many: no {search(before).label} is left.") from None


def without(things: Sequence[Thing], gone: Thing) -> list[Thing]:
    """Of several that are alike, the last goes. It may be a part of a pile."""
    if gone not in things and (part := piles.pile_of(gone)):
        return piles.less(things, part)
    place = max(place for place, thing in enumerate(things) if thing == gone)
    return [*things[:place], *things[place + 1 :]]


def tell_handed(play: Play, giver: Combatant, receiver: Combatant, what: Sequence[str]) -> None:
    """What changes hands is neither found nor lost, so the recap hears nothing of it."""
    play.tell(giver, f"hands {{other}} {', '.join(what)}.", receiver)


def tell_dropped(play: Play, who: Combatant, thing: Thing, words: str = "") -> None:
    told = "parts with" if piles.pile_of(thing) else "no longer carries the"
    play.tell(who, f"{told} {words or thing.label}.")
    play.emit(Dropped(who.id, thing.label))


def _items(who: Combatant) -> list[Thing]:
    sheet: Any = who.sheet
    return [Thing(name=name) for name in sheet.items]


def _set_items(play: Play, who: Combatant, things: Sequence[Thing]) -> None:
    sheet: Any = play.now(who).sheet
    play.change(who, sheet=replace(sheet, items=tuple(thing.name for thing in things)))


def _take_item(play: Play, who: Combatant, wanted: Thing | str) -> Thing:
    def search(owner: Combatant) -> Thing:
        if isinstance(wanted, Thing):
            return find_like(owner, _items(owner), wanted)
        return part_of_a_pile(owner, _items(owner), wanted) or find(owner, _items(owner), wanted)

    thing = find_another(search, who, play.now(who))
    _set_items(play, who, without(_items(play.now(who)), thing))
    return thing


def _give_items(
    play: Play, who: Sequence[Combatant], things: str | Goods, from_: Combatant | None = None
) -> Goods | None:
    goods = gift_in(things) if from_ else as_new(play, gift_in(things))
    for receiver in receivers(who, from_, goods):
        held = _items(play.now(receiver))
        if from_ is None:
            play.emit(Gained(receiver.id, tuple(thing.label for thing in goods.things)))
            _set_items(play, receiver, reduce(piles.joined, goods.things, held))
        elif from_.id != receiver.id:
            handed = [_take_item(play, from_, wanted) for wanted in goods.wanted]
            tell_handed(play, from_, receiver, [thing.label for thing in handed])
            _set_items(play, receiver, reduce(piles.joined, handed, held))
    return None if from_ else goods


def _drop_items(play: Play, who: Combatant, things: str | Goods) -> None:
    for wanted in goods_in(things).wanted:
        tell_dropped(play, who, _take_item(play, who, wanted))


RECEIVERS = Who("who", CHARACTERS, many=True)
GIVER = Who("from", CHARACTERS, optional=True, keyed=True)
THINGS = Text("things", verbatim=True, keeps_quotes=True, ends_at_faces=True, record=Goods)
ITEM_VERBS = (
    give_verb("Give items in any words; several get one `each`, and from= hands over", _give_items,
              (RECEIVERS, THINGS, GIVER)),
    Verb("drop", "Take items from a character", _drop_items, (Who("who", CHARACTERS), THINGS)),
)  # fmt: skip
"""For a game whose things have no rules. Its character sheet needs `items`, a tuple of names."""

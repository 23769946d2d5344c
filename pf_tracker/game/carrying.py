"""Things that characters carry, and giving, handing over and dropping them, in every game."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Dropped, Gained
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import CHARACTERS, Text, Verb, Who
from pf_tracker.text import as_name, folded, listed, slug, unknown

_ENTRY = r'(?:"[^"]*"?|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,;])+'


@frozen(cache_hash=True)
class Thing:
    kind: str = ""
    """The id of the gear whose rules it follows. An item has none."""
    name: str = ""
    """The word or name that it was given by, if that is not its kind."""
    plus: int = 0
    wear: UseDie | None = None
    """Its Use Die as it stands. Without one it is new, or does not wear."""

    @property
    def entry(self) -> str:
        """Its id in a list of gear, such as `great+1`."""
        return self.kind + f"+{self.plus}" * bool(self.plus)

    @property
    def label(self) -> str:
        """Such as `sword+1`, or for a name of its own `Skullsplitter +1`."""
        if not self.plus:
            return self.name or self.kind
        return f"{self.name or self.kind}{' ' * (self.name != slug(self.name))}+{self.plus}"


def entries(text: str) -> list[str]:
    """A typed list of things. Quotes are kept, and the comma of 1,200 parts nothing."""
    if not (found := [entry.strip() for entry in re.findall(_ENTRY, text) if entry.strip()]):
        raise Refused("Name something to carry.")
    return found


def item(entry: str) -> Thing:
    return Thing(name=as_name(entry.replace('"', "")))


def require_no_sentence(play: Play, entry: str) -> None:
    """Words that name one of the party, or begin with dice, were meant as something other than an item."""
    if '"' in entry or not play.precedent.is_as_typed:
        return
    in_quotes = f'If it is one item, put it in quotes: "{entry[:60]}".'
    for member in play.fight.party():
        if re.search(rf"(?<!\w){re.escape(folded(member.name))}(?![\w'])", folded(entry)):
            raise Refused(f"'{entry[:60]}' names {member.name}. To hand over: give WHO THINGS from=WHO. {in_quotes}")
    if re.match(r"[0-9]*d[0-9]+(?![a-z0-9-])", entry.lower()):
        raise Refused(f"'{entry[:60]}' begins with dice, and only money is rolled. {in_quotes}")


def without_each(text: str) -> tuple[str, bool]:
    """The things, and whether they are for each of those named."""
    things = re.sub(r"[\s,]+each$", "", text, flags=re.IGNORECASE)
    return things, things != text


def receivers(who: Sequence[Combatant], giver: Combatant | None, has_things: bool, for_each: bool) -> list[Combatant]:
    """Of several, those who are alive and not benched, in joining order."""
    if len(who) > 1 and has_things and not for_each:
        raise Refused("Things for several need `each`. Only money is split.")
    if giver and [giver.id] == [member.id for member in who]:
        raise Refused(f"{giver.name} has that already. Name who gets it, and then from= who gives it.")
    sharing = [member for member in who if len(who) == 1 or not (member.status == "dead" or member.benched)]
    if not sharing:
        raise Refused("All of those are dead or benched.")
    return sorted(sharing, key=lambda member: member.id)


def find(owner: Combatant, things: Sequence[Thing], words: str) -> Thing:
    """By its whole name, its kind, or the start of only one thing's. Of several, the plainest, and then a spare."""
    wanted = _key(words)
    for fitting in (
        [thing for thing in things if wanted == _key(thing.label)],
        [thing for thing in things if wanted in (_key(thing.name), _key(thing.entry), thing.kind)],
        [thing for thing in things if _key(thing.label).startswith(wanted) or thing.kind.startswith(wanted)],
    ):
        is_exact = all(wanted == _key(thing.label) for thing in fitting)
        if fitting and not is_exact:
            fitting += [thing for thing in things if is_several_of(words, thing.label)]
        if wanted and not is_exact and len({thing.kind or folded(thing.name) for thing in fitting}) > 1:
            raise Refused(f"'{words[:60]}' could be {listed(sorted({thing.label for thing in fitting}))}.")
        if fitting and wanted:
            return min(reversed(fitting), key=lambda thing: (bool(thing.kind) == ('"' in words), thing.plus))
    refusal = unknown("item", words.replace('"', ""), [thing.label for thing in things])
    raise Refused(f"{owner.name} does not carry that. {refusal}", suggestion=refusal.suggestion)


def is_several_of(words: str, label: str) -> bool:
    """Such as `ruby` and `2 rubies`. The words may then have meant one of those, and not a ruby ring."""
    one, several = _key(words), re.sub(r"^[0-9]+-", "", _key(label))
    return several in (f"{one}s", f"{one}es", f"{one[:-1]}ies", f"{one[:-1]}ves")


def find_another(search: Callable[[Combatant], Thing], before: Combatant, now: Combatant) -> Thing:
    """Part way through a list, what has run out is told apart from what they never had."""
    try:
        return search(now)
    except Refused:
        raise Refused(f"{now.name} does not carry that many: no {search(before).label} is left.") from None


def _key(words: str) -> str:
    return slug(folded(words)) or folded(words).strip('" ')


def without(things: Sequence[Thing], gone: Thing) -> list[Thing]:
    """Of several that are alike, the last goes."""
    place = max(place for place, thing in enumerate(things) if thing == gone)
    return [*things[:place], *things[place + 1 :]]


def tell_handed(play: Play, giver: Combatant, receiver: Combatant, what: Sequence[str]) -> None:
    """What changes hands is neither found nor lost, so the recap hears nothing of it."""
    play.tell(giver, f"hands {{other}} {', '.join(what)}.", receiver)


def tell_dropped(play: Play, who: Combatant, thing: Thing, words: str = "") -> None:
    play.tell(who, f"no longer carries the {words or thing.label}.")
    play.emit(Dropped(who.id, thing.label))


def _items(who: Combatant) -> list[Thing]:
    sheet: Any = who.sheet
    return [Thing(name=name) for name in sheet.items]


def _set_items(play: Play, who: Combatant, things: Sequence[Thing]) -> None:
    sheet: Any = play.now(who).sheet
    play.change(who, sheet=replace(sheet, items=tuple(thing.name for thing in things)))


def _take_item(play: Play, who: Combatant, words: str) -> Thing:
    thing = find_another(lambda owner: find(owner, _items(owner), words), who, play.now(who))
    _set_items(play, who, without(_items(play.now(who)), thing))
    return thing


def _give_items(play: Play, who: Sequence[Combatant], things: str, from_: Combatant | None = None) -> None:
    things, for_each = without_each(things)
    for receiver in receivers(who, from_, True, for_each):
        if from_ is None:
            for entry in entries(things):
                require_no_sentence(play, entry)
            given = [item(entry) for entry in entries(things)]
            play.emit(Gained(receiver.id, tuple(thing.label for thing in given)))
        elif from_.id == receiver.id:
            continue
        else:
            given = [_take_item(play, from_, entry) for entry in entries(things)]
            tell_handed(play, from_, receiver, [thing.label for thing in given])
        _set_items(play, receiver, [*_items(play.now(receiver)), *given])


def _drop_items(play: Play, who: Combatant, things: str) -> None:
    for entry in entries(things):
        tell_dropped(play, who, _take_item(play, who, entry))


RECEIVERS = Who("who", CHARACTERS, many=True)
GIVER = Who("from", CHARACTERS, optional=True, keyed=True)
THINGS = Text("things", verbatim=True, keeps_quotes=True, ends_at_faces=True)
ITEM_VERBS = (
    Verb("give", "Give items in any words; several get one `each`, and from= hands over", _give_items,
         (RECEIVERS, THINGS, GIVER)),
    Verb("drop", "Take items from a character", _drop_items, (Who("who", CHARACTERS), THINGS)),
)  # fmt: skip
"""For a game whose things have no rules. Its character sheet needs `items`, a tuple of names."""

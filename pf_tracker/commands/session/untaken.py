"""Treasure that was won and left. `give` takes from it whatever is the same as what the GM gives."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.campaign.last_evening import last_evening
from pf_tracker.campaign.saves import Listing
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.session.plan import Plan
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Find
from pf_tracker.fight.notebook import given_in
from pf_tracker.game.goods import Goods
from pf_tracker.game.play import Play
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header
from pf_tracker.text import folded

_EARLIER = "untaken"


@frozen(eq=False, repr=False)
class _Left:
    finds: tuple[Find, ...]


def evening_in(opened: OpenFight, plan: Plan, listing: Listing, with_open_fight: bool = False) -> list[Entry]:
    """The fights of this game that were played at the last sitting."""

    def counts(header: Header) -> bool:
        is_in_line = plan.is_followed and header.rules == opened.game.id and not header.branch_of
        return is_in_line and header.started and (with_open_fight or header.id != opened.file.header.id)

    return last_evening(listing, counts)


def untaken(opened: OpenFight, evening: Sequence[Entry], listing: Listing) -> list[Find]:
    """What those fights left, with the latest fight's first."""
    if not (won := [find for entry in reversed(evening) for find in entry.header.summary.treasure]):
        return []
    headers = (entry.header for entry in listing.fights)
    others = (header for header in headers if not header.branch_of and header.id != opened.file.header.id)
    given = {*given_in(opened.history), *(id for header in others for id in header.notebook.given)}
    return [find for find in won if find.id not in given]


def _among(goods: Goods, finds: Sequence[Find]) -> list[Find]:
    """Each thing or sum that is given stands for one find at most."""
    given, found = _parts(goods), []
    for find in finds:
        parts = _parts(Goods(find.things, (find.money,) if find.money else ()))
        if parts <= given:
            given -= parts
            found.append(find)
    return found


def _parts(goods: Goods) -> Counter[object]:
    return Counter([*goods.money, *(replace(thing, name=folded(thing.name)) for thing in goods.things)])


def _left_earlier(opened: OpenFight, plan: Plan, goods: Goods) -> tuple[Find, ...]:
    listing = opened.campaign.saved.last_listing()
    if not any(entry.header.summary.treasure for entry in listing.fights):
        return ()
    return tuple(_among(goods, untaken(opened, evening_in(opened, plan, listing), listing)))


def claim(opened: OpenFight, plan: Plan, play: Play, goods: Goods) -> None:
    """Record which finds the goods were. A step that is decided again keeps to those that it found the first time."""
    earlier = _left_earlier(opened, plan, goods) if play.precedent.is_as_typed else ()
    if earlier or _EARLIER in play.precedent.read:
        earlier = play.consult(_EARLIER, _Left, lambda: _Left(earlier)).finds
    for find in _among(goods, [*play.fight.treasure_won, *earlier]):
        play.emit(e.Unstashed(find, given=True))

"""Treasure that earlier fights won and left."""

from collections.abc import Sequence

from attrs import frozen

from pf_tracker.campaign import line
from pf_tracker.campaign.last_evening import last_evening
from pf_tracker.campaign.saves import Listing
from pf_tracker.campaign.turned_down import TurnedDown
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.session.plan import Plan
from pf_tracker.fight.model import Find
from pf_tracker.game import finds
from pf_tracker.game.play import Play
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header

_EARLIER = "untaken"


@frozen(eq=False, repr=False)
class _Left:
    finds: tuple[Find, ...]


def _is_in_line(opened: OpenFight, plan: Plan, header: Header) -> bool:
    return plan.is_followed and header.rules == opened.game.id and not header.branch_of


def evening_in(opened: OpenFight, plan: Plan, listing: Listing, with_open_fight: bool = False) -> list[Entry]:
    """The fights of this game that were played at the last sitting."""

    def counts(header: Header) -> bool:
        is_wanted = with_open_fight or header.id != opened.file.header.id
        return _is_in_line(opened, plan, header) and header.started and is_wanted

    return last_evening(listing, counts)


def _lulls_with_treasure(opened: OpenFight, plan: Plan, listing: Listing) -> list[Entry]:
    """Those of the last sitting that the party came through without a start, as between two fights."""

    def counts(header: Header) -> bool:
        has_treasure = bool(header.party.played and header.summary.treasure)
        is_another = header.id != opened.file.header.id
        return _is_in_line(opened, plan, header) and is_another and (header.started or has_treasure)

    return [entry for entry in last_evening(listing, counts) if not entry.header.started]


def _left_by_others(opened: OpenFight, plan: Plan, evening: Sequence[Entry], listing: Listing) -> list[Find]:
    turned_down, sources = TurnedDown(listing), [*evening, *_lulls_with_treasure(opened, plan, listing)]
    own = opened.file.header
    others = [one for one in listing.fights if not one.header.branch_of and one.header.id != own.id]
    played = (one.header for one in others if one.header.party.played and one.path not in turned_down.fights)
    # A fight that is gone may have handed out anything that was won before it.
    unknown = line.before_deleted_fights(listing.fights, [own, *played])
    sources.sort(key=lambda entry: entry.header.first_turn or entry.header.saved, reverse=True)
    over = (entry for entry in sources if entry.header.finished or entry.header.id != own.id)
    known = (entry for entry in over if entry.header.party.mark not in unknown)
    if not (won := [find for entry in known for find in turned_down.treasure_of(entry)]):
        return []
    return finds.less(won, [find for entry in others for find in turned_down.taken_in(entry)])


def untaken(opened: OpenFight, plan: Plan, evening: Sequence[Entry], listing: Listing) -> list[Find]:
    """What those fights left, with the latest fight's first."""
    return finds.less(_left_by_others(opened, plan, evening, listing), opened.fight.taken_from_earlier)


def left_earlier(opened: OpenFight, plan: Plan, play: Play) -> list[Find]:
    """A step that is decided again keeps to what there was the first time. One that is reworded looks afresh."""
    there: tuple[Find, ...] = ()
    if play.precedent.is_as_typed:
        play.precedent.read = {key: read for key, read in play.precedent.read.items() if key != _EARLIER}
        listing = opened.campaign.saved.last_listing()
        if any(entry.header.summary.treasure or entry.header.party.sets_aside for entry in listing.fights):
            there = tuple(_left_by_others(opened, plan, evening_in(opened, plan, listing), listing))
    if there or _EARLIER in play.precedent.read:
        there = play.consult(_EARLIER, _Left, lambda: _Left(there)).finds
    return finds.less(there, play.fight.taken_from_earlier)

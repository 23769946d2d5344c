"""Conditions that put their bearer on another side. `Draft.clear` turns the bearer back."""

from collections.abc import Collection, Iterable

from attrs import evolve as replace

from pf_tracker.fight.model import Combatant, Condition, Fight, Side
from pf_tracker.game.draft import Draft
from pf_tracker.text import quoted


def afflict(draft: Draft, target: Combatant, condition: Condition) -> None:
    """Give a condition, which turns its bearer if it is a charm. A charm of the same name ends first."""
    if (earlier := draft.now(target).named(condition.name)) and earlier.turned_from:
        draft.clear(target, earlier.name)
    side = draft.now(target).side
    source = draft.fight[condition.by] if condition.by and condition.effect and condition.effect.changes_side else None
    if source and source.side != side:
        draft.afflict(target, replace(condition, turned_from=side))
        draft.turn_to(target, source.side, condition.secret)
        if draft.fight.phase == "ended":
            tell_if_left_behind(draft, draft.now(target))
    else:
        draft.afflict(target, condition)


def tell_if_left_behind(draft: Draft, bearer: Combatant) -> None:
    """A charm that outlasts the fight does not make a foe one of the party."""
    if bearer.up and bearer.side == "party" and bearer.own_side == "foes" and not bearer.stays:
        way = f"`side {quoted(bearer.name)} party`"
        draft.tell(bearer, f"is only charmed, and stays behind unless won over with {way}.", secret=True)


def leave_no_way_back(draft: Draft, bearer: Combatant) -> None:
    """The GM has given them a side, and it holds when their charms end."""
    for charm in bearer.charms:
        draft.afflict(bearer, replace(charm, turned_from=None))


def free_on_surrender(draft: Draft, giving_up: Collection[int], side: Side) -> None:
    """They free those whom they had charmed. The last of a side to fight willingly free all whom it holds."""
    fight = draft.fight
    willing = {member.id for member in fight.standing(side) if fight[member.part_of or member.id].own_side == side}
    _lift(draft, [bearer for bearer in fight.present() if any(charm.by in giving_up for charm in bearer.charms)])
    if willing.issubset(giving_up):
        _lift(draft, fight.standing(side))


def lift_the_secret(draft: Draft) -> None:
    for bearer in draft.fight.present():
        draft.clear(bearer, *(charm.name for charm in bearer.charms if charm.secret))


def outlasting_their_source(fight: Fight) -> list[tuple[Combatant, Condition]]:
    """Each charm, on someone who is up, whose source is out of the fight."""
    borne = ((bearer, charm) for bearer in fight.in_order() if bearer.up for charm in bearer.charms)
    return [(bearer, charm) for bearer, charm in borne if charm.by and fight.is_gone(fight[charm.by])]


def _lift(draft: Draft, bearers: Iterable[Combatant]) -> None:
    for bearer in bearers:
        draft.clear(bearer, *(charm.name for charm in bearer.charms))

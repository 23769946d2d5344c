"""Reactions: the last step is decided again, with the same faces and one more offer taken."""

from collections.abc import Callable, Iterable

from pf_tracker.fight import events as e
from pf_tracker.fight.steps import Step


def on_offer(step: Step | None) -> list[e.Offered]:
    """What could still amend the step. Where one reaction fits twice, the best use of it is first."""
    offers = [event for event in (step.events if step else ()) if isinstance(event, e.Offered)]
    used_up = {(offer.who, offer.name) for offer in offers if offer.last}
    still_open = (offer for offer in offers if not offer.taken and (offer.who, offer.name) not in used_up)
    return sorted(still_open, key=lambda offer: offer.worth)[::-1]


def taking(step: Step, *more: e.Offered) -> Callable[[e.Offered], bool]:
    """Takes the offers that the step had taken already, and these."""
    already = (event for event in step.events if isinstance(event, e.Offered) and event.taken)
    taken = set(map(_identity, (*already, *more)))
    return lambda offer: _identity(offer) in taken


def displaced(step: Step, events: Iterable[e.Event]) -> list[e.Offered]:
    """What the step had taken, and no longer takes now that it has these events."""
    kept = {_identity(event) for event in events if isinstance(event, e.Offered) and event.taken}
    taken = (event for event in step.events if isinstance(event, e.Offered) and event.taken)
    return [offer for offer in taken if _identity(offer) not in kept]


def _identity(offer: e.Offered) -> tuple[object, ...]:
    return offer.who, offer.name, offer.what, offer.other, offer.nth

"""Reactions: the last step is decided again, with the same faces and one more offer taken."""

from collections.abc import Callable, Iterator

from pf_tracker.dice import Roll
from pf_tracker.fight import events as e
from pf_tracker.fight.history import Step


def on_offer(step: Step | None) -> list[e.Offered]:
    """What could still amend the step. Where one reaction fits twice, the best use of it is first."""
    offers = [each for each in (step.events if step else ()) if isinstance(each, e.Offered) and not each.taken]
    return sorted(offers, key=lambda each: each.worth)[::-1]


def taking(step: Step, offer: e.Offered) -> Callable[[e.Offered], bool]:
    """Takes this offer, and those that the step had taken already."""
    taken = {_identity(each) for each in step.events if isinstance(each, e.Offered) and each.taken}
    taken.add(_identity(offer))
    return lambda each: _identity(each) in taken


def _identity(offer: e.Offered) -> tuple[object, ...]:
    return offer.who, offer.name, offer.what, offer.other, offer.nth


def rolls(step: Step) -> Iterator[tuple[int | None, str, Roll]]:
    """Each roll of the step, under whose it was and what for."""
    for event in step.events:
        if isinstance(event, e.Checked | e.Rolled | e.Damaged | e.Healed | e.UseDieSet) and event.roll:
            yield event.other if isinstance(event, e.Damaged) else event.who, event.what, event.roll

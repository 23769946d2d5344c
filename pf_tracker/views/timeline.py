"""How the sides' HP ran, step by step."""

from collections.abc import Iterator
from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight, Side
from pf_tracker.fight.steps import Step


class Moment(NamedTuple):
    """The fight after one step, as much of it as the timeline needs."""

    party_hp: int
    foes_hp: int
    round: int
    active: int | None
    changes: tuple[tuple[Side, int], ...] = ()
    """The step's healing, and its wounds as numbers below zero. To join or leave a side is neither."""


def timeline(history: History) -> list[Moment]:
    """Only those whom a step involves are counted again, so a crowd costs no more than a few."""
    states = history.states()
    before, moments, hp = next(states), [Moment(0, 0, 0, None)], {"party": 0, "foes": 0}
    for index, after in enumerate(states):
        steps = history.steps[index - history.steps[index].amends : index + 1]
        for who in {who for step in steps for event in step.events for who in e.involved(event)}:
            for fight, sign in ((before, -1), (after, 1)):
                combatant = fight.roster.get(who)
                if combatant and not (combatant.has_withdrawn or combatant.benched) and who in fight.order:
                    hp[combatant.side] += sign * combatant.hp
        stands = not history.amended(index, history.position)
        changes = tuple(_wounds_and_healing(history.steps[index], before, after)) if stands else ()
        moments.append(Moment(hp["party"], hp["foes"], after.round, after.active, changes))
        before = after
    return moments


def _wounds_and_healing(step: Step, before: Fight, after: Fight) -> Iterator[tuple[Side, int]]:
    """HP that were set by hand count too, unless they came with a new maximum."""
    blows_and_cures = [event for event in step.events if isinstance(event, e.Damaged | e.Healed)]
    for event in blows_and_cures:
        yield after.roster[event.who].side, event.after - event.before
    changed = {event.who for event in step.events if isinstance(event, e.Changed) and not step.amends}
    for who in changed - {event.who for event in blows_and_cures}:
        old, new = before.roster.get(who), after.roster[who]
        if old and old.max_hp == new.max_hp and old.hp != new.hp:
            yield new.side, new.hp - old.hp

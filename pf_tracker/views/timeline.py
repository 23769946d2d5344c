"""How the sides' HP ran, step by step."""

from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History


class Moment(NamedTuple):
    """The fight after one step, as much of it as the timeline needs."""

    party_hp: int
    foes_hp: int
    round: int
    active: int | None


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
        moments.append(Moment(hp["party"], hp["foes"], after.round, after.active))
        before = after
    return moments

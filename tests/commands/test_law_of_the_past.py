"""After a fix, a strike or an insert, the fight is what typing the amended commands with the same dice would give."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.folder import Campaign
from pf_tracker.dice import Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.state import state_json
from tests.random_commands import any_line
from tests.table import Table


class InOrder:
    """The table calls out the step's dice again, one roll after another."""

    def __init__(self, step, last):
        self.left = [roll for key, roll in step.rolls.items() if not (step.amends and key in last.rolls)]

    def roll(self, ask):
        if not ask.pool.dice and not (self.left and self.left[0].is_total):
            return Roll(0)
        assert self.left, f"{ask.what} is rolled when typed afresh, and was not in the fix"
        return self.left.pop(0)


def any_step(random, session):
    while True:
        with suppress(Refused):
            if session.parser(line := any_line(random, session)).verb.step:
                return line


def played(home, rules, random):
    session = Table(Campaign(home), rules, random.randrange(10**6)).session
    for line in session.library.demo().commands:
        session.run(line, ask_table=False)
    for _ in range(60):
        with suppress(Refused):
            session.run(any_step(random, session), ask_table=False)
    return session


def amend(session, random):
    """Gives the number of the step, once some change has been taken."""
    while True:
        number = random.randint(2, session.history.position)
        line, faces = any_step(random, session), " ".join(random.choices("12344", k=3))
        change = random.choice(
            [f"strike {number}", f"fix {number} @ {faces}", f"fix {number} {line}", f"insert {number} {line}"]
        )
        with suppress(Refused):
            session.run(change, ask_table=False)
            return number


def turns(step, fight):
    passing = (event for event in step.events if isinstance(event, e.TurnBegan | e.TurnEnded))
    return [(type(event), fight[event.who].name) for event in passing]


def named(command):
    values = ((key, value if isinstance(value, list) else [value]) for key, value in command.arguments.items())
    return {key: [one.name for one in some] for key, some in values if some and isinstance(some[0], Combatant)}


def named_in(step, fight, keys):
    ids = {key: step.arguments.get(key, []) for key in keys}
    ids = {key: some if isinstance(some, list) else [some] for key, some in ids.items()}
    return {key: [fight[who].name for who in some] for key, some in ids.items()}


def standing(session, fight):
    return state_json(session.game, fight, "", 0), [member.sheet for member in fight.present()]


def steps_alike(fixed, afresh):
    """How many are. Steps stay with whom they named and turns with who took them, so it stops where those differ."""
    for number, step in enumerate(fixed.history.steps, 1):
        before, after = fixed.history.at(number - 1), fixed.history.at(number)
        try:
            command = afresh.parser(step.command).parse()
        except Refused:
            return number - 1
        is_pinned = command.verb.name in ("next", "skip", "pack", "start", "delay", "cue", "remove", "bench")
        if named(command) != named_in(step, before, named(command)):
            return number - 1
        try:
            typed = afresh.take(command, dice := InOrder(step, afresh.history.last)).step
        except (Refused, AssertionError) as failure:
            # A word that a fix has left idle stands in the step, though it would be refused as typed.
            if is_pinned or "would do nothing" in str(failure):
                return number - 1
            raise
        if turns(typed, afresh.fight) != turns(step, after):
            return number - 1
        assert (dice.left, standing(afresh, afresh.fight)) == ([], standing(fixed, after)), step.command
    return len(fixed.history.steps)


@pytest.mark.parametrize("rules", GAME_IDS)
def test_the_amended_fight_is_the_one_that_typing_it_afresh_gives(home, rules):
    compared = []

    @settings(max_examples=20)
    @given(st.integers(0, 10**9))
    def holds(seed):
        fixed = played(home, rules, random := Random(seed))
        number = amend(fixed, random)
        alike = steps_alike(fixed, Table(Campaign(home), rules).session)
        compared.append(alike == fixed.history.position and alike > number)

    holds()
    assert sum(compared) >= len(compared) / 3

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from pf_tracker.fight.step_index import StepIndex, has_verb
from pf_tracker.fight.steps import Step

VERBS = st.sampled_from(["attack", "note", "house"])


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30), st.lists(VERBS, max_size=15), VERBS), max_size=8))
def test_the_index_follows_steps_that_are_added_dropped_or_replaced(changes):
    index, steps = StepIndex(), []
    for start, stop, verbs, wanted in changes:
        steps[start:stop] = [Step(verb, (), verb=verb) for verb in verbs]
        assert index.places(steps, has_verb(wanted)) == [at for at, step in enumerate(steps) if step.verb == wanted]

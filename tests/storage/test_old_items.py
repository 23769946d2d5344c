"""What release 2.0 took for an item stays one when a fix decides its step again."""

import pytest

from pf_tracker.storage.upgrades.format_2 import upgrade_step


@pytest.mark.parametrize(
    ("typed", "today"),
    [
        ("axe, +1 sword", 'axe,"+1 sword"'),
        ("2d6 tals", '"2d6 tals"'),
        ("rope each", '"rope each"'),
        ('1,200 tals, sword+1, "+1 ring"', '1,200 tals, sword+1, "+1 ring"'),
    ],
)
@pytest.mark.parametrize(("rules", "key"), [("planet-fantasy", "things"), ("snow-hack", "items")])
def test_only_words_that_now_mean_more_are_quoted(typed, today, rules, key):
    step = {"verb": "give", "arguments": {"who": 1, key: typed}}
    assert upgrade_step(step, rules)["arguments"] == {"who": 1, "things": today}

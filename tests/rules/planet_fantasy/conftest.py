import pytest

from tests.rules.planet_fantasy.arena import Arena


@pytest.fixture
def table(campaign):
    return Arena(campaign)

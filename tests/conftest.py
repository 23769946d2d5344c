import pytest
from hypothesis import HealthCheck, settings

from pf_tracker.storage.campaign import Campaign
from tests.table import Table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach a real campaign."""
    folder = tmp_path / "campaign"
    monkeypatch.setenv("PF_TRACKER_HOME", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def campaign(home):
    return Campaign(home)


@pytest.fixture
def table(campaign):
    """A Planet Fantasy fight."""
    return Table(campaign)

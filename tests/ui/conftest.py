import pytest

from pf_tracker.ui.screens.chances import ChanceTrack
from pf_tracker.ui.screens.workbench_verdicts import Verdicts
from pf_tracker.web import addresses


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    """Whatever keys a test presses, it never shares a fight on a real network."""
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", list)
    monkeypatch.setattr(addresses, "USUAL_PORT", 0)


@pytest.fixture(autouse=True)
def replay_without_chances(monkeypatch):
    """They take processes of their own, and arrive at no set time. Their own tests override this."""
    monkeypatch.setattr(ChanceTrack, "start", lambda track: None)


@pytest.fixture(autouse=True)
def workbench_without_the_lists_verdicts(monkeypatch):
    """They too take processes of their own. Their own tests override this."""
    monkeypatch.setattr(Verdicts, "work_out", lambda verdicts: None)


@pytest.fixture(autouse=True)
def odds_at_once(monkeypatch):
    """So that what a preview says does not depend on the machine's speed."""
    monkeypatch.setattr("pf_tracker.ui.widgets.outlook._WORTH_WAITING_FOR", 60)

"""Starting the screen on a fight that the campaign may first have to ask about."""

from collections.abc import Callable

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session.session import Session
from pf_tracker.ui.app import TrackerApp, run


def app_for(campaign: Campaign, opening: Callable[[], Session]) -> TrackerApp:
    """A question is put over the list of fights, so that the GM can look at them before answering."""
    try:
        with campaign.saved.at_a_glance():
            return TrackerApp.playing(opening())
    except Undecided:
        from pf_tracker.ui.screens.fights import Fights

        return TrackerApp(campaign, lambda: Fights(campaign, opening))


def launch(campaign: Campaign, opening: Callable[[], Session]) -> None:
    run(app_for(campaign, opening))

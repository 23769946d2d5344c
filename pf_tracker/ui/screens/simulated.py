"""Opening one of a forecast's fights in replay."""

from typing import Literal

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.planning import rehearsal
from pf_tracker.errors import Refused
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Forecast
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.screens.replay import Replay

Example = Literal["typical", "disaster"]

_NAMES = {"typical": "A typical fight", "disaster": "The 1-in-20 disaster"}
_STYLES = {"spread": "foes spread", "focus": "foes gang up"}


def simulated(campaign: Campaign, file: FightFile, setup: Setup, forecast: Forecast | None, example: Example) -> Replay:
    """It opens where the forecast takes over from the fight in `file`."""
    if forecast is None:
        raise Refused("The forecast has no fights to show yet.")
    trial = forecast.typical if example == "typical" else forecast.disaster
    played = rehearsal.played_on(campaign, file, setup, trial, f"{_NAMES[example]}, simulated: {_STYLES[trial.style]}")
    replay = Replay(campaign, played)
    replay.timeline.history.seek(max(replay.timeline.start, file.history.position))
    return replay

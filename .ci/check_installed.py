"""An installed copy must find its own content, recorded fights and stylesheet."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pf_tracker
from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.rules import GAME_IDS
from pf_tracker.ui.app import TrackerApp


def program(*arguments):
    command = [Path(sys.executable).with_name("pf-tracker"), *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


async def play_a_turn(rules):
    session = opening.demo(Campaign(), rules)
    first = session.fight.active
    async with TrackerApp.playing(session).run_test() as pilot:
        await pilot.press("n")
    assert session.fight.active != first


assert Path(sys.prefix) in Path(pf_tracker.__file__).parents
assert "Rogue Scorpion" in program("monster", "scorpon")
assert "## Round 2" in program("report", "terror-of-the-deep")
assert len(GAME_IDS) >= 3
for game in GAME_IDS:
    asyncio.run(play_a_turn(game))
print("The bestiary, the recorded fights and every demo work.")

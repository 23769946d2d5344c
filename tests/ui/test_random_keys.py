"""Whatever is pressed, nothing crashes and the file holds the fight that is on the screen."""

import os
import random

import pytest

from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from tests.ui.driver import SMALL, USUAL, demo_app, running, synchronous

SEEDS = range(int(os.environ.get("PF_TRACKER_TEST_SEEDS", "2")))
SPECIAL = (
    ["enter"] * 12 + ["escape"] * 5 + ["tab"] * 5 + ["up", "down", "left", "right", "backspace", "delete", "pageup"]
)
SPECIAL += ["home", "end", "shift+tab", "ctrl+p", "ctrl+s", "ctrl+n", "ctrl+e", "ctrl+r", "ctrl+u"]
KEYS = [*"aaabcddeghiijklmnnnoprstuvwxyEGLLLMNPRSU+-.", *'1112234590 ,,:/?@"=_*[語', *(f"<{each}>" for each in SPECIAL)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", GAME_IDS)
@synchronous
async def test_random_keys(campaign, rules, seed):
    keys = random.Random(f"{rules}{seed}")
    house = ["house dice=table"] * (seed % 2)
    async with running(demo_app(campaign, rules, *house), keys.choice([SMALL, USUAL])) as screen:
        for _ in range(25):
            await screen.press(*keys.choices(KEYS, k=10))
            if screen.app.return_code is not None:
                break
            file = screen.session.file
            assert screen.app.tracker.board.picture.fight == file.history.fight
            if file.on_disk:
                assert FightFile.open(file.path).history.fight == file.history.fight

"""The tracker's own screen with phones at it, where keys and taps can be put in any order."""

from contextlib import asynccontextmanager
from unittest.mock import patch

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Checked, Damaged
from pf_tracker.ui.features.sharing import Sharing
from tests.ui.driver import SMALL, playing
from tests.web.seated import Player


class GameMaster:
    """No time passes for them until they `look`."""

    def __init__(self, screen):
        self.screen, self.tracker, self.now = screen, screen.app.tracker, 100

    def look(self):
        self.now += 10

    def type(self, keys):
        """Gives the last key's refusal, if it had one."""
        refused = ""
        for key in keys:
            try:
                self.tracker.press(key)
                refused = ""
            except Refused as refusal:
                refused = str(refusal)
            self.tracker.catch_up()
        return refused

    def enter(self, text=""):
        return self.type([*text, "enter"])


@asynccontextmanager
async def sharing(table, *characters):
    async with playing(table, SMALL) as screen:
        feature, gm = screen.app.tracker.feature(Sharing), GameMaster(screen)
        feature.listen("127.0.0.1", 0)
        players = [Player(feature.seats, feature.seats.phone(name)) for name in characters]
        for player, name in zip(players, characters, strict=True):
            player.claim(name)
            feature.seats.allow(player.phone)
        with (
            patch("pf_tracker.ui.widgets.waiting_rolls.monotonic", lambda: gm.now),
            patch("pf_tracker.ui.crossings.monotonic", lambda: gm.now),
        ):
            yield gm, *players


def faces_of(table):
    """Each saved roll's roller and face."""
    history = table.session.history
    events = (event for step in history.steps[: history.position] for event in step.events)
    rolls = (event for event in events if isinstance(event, Checked | Damaged) and event.roll)
    rollers = ((event.who if isinstance(event, Checked) else event.other, event.roll) for event in rolls)
    return [(table.fight[who].name, face.value) for who, roll in rollers for face in roll.faces]

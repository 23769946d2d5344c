"""The base of a feature."""

from collections.abc import Callable
from contextlib import suppress

from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Param, Verb
from pf_tracker.ui.screens.hooks import FeatureHooks
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.toolkit.menu import Menu
from pf_tracker.ui.toolkit.view import View


class Feature(FeatureHooks):
    """One lives as long as the tracker's screen, through every change of fight."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker

    @property
    def session(self) -> Session:
        return self.tracker.session

    def try_to_save(self) -> None:
        """Before leaving the fight. The next one takes the party from the disk, which must have the last step."""
        with suppress(Refused):
            self.session.keep_up()

    def open(self, view: View | Menu) -> None:
        self.tracker.stack.open(view)


def screen_verb(name: str, key: str, help: str, run: Callable[..., None], *params: Param) -> Verb:
    """Its key runs it at once. `run` takes the arguments by name, and may raise `Refused`."""
    return Verb(name, help, run, params, key, instant=True, step=False)

"""The application: a stack of screens, and the one place that keys come in."""

import gc
import re
import sys
from collections.abc import Awaitable, Callable, Sequence
from io import StringIO
from pathlib import Path
from tempfile import mkdtemp
from typing import cast

from rich.console import Console
from textual import events
from textual.reactive import Reactive
from textual.theme import Theme

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import unknown
from pf_tracker.ui.features import FEATURES
from pf_tracker.ui.screens.hooks import FeatureHooks
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.themes import MIDNIGHT, THEMES
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.frames import OneFrameApp
from pf_tracker.ui.toolkit.keyboard import Input, Keyboard, pressed
from pf_tracker.ui.toolkit.menu import Menu
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.view import View


class TrackerApp(OneFrameApp):
    """It is the `Stack` of every screen."""

    CSS_PATH = "app.tcss"
    TITLE = "pf-tracker"
    ENABLE_COMMAND_PALETTE = False
    theme = Reactive(MIDNIGHT.name)  # To change to it would parse the stylesheet twice before the first frame.

    def __init__(self, campaign: Campaign, first: Callable[[], View]) -> None:
        super().__init__()
        self._first = first
        self.tracker: Tracker | None = None
        self.keyboard = Keyboard(self, self._deliver)
        self._settling: list[Awaitable[object]] = []
        for theme in THEMES:
            self.register_theme(theme)
        self._theme_wanted = campaign.settings.theme
        self.theme = self._theme_wanted if self._theme_wanted in self.available_themes else MIDNIGHT.name

    def get_theme(self, theme_name: str) -> Theme | None:
        """Textual asks for the default before any can be registered."""
        return MIDNIGHT if theme_name == MIDNIGHT.name else super().get_theme(theme_name)

    @classmethod
    def playing(cls, session: Session, demo: bool = False) -> "TrackerApp":
        return cls(session.campaign, lambda: Tracker(session, FEATURES, demo))

    def get_default_screen(self) -> View:
        view = self._first()
        self.tracker = view if isinstance(view, Tracker) else None
        if self.tracker and self._theme_wanted not in ("", self.theme):
            self.tracker.warn(f"settings.toml: {unknown('theme', self._theme_wanted, self.available_themes)}")
        return view

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self.keyboard.read(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: Input) -> None:
        """Keys go straight to the top screen, and one that opens a screen is finished before the next is read."""
        await self._settle()
        view, handled = self._top, True
        try:
            handled = await self._hand_over(view, event)
        except Refused as refusal:
            view.refuse(refusal)
        if isinstance(view, Tracker) and self._top is not view and isinstance(self._top, Dialog):
            view.redraw()  # It still shows behind whatever has just opened.
        self._top.redraw()
        await self._settle()
        self.keyboard.tune_escape()
        if not handled and self.focused:  # Otherwise it would come back out of turn, to whatever is on top by then.
            await super().on_event(event)

    async def _hand_over(self, view: View, event: Input) -> bool:
        """To the screen, or to the menu that is open on it. False leaves it to a focused widget."""
        key = pressed(event) if isinstance(event, events.Key) else None
        if key in ("ctrl+c", "ctrl+q"):
            self.leave()
            return True
        owner = view.menu_box if view.menu_box.menus else view
        if owner is view:
            view.before_input(key)
        if owner.paste(event.text) if isinstance(event, events.Paste) else owner.press(pressed(event)):
            return True
        if binding := view.bindings_now(owner).get(key or ""):
            await self.run_action(binding.action, owner)
        return binding is not None or owner is not view

    async def _settle(self) -> None:
        while self._settling:
            await self._settling.pop(0)

    # The stack

    @property
    def _top(self) -> View:
        return cast(View, self.screen)

    def open(self, view: View | Menu) -> None:
        if isinstance(view, View):
            self._settling.append(self.push_screen(view))
            return
        if not (box := self._top.menu_box).is_attached:
            self._settling.append(self._top.mount(box))
        box.push(view)

    def close(self, then: Callable[[], object] | None = None) -> None:
        if self._top.menu_box.menus:
            self._top.menu_box.pop()
        elif len(self.screen_stack) > 1:
            self._settling.append(self.pop_screen())
        else:
            self.exit()
            return
        if then:
            self._attempt(then)

    def report(self, refusal: Refused) -> None:
        self.open(Reader.of_text("That did not work", str(refusal)))

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refused as refusal:
            self.report(refusal)

    def take_up(self, opening: Callable[[], Session]) -> None:
        def switch() -> None:
            session = opening()
            if self.tracker:
                self.tracker.come_to_front()
                self.tracker.take_up(session)
            else:
                self.tracker = Tracker(session, FEATURES)
                self.open(self.tracker)

        self._unless_held_up(self.tracker.features if self.tracker else (), switch, quitting=False)

    def leave(self) -> None:
        self._unless_held_up(self.tracker.features if self.tracker else (), self.exit, quitting=True)

    def _unless_held_up(self, features: Sequence[FeatureHooks], action: Callable[[], object], quitting: bool) -> None:
        """Each feature has its say in turn."""

        def go_on() -> None:
            self._unless_held_up(features[1:], action, quitting)

        if not features:
            self._attempt(action)
        elif (dialog := features[0].before_leaving(go_on, quitting)) is not None:
            self.open(dialog)
        else:
            go_on()


def run(app: TrackerApp) -> None:
    """On an unexpected error, Textual's pages of traceback go to a file, and the GM is told where the fight is."""
    gc.freeze()  # Collecting garbage among all of a long fight's steps would hold up a key.
    gc.set_threshold(10_000)
    sys.setswitchinterval(0.0005)  # A key passes through three threads, and each may wait this long for a forecast's.
    app.error_console = Console(file=(traceback := StringIO()), soft_wrap=True)
    app.run()
    if not (details := traceback.getvalue().strip()):
        return
    folder = Path(mkdtemp(prefix="pf-tracker-crash-"))
    (folder / "error.txt").write_text(details, encoding="utf-8")
    *_, error = "", *re.findall(r"^\w+: .*", details, re.MULTILINE)
    lines = [f"pf-tracker stopped on an unexpected error: {error}", f"The details are in {folder / 'error.txt'}"]
    if app.tracker and app.tracker.session.history.steps:
        file = app.tracker.session.file
        if file.problem or app.tracker.outside or not file.on_disk:
            file.save_as(folder / file.path.name)
        lines.append(f"Your fight is saved, up to the last step shown, in {file.path}")
    raise Refused("\n".join(lines))


def run_tracker(session: Session, demo: bool = False) -> None:
    run(TrackerApp.playing(session, demo))


def run_replay(campaign: Campaign, file: FightFile | None) -> None:
    from pf_tracker.ui.screens.fights import Fights
    from pf_tracker.ui.screens.replay import Replay

    run(TrackerApp(campaign, lambda: Replay(campaign, file) if file else Fights(campaign)))


def run_watch(campaign: Campaign, file: FightFile | None) -> None:
    from pf_tracker.ui.screens.watch import Watch

    run(TrackerApp(campaign, lambda: Watch(campaign, file)))

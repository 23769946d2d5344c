"""Driving the screens with keys, and reading what they show."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from textual import events
from textual._xterm_parser import XTermParser

from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.ui.app import TrackerApp

SMALL, USUAL, LARGE = (80, 24), (120, 40), (200, 50)


def synchronous(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def tracker_app(session):
    return TrackerApp.playing(session)


def demo_app(campaign, rules=None, *lines):
    session = Session(campaign, opening.demo(campaign, rules).file, seed=1)
    with session.saving():
        for line in lines:
            session.run(line)
    return tracker_app(session)


def keys_of(*keys):
    """`"da7", "<enter>"` as one key at a time."""
    return [key for each in keys for key in ([each[1:-1]] if each.startswith("<") and len(each) > 2 else each)]


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        """All at once, as a quick typist would, and only then wait for the screen."""
        for key in keys_of(*keys):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def send(self, data):
        """Bytes from a terminal, through Textual's own parser."""
        parser = XTermParser()
        for event in [*parser.feed(data), *parser.feed("")]:
            self.app.post_message(event)
        await self.settle()

    async def keys_needed(self, done, *keys):
        """How many keys it takes until `done()` and the tracker is at rest: these, then any Enters still wanted."""
        assert not done()
        for count, key in enumerate([*keys_of(*keys), *["enter"] * 5], 1):
            await self.press(key if len(key) == 1 else f"<{key}>")
            if done() and self.app.tracker.resting:
                return count
        raise AssertionError(f"It was never done:\n{self.text}")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def _drain(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            await asyncio.wait([asyncio.create_task(done.wait())], timeout=30 if self.app.is_running else 0)

    async def settle(self):
        await self._drain()
        while self.app.keyboard.waiting and self.app.is_running and self.app.return_code is None:
            await asyncio.sleep(0.005)
        await self._drain()
        await self.pilot.pause()
        await self.pilot.pause()

    async def until(self, text):
        async with asyncio.timeout(30):
            while text not in self.text:
                await self.pilot.pause(0.05)

    async def click(self, text, panel):
        widget = self._widget(panel)
        region = widget.content_region
        for y, line in enumerate(self.lines[region.y : region.bottom], region.y):
            if (x := line.find(text, region.x, region.right)) >= 0:
                await self.pilot.click(offset=(x, y))
                return await self.settle()
        raise AssertionError(f"{text!r} is not in #{panel}:\n{self.text}")

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def _widget(self, name):
        """An open menu stands in for a dialog's body and foot."""
        box = self.app.screen.menu_box
        return box if box.menus and name in ("body", "foot") else self.app.screen.query_one(f"#{name}")

    def panel(self, name):
        """The words in one panel, whatever their wrapping."""
        region = self._widget(name).content_region
        return " ".join(
            " ".join(line[region.x : region.right] for line in self.lines[region.y : region.bottom]).split()
        )

    @property
    def session(self):
        return self.app.tracker.session

    def __getitem__(self, name):
        return next(each for each in self.session.fight.present() if each.name == name)


@asynccontextmanager
async def running(app, size=USUAL):
    async with app.run_test(size=size) as pilot:
        screen = Screen(app, pilot)
        await screen.settle()
        yield screen


def playing(table, size=USUAL):
    return running(tracker_app(table.session), size)

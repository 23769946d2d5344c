"""The phones that are watching, and what each is sent."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from itertools import count
from typing import Any

from attrs import asdict, define

from pf_tracker.errors import Refused
from pf_tracker.views.players.view import PlayersView
from pf_tracker.web.requests import Request

MOST_PAGES = 64
HEARTBEAT_SECONDS = 10
"""A page that hears nothing for much longer knows that its connection is dead."""


@define(eq=False)
class Phone:
    """One browser, of any size."""

    number: int
    """Shown on it and to the GM, to tell two apart."""
    pages: int = 0
    """How many it has connected."""
    lasting_id: str = ""
    """Whom it plays, or has asked to."""
    character: str = ""
    """Their name, as the players last knew it."""
    seated: bool = False
    notice: str = ""


class Room:
    """Phones sleep and lose messages, so each message is a whole snapshot, made when a page is ready for it."""

    def __init__(self, phones_changed: Callable[[], None] = lambda: None) -> None:
        self.phones: dict[str, Phone] = {}
        self.view = PlayersView()
        self.phones_changed = phones_changed
        self._plain_view = asdict(self.view)
        self._numbers = count(1)
        self._changed, self._closed = asyncio.Event(), False

    @property
    def is_full(self) -> bool:
        return sum(phone.pages for phone in self.phones.values()) >= MOST_PAGES

    def show(self, view: PlayersView) -> bool:
        """Whether it is any different. Pages are sent it at the next `wake`."""
        if view == self.view:
            return False
        self.view, self._plain_view = view, asdict(view)
        return True

    def wake(self) -> None:
        """Send each page its snapshot, if that has changed."""
        self._changed.set()
        self._changed = asyncio.Event()

    def close(self) -> None:
        self._closed = True
        self.wake()

    def phone(self, key: str) -> Phone:
        if key not in self.phones:
            if len(self.phones) >= MOST_PAGES:
                self.phones = {key: phone for key, phone in self.phones.items() if phone.pages or phone.seated}
            self.phones[key] = Phone(next(self._numbers))
        return self.phones[key]

    def snapshot(self, phone: Phone) -> dict[str, Any]:
        return {"view": self._plain_view}

    def act(self, phone: Phone, request: Request) -> None:
        """It raises `Refused` in words that the player may read."""
        raise Refused("This page is for watching only.")

    async def events(self, key: str) -> AsyncIterator[str]:
        """One page's server-sent events."""
        phone, sent = self.phone(key), ""
        phone.pages += 1
        try:
            self.phones_changed()
            while not self._closed:
                changed = self._changed
                if (message := json.dumps(self.snapshot(phone), separators=(",", ":"))) != sent:
                    yield f"data: {(sent := message)}\n\n"
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await changed.wait()
                except TimeoutError:
                    yield "event: alive\ndata: .\n\n"
            yield "event: closed\ndata: .\n\n"
        finally:
            phone.pages -= 1
            if not self._closed:
                self.phones_changed()

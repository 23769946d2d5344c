"""The link to the players' page, as a QR code and in letters, and who has come."""

from typing import ClassVar, Protocol

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from pf_tracker.text import counted
from pf_tracker.ui.toolkit.hints import Press, key_hints
from pf_tracker.ui.toolkit.panel import Box, Panel
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, wrapped
from pf_tracker.ui.toolkit.view import View
from pf_tracker.web import qr
from pf_tracker.web.addresses import Link, own_addresses
from pf_tracker.web.room import Phone
from pf_tracker.web.seats import Seats

_KEYS = "123456789"


class Sharer(Protocol):
    @property
    def seats(self) -> Seats: ...

    @property
    def link(self) -> Link | None: ...

    def listen(self, host: str) -> None: ...

    def set_watch_only(self, watch_only: bool) -> None: ...

    def unshare(self) -> None: ...


class Share(View):
    """It covers the tracker, since the players will be pointing their cameras at it."""

    DEFAULT_CSS = """
    Share #middle { layout: horizontal; height: 1fr; align: center middle; }
    Share #code { width: auto; height: auto; text-wrap: nowrap; }
    Share #phones { width: 1fr; max-width: 50; height: 19; max-height: 100%; padding: 1 1 0 2; }
    Share #link { height: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "watch_only(True)", "watch only"),
        Binding("w", "watch_only(False)", "let them play"),
        Binding("0", "decline", "decline"),
        Binding("a", "next_address", "next address"),
        Binding("x", "stop", "stop sharing"),
        Binding("escape,enter,H", "close", "back to the fight"),
    ]

    def __init__(self, sharer: Sharer) -> None:
        super().__init__()
        self._sharer, self._addresses = sharer, own_addresses()
        self._code = Static(self._code_text(), id="code", markup=False)
        self._keyed: list[Phone | None] = []
        """A phone keeps its key while this is open, whoever comes or goes."""

    def compose(self) -> ComposeResult:
        yield Panel(lambda width, _: [[Span(" The fight on your phone", "strong")]], "heading")
        yield Box(self._code, Panel(self._phone_rows, "phones"), id="middle")
        yield Panel(self._link_rows, "link")
        yield Panel(lambda width, _: [key_hints(self.hints(), width, last=1)], "foot")

    def _code_text(self) -> Text:
        return Text.from_ansi(qr.in_ansi(self._sharer.link.url) if self._sharer.link else "")

    def _link_rows(self, width: int, _: int) -> list[Row]:
        return [[Span(self._sharer.link.url.center(width), "accent strong")]] if self._sharer.link else []

    def _phones(self) -> list[Phone | None]:
        claimants = self._sharer.seats.claimants()
        self._keyed = [phone if phone in claimants else None for phone in self._keyed]
        if len(self._keyed) >= len(_KEYS):
            self._keyed = [phone for phone in self._keyed if phone]
        self._keyed += [phone for phone in claimants if phone not in self._keyed]
        return self._keyed

    def _phone_rows(self, width: int, _: int) -> list[Row]:
        if not (link := self._sharer.link):
            return []
        seats = self._sharer.seats
        then = "Players can only watch." if seats.watch_only else "Then pick your character, or just watch."
        rows = [*wrapped(f"Scan the code, or type the link. {then}", width), []]
        rows += [*wrapped(link.advice, width, "warn" if link.address.is_loopback else "dim"), []]
        for key, phone in zip(_KEYS, self._phones(), strict=False):
            if phone:
                state = ("plays" if phone.pages else "away") if phone.seated else "asks"
                rival = seats.rival_of(phone)
                does = "revoke" if phone.seated else f"take from {rival.number}" if rival else "allow"
                rest = f" phone {phone.number} {state}: {does}"
                name = clipped(phone.character, max(4, width - len(rest) - 2))
                row = [(f"{key} ", "key"), (name, "strong"), (rest, "dim" if phone.seated else "warn")]
                rows.append([Span(text, role, Press(key)) for text, role in row])
        connected = sum(bool(phone.pages) for phone in seats.phones.values())
        return [*rows, [Span(f"{counted(connected, 'phone')} connected.", "good" if connected else "dim")]]

    def press(self, key: str) -> bool:
        phone = dict(zip(_KEYS, self._phones(), strict=False)).get(key)
        if phone:
            (self._sharer.seats.revoke if phone.seated else self._sharer.seats.allow)(phone)
        return phone is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "decline":
            return bool(self._sharer.link and self._sharer.seats.asking())
        if action == "next_address":
            return len(self._addresses) > 1
        return action != "watch_only" or (bool(self._sharer.link) and parameters != (self._sharer.seats.watch_only,))

    def action_decline(self) -> None:
        for phone in self._sharer.seats.asking():
            self._sharer.seats.revoke(phone)

    def action_watch_only(self, watch_only: bool) -> None:
        self._sharer.set_watch_only(watch_only)

    def action_next_address(self) -> None:
        now = str(self._sharer.link.address) if self._sharer.link else ""
        following = self._addresses.index(now) + 1 if now in self._addresses else 0
        self._sharer.listen(self._addresses[following % len(self._addresses)])
        self._code.update(self._code_text())

    def action_stop(self) -> None:
        self.stack.close(self._sharer.unshare)

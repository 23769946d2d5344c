"""The players' page: starting and stopping it, and the GM's say in who plays."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.commands.session.session import Done
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Number, Option, Verb, Word
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.toolkit.rows import Row, Run, Span, width_of
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets.bar import Notice
from pf_tracker.views.prompts import request

if TYPE_CHECKING:
    from pf_tracker.web.addresses import Link
    from pf_tracker.web.room import Phone
    from pf_tracker.web.seats import Seats
    from pf_tracker.web.server import Server

_AFTER_THE_PAINT = 0.03
"""Seconds. The GM's own screen is drawn before any phone's."""
_BADGE_SHARE_OF_WIDTH = 0.3


class Sharing(Feature):
    """It is the seats' `Desk`. Nothing of the server is loaded, and nothing listens, until the GM shares."""

    _server: "Server | None" = None
    _seats: "Seats | None" = None
    _waking: asyncio.TimerHandle | None = None
    _put_to_the_gm: RollSheet | None = None

    def verbs(self) -> list[Verb]:
        host, port = (
            Word("host", free=True, optional=True, keyed=True),
            Number("port", 0, 65535, optional=True, keyed=True),
        )
        phone = Number("phone", low=1)
        return [
            screen_verb(
                "share", "H", "Put the fight on the players' phones, and show its link", self.share, host, port
            ),
            screen_verb("unshare", "", "Stop sharing; the link stops working", self.unshare),
            screen_verb("seat", "", "Let a phone play the character that it asks for", self.seat, phone),
            screen_verb("unseat", "", "Take a character back from a phone", self.unseat, phone),
            screen_verb("decline", "", "Refuse the phones that are asking for a character", self.decline),
            screen_verb(
                "rollfor", "O", "Give a phone's action the dice or the numbers that it waits for", self.roll_for
            ),
            screen_verb("recap", "", "Copy a short account of this evening's fights, for the players", self.recap),
        ]

    @property
    def seats(self) -> "Seats":
        if self._seats is None:
            raise Refused(f"The fight is not being shared. {self.tracker.keymap.name_of('share')} shares it.")
        return self._seats

    @property
    def link(self) -> "Link | None":
        return self._server.link if self._server else None

    def share(self, host: str = "", port: int | None = None) -> None:
        from pf_tracker.ui.screens.share import Share

        if not self._server or port is not None or host not in ("", str(self._server.link.address)):
            self.listen(host, port)
        elif self._server.link.is_outdated():
            self.listen("")
            self.tracker.say("This computer is on another network, so the link is new.")
        self.tracker.come_to_front()
        self.open(Share(self))

    def listen(self, host: str, port: int | None = None) -> None:
        """With a new link, in place of any other."""
        from pf_tracker.web.addresses import listen
        from pf_tracker.web.seats import Seats
        from pf_tracker.web.server import Server

        link = listen(host, port)
        self.close()
        self._seats = Seats(self, self._phones_changed)
        self._server = Server(self._seats, link)
        self.tracker.run_worker(self._server.run_until_stopped(), "sharing")

    def unshare(self) -> None:
        if self.seats:
            self.close()
            self.tracker.say("Sharing has stopped.")

    def close(self) -> None:
        if self._server:
            self._server.stop()
        self._server = self._seats = None

    def seat(self, phone: int) -> None:
        found = self._claimant(phone)
        in_place = self._in_place_of(found)
        self.seats.allow(found)
        self.tracker.say(f"Phone {phone} plays {found.character}{in_place}.")

    def unseat(self, phone: int) -> None:
        found = self._claimant(phone)
        name = found.character
        self.tracker.say(f"You play {name}." if found.seated else f"You declined phone {phone}'s request for {name}.")
        self.seats.revoke(found)

    def decline(self) -> None:
        if not (asking := self.seats.asking()):
            raise Refused("No phone is asking for a character.")
        for phone in asking:
            self.unseat(phone.number)
        if len(asking) > 1:
            self.tracker.say(f"You declined {len(asking)} requests.")

    def _in_place_of(self, phone: "Phone") -> str:
        return f" in place of phone {rival.number}" if (rival := self.seats.rival_of(phone)) else ""

    def roll_for(self) -> None:
        if wishes := self.seats.wishes():
            self.tracker.start(wishes[0].command)
        else:
            self._enter_dice()

    def _enter_dice(self) -> None:
        if not (waiting := self.seats.waiting()):
            raise Refused("No phone's action is waiting for dice.")
        phone = next(iter(waiting))
        self._put_to_the_gm = waiting[phone]
        self.tracker.wait_for(waiting[phone], phone.character)

    def recap(self) -> None:
        from pf_tracker.commands.session.on_show import recap_of, tonight
        from pf_tracker.ui.toolkit.reader import Reader

        text = recap_of(tonight(self.session.campaign, self.session.file))
        self.tracker.app.copy_to_clipboard(text)
        self.open(Reader.of_text("Recap, copied if your terminal allows it", text))

    def set_watch_only(self, watch_only: bool) -> None:
        self.session.campaign.remember("players", "watch" if watch_only else "play")
        self.seats.wake()

    def _claimant(self, number: int) -> "Phone":
        for phone in self.seats.claimants():
            if phone.number == number:
                return phone
        raise Refused(f"Phone {number} has not asked for a character.")

    # The desk

    @property
    def sheet(self) -> RollSheet | None:
        return self.tracker.rolls.sheet if self.tracker.rolls else None

    def answer_for(self, sender: str, key: str, calls: list[int]) -> None:
        self.tracker.answer_for(sender, key, calls)

    def take_for(self, sender: str, sheet: RollSheet) -> Done:
        return self.tracker.take_for(sender, sheet)

    def tell_dropped(self, sheet: RollSheet, why: str) -> None:
        self.tracker.tell_dropped(sheet, why)

    def tell_taken_back(self, sender: str, is_met_by: Callable[[Command], bool]) -> None:
        """The bar stays open, since the rest of what the GM is typing would otherwise be taken for keys."""
        self.tracker.crossings.note_while_typing(is_met_by, f"{sender} took that back. Enter does it anyway.")

    # FeatureHooks

    def begun_elsewhere(self) -> list[tuple[str, RollSheet]]:
        return [(phone.character, sheet) for phone, sheet in self._seats.waiting().items()] if self._seats else []

    def rolls_elsewhere(self, ask: Ask) -> bool:
        return self._seats is not None and self._seats.asks_a_phone(ask)

    def requests(self) -> list[Option]:
        return [
            Option(f"Let phone {phone.number} play {phone.character}{self._in_place_of(phone)}", f"seat {phone.number}")
            for phone in (self._seats.asking() if self._seats else ())
        ]

    def notices(self) -> list[Notice]:
        """It is no numbered offer, which the first digit of a shouted 14 would take."""
        sheets = self._seats.waiting().values() if self._seats else ()
        key = Span(f" {self.tracker.keymap.name_of('rollfor')} ", "key chosen", Run("rollfor"))
        for wish in self._seats.wishes() if self._seats else ():
            return [Notice([key, Span(f" Give {wish.gm_gives}: ", "", Run("rollfor"))], wish.label)]
        lead = [key, Span(" Enter it yourself: ", "", Run("rollfor"))]
        return [Notice(lead, request(self.session.fight, sheet.asks[0])) for sheet in sheets if sheet.asks][:1]

    def at_rest(self) -> None:
        """A roll that no phone is asked for can only be the GM's to enter. Esc puts it off."""
        sheet = next(iter(self._seats.waiting().values()), None) if self._seats else None
        if sheet and sheet is not self._put_to_the_gm and not any(map(self.rolls_elsewhere, sheet.asks)):
            self._enter_dice()

    def badge(self) -> Row:
        if self._seats is None:
            return []
        seated = [phone for phone in self._seats.claimants() if phone.seated]
        connected = [phone for phone in self._seats.phones.values() if phone.pages]
        names = [
            Span(f" {phone.character}", "good") if phone.pages else Span(f" ({phone.character})", "dim")
            for phone in seated
        ]
        if others := sum(phone not in seated for phone in connected):
            names.append(Span(f" +{others}" if seated else f" {others} watching", "dim"))
        if width_of(names) > _BADGE_SHARE_OF_WIDTH * self.tracker.size.width:
            names = [Span(f" {len(connected)} connected", "good")]
        return [span._replace(target=Run("share")) for span in (Span("● shared", "cool"), *names)]

    def drawn(self) -> None:
        if self._seats:
            self._seats.finish_choices()
        if self._seats and not self._waking and self._seats.is_behind:
            self._waking = asyncio.get_running_loop().call_later(_AFTER_THE_PAINT, self._wake)

    def tick(self) -> None:
        if self._seats:
            self._seats.look_around()

    def _wake(self) -> None:
        self._waking = None
        if self._seats:
            self._seats.keep_up()

    def _phones_changed(self) -> None:
        if self.tracker.is_attached:
            self.tracker.redraw()
            if (top := self.tracker.app.screen) is not self.tracker and isinstance(top, View):
                top.redraw()

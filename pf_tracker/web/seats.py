"""Playing from a phone: who has which character."""

from collections.abc import Callable
from typing import Any

from attrs import asdict

from pf_tracker.campaign.live import LiveFight, is_on_show
from pf_tracker.commands.session.on_show import view_of
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.views.players.secrets import redacted
from pf_tracker.views.players.view import own_sheet
from pf_tracker.web.playing import Desk, Playing
from pf_tracker.web.requests import Claim, Request
from pf_tracker.web.room import Phone, Room


class Seats(Room):
    """A room in which a phone may play a character, once the GM allows it. A seat goes by the character's name."""

    def __init__(self, desk: Desk, phones_changed: Callable[[], None] = lambda: None) -> None:
        super().__init__(phones_changed)
        self._desk, self._campaign = desk, desk.session.campaign
        self._live: LiveFight | None = None
        """What is on show while the GM has a fight open that the players may not see."""
        self._file, self._state, self._known = desk.session.file, (-1, desk.session.file.header), Fight({})
        self._playing = Playing(desk, lambda: filter(None, map(self._character, self.claimants())))
        self._woken_for: object = None

    # For the GM

    @property
    def watch_only(self) -> bool:
        return self._desk.session.campaign.settings.players == "watch"

    def claimants(self) -> list[Phone]:
        """Those who have a seat or are asking for one."""
        claimants = [phone for phone in self.phones.values() if phone.character]
        return [] if not claimants or self.watch_only else claimants

    def allow(self, phone: Phone) -> None:
        for other in self.claimants():
            if other is not phone and other.character == phone.character:
                self.revoke(other, f"Another phone plays {phone.character} now.")
        phone.seated = True
        self.wake()

    def revoke(self, phone: Phone, notice: str = "") -> None:
        phone.notice = notice or f"The GM is playing {phone.character} for now."
        phone.character, phone.seated = "", False
        self._playing.forget(phone)
        self.wake()

    def asks_a_phone(self, ask: Ask) -> bool:
        self._catch_up()
        return self._playing.asks_a_phone(ask)

    def waiting(self) -> dict[Phone, RollSheet]:
        """The players' own choices that still lack dice."""
        if self._playing.waiting():
            self._catch_up()
        return self._playing.waiting()

    def look_around(self) -> None:
        """Once a second: for a change that did not come through the desk, such as to the settings."""
        if self._live and self._live.poll():
            self.show(view_of(self._campaign, self._live.file))
        if self.is_behind or self._live:
            self.wake()

    @property
    def is_behind(self) -> bool:
        """Whether the desk has changed since the pages were last woken. It is quick enough to ask at every key."""
        return self._desk_now() != self._woken_for

    def wake(self) -> None:
        self._woken_for = self._desk_now()
        super().wake()

    def _desk_now(self) -> object:
        session, sheet = self._desk.session, self._desk.sheet
        rolls_in = sheet and len(sheet.answered)
        return session, session.history.version, session.file.header, sheet, rolls_in, self.watch_only

    # What a phone is sent

    def snapshot(self, phone: Phone) -> dict[str, Any]:
        self._catch_up()
        sent = super().snapshot(phone)
        if self.watch_only:
            return sent
        taken = {other.character for other in self.claimants() if other.seated}
        sent |= {"phone": phone.number, "character": phone.character, "seated": phone.seated, "notice": phone.notice}
        if not phone.seated:
            return sent | {"characters": [{"name": name, "taken": name in taken} for name in self._playable()]}
        if (me := self._character(phone)) is None:
            return sent
        sheet = asdict(own_sheet(self._desk.session.game, self._known, me))
        return sent | {"sheet": sheet} | self._playing.snapshot(phone, me)

    def _catch_up(self) -> None:
        session = self._desk.session
        file, state = session.file, (session.history.version, session.file.header)
        if file is self._file and state == self._state:
            return
        before, self._known = self._known, Fight({}) if file.header.branch_of else redacted(session.fight)
        if session.campaign.home != self._campaign.home:
            self._campaign, self._live = session.campaign, None
            for phone in self.claimants():
                self.revoke(phone, "The GM has gone to another campaign.")
        if file is self._file:
            self._follow_renames(before)
        stepped = file is not self._file or state[0] != self._state[0]
        self._file, self._state = file, state
        self._live = None if is_on_show(self._campaign, file) else self._live or LiveFight(self._campaign)
        if self._live:
            self._live.poll()
        changed = self.show(view_of(self._campaign, self._live.file if self._live else file))
        self._playing.catch_up(self._known, on_show=self._live is None, stepped=stepped, looks_different=changed)

    def _follow_renames(self, before: Fight) -> None:
        for phone in self.claimants() if before.order else ():
            for was in before.characters():
                if was.name == phone.character and was.id in self._known.order:
                    phone.character = self._known[was.id].name
                    break

    def _playable(self) -> dict[str, Combatant]:
        """Before a fight is on show, the GM may have a character waiting among the foes."""
        characters = self._known.characters()
        return {member.name: member for member in characters if member.side == "party" or not self._live}

    def _character(self, phone: Phone) -> Combatant | None:
        return self._playable().get(phone.character) if phone.seated else None

    # What a phone does

    def act(self, phone: Phone, request: Request) -> None:
        self._catch_up()
        phone.notice = ""
        if self.watch_only:
            super().act(phone, request)
        elif isinstance(request, Claim):
            self._claim(phone, request.character)
        elif (me := self._character(phone)) is None:
            raise Refused("You have no character in this fight.")
        else:
            self._playing.act(phone, me, request)

    def _claim(self, phone: Phone, name: str) -> None:
        if name and name not in self._playable():
            raise Refused("That is not one of the party's characters.")
        if name != phone.character:
            phone.character, phone.seated = name, False
            self._playing.forget(phone)

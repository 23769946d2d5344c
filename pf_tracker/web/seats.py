"""Playing from a phone: who has which character."""

from collections.abc import Callable
from typing import Any

from attrs import asdict

from pf_tracker.campaign.live import LiveFight, is_on_show, stays_on_show
from pf_tracker.commands.session.on_show import view_of
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.game.verbs import Option
from pf_tracker.views.players.view import own_sheet
from pf_tracker.web.cast import Cast
from pf_tracker.web.playing import Desk, Playing
from pf_tracker.web.requests import Claim, Request
from pf_tracker.web.room import Phone, Room


class Seats(Room):
    """A room in which a phone may play a character, once the GM allows it."""

    def __init__(self, desk: Desk, phones_changed: Callable[[], None] = lambda: None) -> None:
        super().__init__(phones_changed)
        self._desk, self._campaign = desk, desk.session.campaign
        self._live: LiveFight | None = None
        """What is on show while the GM has a fight open that the players may not see."""
        self._is_up = False
        """Whether the fight that the GM has open has been found to be on show."""
        self._file, self._state = desk.session.file, (-1, desk.session.file.header)
        self._cast = Cast(desk.session, None, desk.session.game)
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

    def asking(self) -> list[Phone]:
        return [phone for phone in self.claimants() if not phone.seated]

    def rival_of(self, phone: Phone) -> Phone | None:
        """Another phone that has the seat that this one asks for."""
        others = (other for other in self.claimants() if other.seated and other is not phone)
        return next((other for other in others if other.lasting_id == phone.lasting_id), None)

    def allow(self, phone: Phone) -> None:
        for other in self.claimants():
            if other is not phone and other.lasting_id == phone.lasting_id:
                self.revoke(other, f"Another phone plays {phone.character} now.")
        phone.seated = True
        self.wake()

    def revoke(self, phone: Phone, notice: str = "") -> None:
        """Take back a seat, or decline a request for one."""
        name = phone.character
        usual = f"The GM is playing {name} for now." if phone.seated else f"The GM declined your request for {name}."
        self._ask_for(phone, "")
        phone.notice = notice or usual
        self.wake()

    def asks_a_phone(self, ask: Ask) -> bool:
        self._catch_up()
        return self._playing.asks_a_phone(ask)

    def waiting(self) -> dict[Phone, RollSheet]:
        """The players' own choices that still lack dice."""
        if self._playing.waiting():
            self._catch_up()
        return self._playing.waiting()

    def wishes(self) -> list[Option]:
        """The players' choices that the GM is to finish."""
        if self._playing.wishes():
            self._catch_up()
        return self._playing.wishes()

    def finish_choices(self) -> None:
        """Make steps of the players' choices that lack no more dice. Never call it while a step is being made."""
        if self._playing.has_choices:
            self._catch_up()
            self._playing.finish_choices()

    def look_around(self) -> None:
        """Once a second: for a change that did not come through the desk, such as another program's."""
        self._catch_up()
        is_up = is_on_show(self._campaign, self._file)
        changed = is_up != self._is_up or bool(self._live and self._live.poll())
        if changed:
            self._follow(is_up, stepped=False)
        if changed or self.is_behind or self._live:
            self.keep_up()

    def keep_up(self) -> None:
        """Wake the pages. The GM's screen names the seats of sleeping phones too, so it is told of a new name."""
        self.finish_choices()
        if names := [phone.character for phone in self.claimants()]:
            self._catch_up()
        self.wake()
        if names != [phone.character for phone in self.claimants()]:
            self.phones_changed()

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
        sent |= {"phone": phone.number, "character": phone.character, "seated": phone.seated, "notice": phone.notice}
        if not phone.seated:
            return sent | {"characters": self._characters_to_pick()}
        sent["remark"] = self._cast.remark(phone.lasting_id, phone.character)
        if (role := self._cast.roles.get(phone.lasting_id)) is None:
            return sent
        sent["sheet"] = sheet = asdict(own_sheet(role.game, role.known, role.character))
        if (shown := self._cast.on_show.get(phone.lasting_id)) and shown is not role.character:
            # The last fight is still on show, but the sheet has what a rest has changed since.
            party = [sheet["figure"] if one["name"] == shown.name else one for one in sent["view"]["party"]]
            sent["view"] = sent["view"] | {"party": party}
        if role.can_act:
            sent |= self._playing.snapshot(phone, role.character)
            if role.known.phase == "setup" and self._playing.is_rolling_initiative(role.character):
                sent["view"] = sent["view"] | {"phase": "Initiative", "title": "", "acting": "", "up_next": ""}
        return sent | {"notice": phone.notice}

    def _characters_to_pick(self) -> list[dict[str, Any]]:
        taken = {phone.lasting_id for phone in self.claimants() if phone.seated}
        return [
            {"id": who, "name": role.character.name, "taken": who in taken, "state": self._cast.state_of(who)}
            for who, role in self._cast.roles.items()
        ]

    def _catch_up(self) -> None:
        session = self._desk.session
        file, state = session.file, (session.history.version, session.file.header)
        if file is self._file and state == self._state:
            return
        if session.campaign.home != self._campaign.home:
            self._campaign, self._live = session.campaign, None
            for phone in self.phones.values():
                if phone.character:
                    self.revoke(phone, "The GM has gone to another campaign.")
        stepped = file is not self._file or state[0] != self._state[0]
        stays_up = self._is_up and file is self._file and stays_on_show(self._state[1], file)
        self._file, self._state = file, state
        self._follow(stays_up or is_on_show(self._campaign, file), stepped)

    def _follow(self, is_up: bool, stepped: bool) -> None:
        self._is_up = is_up
        self._live = None if is_up else self._live or LiveFight(self._campaign)
        if self._live:
            self._live.poll()
        changed = self._show_the_fight()
        self._playing.catch_up(self._cast.known, on_show=is_up, stepped=stepped, looks_different=changed)

    def _show_the_fight(self) -> bool:
        """Whether it looks any different."""
        session = self._desk.session
        file = self._live.file if self._live else session.file
        game = self._campaign.library(file.header.rules).game if file else session.game
        self._cast = Cast(session, file.history.fight if file else None, game)
        for phone in self.phones.values():
            if role := self._cast.roles.get(phone.lasting_id):
                phone.character = role.character.name
        return self.show(view_of(self._campaign, file))

    def _character(self, phone: Phone) -> Combatant | None:
        """Whom it may act and roll for now."""
        role = self._cast.roles.get(phone.lasting_id)
        return role.character if role and role.can_act and phone.seated else None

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

    def _claim(self, phone: Phone, who: str) -> None:
        if who and who not in self._cast.roles:
            raise Refused("That is not one of the party's characters.")
        if who != phone.lasting_id:
            self._ask_for(phone, who)

    def _ask_for(self, phone: Phone, who: str) -> None:
        phone.lasting_id, phone.seated = who, False
        phone.character = self._cast.roles[who].character.name if who else ""
        self._playing.forget(phone)

"""Playing from a phone: who has which character, and their choices and dice on the way to being steps."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from attrs import asdict

from pf_tracker.campaign.live import LiveFight, players_may_see
from pf_tracker.commands.session.on_show import view_of
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.commands.session.session import Done, Session
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.views.players.secrets import ask_for_players, redacted
from pf_tracker.views.players.view import own_sheet
from pf_tracker.web import rolls
from pf_tracker.web.choices import Choice, discreetly
from pf_tracker.web.moves import Moves
from pf_tracker.web.requests import Answer, Back, Choose, Claim, Request
from pf_tracker.web.room import Phone, Room


class Desk(Protocol):
    """The GM's end of the table."""

    @property
    def session(self) -> Session: ...

    @property
    def sheet(self) -> RollSheet | None:
        """The rolls that the GM's own command is waiting for."""

    def answer_for(self, sender: str, key: str, calls: list[int]) -> object:
        """Answer one roll of `sheet`, and make the step once it lacks no more."""

    def take_for(self, sender: str, sheet: RollSheet) -> Done:
        """Make a step of a player's own sheet, and save it."""


class Asked(NamedTuple):
    sheet: RollSheet
    ask: Ask
    """As the player may be told of it."""


class Seats(Room):
    """A room in which a phone may play a character, once the GM allows it. A seat goes by the character's name."""

    def __init__(self, desk: Desk, phones_changed: Callable[[], None] = lambda: None) -> None:
        super().__init__(phones_changed)
        self._desk, self._campaign = desk, desk.session.campaign
        self._live: LiveFight | None = None
        """What is on show while the GM has a fight open that the players may not see."""
        self._file, self._state, self._known = desk.session.file, (-1, desk.session.file.header), Fight({})
        self._moment = 0
        """Goes up whenever a choice made on an older view might no longer be meant."""
        self._moves: dict[int, Moves] = {}
        self._choices: dict[Phone, Choice] = {}
        self._woken_for: object = None
        self._roll_numbers = WeakKeyDictionary[RollSheet, dict[str, int]]()
        self._next_roll_number = count(1)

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
        self._choices.pop(phone, None)
        self.wake()

    def asks_a_phone(self, ask: Ask) -> bool:
        self._catch_up()
        told = self._told(ask)
        return told is not None and any(me.id == told.who for me in map(self._character, self.claimants()) if me)

    def waiting(self) -> dict[Phone, RollSheet]:
        """The players' own choices that still lack dice."""
        if self._choices:
            self._catch_up()
        return {phone: choice.sheet for phone, choice in self._choices.items()}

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
        asked, own = next(self._asked(me), None), self._choices.get(phone)
        moves = [] if asked or own or self._live else self._moves_of(me).on_offer
        return sent | {
            "moment": self._moment,
            "sheet": asdict(own_sheet(self._desk.session.game, self._known, me)),
            "moves": [asdict(move) for move in moves],
            "roll": asked and asdict(rolls.question(self._number(asked), self._known, *asked)),
            "waiting": own is not None,
            "back": own is not None and not own.sheet.answered,
        }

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
        if file is not self._file or state[0] != self._state[0]:
            self._keep_choices_up()
        self._file, self._state, self._moves = file, state, {}
        self._live = None if players_may_see(file.header_now()) else self._live or LiveFight(self._campaign)
        if self._live:
            self._live.poll()
        self._moment += self.show(view_of(self._campaign, self._live.file if self._live else file))

    def _follow_renames(self, before: Fight) -> None:
        for phone in self.claimants() if before.order else ():
            for was in before.characters():
                if was.name == phone.character and was.id in self._known.order:
                    phone.character = self._known[was.id].name
                    break

    def _keep_choices_up(self) -> None:
        for phone, choice in list(self._choices.items()):
            if not choice.sheet.asks:
                del self._choices[phone]  # The GM gave it the dice that it lacked.
            elif not choice.outlasts_change(self._desk.session, self._known):
                del self._choices[phone]
                phone.notice = "The fight moved on before your dice were in, so that did not happen."

    def _playable(self) -> dict[str, Combatant]:
        """Before a fight is on show, the GM may have a character waiting among the foes."""
        characters = self._known.characters()
        return {member.name: member for member in characters if member.side == "party" or not self._live}

    def _character(self, phone: Phone) -> Combatant | None:
        return self._playable().get(phone.character) if phone.seated else None

    def _moves_of(self, me: Combatant) -> Moves:
        if me.id not in self._moves:
            self._moves[me.id] = Moves(self._desk.session, me.id)
        return self._moves[me.id]

    def _asked(self, me: Combatant) -> Iterator[Asked]:
        for sheet in filter(None, (self._desk.sheet, *(choice.sheet for choice in self._choices.values()))):
            for ask in sheet.asks:
                if ask.who == me.id and (told := self._told(ask)):
                    yield Asked(sheet, told)

    def _told(self, ask: Ask) -> Ask | None:
        return ask_for_players(self._desk.session.fight, ask, on_show=self._live is None)

    def _number(self, asked: Asked) -> int:
        """A roll's key names combatants, so a phone knows it by a number that is never used again."""
        numbers = self._roll_numbers.setdefault(asked.sheet, {})
        if asked.ask.key not in numbers:
            numbers[asked.ask.key] = next(self._next_roll_number)
        return numbers[asked.ask.key]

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
        elif isinstance(request, Choose):
            self._choose(phone, me, request)
        elif isinstance(request, Answer):
            self._answer(me, request)
        elif isinstance(request, Back):
            self._go_back(phone)

    def _claim(self, phone: Phone, name: str) -> None:
        if name and name not in self._playable():
            raise Refused("That is not one of the party's characters.")
        if name != phone.character:
            phone.character, phone.seated = name, False
            self._choices.pop(phone, None)

    def _choose(self, phone: Phone, me: Combatant, wanted: Choose) -> None:
        if wanted.moment != self._moment or self._live:
            raise Refused("The fight moved on before that tap, so it did nothing. Look again.")
        if phone in self._choices:
            raise Refused("You have chosen already, and that is waiting for dice.")
        moves = self._moves_of(me)
        command = moves.command(wanted.move, wanted.targets, wanted.words)
        self._go_on(phone, Choice(self._desk.session, command, moves.is_a_reaction(wanted.move)))

    def _answer(self, me: Combatant, answer: Answer) -> None:
        asked = next((asked for asked in self._asked(me) if self._number(asked) == answer.roll), None)
        if asked is None:
            raise Refused("That roll has been answered already, or is no longer needed.")
        if answer.faces:
            rolls.require_fit(asked.ask, answer.faces)
        with discreetly():
            if asked.sheet is self._desk.sheet:
                self._desk.answer_for(me.name, asked.ask.key, list(answer.faces))
                return
            asked.sheet.answer(asked.ask.key, answer.faces)
        self._go_on(*next((phone, choice) for phone, choice in self._choices.items() if choice.sheet is asked.sheet))

    def _go_back(self, phone: Phone) -> None:
        choice = self._choices.get(phone)
        if choice is None or choice.sheet.answered or choice.sheet is self._desk.sheet:
            raise Refused("It is too late to take that back. The GM can undo it.")
        del self._choices[phone]

    def _go_on(self, phone: Phone, choice: Choice) -> None:
        """The app rolls whatever nobody is to be asked for, and with no roll left the choice becomes a step."""
        self._choices.pop(phone, None)
        if self._desk.session.fight.settings["dice"] != "table":
            choice.roll_all_but(self.asks_a_phone)
        if choice.sheet.asks:
            self._choices[phone] = choice
            return
        self._moment += 1
        with discreetly():
            self._desk.take_for(phone.character, choice.sheet)

"""Seated players' choices and dice, on the way to being steps."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from attrs import asdict

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.commands.session.session import Done, Session
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.views.players.secrets import ask_for_players
from pf_tracker.web import rolls
from pf_tracker.web.choices import Choice, discreetly
from pf_tracker.web.moves import Moves
from pf_tracker.web.requests import Answer, Back, Choose
from pf_tracker.web.room import Phone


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


class Playing:
    """`seated` gives the characters in the GM's fight that a phone plays."""

    def __init__(self, desk: Desk, seated: Callable[[], Iterable[Combatant]]) -> None:
        self._desk, self._seated = desk, seated
        self._known, self._on_show = Fight({}), False
        self._moment = 0
        """Goes up whenever a choice made on an older view might no longer be meant."""
        self._moves: dict[int, Moves] = {}
        self._choices: dict[Phone, Choice] = {}
        self._roll_numbers = WeakKeyDictionary[RollSheet, dict[str, int]]()
        self._next_roll_number = count(1)

    def catch_up(self, known: Fight, *, on_show: bool, stepped: bool, looks_different: bool) -> None:
        """After a change at the desk. `known` is the GM's fight as the players may know it."""
        self._known, self._on_show, self._moves = known, on_show, {}
        self._moment += looks_different
        if stepped:
            self._keep_choices_up()

    def waiting(self) -> dict[Phone, RollSheet]:
        """The players' own choices that still lack dice."""
        return {phone: choice.sheet for phone, choice in self._choices.items()}

    def asks_a_phone(self, ask: Ask) -> bool:
        told = self._told(ask)
        return told is not None and any(me.id == told.who for me in self._seated())

    def forget(self, phone: Phone) -> None:
        """When it leaves its seat."""
        self._choices.pop(phone, None)

    def snapshot(self, phone: Phone, me: Combatant) -> dict[str, Any]:
        asked, own = next(self._asked(me), None), self._choices.get(phone)
        moves = [] if asked or own or not self._on_show else self._moves_of(me).on_offer
        return {
            "moment": self._moment,
            "moves": [asdict(move) for move in moves],
            "roll": asked and asdict(rolls.question(self._number(asked), self._known, *asked)),
            "waiting": own is not None,
            "back": own is not None and not own.sheet.answered,
        }

    def act(self, phone: Phone, me: Combatant, request: Choose | Answer | Back) -> None:
        if isinstance(request, Choose):
            self._choose(phone, me, request)
        elif isinstance(request, Answer):
            self._answer(me, request)
        else:
            self._go_back(phone)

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
        return ask_for_players(self._desk.session.fight, ask, on_show=self._on_show)

    def _number(self, asked: Asked) -> int:
        """A roll's key names combatants, so a phone knows it by a number that is never used again."""
        numbers = self._roll_numbers.setdefault(asked.sheet, {})
        if asked.ask.key not in numbers:
            numbers[asked.ask.key] = next(self._next_roll_number)
        return numbers[asked.ask.key]

    def _choose(self, phone: Phone, me: Combatant, wanted: Choose) -> None:
        if wanted.moment != self._moment or not self._on_show:
            raise Refused("The fight moved on before that tap, so it did nothing. Look again.")
        if phone in self._choices:
            raise Refused("You have chosen already, and that is waiting for dice.")
        moves = self._moves_of(me)
        command = moves.command(wanted.move, wanted.targets, wanted.words)
        self._go_on(phone, Choice(self._desk.session, me.name, command, moves.is_a_reaction(wanted.move)))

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
            self._desk.take_for(choice.sender, choice.sheet)

    def _keep_choices_up(self) -> None:
        for phone, choice in list(self._choices.items()):
            if not choice.sheet.asks:
                del self._choices[phone]  # The GM gave it the dice that it lacked.
            elif not choice.outlasts_change(self._desk.session, self._known):
                del self._choices[phone]
                phone.notice = "The fight moved on before your dice were in, so that did not happen."

"""Seated players' choices and dice, on the way to being steps."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from attrs import asdict

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.roll_sheet import DoneAlready, RollSheet
from pf_tracker.commands.session.session import Done, Session
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.verbs import Option
from pf_tracker.text import listed
from pf_tracker.views.players.secrets import ask_for_players
from pf_tracker.web import rolls
from pf_tracker.web.choices import Choice, Wish, discreetly
from pf_tracker.web.errands import Errands, can_run_errands
from pf_tracker.web.moves import Moves
from pf_tracker.web.requests import Answer, Back, Choose, Errand
from pf_tracker.web.room import Phone

_DROPPED = "The fight moved on before your dice were in, so that did not happen."
_CALLED_OFF = "That roll was called off, so it does not count."
_ENTERED = "The GM entered that for you."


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

    def tell_dropped(self, sheet: RollSheet, why: str) -> None:
        """Let the GM know that a player's sheet will not be a step, and that its faces are lost."""

    def tell_taken_back(self, sender: str, is_met_by: Callable[[Command], bool]) -> None:
        """A player no longer wants a move, which the GM may be typing."""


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
        self._errands: dict[int, Errands] = {}
        self._choices: dict[Phone, Choice] = {}
        self._wishes: dict[Phone, Wish] = {}
        self._last_asked: dict[Phone, Asked] = {}
        self._part_in: dict[Phone, list[RollSheet]] = {}
        """The sheets that each has been asked to roll for, until it is known what became of them."""
        self._sent: dict[Phone, Answer] = {}
        self._rolled: dict[Phone, tuple[int, str]] = {}
        """What became of the last roll that each was asked for, after the moment at which that was so."""
        self._roll_numbers = WeakKeyDictionary[RollSheet, dict[object, int]]()
        self._next_roll_number = count(1)

    def catch_up(self, known: Fight, *, on_show: bool, stepped: bool, looks_different: bool) -> None:
        """After a change at the desk. `known` is the GM's fight as the players may know it."""
        self._known, self._on_show, self._moves, self._errands = known, on_show, {}, {}
        self._moment += looks_different
        if stepped:
            self._keep_choices_up()

    def waiting(self) -> dict[Phone, RollSheet]:
        """The players' own choices that still lack dice."""
        self._give_way()
        return {phone: choice.sheet for phone, choice in self._choices.items() if choice.sheet.asks}

    @property
    def has_choices(self) -> bool:
        return bool(self._choices)

    def finish_choices(self) -> None:
        """Those whose last roll is no longer needed, as a death save is not once its roller has been healed."""
        self._give_way()
        for phone, choice in self._choices.items():
            if not choice.sheet.asks and choice.sheet is not self._desk.sheet:
                try:
                    self._go_on(phone, choice)
                except Refused as refusal:
                    self._drop(phone, choice, refusal)
                return self.finish_choices()
        return None

    def wishes(self) -> list[Option]:
        """The players' choices that the GM is to finish."""
        self._give_way()
        return [wish.option for wish in self._wishes.values()]

    def asks_a_phone(self, ask: Ask) -> bool:
        told = self._told(ask)
        return told is not None and any(me.id == told.who for me in self._seated())

    def is_rolling_initiative(self, me: Combatant) -> bool:
        """From when they are asked for it until everyone's is in."""
        asks = (ask for sheet in self._sheets() for ask in (*sheet.asks, *(ask for ask, _ in sheet.answered)))
        return any(ask.kind == "initiative" and ask.who == me.id and self._told(ask) for ask in asks)

    def forget(self, phone: Phone) -> None:
        """When it leaves its seat."""
        for kept in (self._choices, self._wishes, self._last_asked, self._part_in, self._sent, self._rolled):
            kept.pop(phone, None)

    def snapshot(self, phone: Phone, me: Combatant) -> dict[str, Any]:
        self._give_way()
        asked, own, wish = self._next_asked(phone, me), self._choices.get(phone), self._wishes.get(phone)
        self._follow_sheets(phone, asked)
        moment, rolled = self._rolled.get(phone, (0, ""))
        moves = [] if asked or own or wish or not self._on_show else self._moves_of(me).on_offer
        errands = None if asked or own or wish else self._errands_of(me)
        return {
            "errands": errands and errands.on_offer,
            "moment": self._moment,
            "moves": [asdict(move) for move in moves],
            "roll": asked and asdict(rolls.question(self._number(asked), self._known, *asked)),
            "rolled": rolled if moment == self._moment else "",
            "waiting": bool(own or wish),
            "waiting_for": f"the GM to give {wish.option.gm_gives}" if wish else self._waited_for(me, own),
            "back": bool(wish) or self._can_go_back(own),
        }

    def act(self, phone: Phone, me: Combatant, request: Choose | Answer | Back | Errand) -> None:
        self._give_way()
        if isinstance(request, Choose):
            self._choose(phone, me, request)
        elif isinstance(request, Answer):
            self._answer(phone, me, request)
        elif isinstance(request, Errand):
            self._run_errand(phone, me, request)
        else:
            self._go_back(phone, me)

    def _errands_of(self, me: Combatant) -> Errands | None:
        if me.id not in self._errands and can_run_errands(self._known, me):
            self._errands[me.id] = Errands(self._desk.session, self._known, me)
        return self._errands.get(me.id)

    def _run_errand(self, phone: Phone, me: Combatant, wanted: Errand) -> None:
        if (errands := self._errands_of(me)) is None:
            raise Refused("That is for between fights.")
        if phone in self._choices or phone in self._wishes:
            raise Refused("You have chosen already, and that is still waiting.")
        command, done = errands.command(wanted)
        self._go_on(phone, Choice(self._desk.session, me.name, command))
        phone.notice = done

    def _moves_of(self, me: Combatant) -> Moves:
        if me.id not in self._moves:
            self._moves[me.id] = Moves(self._desk.session, self._known, me.id)
        return self._moves[me.id]

    def _asked(self, me: Combatant) -> Iterator[Asked]:
        for sheet in self._sheets():
            for ask in sheet.asks:
                if ask.who == me.id and (told := self._told(ask)):
                    yield Asked(sheet, told)

    def _next_asked(self, phone: Phone, me: Combatant) -> Asked | None:
        """A roll that is on the phone stays there until it is answered, whatever else comes up."""
        waiting, last = list(self._asked(me)), self._last_asked.pop(phone, None)
        still = [asked for asked in waiting if last and self._number(asked) == self._number(last)]
        if waiting and not self._part_in.get(phone):
            self._rolled.pop(phone, None)
            phone.notice = "" if phone.notice == _CALLED_OFF else phone.notice
        if last and not still:
            self._rolled[phone] = self._moment, self._what_became_of(last, self._sent.pop(phone, None))
        if asked := next(iter(still or waiting), None):
            self._last_asked[phone] = asked
        return asked

    def _follow_sheets(self, phone: Phone, asked: Asked | None) -> None:
        """Whoever was asked to roll for something is told if it comes to nothing."""
        open_now, before = list(self._sheets()), self._part_in.get(phone, [])
        if any(sheet not in open_now and not sheet.is_taken for sheet in before):
            phone.notice = _CALLED_OFF
            self._rolled.pop(phone, None)
        self._part_in[phone] = [sheet for sheet in open_now if sheet in before or (asked and sheet is asked.sheet)]

    def _let_go(self, phone: Phone) -> None:
        """Of its own choice or wish, which will not be a step."""
        self._wishes.pop(phone, None)
        if choice := self._choices.pop(phone, None):
            self._part_in[phone] = [sheet for sheet in self._part_in.get(phone, []) if sheet is not choice.sheet]
        self._last_asked.pop(phone, None)
        self._rolled.pop(phone, None)

    def _drop(self, phone: Phone, choice: Choice | Wish, refusal: Refused) -> None:
        self._let_go(phone)
        phone.notice = _ENTERED if isinstance(refusal, DoneAlready) else _DROPPED
        if isinstance(refusal, DoneAlready):
            self._rolled[phone] = self._moment, "The GM answered for you."
        if isinstance(choice, Choice) and choice.sheet.answered:
            self._desk.tell_dropped(choice.sheet, f"{choice.sender} has been told.")

    def _what_became_of(self, asked: Asked, sent: Answer | None) -> str:
        roll = next((roll for ask, roll in asked.sheet.answered if ask.key == asked.ask.key), None)
        if roll is None:
            return ""
        if sent is None or sent.roll != self._number(asked):
            return f"The GM answered for you: {rolls.shown(roll)}."
        return f"You rolled {rolls.shown(roll)}." if sent.faces else f"Rolled for you: {rolls.shown(roll)}."

    def _waited_for(self, me: Combatant, own: Choice | None) -> str:
        """Whose dice hold up something that this player has a part in."""
        rollers: dict[str, None] = {}
        for sheet in self._sheets():
            if (own and sheet is own.sheet) or any(ask.who == me.id and self._told(ask) for ask, _ in sheet.answered):
                told = filter(None, map(self._told, sheet.asks))
                rollers |= {self._known[ask.who].name: None for ask in told if ask.who and ask.who in self._known.order}
        return listed(list(rollers)) if rollers else "the GM" if own else ""

    def _sheets(self) -> Iterator[RollSheet]:
        return filter(None, (self._desk.sheet, *(choice.sheet for choice in self._choices.values())))

    def _told(self, ask: Ask) -> Ask | None:
        return ask_for_players(self._desk.session.fight, ask, on_show=self._on_show)

    def _number(self, asked: Asked) -> int:
        """A roll's key names combatants, so a phone knows it by a number that is never used again."""
        numbers = self._roll_numbers.setdefault(asked.sheet, {})
        if (roll := (asked.ask.key, asked.ask.pool.dice)) not in numbers:
            numbers[roll] = next(self._next_roll_number)
        return numbers[roll]

    def _choose(self, phone: Phone, me: Combatant, wanted: Choose) -> None:
        if wanted.moment != self._moment or not self._on_show:
            raise Refused("The fight moved on before that tap, so it did nothing. Look again.")
        if phone in self._choices or phone in self._wishes:
            raise Refused("You have chosen already, and that is still waiting.")
        moves = self._moves_of(me)
        command = moves.command(wanted.move, wanted.targets, wanted.words)
        if any(sheet.is_for(command) for sheet in self._sheets()):
            raise Refused("The GM has begun that already.")
        self._rolled.pop(phone, None)
        if option := moves.for_the_gm(wanted.move, wanted.targets):
            self._wishes[phone] = Wish(self._desk.session, me, command, option)
        else:
            self._go_on(phone, Choice(self._desk.session, me.name, command))

    def _answer(self, phone: Phone, me: Combatant, answer: Answer) -> None:
        asked = next((asked for asked in self._asked(me) if self._number(asked) == answer.roll), None)
        if asked is None:
            raise Refused("That roll has been answered already, or is no longer needed.")
        if answer.faces:
            rolls.require_fit(asked.ask, answer.faces)
        self._sent[phone] = answer
        with discreetly():
            if asked.sheet is self._desk.sheet:
                self._desk.answer_for(me.name, asked.ask.key, list(answer.faces))
                return
            asked.sheet.answer(asked.ask.key, answer.faces)
        self._go_on(*next((phone, choice) for phone, choice in self._choices.items() if choice.sheet is asked.sheet))

    def _can_go_back(self, choice: Choice | None) -> bool:
        return choice is not None and not choice.sheet.answered and choice.sheet is not self._desk.sheet

    def _go_back(self, phone: Phone, me: Combatant) -> None:
        if wish := self._wishes.pop(phone, None):
            self._desk.tell_taken_back(me.name, wish.is_met_by)
            return
        if not self._can_go_back(self._choices.get(phone)):
            raise Refused("It is too late to take that back. The GM can undo it.")
        self._let_go(phone)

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

    def _give_way(self) -> None:
        """To the GM, who has given a choice the dice that it lacked, or has entered the same deed in other words."""
        gms = self._desk.sheet
        for phone, choice in list(self._choices.items()):
            if choice.sheet.is_taken:
                del self._choices[phone]
            elif gms and gms is not choice.sheet and gms.is_for(choice.sheet.command):
                self._let_go(phone)
        for phone, wish in list(self._wishes.items()):
            if wish.was_met or (gms and wish.is_met_by(gms.command)):
                del self._wishes[phone]

    def _keep_choices_up(self) -> None:
        self._give_way()
        waiting: dict[Phone, Choice | Wish] = {**self._choices, **self._wishes}
        for phone, choice in waiting.items():
            try:
                if choice.session is not self._desk.session:
                    raise Refused("Another fight is open.")
                if isinstance(choice, Wish):
                    choice.keep_up()
                else:
                    # The GM, who has it open, may finish it against someone hidden.
                    choice.keep_up(choice.session.fight if choice.sheet is self._desk.sheet else self._known)
            except Refused as refusal:
                self._drop(phone, choice, refusal)

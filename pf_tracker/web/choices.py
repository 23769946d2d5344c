"""What players have chosen to do, while it waits for dice."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.intents import recorded
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.web.moves import in_fight


class Choice:
    """It raises `Refused` in words that the player may read."""

    def __init__(self, session: Session, sender: str, command: Command, is_a_reaction: bool) -> None:
        self.sender = sender
        self._session, self._is_a_reaction, self._turn = session, is_a_reaction, _turn_of(session.fight)
        with discreetly():
            self.sheet = RollSheet(session, command)

    def roll_all_but(self, is_asked: Callable[[Ask], bool]) -> None:
        with discreetly():
            while ask := next((ask for ask in self.sheet.asks if not is_asked(ask)), None):
                self.sheet.answer(ask.key)

    def outlasts_change(self, session: Session, known: Fight) -> bool:
        """Take it up in the fight as it now is, with the dice so far. False if it no longer makes sense.

        A player who has rolled a hit should not lose it because the GM made a note before the damage was in.
        """
        if session is not self._session or self._is_a_reaction or self._turn != _turn_of(session.fight):
            return False
        try:
            command = in_fight(in_fight(self.sheet.command, known), session.fight)
            sheet = RollSheet(session, command)
            for ask, roll in self.sheet.answered:
                sheet.answer(ask.key, roll.said)
        except Refused:
            return False
        last = session.history.last
        the_gm_did_it = last is not None and (last.verb, last.arguments) == (command.verb.name, recorded(command))
        if the_gm_did_it or not sheet.asks:
            return False
        self.sheet = sheet
        return True


def _turn_of(fight: Fight) -> object:
    return fight.phase, fight.round, fight.active


@contextmanager
def discreetly() -> Iterator[None]:
    """The real fight's refusals are written for the GM, and may name anything."""
    try:
        yield
    except Refused:
        raise Refused("That cannot be done now. Ask the GM.") from None

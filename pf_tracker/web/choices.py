"""What players have chosen to do, while it waits for dice or for the GM."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.intents import in_fight
from pf_tracker.commands.session.roll_sheet import RollSheet, Standpoint
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import Ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.verbs import Option


class Choice:
    """A command that waits for dice. Making one raises `Refused` in words that the player may read."""

    def __init__(self, session: Session, sender: str, command: Command) -> None:
        self.session, self.sender = session, sender
        with discreetly():
            self.sheet = RollSheet(session, command, for_this_turn=True)

    def roll_all_but(self, is_asked: Callable[[Ask], bool]) -> None:
        with discreetly():
            while ask := next((ask for ask in self.sheet.asks if not is_asked(ask)), None):
                self.sheet.answer(ask.key)

    def keep_up(self, known: Fight) -> None:
        """It raises `Refused` if it no longer stands, as when its target has been hidden."""
        self.sheet.keep_up()
        in_fight(self.sheet.command, known)


class Wish:
    """A move that only the GM can finish, such as a spell that has no cost yet. `option` opens the GM's bar on it."""

    def __init__(self, session: Session, me: Combatant, command: Command, option: Option) -> None:
        self.session, self.option = session, option
        self._who, self._verb = me.id, command.verb
        self._standpoint, self._position = Standpoint(session, command, for_this_turn=True), session.history.position

    def is_met_by(self, command: Command) -> bool:
        """The GM may well change its targets."""
        first = next(iter(command.arguments.values()), None)
        return command.verb.name == self._verb.name and isinstance(first, Combatant) and first.id == self._who

    @property
    def was_met(self) -> bool:
        history, doer = self.session.history, self._verb.params[0].name
        steps = history.steps[self._position : history.position]
        return any(step.verb == self._verb.name and (step.arguments or {}).get(doer) == self._who for step in steps)

    def keep_up(self) -> None:
        """It raises `Refused` if it no longer stands."""
        self._standpoint.command_now()


@contextmanager
def discreetly() -> Iterator[None]:
    """The real fight's refusals are written for the GM, and may name anything."""
    try:
        yield
    except Refused:
        raise Refused("That cannot be done now. Ask the GM.") from None

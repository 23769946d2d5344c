"""A command that waits for the table's dice, and takes them in whatever order the players call them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.deciding import reaction_taken
from pf_tracker.commands.session.session import Done, Session
from pf_tracker.dice import Ask, Face, FacesNeeded, KeptDice, Roll, Said, TableDice, typed
from pf_tracker.errors import Refused


class _Source:
    def __init__(self, roll: Callable[[Ask], Roll]) -> None:
        self.roll = roll


class DoneAlready(Refused):
    """Someone else has taken the step that was being waited for."""


class Standpoint:
    """Where the fight stood when a command was given, to tell whether it is still meant."""

    def __init__(self, session: Session, command: Command, for_this_turn: bool) -> None:
        self._session, self._command = session, command
        self._for_this_turn = for_this_turn or command.verb.passes_turn or bool(command.implied)
        self._fight, self._position = session.fight, session.history.position
        self._version = session.history.version
        self._is_a_reaction = reaction_taken(session.history, command) is not None

    @property
    def is_behind(self) -> bool:
        return self._session.fight is not self._fight or self._session.history.version != self._version

    def command_now(self) -> Command:
        """The command for the fight as it has become. It raises `Refused` if its moment has gone."""
        history, now, then = self._session.history, self._session.fight, self._fight
        for step in history.steps[self._position : history.position]:
            if intents.is_the_same_deed(self._command, step.verb, step.arguments or {}):
                raise DoneAlready("It has been done already.")
        if now.phase != then.phase or (self._for_this_turn and (now.round, now.active) != (then.round, then.active)):
            raise Refused("The turn has passed.")
        if self._is_a_reaction:
            raise Refused("It is too late to react.")
        return intents.in_fight(self._command, now)


class RollSheet:
    """`asks` are the players' rolls that are needed however the others fall. It is complete when there are none.

    Answering one may bring up more, such as the damage of a hit. The app's own dice are rolled once and kept.
    """

    def __init__(self, session: Session, command: Command, for_this_turn: bool = False) -> None:
        """It raises `Refused` if the command would be. One that is `for_this_turn` does not outlast the turn."""
        self.command, self._session, self._for_this_turn = command, session, for_this_turn
        self.answered: list[tuple[Ask, Roll]] = []
        self.is_taken = False
        self._rolls: dict[str, Roll] = {}
        in_order = session.table_dice(command, lambda ask: ask.by_player)
        with suppress(FacesNeeded):
            session.decide(command, _Source(lambda ask: self._keep(ask, in_order.roll(ask))))
        self.asks = self._open_asks()
        self._standpoint = Standpoint(session, command, for_this_turn)

    def keep_up(self) -> None:
        """After a step from elsewhere, it goes on with every roll so far. It raises `Refused` if it cannot.

        A player who has rolled a hit should not lose it because the GM made a note before the damage was in.
        It may now be complete, and is then to be taken like any other.
        """
        if not self._standpoint.is_behind:
            return
        self.command = self._standpoint.command_now()
        self.asks = self._open_asks()
        self._standpoint = Standpoint(self._session, self.command, self._for_this_turn)

    def is_for(self, command: Command) -> bool:
        """Whether that command would do the same deed a second time."""
        return intents.is_the_same_deed(self.command, command.verb.name, intents.recorded(command))

    def answer(self, key: str, calls: Sequence[Said] = ()) -> None:
        """Give the roll with that key its faces, a result or a total; with none, the app rolls it.

        Faces left over go to what that roll brings up for the same roller, as damage follows a d20.
        """
        ask = next((ask for ask in self.asks if ask.key == key), None)
        if ask is None:
            raise Refused("That roll is not waiting for an answer.")
        dice = TableDice(typed(calls), self._session.dice, lambda _: bool(calls))
        saved = dict(self._rolls), list(self.answered), self.asks
        try:
            while ask:
                known = {ask.key for ask in self.asks}
                self._keep(ask, dice.roll(ask))
                if ask.judge and dice.has_a_total_next:
                    damage = self._damage_after(ask)
                    self._rolls[damage.key] = dice.roll(damage)
                    self.answered.append((damage, self._rolls[damage.key]))
                self.asks = self._open_asks()
                brought_up = (other for other in self.asks if other.key not in known and other.who == ask.who)
                ask = next(filter(dice.answers, brought_up), None)
        except Refused as refusal:
            self._rolls, self.answered, self.asks = saved
            if isinstance(refusal, FacesNeeded):
                raise Refused(f"That takes {len(refusal.ask.pool.dice)} faces: {refusal.ask.pool}.") from None
            raise

    def _damage_after(self, check: Ask) -> Ask:
        """The damage of that check's blow. It may be the app's to roll, or have no dice, and so not be on the sheet."""
        asks: list[Ask] = []
        kept = KeptDice(
            self._rolls, _Source(lambda ask: ask.pool.roll(lambda dice: [Face(sides, 1) for sides in dice]))
        )

        def note(ask: Ask) -> Roll:
            asks.append(ask)
            return kept.roll(ask)

        with suppress(Refused):
            self._session.decide(self.command, _Source(note))
        later = asks[[ask.key for ask in asks].index(check.key) + 1 :]
        following = next((ask for ask in later if ask.kind in ("attack", "defense", "damage")), None)
        if following is None or following.kind != "damage":
            raise Refused("That deals no damage, so it takes no total.")
        return following

    def roll_the_rest(self) -> None:
        dice = self._session.dice
        self._session.decide(self.command, KeptDice(self._rolls, _Source(lambda ask: self._keep(ask, dice.roll(ask)))))
        self.asks = []

    def take(self, by: str = "") -> Done:
        """Make it a step, with the app rolling anything still open. Call it while saving."""
        done = self._session.take(self.command, KeptDice(self._rolls, self._session.dice), by)
        self.is_taken = True
        return done

    def _keep(self, ask: Ask, roll: Roll) -> Roll:
        if ask.key not in self._rolls and (ask.pool.dice or roll.is_total):
            self._rolls[ask.key] = roll
            if ask.by_player or roll.is_total:
                self.answered.append((ask, roll))
        return roll

    def _open_asks(self) -> list[Ask]:
        """A roll that is asked for whether the others show their lowest or their highest does not hang on them."""
        lowest, highest = self._asks_if(lambda sides: 1), self._asks_if(lambda sides: sides)
        return [ask for key, ask in lowest.items() if key in highest]

    def _asks_if(self, face: Callable[[int], int]) -> dict[str, Ask]:
        asks: dict[str, Ask] = {}

        def suppose(ask: Ask) -> Roll:
            if not (ask.by_player and ask.pool.dice) or ask.key in self._rolls:
                roll = self._session.dice.roll(ask)
                return roll if ask.by_player else self._keep(ask, roll)
            # A table that is rolled again on its highest face would never end, so a roll's third coming shows 1s.
            is_looping = sum((other.who, other.what) == (ask.who, ask.what) for other in asks.values()) > 1
            asks[ask.key] = ask
            return ask.pool.roll(lambda dice: [Face(sides, 1 if is_looping else face(sides)) for sides in dice])

        try:
            self._session.decide(self.command, KeptDice(self._rolls, _Source(suppose)))
        except Refused:
            if not asks:
                raise
        return asks

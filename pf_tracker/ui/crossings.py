"""The GM's commands that cross with what a player is doing on a phone."""

from collections.abc import Callable, Sequence
from time import monotonic

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.errors import Refused
from pf_tracker.fight.steps import Step

_TO_SEE_THE_TURN_PASS = 3.0
"""In seconds."""


class Crossings:
    """Each is refused once, so a GM who means the command only has to give it again."""

    def __init__(self) -> None:
        self._while_typing: list[tuple[Callable[[Command], bool], str]] = []
        self._passed: tuple[str, Step | None, float] | None = None
        self._warned_of: list[RollSheet] = []

    def __bool__(self) -> bool:
        return bool(self._while_typing or self._passed)

    def note_while_typing(self, concerns: Callable[[Command], bool], refusal: str) -> None:
        self._while_typing.append((concerns, refusal))

    def note_bar_closed(self) -> None:
        self._while_typing = []

    def note_turn_passed(self, sender: str, step: Step | None) -> None:
        self._passed = sender, step, monotonic()

    def require_none(self, command: Command, last: Step | None, begun: Sequence[tuple[str, RollSheet]]) -> None:
        while_typing, passed = self._while_typing, self._passed
        self._while_typing, self._passed = [], None
        for concerns, refusal in while_typing:
            if concerns(command):
                raise Refused(refusal)
        if not command.verb.passes_turn:
            return
        if passed:
            sender, step, when = passed
            if step is last and monotonic() - when < _TO_SEE_THE_TURN_PASS:
                raise Refused(f"{sender} has just ended that turn. Do it again to end this one too.")
        for sender, sheet in begun:
            if sheet.answered and not sheet.is_for(command) and sheet not in self._warned_of:
                self._warned_of = [sheet for _, sheet in begun]
                raise Refused(
                    f"{sender} has rolled for `{sheet.command.text}`, which still waits. Do it again to drop that."
                )

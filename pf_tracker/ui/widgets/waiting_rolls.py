"""A command that waits in the bar for the players' dice, which the GM enters as they are called."""

import re
from collections.abc import Callable, Sequence
from time import monotonic

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import Ask, Said
from pf_tracker.errors import Refused
from pf_tracker.game.tokens import faces_in
from pf_tracker.ui.toolkit.editor import Editor, TakesText

_TAGGED = re.compile(r"([0-9]*[a-z])(?![a-z])(.*)")
_RESULT_KEYS = {"+": "pass", "-": "fail"}
_TO_SEE_THE_POINTER_MOVE = 0.7
"""In seconds."""


class WaitingRolls(TakesText):
    def __init__(self, session: Session, sheet: RollSheet, wanted: Callable[[Ask], bool], by: str = "") -> None:
        """The app at once rolls whatever is not `wanted` from the table."""
        self.sheet, self.by, self.editor = sheet, by, Editor()
        self._session, self._wanted = session, wanted
        self._place = 0
        self._meant: Ask | None = None
        """The roll that the GM was last on."""
        self._too_late, self._too_late_since = "", 0.0
        """Why that roll has gone, while what the GM types is still meant for it."""
        self._roll_unwanted()
        self._note_what_is_meant()

    @property
    def current(self) -> Ask:
        """The roll that is being typed: that of a tag at the start of the line, or else the one pointed at."""
        return self._read_line()[0]

    def _read_line(self) -> tuple[Ask, str]:
        asks, text = self.sheet.asks, self.editor.text.strip().lower()
        if tagged := _TAGGED.fullmatch(text):
            for ask in asks:
                if ask.who is not None and self._session.fight[ask.who].tag == tagged[1]:
                    return ask, tagged[2]
        return asks[min(self._place, len(asks) - 1)], text

    def typing_into(self) -> Editor:
        return self.editor

    def press(self, key: str) -> bool:
        has_seen = (key.isalpha() and len(key) == 1) or monotonic() - self._too_late_since > _TO_SEE_THE_POINTER_MOVE
        if has_seen and not self.editor.text:
            self._too_late = ""
        try:
            if self._too_late and key in ("enter", "tab", *_RESULT_KEYS):
                why, typed = self._too_late, self.editor.text.strip()
                self.point_at(self._place)
                raise Refused(f"{why}, so {typed or 'that key'} was not used.")
            return self._press(key)
        finally:
            self._note_what_is_meant()

    def _press(self, key: str) -> bool:
        ask, typed = self._read_line()
        if key == "enter":
            self._enter(ask, faces_in(typed))
        elif key in _RESULT_KEYS and ask.judge and not typed.strip():
            self._enter(ask, [_RESULT_KEYS[key]])
        elif key == "tab":
            if typed.strip():
                self._enter(ask, faces_in(typed))
            self.sheet.roll_the_rest()
        elif key in ("up", "down"):
            self.point_at((self.sheet.asks.index(ask) + (1 if key == "down" else -1)) % len(self.sheet.asks))
        else:
            return super().press(key)
        return True

    def point_at(self, place: int) -> None:
        self._place, self._too_late = place, ""
        self.editor.set("")
        self._note_what_is_meant()

    def _note_what_is_meant(self) -> None:
        self._meant = self.current if self.sheet.asks else None

    def _stay_on_what_is_meant(self, why_gone: str) -> None:
        """After a change from elsewhere. A face that was typed for one roll must never go to the next."""
        keys = [ask.key for ask in self.sheet.asks]
        if self._meant and self._meant.key in keys:
            self._place = keys.index(self._meant.key)
        else:
            self._too_late, self._too_late_since = self._too_late or why_gone, monotonic()
        self._note_what_is_meant()

    def answer_for(self, sender: str, key: str, calls: Sequence[Said]) -> None:
        self._note_what_is_meant()
        self.answer(key, calls)
        self._stay_on_what_is_meant(f"{sender} rolled first")

    def _enter(self, ask: Ask, calls: Sequence[Said]) -> None:
        """Faces left over go on down the sheet, so that a whole table's can be typed in a row.

        But the damage that was called with a miss is not the attacker's next roll.
        """
        place, left = self.sheet.asks.index(ask), calls[self.answer(ask.key, calls) :]
        self.point_at(place)
        while left and self.sheet.asks and (self.current.who != ask.who or ask.kind != "attack"):
            ask = self.current
            self.editor.set(" ".join(map(str, left)))  # They stay in the bar if they are refused.
            left = left[self.answer(ask.key, left) :]
            self.point_at(place)

    def answer(self, key: str, calls: Sequence[Said]) -> int:
        """Gives how many of the calls were used. The pointer stays on the roll that it was on."""
        pointed, before = self.sheet.asks[min(self._place, len(self.sheet.asks) - 1)], len(self.sheet.answered)
        self.sheet.answer(key, calls)
        used = sum(len(roll.said) for _, roll in self.sheet.answered[before:])
        self._roll_unwanted()
        self._place = next((place for place, ask in enumerate(self.sheet.asks) if ask.key == pointed.key), self._place)
        return used

    def _roll_unwanted(self) -> None:
        while unwanted := next((ask for ask in self.sheet.asks if not self._wanted(ask)), None):
            self.sheet.answer(unwanted.key)

    def keep_up(self) -> None:
        """After a step from elsewhere. It raises `Refused` if the command no longer stands."""
        self.sheet.keep_up()
        self._roll_unwanted()
        if self.sheet.asks and self._meant not in self.sheet.asks:
            self._stay_on_what_is_meant("That roll is no longer needed")

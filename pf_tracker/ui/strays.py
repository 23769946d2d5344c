"""Keys that reach the resting tracker by mistake, and would change the fight."""

from collections.abc import Sequence
from time import monotonic

from pf_tracker.ui.toolkit.view import Verdict

_TO_READ_AN_OFFER, _LATEST_DIE, _BETWEEN_LETTERS = 1.0, 4.0, 0.6
"""In seconds."""


class Strays:
    """Two kinds: a die called after its prompt has closed, and the rest of a word such as `undo`."""

    def __init__(self) -> None:
        self.explanation = ""
        """Why the last strays were dropped."""
        self.last_key_in_doubt = False
        """The n of `undo` is pressed at once, so that next after undo never waits. It is a stray if `do` follows."""
        self._word = self._rest = ""
        self._prompted, self._since, self._waited = False, 0.0, 0.0

    def after_hotkey(self, key: str, verb: str) -> None:
        self.last_key_in_doubt = (self._rest, key) == ("ndo", "n")
        self._word = "undo" if self.last_key_in_doubt else verb if verb.startswith(key) else ""
        self._rest, self._since = self._word[1 + self.last_key_in_doubt :], monotonic()

    def after_prompt(self) -> None:
        self._prompted, self._since, self._rest, self.last_key_in_doubt = True, monotonic(), "", False

    def judge(self, keys: Sequence[str], silence: bool) -> Verdict:
        if len(keys) == 1 and not silence:
            self._waited = monotonic() - self._since
        if self._waited > _BETWEEN_LETTERS:
            self._rest = ""
        if self._waited > _LATEST_DIE:
            self._prompted = False
        if (self._rest, *keys) == ("ndo", "n"):
            return Verdict.MEANT
        verdict = self._as_faces(keys, silence) if self._prompted else self._as_word("".join(keys), silence)
        if verdict is Verdict.MEANT:
            self._rest, self._prompted = "", False
        return verdict

    def _as_faces(self, keys: Sequence[str], silence: bool) -> Verdict:
        """Faces end in Enter, and an offer's digit does not."""
        ended = keys[-1] == "enter"
        typed = "".join(keys[:-1] if ended else keys)
        if not typed.replace(" ", "").isdecimal():
            return Verdict.MEANT
        if not (ended or silence):
            return Verdict.TOO_SOON_TO_TELL
        if not ended and len(typed) == 1 and self._waited > _TO_READ_AN_OFFER:
            return Verdict.MEANT
        self.explanation = f"No die was wanted, so {typed.strip()} did nothing."
        return Verdict.STRAY

    def _as_word(self, typed: str, silence: bool) -> Verdict:
        if not self._rest.startswith(typed):
            return Verdict.MEANT
        if typed != self._rest:
            return Verdict.MEANT if silence else Verdict.TOO_SOON_TO_TELL
        self.explanation, self._rest = f"{self._word[0]} alone is enough for {self._word}.", ""
        return Verdict.STRAY

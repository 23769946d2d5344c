"""From what terminals send to the keys that the GM meant, strictly in order."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable, Sequence

from textual import constants, events
from textual.app import App

from pf_tracker.ui.toolkit.view import Verdict, View

_MODIFIER = re.compile(r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|\w+_lock|ctrl\+@")
"""Under the kitty protocol each of these is a key of its own. Windows sends any of them as ctrl+@."""
_AT_SIGN = re.compile(r"alt\+(ctrl\+)?[q2vàò0]")
"""Where European layouts have `@`. Some terminals report AltGr as Alt, and leave the character out."""
_PASTED = r"""^[^\w:/?,.]                                # a table, a heading, emphasis
      | ^[A-Z][a-z]{2}.*\s(?s:.*)\d                # a name, and numbers after it
      | ^[^=@\n]*([,:;.][ ] | ([a-z]{2,}[ ]){2}[a-z]{2,}\b(?!=))  # a sentence
      | (?i:\b(hd|hp|ac)\b[ :\t]*\d | \d[ ]?(hd|hp)\b(?!=))"""
_WHITESPACE = {"enter": "\n", "ctrl+j": "\n", "tab": "\t"}
_SHORTEST_PASTE = 8
_SECOND_KEY_OF_A_PASTE, _GAP_IN_A_PASTE, _GAP_IN_A_WORD = 0.002, 0.02, 0.6
"""In seconds."""
_USUAL_ESCAPE_DELAY = constants.ESCAPE_DELAY

Input = events.Key | events.Paste


def pressed(event: events.Key) -> str:
    """The character typed, or else Textual's name for the key."""
    return event.character if event.is_printable and event.character else event.key


def _meant(event: events.Key) -> list[events.Key]:
    if _MODIFIER.fullmatch(event.key):
        return []
    if not event.key.startswith("alt+"):
        return [event]
    if event.character:  # Esc and a quick next key are the same bytes as Alt and that key.
        return [events.Key("escape", None), events.Key(event.character, event.character)]
    return [events.Key("at", "@")] if _AT_SIGN.fullmatch(event.key) else []


def _pasted_text(keys: Sequence[events.Key]) -> str | None:
    """Scripts send keys as fast as a paste does, so it must also read as text and not as keystrokes."""
    characters = [_WHITESPACE.get(key, key) for key in map(pressed, keys)]
    text = "".join(characters)
    if len(keys) < _SHORTEST_PASTE or len(text) > len(keys) or text[0] in ":/":
        return None
    too_fast_for_hands = keys[-1].time - keys[0].time < len(keys) * _GAP_IN_A_PASTE / 2
    return text if too_fast_for_hands and re.search(_PASTED, text.lstrip()[:2_000], re.VERBOSE) else None


class _Waiting:
    """Keys that wait to see what follows them. After a silence they are released, in the application's own queue."""

    def __init__(self, app: App[None], release: Callable[[], Awaitable[None]]) -> None:
        self.keys: list[events.Key] = []
        self._app, self._release = app, release
        self._timer: asyncio.TimerHandle | None = None

    def wait(self, seconds: float) -> None:
        async def expire() -> None:
            if self._timer is timer:
                await self._release()

        if self._timer:
            self._timer.cancel()
        timer = self._timer = asyncio.get_running_loop().call_later(seconds, self._app.call_later, expire)

    def take(self) -> list[events.Key]:
        keys, self.keys, self._timer = self.keys, [], None
        return keys


class Keyboard:
    """It hands each key and paste to `deliver`, in order.

    A key may be held back twice on the way. First, a burst of keys that reads as text becomes a paste, since some
    terminals do not mark one. Then the screen's `judge` may drop keys that were pressed by mistake.
    """

    def __init__(self, app: App[None], deliver: Callable[[Input], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._burst = _Waiting(app, self._end_burst)
        self._doubted = _Waiting(app, self._end_doubt)

    @property
    def waiting(self) -> bool:
        return bool(self._burst.keys or self._doubted.keys)

    @property
    def _view(self) -> View | None:
        """The top screen, unless a menu is taking its keys."""
        screen = self._app.screen
        return screen if isinstance(screen, View) and not screen.menu_box.menus else None

    async def read(self, event: Input) -> None:
        if isinstance(event, events.Paste):
            await self._end_burst()
            await self._end_doubt()
            await self._deliver(event)
            return
        for key in _meant(event):
            if self._burst.keys or (self._view and self._view.takes_long_pastes):
                self._burst.wait(_GAP_IN_A_PASTE if self._burst.keys else _SECOND_KEY_OF_A_PASTE)
                self._burst.keys.append(key)
            else:
                await self._judge(key)

    async def _end_burst(self) -> None:
        keys = self._burst.take()
        if text := _pasted_text(keys):
            await self._deliver(events.Paste(text))
            return
        for key in keys:
            await self._judge(key)

    async def _judge(self, key: events.Key) -> None:
        self._doubted.keys.append(key)
        await self._end_doubt(silence=False)

    async def _end_doubt(self, silence: bool = True) -> None:
        keys, view = self._doubted.keys, self._view
        verdict = view.judge(list(map(pressed, keys)), silence) if view and keys else Verdict.MEANT
        if verdict is Verdict.TOO_SOON_TO_TELL:
            self._doubted.wait(_GAP_IN_A_WORD)
            return
        for key in self._doubted.take():
            if verdict is Verdict.MEANT:
                await self._deliver(key)

    def tune_escape(self) -> None:
        """Textual waits after an Esc in case it begins a sequence, and loses it if a key comes meanwhile.

        Only the end of a long paste is ever cut in two by a read, so the wait is kept where one may come.
        """
        if "ESCDELAY" not in os.environ:
            patient = self._view is not None and (self._view.takes_long_pastes or self._app.focused is not None)
            constants.ESCAPE_DELAY = _USUAL_ESCAPE_DELAY if patient else 0  # type: ignore[misc]

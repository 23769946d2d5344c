"""A line of text being typed or pasted.

Textual's Input needs the focus, which moves a moment after it is asked for: a quick `d a 7 Enter`
would lose keys. This takes each key as it comes.
"""

from collections.abc import Callable

from rich.cells import cell_len

from pf_tracker import limits
from pf_tracker.text import clean
from pf_tracker.ui.toolkit.rows import Row, Span


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, selected: tuple[int, int] | None = None) -> None:
        """What is `selected` is replaced by the next thing typed."""
        self.text = text
        self._anchor, self.cursor = selected or (len(text), len(text))

    def insert(self, text: str) -> None:
        self._replace(self._anchor, self.cursor, clean(text)[: limits.LINE_LENGTH + 1 - len(self.text)])

    def paste(self, text: str) -> bool:
        """The blanks and line breaks that were copied around it are dropped. False if that leaves nothing."""
        if text := text.strip():
            self.insert(text)
        return bool(text)

    def _replace(self, start: int, stop: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self._anchor = self.cursor = start + len(text)

    def press(self, key: str) -> bool:
        """False if it is not a key for editing."""
        cursor, end = self.cursor, len(self.text)
        word = self.text[:cursor].rstrip().rfind(" ") + 1
        before = self._anchor if self._anchor < cursor else max(0, cursor - 1)
        moves = {"left": before, "right": min(end, cursor + 1), "home": 0, "end": end, "ctrl+left": word}
        cuts = {"backspace": (before, cursor), "delete": (self._anchor, cursor + (self._anchor == cursor))}
        cuts |= {"ctrl+w": (word, cursor), "ctrl+u": (0, cursor), "ctrl+k": (cursor, end)}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self._anchor = self.cursor = moves[key]
        elif key in cuts:
            self._replace(*cuts[key])
        else:
            return False
        return True

    def row(self, width: int) -> Row:
        """The part around the cursor."""
        start, stop = self._anchor, self.cursor + (self._anchor == self.cursor)
        first = max(0, start - width)
        while first < start and cell_len(self.text[first:stop]) >= width:
            first += 1
        return [Span(self.text[first:start]), Span(self.text[start:stop] or " ", "chosen"), Span(self.text[stop:])]


class TakesText:
    """The one route for typing and pasting: both go to the editor that `typing_into` gives, and then to `edited`.

    Override `press` only for keys that mean something else than their character, and pass the rest on to this one.
    """

    def typing_into(self) -> Editor | None:
        """The line that takes text now, if any does."""
        return None

    def edited(self) -> None:
        """Called when typing or pasting has changed that line."""

    def press(self, key: str) -> bool:
        """`key` is the character, or else Textual's name for the key. False passes it on to the bindings."""
        return self._edit(lambda editor: editor.press(key))

    def paste(self, text: str) -> bool:
        """False if there was nowhere to put it."""
        return self._edit(lambda editor: editor.paste(text))

    def _edit(self, change: Callable[[Editor], bool]) -> bool:
        if (editor := self.typing_into()) is None:
            return False
        before = editor.text
        taken = change(editor)
        if editor.text != before:
            self.edited()
        return taken

"""Importing monsters from pasted text."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from pf_tracker.campaign.library import Library
from pf_tracker.commands.language.paths import user_path
from pf_tracker.errors import Refused
from pf_tracker.importing import Choices, Sources
from pf_tracker.text import clean
from pf_tracker.ui.screens.import_review import ImportReview
from pf_tracker.ui.toolkit.hints import key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, wrapped
from pf_tracker.ui.toolkit.view import View

_ADVICE = "Paste a table, spreadsheet cells, a file's path, or stat blocks such as: Dune Stalker: 3 {key}, Claws: 2d4"


def _harmless(text: str) -> str:
    """Tabs and line breaks stay, since they give a table its shape."""
    return "\n".join("\t".join(map(clean, line.split("\t"))) for line in text.splitlines())


class PasteMonsters(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "review", "review"),
        Binding("ctrl+t", "take_back", "take an import back"),
        Binding("escape", "close", "cancel"),
    ]
    AUTO_FOCUS = "TextArea"

    def __init__(self, library: Library, text: str, take_back: Callable[[], None]) -> None:
        super().__init__()
        self._library, self._take_back = library, take_back
        self._message = (_ADVICE.format(key=library.game.sheets.rating_name), "cool")
        self._area = TextArea(_harmless(text), soft_wrap=False)
        self._area.border_title, self._area.cursor_blink = "Import monsters", False

    def compose(self) -> ComposeResult:
        yield self._area
        yield Panel(self._foot_rows, "foot")

    def _foot_rows(self, width: int, height: int) -> list[Row]:
        rows = [*wrapped(self._message[0], width, self._message[1]), *[[]] * height][: height - 1]
        return [*rows, key_hints(self.hints(), width)]

    def paste(self, text: str) -> bool:
        self._area.insert(_harmless(text))
        return True

    def refuse(self, refusal: Refused) -> None:
        self._message = (str(refusal), "bad")

    def action_review(self) -> None:
        """The text stays below the review, so that Esc comes back to mend it."""
        ImportReview(self._library, self._sources(), Choices(), after_saving=self.stack.close).show(self.stack)

    def action_take_back(self) -> None:
        self.stack.close(then=self._take_back)

    def _sources(self) -> Sources:
        """A file that is dropped on a terminal arrives as its path, in quotes or with its spaces escaped."""
        if not (text := self._area.text.strip()):
            raise Refused("There is nothing here to import yet.")
        for spelling in (text, text.strip("'").replace("\\ ", " ")) if "\n" not in text else ():
            with suppress(Refused):
                return Sources.at([user_path(spelling)])
        return Sources.pasted(self._area.text)

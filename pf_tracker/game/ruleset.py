"""The seam between the tracker and a game: four small parts and a book. Nothing else knows a game's rules."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from attrs import frozen

from pf_tracker.fight.verify import Bounds
from pf_tracker.game.play import Rules
from pf_tracker.game.presentation import Presentation
from pf_tracker.game.sheets import Book, Sheets

if TYPE_CHECKING:
    from pf_tracker.game.tactics import Tactics


@frozen(repr=False)
class Ruleset(Generic[Book]):
    """What a package in `rules/` exports as `GAME`. It is enough to read and write a saved fight."""

    id: str
    """The name of its package and of its folder in `content/`, with hyphens."""
    title: str
    book: type[Book]
    """The attrs record that the folder's TOML files are read into. Dice such as `"d6"` can be an `Expression`."""
    sheets: type[Sheets[Book, Any]]
    rules: type[Rules[Book]]
    presentation: type[Presentation[Book, Any]]
    tactics: Callable[[], "type[Tactics[Book]]"]
    """A module's function that imports the class and returns it, since only a forecast needs it."""

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.rules.settings, self.rules.bands, self.presentation.armor_name)


class Game:
    """A ruleset with one campaign's book."""

    def __init__(self, ruleset: Ruleset[Any], read_book: Callable[[type[Any]], object]) -> None:
        self.ruleset, self.id, self.title, self._read_book = ruleset, ruleset.id, ruleset.title, read_book

        def book() -> object:
            return self._book

        self.sheets: Sheets[Any, Any] = ruleset.sheets(book)
        self.rules: Rules[Any] = ruleset.rules(book, self.sheets)
        self.presentation: Presentation[Any, Any] = ruleset.presentation(book)

    @cached_property
    def tactics(self) -> "Tactics[Any]":
        return self.ruleset.tactics()(lambda: self._book)

    @cached_property
    def _book(self) -> object:
        return self._read_book(self.ruleset.book)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the book itself, and so need read no files."""
        return Game, (self.ruleset, None), {"_book": self._book}

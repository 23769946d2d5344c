"""What the game's abilities have in common."""

from collections.abc import Callable
from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Ability, Play, Use
from pf_tracker.rules.planet_fantasy import checks
from pf_tracker.rules.planet_fantasy.book import Book

Action = Callable[[Play, Combatant], None]
Uses = list[tuple[str, Use]]


class BookAbility(Ability):
    def __init__(self, book: Book, name: str = "") -> None:
        """`name` is its id in the book, and that of the resource that counts its uses."""
        self.book, self.name = book, name

    def action(self, bearer: Combatant, hint: str, run: Action, on_menu: bool = True) -> Use:
        """Something that only someone who can act can do."""
        return Use(hint, partial(_if_able, run), on_menu and checks.is_able(self.book, bearer))


def _if_able(run: Action, play: Play, bearer: Combatant) -> None:
    play.require_able(bearer)
    run(play, bearer)


class Reaction(BookAbility):
    """It is taken by amending the last step. Any other `use` of it comes too late."""

    def uses(self, bearer: Combatant) -> Uses:
        counted = self.name in bearer.resources
        return [(self.name, Use(f"{bearer.left(self.name)} left" if counted else "", self._too_late, False))]

    def _too_late(self, play: Play, bearer: Combatant) -> None:
        name = self.book.name(self.name)
        if self.name in bearer.resources and not bearer.left(self.name):
            raise Refused(f"{bearer.name} has no {name} left.")
        raise Refused(f"{name} does not fit the last step. It must directly follow the roll that it amends.")

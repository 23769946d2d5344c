"""Looking things up: in the books, and on the sheets of those in the fight."""

from collections.abc import Callable

from pf_tracker.commands.session.session import Session
from pf_tracker.fight.model import Combatant
from pf_tracker.game.verbs import Verb, Who
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.forms import Forms
from pf_tracker.ui.features.importing import Importing


class LookingUp(Feature):
    def verbs(self) -> list[Verb]:
        who = Who("who", optional=True)
        return [
            screen_verb("lookup", "/", "Look up monsters and rules", self.look_up),
            screen_verb(
                "sheet", "i", "Show the whole sheet or stat block of whoever is acting or selected", self.sheet, who
            ),
        ]

    def sheet(self, who: Combatant | None = None) -> None:
        from pf_tracker.ui.screens.sheet import SheetDialog

        if subject := who or self.tracker.subject_or_ask("sheet"):
            self.open(SheetDialog(self.tracker.board.scene, subject))

    def look_up(self) -> None:
        self.look_up_for(self.session, self.tracker.composer.open)

    def look_up_for(self, session: Session, compose: Callable[[str, tuple[int, int] | None], None]) -> None:
        """A monster that is chosen goes to `compose`, as an `add` command."""
        from pf_tracker.ui.screens.lookup import Errands, Lookup

        tracker = self.tracker
        errands = Errands(compose, tracker.feature(Forms).edit_monster, tracker.feature(Importing).open_import)
        self.open(Lookup(session, errands))

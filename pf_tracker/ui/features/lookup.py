"""Looking things up: in the books, and on the sheets of those in the fight."""

from collections.abc import Callable, Sequence
from functools import partial

from pf_tracker.commands.session.session import Session
from pf_tracker.fight.model import Combatant
from pf_tracker.game.verbs import Verb, Who
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.forms import Forms
from pf_tracker.ui.features.importing import Importing
from pf_tracker.ui.toolkit.menu import Choice, Menu


class LookingUp(Feature):
    def verbs(self) -> list[Verb]:
        who = Who("who", optional=True)
        return [
            screen_verb("lookup", "/", "Look up monsters, rules, notes, fights and encounters", self.look_up),
            screen_verb(
                "sheet", "i", "Show the whole sheet or stat block of whoever is acting or selected", self.sheet, who
            ),
        ]

    def sheet(self, who: Combatant | None = None) -> None:
        from pf_tracker.ui.screens.sheet import SheetDialog

        if subject := who or self.tracker.subject_or_ask("sheet"):
            self.open(SheetDialog(self.tracker.board.picture, subject, self._offer_to_print))

    def _offer_to_print(self, character: Combatant) -> None:
        from pf_tracker.commands.session.printing import characters_named

        party = characters_named(self.session.fight, ["party"])
        choices = {character.name: [character], "The whole party": party}
        self.open(
            Menu("A page to print", [Choice(label, "", partial(self._print, who)) for label, who in choices.items()])
        )

    def _print(self, characters: Sequence[Combatant]) -> None:
        from pf_tracker.commands.session.printing import write_page

        path = write_page(self.session, characters)
        show = Choice(
            "Open it in the browser", "print it from there", partial(self.tracker.app.open_url, path.as_uri())
        )
        self.open(Menu("The page is written", [show], str(path)))

    def look_up(self) -> None:
        self.look_up_for(self.session, self.tracker.composer.open)

    def look_up_for(self, session: Session, compose: Callable[[str, tuple[int, int] | None], None]) -> None:
        """A chosen monster goes to `compose` as an `add` command. So does a `roll` that is not for the open fight."""
        from pf_tracker.ui.screens.lookup import Errands, Lookup

        tracker = self.tracker
        run = tracker.run if session is self.session else lambda line: compose(line, None)
        errands = Errands(compose, tracker.feature(Forms).edit_monster, tracker.feature(Importing).open_import, run)
        self.open(Lookup(session, errands, with_journal=session is self.session))

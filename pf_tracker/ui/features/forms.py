"""Opening the forms for characters and monsters."""

from collections.abc import Callable
from pathlib import Path

from pf_tracker.commands.language.command import Command
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Advanced, Joined
from pf_tracker.fight.model import Combatant
from pf_tracker.game import picking
from pf_tracker.game.verbs import CHARACTERS, Option, Verb, Who, Word
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.shopping import Shopping


class Forms(Feature):
    _joining: Command | None = None
    """What a form has just handed over. It may be waiting for the players' dice."""

    def verbs(self) -> list[Verb]:
        who = Who("who", optional=True)
        rolled = Word("how", {"rolled": "roll the scores by the book"}, optional=True)
        return [
            screen_verb("character", "P", "Create a character in a form", self.new_character, rolled),
            screen_verb("picks", "", "Spend any picks that a character has", self.picks, Who("who", CHARACTERS)),
            screen_verb("edit", "e", "Edit whoever is selected or acting in a form", self.edit, who),
        ]

    def new_character(self, how: str = "") -> None:
        from pf_tracker.ui.forms.characters import NewCharacter
        from pf_tracker.ui.screens.form import Form

        form = NewCharacter(self.session, self._join)
        if how and not form.can_roll({}):
            raise Refused(f"{self.session.game.title} rolls no scores.")
        self.open(Form(form.rolled({}) if how else form))

    def _join(self, command: Command) -> None:
        self.tracker.take(command)
        self._joining = command

    def at_rest(self) -> None:
        """Someone who was rolled up has money and no gear, so the shop comes next."""
        command, self._joining = self._joining, None
        last, rolling_up = self.session.history.last, command and self.session.game.sheets.rolling_up()
        if command and last and rolling_up and last.verb == command.verb.name == rolling_up.verb:
            joined = next(event.combatant for event in last.events if isinstance(event, Joined))
            self.tracker.feature(Shopping).shop(joined)

    def offers(self) -> list[Option]:
        """After a level, and for as long as picks are all that has been spent since."""
        risen: set[int] = set()
        history = self.session.history
        for place in reversed(range(history.position)):
            if (step := history.steps[place]).verb != "pick":
                risen = {event.who for event in step.events if isinstance(event, Advanced)}
                break
        fight, sheets = self.session.fight, self.session.game.sheets
        return [option for who in sorted(risen) for option in picking.options(sheets, fight[who])]

    def picks(self, who: Combatant) -> None:
        from pf_tracker.ui.forms.characters import SpendPicks
        from pf_tracker.ui.screens.form import Form

        self.open(Form(SpendPicks(self.session, who, self.tracker.take)))

    def edit(self, who: Combatant | None = None) -> None:
        from pf_tracker.ui.forms.combatants import EditCombatant
        from pf_tracker.ui.screens.form import Form

        if combatant := who or self.tracker.subject_or_ask("edit"):
            self.open(Form(EditCombatant(self.session, combatant, self.tracker.take)))

    def edit_monster(self, block: StatBlock | None, copy: bool, saved: Callable[[StatBlock, Path], None]) -> None:
        """For look-up: a new monster, a changed one or a copy. `saved` is told where it was kept."""
        from pf_tracker.ui.forms.bestiary import MonsterForm
        from pf_tracker.ui.screens.form import Form

        self.open(Form(MonsterForm(self.session, block, copy, saved)))

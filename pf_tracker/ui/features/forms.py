"""Opening the forms for characters and monsters."""

from collections.abc import Callable
from pathlib import Path

from pf_tracker.fight.model import Combatant
from pf_tracker.game.verbs import Verb, Who
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.ui.features.feature import Feature, screen_verb


class Forms(Feature):
    def verbs(self) -> list[Verb]:
        who = Who("who", optional=True)
        return [
            screen_verb("character", "P", "Create a character in a form", self.new_character),
            screen_verb("edit", "e", "Edit whoever is selected or acting in a form", self.edit, who),
        ]

    def new_character(self) -> None:
        from pf_tracker.ui.forms.combatants import NewCharacter
        from pf_tracker.ui.screens.form import Form

        self.open(Form(NewCharacter(self.session, self.tracker.run)))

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

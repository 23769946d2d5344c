"""One combatant's whole sheet or stat block, over the fight."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.fight.model import Combatant
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import Row, labelled, wrapped
from pf_tracker.ui.widgets import detail
from pf_tracker.ui.widgets.scene import Scene


class SheetDialog(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn_to(1)", "or a tag: someone else", key_display="←→"),
        Binding("left", "turn_to(-1)", show=False),
        Binding("b,pageup", "page(-1)", show=False),
    ]

    def __init__(self, scene: Scene, combatant: Combatant) -> None:
        super().__init__(combatant.name, self._rows)
        self._scene, self._combatant = scene, combatant

    def _rows(self, width: int, _: int) -> list[Row]:
        scene, combatant = self._scene, self._combatant
        sections = (
            detail.summary_rows(scene, combatant, width),
            [row for note in combatant.notes for row in wrapped(f"» {note}", width, "accent", indent=2)],
            labelled(scene.game.presentation.facts(combatant), width) + detail.supply_rows(scene, combatant, width),
            detail.condition_rows(scene, combatant, width),
            detail.need_rows(scene, combatant, width),
        )
        return [row for section in sections if section for row in ([], *section)][1:]

    def press(self, key: str) -> bool:
        tagged = [combatant for combatant in self._scene.fight.present() if combatant.tag == key]
        if tagged:
            self._show(tagged[0])
        return bool(tagged)

    def action_turn_to(self, by: int) -> None:
        everyone = self._scene.fight.present()
        self._show(everyone[(everyone.index(self._combatant) + by) % len(everyone)])

    def _show(self, combatant: Combatant) -> None:
        self._combatant, self.body.top = combatant, 0
        self.body.set_title(combatant.name)

"""One combatant's whole sheet or stat block, over the fight."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.fight.model import Combatant
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import Row, labelled, wrapped
from pf_tracker.ui.widgets import detail
from pf_tracker.ui.widgets.picture import Picture
from pf_tracker.ui.widgets.whole_sheet import section_rows
from pf_tracker.views.sheet import WholeSheet, whole_sheet


class SheetDialog(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn_to(1)", "or a tag: someone else", key_display="←→"),
        Binding("P", "print", "print"),
        Binding("left", "turn_to(-1)", show=False),
        Binding("b,pageup", "page(-1)", show=False),
    ]

    def __init__(self, picture: Picture, combatant: Combatant, print_for: Callable[[Combatant], None]) -> None:
        super().__init__(combatant.name, self._rows)
        self._picture, self._combatant, self._print = picture, combatant, print_for
        self._whole = self._whole_sheet()

    def _rows(self, width: int, _: int) -> list[Row]:
        picture, combatant = self._picture, self._combatant
        summary = detail.summary_rows(picture, combatant, width)
        notes = [row for note in combatant.notes for row in wrapped(f"» {note}", width, "accent", indent=2)]
        supplies, needs = detail.supply_rows(picture, combatant, width), detail.need_rows(picture, combatant, width)
        if self._whole:
            sections = [summary + supplies, notes, needs, *(section_rows(part, width) for part in self._whole.sections)]
        else:
            block = labelled(picture.game.presentation.facts(combatant), width) + supplies
            sections = [summary, notes, block, detail.condition_rows(picture, combatant, width), needs]
        return [row for section in sections if section for row in ([], *section)][1:]

    def _whole_sheet(self) -> WholeSheet | None:
        picture, combatant = self._picture, self._combatant
        return whole_sheet(picture.game, picture.fight, combatant) if combatant.is_character else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._combatant.is_character if action == "print" else super().check_action(action, parameters)

    def action_print(self) -> None:
        self._print(self._combatant)

    def press(self, key: str) -> bool:
        tagged = [combatant for combatant in self._picture.fight.present() if combatant.tag == key]
        if tagged:
            self._show(tagged[0])
        return bool(tagged)

    def action_turn_to(self, by: int) -> None:
        everyone = self._picture.fight.present()
        self._show(everyone[(everyone.index(self._combatant) + by) % len(everyone)])

    def _show(self, combatant: Combatant) -> None:
        self._combatant, self.body.top = combatant, 0
        self._whole = self._whole_sheet()
        self.body.set_title(combatant.name)

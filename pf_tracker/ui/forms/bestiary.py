"""The form for a monster in the bestiary."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import evolve as replace

from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Advice, Values, read_fields
from pf_tracker.game import editing
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import structure, unstructure
from pf_tracker.text import as_name
from pf_tracker.ui.forms import abilities
from pf_tracker.ui.forms.subject import NAME, PartForm, Subject
from pf_tracker.views.blocks import block_facts


def monster_parts(session: Session) -> dict[str, PartForm]:
    """A cue's form may lead to that of another monster, which is this one's next phase."""
    return abilities.parts(
        session, lambda name, saved: MonsterForm(session, None, False, lambda block, _: saved(block.name), name)
    )


class MonsterForm(Subject):
    def __init__(
        self,
        session: Session,
        block: StatBlock | None,
        copy: bool,
        saved: Callable[[StatBlock, Path], None],
        name: str = "",
    ) -> None:
        """For a new monster, a changed one or a copy. `saved` is told where it was kept."""
        self._game, self._library, self._saved = session.game, session.library, saved
        self._table = unstructure(block) if block else {}
        self._own_name = block.name.casefold() if block and not copy else None
        initial = editing.block_values(self._game.sheets, block) if block else {"name": name}
        if block:
            initial["name"] = f"{block.name} 2" if copy else block.name
        rating, *rest = abilities.with_suggestions(self._game, self._game.sheets.monster_fields)
        fields = [NAME, replace(rating, required=block is None or block.rating is not None), *rest]
        super().__init__("Edit monster" if self._own_name else "New monster", fields, initial, monster_parts(session))

    def require_free(self, name: str) -> None:
        if name.casefold() != self._own_name and self._library.established(name):
            raise Refused(f"the bestiary has {name} already. Edit that one, or choose another name.")

    def advice(self, values: Values) -> Mapping[str, Advice]:
        return abilities.monster_advice(values)

    def _block(self, changes: Values) -> StatBlock:
        """What the form does not ask for, such as a monster's parts, is kept."""
        with at("name", field=True):
            self.require_free(name := as_name(changes.get("name") or self.initial["name"]))
        records = {key: list(map(unstructure, changes[key])) for key in self.parts if key in changes}
        typed = {key: text for key, text in changes.items() if text and key not in records}
        kept = {key: value for key, value in self._table.items() if key not in changes}
        table = kept | read_fields(self.fields, typed, complete=False) | records | {"name": name}
        return structure(table, self._game.sheets.stat_block)

    def preview(self, changes: Values) -> Sequence[Fact]:
        return block_facts(self._game, self._game.sheets.complete(self._block(changes)))

    def save(self, changes: Values) -> None:
        block = self._block(changes)
        self._saved(block, self._library.keep(block))

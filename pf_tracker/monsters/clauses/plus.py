"""`plus d6 fire`, which lands whether or not a save is passed."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Clause
from pf_tracker.monsters.vocabulary import AMOUNT, BARE_TYPE, GameWords, spaced
from pf_tracker.records import Table


def with_plus_as_extra(table: Table) -> Table:
    """With no save the two are the same, and `extra` is the key that every release reads."""
    if "plus" not in table or "extra" in table or table.get("save"):
        return table
    others = {key: value for key, value in table.items() if key not in ("plus", "plus_type")}
    return others | {"extra": table["plus"]} | ({"extra_type": table["plus_type"]} if "plus_type" in table else {})


class Plus(Clause):
    """Only an attack with a save keeps it."""

    patterns = (rf"plus (?P<plus>{AMOUNT})(?: (?P<plus_type>{BARE_TYPE}))?(?: damage)?",)
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.plus)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (
            Field("plus", "dice", "more damage on a hit, which the save does not avoid", label="Plus damage"),
            Field("plus_type", "text", "of the plus damage", descriptions=game.damage_types),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"plus": "save" in values or "plus" in values, "plus_type": "plus" in values}

    def check(self, attack: AttackRecord) -> None:
        if attack.plus and not attack.save:
            raise Refused("with no save, plus and extra damage are the same thing. Give one, or name a save.")

    def words(self, attack: AttackRecord) -> str:
        return f"plus {self.sentence(attack)}"

    def sentence(self, attack: AttackRecord) -> str:
        return spaced(attack.plus, attack.plus_type)

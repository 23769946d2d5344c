"""`no defense`, which a gaze or a cry has without saying so."""

from collections.abc import Sequence

from pf_tracker.fields import Field
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Clause, flag
from pf_tracker.monsters.vocabulary import GameWords
from pf_tracker.records import Table

_GAZES_AND_CRIES = ("gaze", "stare", "glare", "shriek", "scream", "wail", "howl", "song")


def goes_without_saying(name: str, has_a_save: bool, deals_damage: bool) -> bool:
    """Whether an attack in words, typed or imported, has no defense roll unless it says `with defense`."""
    return has_a_save and not deals_damage and name.lower().endswith(_GAZES_AND_CRIES)


def _is_implied(attack: AttackRecord) -> bool:
    return goes_without_saying(attack.name, bool(attack.save), attack.damage is not None or attack.half)


class NoDefense(Clause):
    patterns = (r"(?P<no_defense>no|with) defen[sc]e",)

    def is_in(self, attack: AttackRecord) -> bool:
        return attack.no_defense or _is_implied(attack)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (flag("no_defense", "No defense", "like a gaze: no roll to hit, and no damage unless you give some"),)

    def values(self, table: Table) -> Table:
        if "no_defense" in table:
            return {"no_defense": table["no_defense"].lower() == "no"}
        is_implied = goes_without_saying(table.get("name", ""), "save" in table, "damage" in table or "half" in table)
        return {"no_defense": True} if is_implied else {}

    def words(self, attack: AttackRecord) -> str:
        return "no defense" if attack.no_defense else "with defense"

    def sentence(self, attack: AttackRecord) -> str:
        return "no defense" if attack.no_defense else ""

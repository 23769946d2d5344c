"""`recharge 5` and `3 times a fight`. The count is a resource of the monster, which `LimitedAttacks` keeps up."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.fight.model import Combatant
from pf_tracker.monsters.attack_record import RECHARGE_DIE, AttackRecord
from pf_tracker.monsters.clauses.clause import Limit
from pf_tracker.monsters.vocabulary import GameWords
from pf_tracker.records import Table
from pf_tracker.text import counted


class Recharge(Limit):
    patterns = (r"recharges? (?P<recharge>[0-9]{1,3})(?:\+|[-–]6)?",)

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.recharge)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (
            Field("recharge", help=f"it comes back on this or more on a d{RECHARGE_DIE}", low=1, high=RECHARGE_DIE),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"recharge": "uses" not in values}

    def values(self, table: Table) -> Table:
        return {"recharge": int(table["recharge"])} if "recharge" in table else {}

    def check(self, attack: AttackRecord) -> None:
        if attack.recharge and attack.uses:
            raise Refused("give a recharge or a number of uses, not both.")

    def words(self, attack: AttackRecord) -> str:
        return f"recharge {attack.recharge}"

    def sentence(self, attack: AttackRecord) -> str:
        return f"recharges on a d{RECHARGE_DIE} of {attack.recharge} or more"

    def refusal(self, attack: AttackRecord, monster: Combatant) -> str:
        return "" if monster.left(attack.word) else f"{monster.name}'s {attack.name} has not recharged."


class UsesAFight(Limit):
    patterns = (r"(?P<uses>once|twice|[0-9]{1,6} times?) (?:a|per) fight",)

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.uses)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (Field("uses", help="how often it can be used in a fight", low=1, label="Uses a fight"),)

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"uses": "recharge" not in values}

    def values(self, table: Table) -> Table:
        said = table.get("uses", "").lower()
        return {"uses": {"once": 1, "twice": 2}.get(said) or int(said.partition(" ")[0])} if said else {}

    def words(self, attack: AttackRecord) -> str:
        return "once a fight" if attack.uses == 1 else f"{attack.uses} times a fight"

    def sentence(self, attack: AttackRecord) -> str:
        return "once a fight" if attack.uses == 1 else f"{counted(attack.uses or 0, 'time')} a fight"

    def refusal(self, attack: AttackRecord, monster: Combatant) -> str:
        return "" if monster.left(attack.word) else f"{monster.name} has no {attack.name} left in this fight."

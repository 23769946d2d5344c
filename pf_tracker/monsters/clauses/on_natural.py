"""`on 17+ 2d8`."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import BEST_NATURAL, AttackRecord
from pf_tracker.monsters.clauses.clause import Clause, Hit
from pf_tracker.monsters.vocabulary import AMOUNT, GameWords
from pf_tracker.records import Table


class OnNatural(Clause):
    patterns = (
        rf"on (?:a )?(?:natural )?(?P<on_natural>[0-9]{{1,3}})(?:\+|[-–]20|(?<=20))"
        rf" (?:plus )?(?P<on_natural_damage>{AMOUNT})(?: damage)?",
    )
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.on_natural)

    def fields(self, game: GameWords) -> Sequence[Field]:
        help = "a hit deals more on this face or above; 17 is the monster's best four"
        return (
            Field("on_natural", help=help, low=1, high=BEST_NATURAL, label="On a natural"),
            Field("on_natural_damage", "dice", "what that roll adds", label="It adds"),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        rolls = "yes" not in (values["half"], values["no_defense"])
        return {"on_natural": rolls, "on_natural_damage": rolls and "on_natural" in values}

    def values(self, table: Table) -> Table:
        return {"on_natural": int(table["on_natural"])} if "on_natural" in table else {}

    def check(self, attack: AttackRecord) -> None:
        if bool(attack.on_natural) != bool(attack.on_natural_damage):
            raise Refused("give both the natural roll and the damage that it adds, as in `on 17+ 2d8`.")
        if attack.on_natural and (attack.half or attack.no_defense):
            raise Refused("a natural roll is for attacks that roll to hit.")

    def words(self, attack: AttackRecord) -> str:
        return f"on {attack.on_natural}+ {attack.on_natural_damage}"

    def sentence(self, attack: AttackRecord) -> str:
        return f"on a natural {attack.on_natural}+, {attack.on_natural_damage} more"

    def after_hit(self, attack: AttackRecord, natural: int, hit: Hit) -> None:
        if attack.on_natural and attack.on_natural_damage and natural >= attack.on_natural:
            hit.add_damage(attack.on_natural_damage, f"{attack.name} on {attack.on_natural}+", attack.type)

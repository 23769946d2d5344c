"""`d4+2 targets`. `game/routines.py` rolls it, before anyone saves."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Clause
from pf_tracker.monsters.vocabulary import AMOUNT, GameWords


class Targets(Clause):
    patterns = (rf"(?:up to )?(?P<targets>{AMOUNT}) targets?",)
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.targets)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (Field("targets", "dice", "how many it catches, such as d4+2"),)

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"targets": "yes" in (values["half"], values["no_defense"])}

    def check(self, attack: AttackRecord) -> None:
        if attack.targets and not (attack.half or attack.no_defense):
            raise Refused("a number of targets is for an attack with `for half` or `no defense`.")
        if attack.targets and attack.targets.lowest < 1:
            raise Refused("it must catch at least 1 target.")

    def words(self, attack: AttackRecord) -> str:
        return f"up to {attack.targets} targets"

    def sentence(self, attack: AttackRecord) -> str:
        return f"catches up to {attack.targets}, in the order named"

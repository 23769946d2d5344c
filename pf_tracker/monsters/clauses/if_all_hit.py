"""`if all hit 2d8`."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Clause, Hit
from pf_tracker.monsters.vocabulary import AMOUNT, GameWords


class IfAllHit(Clause):
    patterns = (rf"if (?:all|both) hit (?:plus )?(?P<if_all_hit>{AMOUNT})(?: damage)?",)
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.if_all_hit)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (Field("if_all_hit", "dice", "more damage if every one of them hits", label="If all hit"),)

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"if_all_hit": "yes" not in (values["half"], values["no_defense"])}

    def check(self, attack: AttackRecord) -> None:
        if attack.if_all_hit and (attack.half or attack.no_defense):
            raise Refused("`if all hit` is for attacks that roll to hit.")

    def words(self, attack: AttackRecord) -> str:
        return f"if all hit {attack.if_all_hit}"

    def sentence(self, attack: AttackRecord) -> str:
        return f"if {'both' if attack.count == 2 else 'all'} hit, {attack.if_all_hit} more"

    def after_blows(self, attack: AttackRecord, hits: int, hit: Hit) -> None:
        if attack.if_all_hit and hits == attack.count:
            hit.add_damage(attack.if_all_hit, f"all its {attack.name}", attack.type)

"""`save might or 2d6 poison`. It also holds the `plus d6 poison` of an attack that has no save."""

from collections.abc import Mapping, Sequence

from pf_tracker.dice import Expression
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Consequence, HasRules
from pf_tracker.monsters.vocabulary import AMOUNT, BARE_TYPE, GameWords, spaced

_EXTRA = rf"(?P<extra>{AMOUNT})(?: (?P<extra_type>{BARE_TYPE}))?(?: damage)?"


class ExtraDamage(Consequence):
    patterns = ()
    patterns_after_a_save = (rf"(?:take )?{_EXTRA}",)
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.extra)

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (
            Field("extra", "dice", "more damage on a hit, such as venom's", label="Extra damage"),
            Field("extra_type", "text", "of the extra damage", descriptions=game.damage_types),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"extra_type": "extra" in values}

    def words(self, attack: AttackRecord) -> str:
        return f"plus {self.words_after_a_save(attack)}"

    def words_after_a_save(self, attack: AttackRecord) -> str:
        return spaced(attack.extra, attack.extra_type)

    def sentence(self, attack: AttackRecord) -> str:
        return spaced(f"take {attack.extra} more", attack.extra_type)

    def adds(self, attack: AttackRecord) -> tuple[Expression, str]:
        assert attack.extra
        return attack.extra, attack.extra_type or attack.type

    def worth(self, attack: AttackRecord, has_rules: HasRules) -> tuple[Expression | None, bool]:
        return attack.extra, False

"""`drains d4 might`."""

from collections.abc import Mapping, Sequence

from pf_tracker.dice import Expression
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Consequence, HasRules, Hit
from pf_tracker.monsters.vocabulary import AMOUNT, LEVEL, MAX_HP, WORD, GameWords, score_name
from pf_tracker.records import Table
from pf_tracker.text import unknown

_DRAIN = rf"(?:a |(?P<drain_by>{AMOUNT}) )?(?P<drain>{WORD})"


class Drain(Consequence):
    patterns = (rf"(?:and )?drains {_DRAIN}",)
    patterns_after_a_save = (rf"(?:lose|drains?) {_DRAIN}",)
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.drain)

    def fields(self, game: GameWords) -> Sequence[Field]:
        lost = {name: f"They lose {score_name(name)}." for name in (*game.scores, LEVEL, MAX_HP)}
        return (
            Field("drain", "choice", "what a hit takes away for good", choices=lost, descriptions=lost, label="Drains"),
            Field("drain_by", "dice", "how much is drained", "1"),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"drain_by": "drain" in values}

    def values(self, table: Table) -> Table:
        return {"drain": LEVEL} if table.get("drain", "").lower() == "levels" else {}

    def check_scores(self, attack: AttackRecord, scores: Sequence[str]) -> None:
        if attack.drain not in (drainable := (*scores, LEVEL, MAX_HP)):
            raise unknown("thing to drain", attack.drain, drainable)

    def words(self, attack: AttackRecord) -> str:
        return f"drains {attack.drain_by} {attack.drain}"

    def words_after_a_save(self, attack: AttackRecord) -> str:
        return f"lose {attack.drain_by} {attack.drain}"

    def sentence(self, attack: AttackRecord) -> str:
        return f"lose {attack.drain_by} {score_name(attack.drain)}"

    def land(self, attack: AttackRecord, hit: Hit) -> None:
        hit.drain(attack.drain, max(0, hit.throw(attack.drain_by, f"the {attack.name}'s drain", "drain")))

    def worth(self, attack: AttackRecord, has_rules: HasRules) -> tuple[Expression | None, bool]:
        return None, True

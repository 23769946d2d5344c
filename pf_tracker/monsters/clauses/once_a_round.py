"""`once a round`."""

from collections.abc import Sequence

from pf_tracker.fields import Field
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Limit, flag
from pf_tracker.monsters.vocabulary import GameWords
from pf_tracker.records import Table

USED_THIS_ROUND = Mark("used-this-round", "round")


class OnceARound(Limit):
    patterns = (r"(?P<once_a_round>once a round)",)

    def is_in(self, attack: AttackRecord) -> bool:
        return attack.once_a_round

    def fields(self, game: GameWords) -> Sequence[Field]:
        return (flag("once_a_round", "Once a round", "however many turns it gets"),)

    def values(self, table: Table) -> Table:
        return {"once_a_round": True} if "once_a_round" in table else {}

    def words(self, attack: AttackRecord) -> str:
        return "once a round"

    sentence = words

    def refusal(self, attack: AttackRecord, monster: Combatant) -> str:
        is_used = monster.marked(USED_THIS_ROUND, attack.name)
        return f"{monster.name} can use its {attack.name} only once a round." if is_used else ""

"""`save might or …` and `save finesse for half`."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Clause, flag
from pf_tracker.monsters.vocabulary import GameWords, score_name, spaced
from pf_tracker.records import Table
from pf_tracker.text import unknown


class Save(Clause):
    """An attack's consequences are worded round it, so `Attack` and `descriptions` put the two together."""

    patterns = (r"save (?P<save>[\w-]+)(?P<half> (?:for|or|or take) half| or halved| halves)?(?: damage)?",)
    is_imported = False

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.save)

    def fields(self, game: GameWords) -> Sequence[Field]:
        avoids = "a pass avoids the effect, extra damage and drain"
        return (
            Field("save", "choice", avoids, choices=game.scores, label="Save with"),
            flag("half", "Save for half", "an area: no defense roll, and each target saves for half the damage"),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"half": "save" in values}

    def values(self, table: Table) -> Table:
        return {"half": True} if "half" in table else {}

    def check(self, attack: AttackRecord) -> None:
        if (attack.half or attack.save_ends) and not attack.save:
            raise Refused("name the score to save with, as in: save might for half.")

    def check_scores(self, attack: AttackRecord, scores: Sequence[str]) -> None:
        if attack.save and attack.save not in scores:
            raise unknown("save", attack.save, scores)

    def words(self, attack: AttackRecord) -> str:
        return spaced(f"save {attack.save}", attack.half and "for half")

    def sentence(self, attack: AttackRecord) -> str:
        score = score_name(attack.save or "")
        return f"each target saves with {score} for half" if attack.half else f"save with {score}"

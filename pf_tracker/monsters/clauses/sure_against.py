"""`sure against grabbed`. A game's `strike` leaves out the roll, since only it knows what that roll is."""

from collections.abc import Mapping, Sequence

from pf_tracker.fields import Field, Values
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.clauses.clause import Clause
from pf_tracker.monsters.vocabulary import GameWords


class SureAgainst(Clause):
    patterns = (r"sure against (?P<sure_against>[\w-]+)",)

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.sure_against)

    def fields(self, game: GameWords) -> Sequence[Field]:
        hint = "it hits anyone with this condition without a roll"
        return (Field("sure_against", "text", hint, descriptions=game.conditions),)

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"sure_against": "yes" not in (values["half"], values["no_defense"]) or "sure_against" in values}

    def words(self, attack: AttackRecord) -> str:
        return f"sure against {attack.sure_against}"

    def sentence(self, attack: AttackRecord) -> str:
        return f"hits anyone {attack.sure_against} without a roll"

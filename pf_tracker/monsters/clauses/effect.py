"""`causes paralyzed d4`: a condition, a fall or death."""

import re
from collections.abc import Mapping, Sequence

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.monsters.attack_record import DEAD, DOWN, AttackRecord
from pf_tracker.monsters.clauses.clause import Consequence, HasRules, Hit, flag
from pf_tracker.monsters.vocabulary import AMOUNT, TYPE, GameWords, spaced
from pf_tracker.records import Table

EFFECT_NAMES = {
    r"paraly[sz](?:is|ed|ation)": "paralyzed",
    r"petrif(?:y|ied|ication|action)|turn(?:ed)? to stone": "petrified",
    r"dies?|death|dead|killed|slain": DEAD,
    r"oofa|ooa|out of action|down": DOWN,
}
"""The other words for an effect, whether it is typed or imported."""
_NO_EFFECT = "none|nothing|negates|full|double|halved|halves|more|less"
_EFFECT = (
    rf"(?!(?:{_NO_EFFECT})(?: |$))(?P<effect>{TYPE})"
    rf"(?: (?!{AMOUNT} (?:times|targets?)(?: |$))(?:for )?(?P<rounds>{AMOUNT})(?! times)(?: rounds?)?)?"
    rf"(?: taking (?P<ongoing>{AMOUNT})(?: damage)? (?:a|each) turn)?(?P<save_ends> save ends)?"
)
_STATES = ("ed", "ing", "prone", "asleep", "blind", "deaf", "frozen", "drunk", "sick", "stuck", "held", "unconscious")
"""The endings of conditions that someone can be, rather than suffer."""


class Effect(Consequence):
    patterns = (rf"(?:and )?causes {_EFFECT}",)
    patterns_after_a_save = (_EFFECT,)
    is_imported = False
    comes_last = True

    def is_in(self, attack: AttackRecord) -> bool:
        return bool(attack.effect)

    def fields(self, game: GameWords) -> Sequence[Field]:
        effects = {DOWN: "They fall to 0 HP.", DEAD: "They die.", **game.conditions}
        return (
            Field("effect", "text", "what a hit leaves; any word will do", descriptions=effects),
            Field("rounds", "dice", "how long the effect lasts; left out, until it is cleared", low=1),
            Field("ongoing", "dice", "damage that the effect deals each turn", label="Each turn"),
            flag("save_ends", "Save ends it", "the victim saves again each turn"),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        lasts = values.get("effect", "").lower() not in ("", DOWN, DEAD)
        return {"rounds": lasts, "ongoing": lasts, "save_ends": lasts and "save" in values}

    def values(self, table: Table) -> Table:
        said = table.get("effect", "").lower()
        names = [name for words, name in EFFECT_NAMES.items() if said and re.fullmatch(words, said)]
        named: Table = {"effect": names[0]} if names else {}
        return named | ({"save_ends": True} if "save_ends" in table else {})

    def check(self, attack: AttackRecord) -> None:
        if (attack.rounds or attack.ongoing or attack.save_ends) and attack.effect in ("", DOWN, DEAD):
            raise Refused("only a condition can last, deal damage each turn or end on a save. Name one.")
        if attack.rounds and attack.rounds.highest < 1:
            raise Refused("rounds must be at least 1.")

    def words(self, attack: AttackRecord) -> str:
        return f"causes {self.words_after_a_save(attack)}"

    def words_after_a_save(self, attack: AttackRecord) -> str:
        ongoing = attack.ongoing and f"taking {attack.ongoing} a turn"
        return spaced(attack.effect, attack.rounds, ongoing, attack.save_ends and "save ends")

    def sentence(self, attack: AttackRecord) -> str:
        if attack.effect in (DOWN, DEAD):
            return "fall to 0 HP" if attack.effect == DOWN else "die"
        state = f"{'be' if attack.effect.endswith(_STATES) else 'suffer'} {attack.effect}"
        rounds = f" for {attack.rounds} round{'s' * (attack.rounds.highest > 1)}" if attack.rounds else ""
        ongoing = f", taking {attack.ongoing} a turn" if attack.ongoing else ""
        return f"{state}{rounds}{ongoing}{' (a save each turn ends it)' if attack.save_ends else ''}"

    def matters_to(self, attack: AttackRecord, victim: Combatant) -> bool:
        """A second dose matters only if it makes the condition last longer."""
        return bool(attack.rounds) or not victim.named(attack.effect)

    def land(self, attack: AttackRecord, hit: Hit) -> None:
        if attack.effect in (DOWN, DEAD):
            hit.fell("down" if attack.effect == DOWN else "dead")
            return
        rounds = attack.rounds and max(1, hit.throw(attack.rounds, "its rounds", "rounds"))
        save = attack.save if attack.save and attack.save_ends else ""
        type = attack.type if attack.ongoing else ""
        hit.afflict(Condition(attack.effect, rounds, damage=attack.ongoing, save=save, type=type))

    def worth(self, attack: AttackRecord, has_rules: HasRules) -> tuple[Expression | None, bool]:
        return None, self._acts(attack, has_rules)

    def unplayed(self, attack: AttackRecord, has_rules: HasRules) -> str:
        return "" if self._acts(attack, has_rules) else f"what {attack.effect} does"

    def _acts(self, attack: AttackRecord, has_rules: HasRules) -> bool:
        return bool(attack.ongoing) or attack.effect in (DOWN, DEAD) or has_rules(attack.effect)

"""RBF's rules, gathered for the tracker."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from pf_tracker.fields import Field
from pf_tracker.fight.model import Combatant, Condition, Gauge, Sheet
from pf_tracker.game.abilities import common_abilities
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.play import SHARED_SETTINGS, Ability, Play, Rules
from pf_tracker.game.ruleset import Ruleset
from pf_tracker.game.verbs import Verb
from pf_tracker.rules.rbf import attacks, blows, checks, conditions, defense, downtime, monster_attacks, order, verbs
from pf_tracker.rules.rbf.actions import Actions
from pf_tracker.rules.rbf.afflictions import Afflictions, Shock, Weaknesses
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.concentration import Concentration
from pf_tracker.rules.rbf.creation import Creation
from pf_tracker.rules.rbf.describe import Descriptions
from pf_tracker.rules.rbf.sheets import ACTIONS, Character

if TYPE_CHECKING:
    from pf_tracker.rules.rbf.tactics import PlainTactics


class Rbf(Rules[Book]):
    settings = (
        *SHARED_SETTINGS,
        Field("critical_margin", help="house rule: how far from the TN a critical is", default=5, low=1),
    )

    dice_for = staticmethod(checks.dice_for)
    save = staticmethod(checks.save)
    initiative = staticmethod(order.initiative)
    attack = staticmethod(attacks.attack)
    strike = staticmethod(monster_attacks.strike)
    critical = staticmethod(blows.critical)

    def abilities(self, sheet: Sheet) -> Sequence[Ability]:
        own = [Concentration(), defense.Energy()] if isinstance(sheet, Character) else []
        everyones = [order.Frost(), Weaknesses(), *common_abilities(sheet), Shock(), Afflictions()]
        return [*everyones, Actions(self.book), downtime.TreatedWounds(), *own]

    def words_for_a_roll(self) -> Collection[str]:
        return self.book.ladders

    def attack_words(self, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        own = attacks.words(self.book, actor) if actor.is_character else {}
        return own | (defense.words(self.book, target) if actor.side == "foes" != target.side else {})

    def hindrance(self, combatant: Combatant) -> str | None:
        return conditions.helpless(self.book, combatant)

    def condition(self, play: Play, target: Combatant, named: Condition) -> Condition:
        return conditions.with_usual_rounds(self.book, named)

    def settle(self, play: Play, changed: Collection[int]) -> None:
        conditions.release_holds(play)
        order.settle(play)

    def end_fight(self, play: Play, combatant: Combatant) -> None:
        play.clear(combatant, *conditions.of_the_fight(self.book, play.now(combatant)))

    require_time = staticmethod(downtime.require_time)

    def carry_over(self, combatant: Combatant) -> Combatant:
        passing = conditions.of_the_fight(self.book, combatant)
        actions = {ACTIONS: Gauge(self.book.numbers.actions, self.book.numbers.actions)}
        return combatant.but(
            conditions=tuple(condition for condition in combatant.conditions if condition.name not in passing),
            resources=combatant.resources | (actions if combatant.is_character else {}),
        )

    def house_conditions(self) -> Mapping[str, HouseCondition]:
        return self.book.shared_conditions

    def verbs(self) -> Sequence[Verb]:
        return verbs.verbs(lambda: self.book)

    def damage_types(self) -> Collection[str]:
        return self.book.damage_types


def _tactics() -> "type[PlainTactics]":
    from pf_tracker.rules.rbf.tactics import PlainTactics

    return PlainTactics


GAME = Ruleset("rbf", "RBF", Book, Creation, Rbf, Descriptions, _tactics)

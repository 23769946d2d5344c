"""Snow Hack's rules, gathered for the tracker."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Sheet, target_defends
from pf_tracker.game.abilities import common_abilities
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.play import Ability, Place, Play, Rules
from pf_tracker.game.ruleset import Ruleset
from pf_tracker.game.verbs import Verb
from pf_tracker.monsters.attack_record import BEST_NATURAL
from pf_tracker.rules.snow_hack import attacks, characters, checks, dying, recovery
from pf_tracker.rules.snow_hack.allowances import Allowances
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.describe import Descriptions
from pf_tracker.rules.snow_hack.sheets import OVERLOADED, STABLE, STATS, Character
from pf_tracker.rules.snow_hack.verbs import VERBS

if TYPE_CHECKING:
    from pf_tracker.rules.snow_hack.tactics import PlainTactics


class SnowHack(Rules[Book]):
    dice_for = staticmethod(checks.dice_for)
    save = staticmethod(checks.save_with_stat)
    attack = staticmethod(attacks.attack)
    strike = staticmethod(attacks.strike)
    end_fight = staticmethod(recovery.end_fight)
    time_passes = staticmethod(recovery.time_passes)

    def require_time(self, play: Play) -> None:
        super().require_time(play)
        recovery.require_nobody_dying(play, "wait")

    def abilities(self, sheet: Sheet) -> Sequence[Ability]:
        is_character = isinstance(sheet, Character)
        own = [characters.Bookkeeping(), Allowances(), dying.Dying()] if is_character else [recovery.FallenAlly()]
        return [*own, *common_abilities(sheet), checks.SaveEnds()]

    def initiative(self, play: Play, combatant: Combatant) -> Place:
        """With no band and no score, the party ranks ahead of the foes."""
        return Place()

    def words_for_a_roll(self) -> Collection[str]:
        return STATS

    def attack_words(self, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        return attacks.stat_hints(self.book, target if target_defends(actor, target) else actor)

    def takes_turns(self, combatant: Combatant) -> bool:
        return combatant.up or dying.is_dying(combatant)

    def hurts_the_fallen(self, combatant: Combatant) -> bool:
        return combatant.is_character

    def require_by_hand(self, target: Combatant, name: str, applying: bool) -> None:
        if name == OVERLOADED:
            raise Refused("Being overloaded follows from the items on the sheet.", advice="Use `give` or `drop`.")
        if name == STABLE and applying:
            dying.require_dying(target)

    def natural(self, kind: str, face: int) -> int:
        return face if kind != "defense" else BEST_NATURAL + 1 - face

    def house_conditions(self) -> Mapping[str, HouseCondition]:
        return self.book.house_conditions

    def verbs(self) -> Sequence[Verb]:
        return VERBS

    def damage_types(self) -> Collection[str]:
        return self.book.damage_types


def _tactics() -> "type[PlainTactics]":
    from pf_tracker.rules.snow_hack.tactics import PlainTactics

    return PlainTactics


GAME = Ruleset("snow-hack", "Snow Hack", Book, characters.Creation, SnowHack, Descriptions, _tactics)

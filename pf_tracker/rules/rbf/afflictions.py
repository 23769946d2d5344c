"""What the book's conditions do to blows and to turns. `checks` has what they do to rolls."""

from pf_tracker.fight.model import Combatant
from pf_tracker.game.conditions import hurt
from pf_tracker.game.draft import Blow
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.rbf import blows, checks, conditions
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.sheets import EP


class Weaknesses(Ability):
    def before_blow(self, play: Play, bearer: Combatant, blow: Blow) -> Blow:
        """One that pierces is dealt exactly as it is. Conditions that wait for the next hit are used up."""
        if blow.pierce or not bearer.conditions:
            return blow
        book = book_of(play)
        if not blow.defended and checks.doom(book, bearer):
            checks.foregone(play, bearer, "save")
            blow = blows.critical(play, blow)
        effects = conditions.effects(book, bearer)
        for name, effect in effects.items():
            if effect.physical_times > 1 and blow.physical and book.is_physical(blow.type):
                blow = blow.rescaled(blow.amount * effect.physical_times, f"×{effect.physical_times} {name}")
        for name, effect in effects.items():
            if effect.next_hit:
                blow = blow.rescaled(blow.amount + effect.next_hit, f"+{effect.next_hit} {name}")
                play.clear(bearer, name)
        return blow


class Afflictions(Ability):
    """It acts after any save that a condition allows."""

    def after_healing(self, play: Play, bearer: Combatant) -> None:
        conditions.clear_all(play, bearer, lambda effect: effect.ends_with_healing)

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        for condition in bearer.conditions:
            if (effect := book_of(play).conditions.get(name := condition.name)) is None:
                continue
            with play.effect_of(condition):
                if effect.hp_a_turn and not condition.damage and play.now(bearer).up:
                    hurt(play, bearer, condition, effect.hp_a_turn, name, effect.type)
                if effect.ep_a_turn and play.now(bearer).left(EP):
                    blows.drain(play, bearer, max(0, play.throw(effect.ep_a_turn, name, bearer, name)))

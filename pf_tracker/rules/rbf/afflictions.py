"""What the book's conditions do to blows and to turns. `checks` has what they do to rolls."""

from pf_tracker.fight.model import Combatant
from pf_tracker.game.blow import Blow
from pf_tracker.game.conditions import hurt
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.rbf import blows, checks, conditions
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.sheets import EP


class Weaknesses(Ability):
    """What multiplies a blow, before any resistance. One that pierces is dealt exactly as it is."""

    needs_a_condition = True

    def before_blow(self, play: Play, bearer: Combatant, blow: Blow) -> Blow:
        if blow.pierce:
            return blow
        book = book_of(play)
        is_doomed = not blow.defended and checks.doom(book, bearer)
        if is_doomed:
            checks.foregone(play, bearer, "save")

        def multiplied(part: Blow) -> Blow:
            if is_doomed and not part.from_a_save and not (part.is_called and play.said_critical):
                part = blows.doubled(play, part)
            for name, effect in conditions.effects(book, bearer).items():
                if effect.physical_times > 1 and part.physical and not part.pierce and book.is_physical(part.type):
                    part = part.rescaled(part.amount * effect.physical_times, f"×{effect.physical_times} {name}")
            return part

        return blow.by_part(multiplied)


class Shock(Ability):
    """What waits for the next hit is added once, after resistances, to a part that the bearer is not immune to."""

    needs_a_condition = True

    def before_blow(self, play: Play, bearer: Combatant, blow: Blow) -> Blow:
        for name, effect in conditions.effects(book_of(play), bearer).items():
            if effect.next_hit and not blow.pierce:
                parts = list(blow.parts)
                if (felt := next((at for at, part in enumerate(parts) if not part.immune), None)) is not None:
                    parts[felt] = parts[felt].rescaled(
                        parts[felt].amount + effect.next_hit, f"+{effect.next_hit} {name}"
                    )
                blow = parts[0]._replace(more=tuple(parts[1:]))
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

"""The classes' talents and the warlord's moves. Those that only add numbers to a roll are data in the book."""

from functools import partial

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES, Damaged, Outcome
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.game.blow import Blow
from pf_tracker.game.check import Check
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import blows, checks, gear
from pf_tracker.rules.planet_fantasy.book import at_level
from pf_tracker.rules.planet_fantasy.sheets import level_of, sheet_of
from pf_tracker.rules.planet_fantasy.swings import SWEEP
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Reaction, Uses

_STANCES = ("aggressive", "defensive")


class Undefeatable(BookAbility):
    """He stays up at 0 HP. Each turn then opens with a Might check, until he fails it, is healed or the fight ends."""

    def at_zero_hp(self, play: Play, bearer: Combatant, damaged: Damaged) -> bool:
        stands = bearer.up and play.fight.phase != "ended"
        if stands and not bearer.has(self.name):
            play.afflict(bearer, self.name)
        return stands

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if bearer.has(self.name):
            check = checks.prepare(play, bearer, "check", "Undefeatable", "might")
            check.stakes = 2
            if play.passes(check):
                play.change(bearer, hp=max(1, bearer.hp))
            else:
                play.set_status(bearer, "down")

    def after_healing(self, play: Play, bearer: Combatant) -> None:
        play.clear(bearer, self.name)

    def settle(self, play: Play, bearer: Combatant) -> None:
        if not bearer.up:
            play.clear(bearer, self.name)


class BloodRage(BookAbility):
    needs_a_condition = True

    def extra_damage(self, bearer: Combatant) -> tuple[str, Expression] | None:
        applies = bearer.has("raging") and bearer.hp < bearer.max_hp // 2
        return (self.name, self.book.abilities[self.name].damage) if applies else None


class Stance(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        def stand(stance: str | None, hint: str, on_menu: bool) -> Uses:
            return [(stance or "neutral", self.action(bearer, hint, partial(self._stand, stance), on_menu))]

        taken = [use for name in _STANCES for use in stand(name, self.book.conditions[name].text, not bearer.has(name))]
        return taken + stand(None, "no stance", any(map(bearer.has, _STANCES)))

    def settle(self, play: Play, bearer: Combatant) -> None:
        taken = [condition.name for condition in bearer.conditions if condition.rule in _STANCES]
        play.clear(bearer, *taken[:-1])

    def _stand(self, stance: str | None, play: Play, gladiator: Combatant) -> None:
        play.clear(gladiator, *(other for other in _STANCES if other != stance))
        if stance:
            play.afflict(gladiator, stance)
        else:
            play.tell(gladiator, "takes a neutral stance.")


class AlternateIdentity(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        return [(self.name, self.action(bearer, self.book.abilities[self.name].text, self._change, False))]

    def _change(self, play: Play, assassin: Combatant) -> None:
        checks.task(play, assassin, "presence", what="Alternate Identity")


class SelfHealing(BookAbility):
    """Second Wind, and any other talent that `heals`."""

    def _dice(self, bearer: Combatant) -> Expression:
        return at_level(self.book.abilities[self.name].heals, level_of(bearer))

    def uses(self, bearer: Combatant) -> Uses:
        left = bearer.left(self.name)
        return [
            (self.name, self.action(bearer, f"regain {self._dice(bearer)} HP, {left} left", self._heal, bool(left)))
        ]

    def _heal(self, play: Play, bearer: Combatant) -> None:
        if play.fight.phase == "ended":
            raise Refused(f"{self.book.name(self.name)} works only in a fight.", advice="`rest` heals between them.")
        play.spend(bearer, self.name)
        play.heal(bearer, self._dice(bearer), self.book.name(self.name))


class Grazing(Reaction):
    """Glancing Blow, Winged Him, and any other move that works `on_a_miss`."""

    def after_check(self, play: Play, bearer: Combatant, check: Check, outcome: Outcome) -> Outcome:
        foe = check.other
        if check.kind != "attack" or outcome in PASSES or foe is None or not foe.up:
            return outcome
        fits = self.book.abilities[self.name].needs in check.tags and SWEEP not in check.tags and bearer.left(self.name)
        if fits and play.offer(bearer, self.name, check.what, foe, level_of(bearer) - foe.ap):
            play.spend(bearer, self.name)
            blows.by_level(play, bearer, foe, self.name, check.what, check.damage_type)
        return outcome


class Sentinel(Reaction):
    def guards(self, play: Play, bearer: Combatant, ally: Combatant, blow: Blow) -> bool:
        if checks.hindrance(self.book, bearer) or not play.offer(
            bearer, self.name, blow.what, ally, blow.total - ally.ap
        ):
            return False
        play.tell(bearer, "takes the blow for {other}.", ally)
        return True


class ShieldSunder(Reaction):
    def before_blow(self, play: Play, bearer: Combatant, blow: Blow) -> Blow:
        foe = None if blow.by is None else play.fight[blow.by]
        stoppable = sum(part.amount for part in blow.parts if not part.from_a_save)
        if not (blow.defended and foe and foe.side != bearer.side) or blow.pierce or stoppable <= bearer.ap:
            return blow
        shield = gear.shield(self.book, bearer)
        if (
            not shield
            or checks.hindrance(self.book, bearer)
            or not play.offer(bearer, self.name, blow.what, foe, stoppable, once=True)
        ):
            return blow
        play.set_die(bearer, shield, UseDie(0, bearer.use_dice[shield].full))
        return blow.by_part(lambda part: part._replace(blocked=not part.from_a_save))


class ShieldSlice(BookAbility):
    def after_check(self, play: Play, bearer: Combatant, check: Check, outcome: Outcome) -> Outcome:
        is_perfect = check.kind == "defense" and outcome == "critical" and check.score_name == "Might"
        if is_perfect and check.other and gear.shield(self.book, bearer):
            blows.by_level(play, bearer, check.other, self.name, gear.in_hand(self.book, sheet_of(bearer)))
        return outcome

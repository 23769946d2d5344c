"""How the forecast plays each side: put out fires, pick up weapons, and attack with every action."""

from collections.abc import Iterator
from functools import partial

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.game import routines
from pf_tracker.game.play import Play
from pf_tracker.game.tactics import Aim, Move, Tactics, attack, use
from pf_tracker.rules.rbf import actions, conditions, defense, downtime, mishaps
from pf_tracker.rules.rbf.book import Book, Effect
from pf_tracker.rules.rbf.sheets import ACTIONS, KITS, sheet_of
from pf_tracker.text import title

_ACTIONS_NOT_TAKEN = {"leadership": "inspiring", "stealth": "sneaking"}


class PlainTactics(Tactics[Book]):
    def turn(self, play: Play, combatant: Combatant, aim: Aim) -> Iterator[Move]:
        book = self.book
        for _ in range(combatant.left(ACTIONS) if combatant.is_character else book.numbers.foe_attacks):
            combatant = play.now(combatant)
            if not (play.rules.is_able(combatant) and play.fight.both_stand()):
                return
            if combatant.conditions and (remedy := self._remedy(combatant)):
                yield remedy
            else:
                yield from super().turn(play, combatant, aim)

    def quiet_turn(self, play: Play, combatant: Combatant) -> Iterator[Move]:
        if remedy := self._remedy(combatant):
            yield remedy

    def _remedy(self, combatant: Combatant) -> Move | None:
        if condition := conditions.first(self.book, combatant, _worth_an_action):
            return use(combatant, self.book.conditions[condition].remedy, partial(actions.remedy, condition))
        return None

    def character_turn(self, play: Play, character: Combatant, aim: Aim) -> Iterator[Move]:
        """One action of it."""
        return self._exchange(play, character, aim.target(play.fight, self.opponents(play, character)))

    def _exchange(self, play: Play, attacker: Combatant, target: Combatant) -> Iterator[Move]:
        """An attack, and the free one that a fumble may give its target."""
        words: tuple[str, ...] = ()
        if not attacker.is_character:
            words, blows = self.choice(play, attacker, [target], specials=False)
            if not any(map(partial(routines.is_ready, attacker), blows)):
                return
        start = len(play.events)
        yield attack(attacker, [target], words)
        calls = (event.what for event in play.events[start:] if isinstance(event, e.CalledFor))
        if mishaps.OPEN_TO_ATTACK in calls and play.now(attacker).up and play.rules.is_able(play.now(target)):
            yield from self._exchange(play, play.now(target), play.now(attacker))

    def reacts(self, fight: Fight, offer: e.Offered) -> bool:
        return offer.name == defense.TO_EP

    def has_actions_left(self, combatant: Combatant) -> bool:
        return combatant.left(ACTIONS) > 0

    def between_fights(self, play: Play) -> Iterator[Move]:
        """The best medic treats the worst hurt first, while the kits last."""
        medics = [one for one in play.fight.characters() if play.rules.is_able(one) and _medicine(one)]
        for patient in sorted(play.fight.party(), key=lambda member: member.hp):
            stocked = [one for one in map(play.now, medics) if KITS not in one.resources or one.left(KITS)]
            if stocked and downtime.needs_aid(self.book, patient):
                yield Move("aid", downtime.first_aid, (max(stocked, key=_medicine), [patient]))

    def spent(self, before: Combatant, after: Combatant) -> Iterator[tuple[str, int]]:
        return (cost for cost in super().spent(before, after) if cost[0] != ACTIONS)

    def has_rules(self, condition: str) -> bool:
        effect = self.book.conditions.get(condition)
        return effect is not None and effect.has_numbers

    def wears_off(self, rule: str) -> bool:
        effect = self.book.conditions.get(rule)
        return effect is not None and bool(effect.rounds or effect.ends_with_source)

    def harms(self, condition: Condition) -> bool:
        effect = self.book.conditions.get(condition.rule)
        return super().harms(condition) or bool(effect and effect.hp_a_turn)

    def passes_in_a_scene(self, condition: Condition) -> bool:
        effect = self.book.conditions.get(condition.rule)
        return super().passes_in_a_scene(condition) or bool(effect and _worth_an_action(effect))

    def passes_with_rest(self, rule: str) -> bool:
        effect = self.book.conditions.get(rule)
        return effect is not None and effect.ends_with_rest

    def unplayed(self, combatant: Combatant) -> Iterator[str]:
        """The game has no list of spells."""
        for skill, level in sheet_of(combatant).skills.items() if combatant.is_character else ():
            if level and skill in self.book.arcane:
                yield title(skill)
            elif level and skill in _ACTIONS_NOT_TAKEN:
                yield _ACTIONS_NOT_TAKEN[skill]


def _worth_an_action(effect: Effect) -> bool:
    return bool(effect.remedy and (effect.hp_a_turn or effect.unarmed))


def _medicine(character: Combatant) -> int:
    return sheet_of(character).level("medicine")

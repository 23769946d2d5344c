"""Poisons, paralytics and coated weapons."""

from functools import partial

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game import conditions, harm
from pf_tracker.game.check import Danger
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.planet_fantasy import checks, gear
from pf_tracker.rules.planet_fantasy.book import PARALYZED, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses

COATING = "coating"
_POISON = "poison"


def coating(poison: str, weapon: str) -> Condition:
    return Condition(f"{poison}-on-{weapon}", rule=COATING, about=poison, on=weapon)


def as_toxin(play: Play, target: Combatant, named: Condition) -> Condition:
    """One that was given its own save or damage is rolled as any condition is, and keeps the other from the book.

    On a foe it needs a poisoner to roll for it: whoever is acting, unless named.
    """
    toxin, acting = book_of(play).toxins[named.name], play.fight.acting
    condition = replace(named, about=PARALYZED if toxin.helpless else _POISON)
    if named.by is None and acting and target.side == "foes" != acting.side:
        condition = replace(condition, by=acting.id)
    if named.save or named.damage:
        damage = named.damage or toxin.ongoing
        return replace(condition, save=named.save or "might", damage=damage, type=named.type or _POISON * bool(damage))
    return condition


def _coatings(character: Combatant, weapon: str) -> list[Condition]:
    return [condition for condition in character.conditions if condition.rule == COATING and condition.on == weapon]


class Coating(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        doses = {name: sheet_of(bearer).gear.count(name) for name in self.book.poisons}
        return [
            (
                name,
                self.action(bearer, f"coat the weapon in hand, {count} carried", partial(self._coat, name), count > 0),
            )
            for name, count in doses.items()
        ]

    def _coat(self, poison: str, play: Play, character: Combatant) -> None:
        weapon = gear.in_hand(self.book, sheet_of(character))
        if self.book.weapons[weapon].irradium or self.book.weapons[weapon].at_hand:
            raise Refused(f"Poison needs a blade, an arrow or a thrown weapon in hand, not {weapon}.")
        gear.consume(play, character, poison)
        play.clear(character, *(old.name for old in _coatings(character, weapon) if old.about != poison))
        play.afflict(character, coating(poison, weapon))


def deliver_coating(play: Play, character: Combatant, weapon: str, victim: Combatant) -> None:
    """A paralytic allows a save at once. A poison's first comes with the victim's turn."""
    for condition in _coatings(character, weapon):
        if (poison := book_of(play).poisons.get(condition.about)) is None:
            continue
        play.clear(character, condition.name)
        danger = Danger(book_of(play).name(condition.about), character, condition=condition.about)
        if not harm.takes_effects(play, victim):
            continue
        if not (poison.helpless and checks.save(play, play.now(victim), "might", danger)):
            conditions.apply(play, victim, Condition(condition.about, by=character.id))


class Poisoned(Ability):
    """The roll that opens a poisoned or paralyzed turn."""

    needs_a_condition = True

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        book = book_of(play)
        for condition in bearer.conditions:
            if (toxin := book.toxins.get(condition.rule)) is None or condition.save or not play.now(bearer).up:
                continue
            danger = conditions.danger_of(play, condition)._replace(what=book.name(condition.rule))
            with play.effect_of(condition):
                if not (bearer.by_player or danger.source or toxin.helpless):
                    lasts = "with no poisoner to roll for it, so it lasts until cleared"
                    play.tell(bearer, f"has {danger.what} {lasts}.", secret=True)
                elif checks.save(play, play.now(bearer), "might", danger):
                    play.clear(bearer, condition.name)
                    continue
                if toxin.ongoing:
                    conditions.hurt(play, bearer, condition, toxin.ongoing, danger.what, _POISON)

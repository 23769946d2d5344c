"""A monster's blow: met by a defense, rolled by the monster, or rolled by the handler who commands it."""

from collections.abc import Collection

from attrs import evolve as replace

from pf_tracker.dice import RESULTS
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Mark, target_defends
from pf_tracker.game import harm, hits, routines
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.rbf import actions, blows, checks, conditions, defense, mishaps
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.sheets import block_of
from pf_tracker.text import title

ANIMALS = "animals"
_HANDLER = Mark("handler", "turn")
"""While an animal obeys a command: the id of whoever gave it."""


def command(play: Play, who: Combatant, animal: Combatant, target: Combatant, words: Collection[str] = ()) -> None:
    """The animal makes its attacks, and each is the handler's Animals roll."""
    play.require_able(who)
    if animal.side != who.side:
        raise Refused(f"{animal.name} is not on {who.name}'s side.", advice="`side` brings a tamed animal over.")
    if target.id in (who.id, animal.id):
        raise Refused(f"Name someone else for {animal.name} to attack.")
    play.require_able(animal)
    conditions.require_up(target)
    play.tell(who, "commands {other} to attack.", animal)
    play.mark(animal, _HANDLER, who.id)
    routines.attack(play, play.now(animal), [target], words)
    play.mark(animal, _HANDLER, 0)
    actions.spend(play, who)


def strike(
    play: Play, monster: Combatant, target: Combatant, attack: Attack, words: Collection[str]
) -> Combatant | None:
    book, block = book_of(play), block_of(monster)
    handler = play.fight.roster.get(monster.marked(_HANDLER))
    damage = block.damage_of(attack) or book.tier(block.tn).damage
    bonuses = {title(ANIMALS): checks.level(book, handler, ANIMALS)} if handler else {}
    if attack.sure_against and target.has(attack.sure_against) and set(words).isdisjoint(RESULTS):
        words = [*words, "hit"]
    if target_defends(monster, target):
        attack = replace(attack, damage=damage._replace(bonus=damage.bonus + sum(bonuses.values())))
        return play.now(target) if defense.defend(play, target, monster, attack, words) else None
    skill = ANIMALS if handler else "shoot" if attack.ranged else "melee"
    against, commanded = checks.opposition(play, target), monster if handler else None
    result = checks.roll(play, handler or monster, skill, against, words, "attack", attack.name, rolled_for=commanded)
    if not (result.passed or (result.grazed and skill in book.attacks and book.attacks[skill].half_on_failure)):
        if handler:
            mishaps.roll_and_suffer(play, handler, skill, result.outcome, target)
        return None
    blow = blows.roll(play, damage, attack.name, monster, bonuses | result.damage_bonuses, attack.type)
    blow = blow._replace(physical=block.defense != "meditation")
    if not result.passed:
        blow = hits.with_plus(play, monster, target, attack, blow)
    blow = blows.by_outcome(play, monster, blow, result.outcome)
    if result.passed:
        return hits.deal(play, monster, target, attack, blow, result.outcome == "critical")
    harm.deal(play, target, blow)
    return None

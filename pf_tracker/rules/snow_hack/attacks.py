"""Attack and defense. All of it is house rules: the game has no combat chapter."""

from collections.abc import Collection, Sequence

from pf_tracker.dice import RESULTS
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Condition, target_defends
from pf_tracker.game import conditions, harm, hits
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.snow_hack import checks
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.sheets import FIGHTING_STATS, STATS, Character, Foe, block_of, sheet_of


def stat_hints(book: Book, roller: Combatant) -> dict[str, str]:
    return {stat: f"{name} {checks.stat_of(book, roller, stat):+}" for stat, name in STATS.items()}


def usual_stat(sheet: Character) -> str:
    return max(FIGHTING_STATS, key=sheet.stat)


def attack(
    play: Play, character: Combatant, targets: Sequence[Combatant], words: Collection[str], type: str = ""
) -> None:
    for target in map(play.now, targets):
        if harm.is_past_harm(play, target):
            play.tell(target, f"is already {target.status}.")
            continue
        play.begin_exchange(character, target)
        if impact := _lands(play, character, target, "attack", words):
            blow = play.blow(sheet_of(character).weapon, "attack", character, type=type)
            harm.deal(play, target, _by_impact(play, blow, impact))


def strike(
    play: Play, monster: Combatant, target: Combatant, attack: Attack, words: Collection[str]
) -> Combatant | None:
    if attack.sure_against and target.has(attack.sure_against) and set(words).isdisjoint(RESULTS):
        words = [*words, "hit"]
    if not (impact := _lands(play, monster, target, attack.name, words)):
        return None
    blow = _by_impact(play, play.rules.monster_blow(play, monster, attack), impact)
    victim = hits.deal(play, monster, target, attack, blow, impact == "crit")
    inflicts = block_of(monster).inflicts
    if inflicts and victim.status != "dead" and not victim.has(inflicts):
        conditions.apply(play, victim, Condition(inflicts, by=monster.id))
    return play.now(victim)


def _by_impact(play: Play, blow: Blow, impact: str) -> Blow:
    return play.rules.critical(play, blow) if impact == "crit" else blow


def _lands(play: Play, attacker: Combatant, target: Combatant, what: str, words: Collection[str]) -> str | None:
    """`hit`, `crit` if the GM called it one, or None for a miss."""
    named = [word for word in words if word in STATS]
    if len(named) > 1:
        raise Refused(f"Name one stat, not {' and '.join(named)}.")
    if not target_defends(attacker, target):
        outcome = checks.roll_stat(play, attacker, "attack", what, _stat(attacker, named), target, words)
        return {"critical": "crit", "success": "hit"}.get(outcome)
    if target.status == "down" and "miss" not in words:
        play.tell(target, "is unconscious, and gets no defense against {other}.", attacker)
        return "crit" if "crit" in words else "hit"
    called_for = [attacker.sheet.defense] if isinstance(attacker.sheet, Foe) and attacker.sheet.defense else []
    outcome = checks.roll_stat(play, target, "defense", what, _stat(target, named or called_for), attacker, words)
    return {"fumble": "crit", "failure": "hit"}.get(outcome)


def _stat(roller: Combatant, named: Sequence[str]) -> str:
    return named[0] if named else usual_stat(roller.sheet) if isinstance(roller.sheet, Character) else FIGHTING_STATS[0]

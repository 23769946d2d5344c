"""Skill checks outside an attack, and the two that leave a bonus behind."""

from collections.abc import Collection

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Play
from pf_tracker.rules.rbf import checks, conditions, mishaps
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.checks import Opposition
from pf_tracker.text import title


def require_usable(play: Play, character: Combatant, skill: str) -> None:
    play.require_able(character)
    if skill in book_of(play).arcane and not checks.level(book_of(play), character, skill):
        raise Refused(f"{character.name} has no {title(skill)}, and an arcane skill cannot be used untrained.")


def attempt(play: Play, character: Combatant, skill: str, against: Opposition, words: Collection[str]) -> bool:
    require_usable(play, character, skill)
    result = checks.roll(play, character, skill, against, words)
    mishaps.roll_and_suffer(play, character, skill, result.outcome, against.foe)
    return result.passed


def sneak(play: Play, character: Combatant, against: Opposition, words: Collection[str]) -> None:
    if attempt(play, character, "stealth", against, words):
        conditions.afflict(play, character, conditions.SNEAKING)
        play.tell(character, "is unnoticed: a surprise attack comes with a free turn.")
    else:
        play.clear(character, conditions.SNEAKING)


def inspire(play: Play, leader: Combatant, ally: Combatant, against: Opposition, words: Collection[str]) -> None:
    if leader.id == ally.id:
        raise Refused(f"{leader.name} can only inspire someone else.")
    if attempt(play, leader, "leadership", against, words):
        conditions.afflict(play, ally, conditions.INSPIRED, by=leader)

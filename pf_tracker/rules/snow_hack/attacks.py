"""Attack and defense. All of it is house rules: the game has no combat chapter."""

from collections.abc import Collection

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Check, Play
from pf_tracker.fight.verbs import EDGE_WORDS
from pf_tracker.rules.snow_hack import checks
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.sheets import STATS, Character, block_of, sheet_of

_FIGHTING_STATS = ("phy", "ref")


def stat_hints(character: Combatant) -> dict[str, str]:
    return {stat: f"{name} {sheet_of(character).stat(stat):+}" for stat, name in STATS.items()}


def words(actor: Combatant, target: Combatant) -> dict[str, str]:
    return stat_hints(actor if actor.side == "party" else target) | EDGE_WORDS


def usual_stat(sheet: Character) -> str:
    return max(_FIGHTING_STATS, key=sheet.stat)


def attack(play: Play, actor: Combatant, target: Combatant, words: Collection[str]) -> None:
    named = [word for word in words if word in STATS]
    if len(named) > 1:
        raise Refused(f"Name one stat, not {' and '.join(named)}.")
    stat = named[0] if named else None
    if target.status == "dead" or (target.status == "down" and target.side == "foes"):
        play.tell(target, f"is already {target.status}.")
    elif actor.side == "party":
        _strike(play, actor, target, stat, words)
    else:
        _defend(play, target, actor, stat, words)


def _strike(play: Play, character: Combatant, foe: Combatant, stat: str | None, words: Collection[str]) -> None:
    sheet = sheet_of(character)
    check = Check(character, "attack", "", block_of(foe).dc, "DC", foe)
    if checks.roll_stat(play, check, stat or usual_stat(sheet), words):
        play.game.harm(play, foe, play.blow(sheet.weapon, "attack", character))


def _defend(play: Play, character: Combatant, foe: Combatant, stat: str | None, words: Collection[str]) -> None:
    block = block_of(foe)
    check = Check(character, "defense", "attack", block.dc, "DC", foe)
    if character.status == "down":
        play.tell(character, "is unconscious, and gets no defense against {other}.", foe)
    elif checks.roll_stat(play, check, stat or block.defense or usual_stat(sheet_of(character)), words):
        return
    play.game.harm(play, character, play.blow(block.damage or book_of(play).defaults.foe_damage, "attack", foe))
    if block.inflicts and play.now(character).up and not character.has(block.inflicts):
        play.afflict(character, block.inflicts, by=foe.id)

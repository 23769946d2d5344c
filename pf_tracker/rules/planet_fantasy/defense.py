"""A foe's attack, which is its target's defense roll."""

from collections.abc import Collection, Sequence

from pf_tracker.dice import Pool
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Blow, Play
from pf_tracker.fight.verbs import EDGE_WORDS
from pf_tracker.rules.planet_fantasy import checks, gear, harm, monsters
from pf_tracker.rules.planet_fantasy.book import RANGES, Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import OUT_OF_ACTION, Attack, block_of, sheet_of
from pf_tracker.text import slug

_LAST_ROUND = "round:"
_FROM_AFAR = ("ranged", *RANGES[1:])


def words(book: Book, foe: Combatant, target: Combatant) -> dict[str, str]:
    return {
        **EDGE_WORDS,
        **{slug(each.name): str(each) for each in block_of(foe).attacks},
        **dict.fromkeys(_FROM_AFAR, "dodged with Finesse"),
        "close": "the range",
        **checks.racial_words(book, target),
    }


def attack(play: Play, foe: Combatant, targets: Sequence[Combatant], words: Collection[str]) -> None:
    """Every attack that it has, unless some are named, on each target."""
    every = monsters.attacks(block_of(foe))
    chosen = [each for each in every if slug(each.name) in words] if words else []
    for target in targets:
        usable = [each for each in chosen or every if is_ready(play.fight, foe, each)]
        if not usable:
            raise Refused(f"{foe.name} can use its {(chosen or every)[0].name} only once a round.")
        for index, each in enumerate(usable):
            if not index or play.now(target).up:
                _attack_once(play, foe, play.now(target), each, checks.after_the_first(words) if index else words)


def is_ready(fight: Fight, foe: Combatant, attack: Attack) -> bool:
    return not attack.once_a_round or fight[foe.id].marks.get(_LAST_ROUND + attack.name) != fight.round


def _attack_once(play: Play, foe: Combatant, target: Combatant, attack: Attack, words: Collection[str]) -> None:
    if not play.now(foe).up:
        return
    if target.status in ("down", "dead"):
        play.tell(target, "is out of action already.")
        return
    if attack.once_a_round:
        play.mark(foe, _LAST_ROUND + attack.name, play.fight.round)
    if reason := _defenseless(book_of(play), target, attack):
        play.tell(target, f"({reason}) gets no defense against {{other}}'s {attack.name}.", foe)
        outcome = "failure"
    else:
        outcome = _defend(play, foe, target, attack, words)
    if outcome in ("failure", "fumble"):
        victim = harm.take(play, target, _blow(play, foe, attack, outcome == "fumble"), defended=not reason)
        if attack.effect and victim.up:
            _inflict(play, foe, victim, attack)


def _defenseless(book: Book, target: Combatant, attack: Attack) -> str | None:
    """The condition that leaves them no roll against this attack, if any."""
    return attack.sure_against if target.has(attack.sure_against) else checks.helpless(book, target)


def _defend(play: Play, foe: Combatant, target: Combatant, attack: Attack, words: Collection[str]) -> str:
    book = book_of(play)
    ranged = attack.ranged or any(word in _FROM_AFAR for word in words)
    check = checks.prepare(play, target, "defense", attack.name, "finesse" if ranged else "might", foe=foe)
    if shield := gear.shield(book, target):
        check.score_modifiers[shield] = book.armor[shield].ap
        play.mark(target, gear.USED + shield)
    outcome = checks.roll(play, check, words).outcome
    if outcome == "critical" and shield and not ranged and "shield-slice" in sheet_of(target).moves:
        harm.by_level(play, target, foe, "shield-slice")
    return outcome


def _blow(play: Play, foe: Combatant, attack: Attack, critical: bool) -> Blow:
    book, block = book_of(play), block_of(foe)
    damage = monsters.damage_of(book, block, attack)
    if not damage.highest:
        return Blow(0, attack.name, foe.id)
    if not damage.dice:
        return harm.roll_blow(play, foe, attack.name, Pool(()), {}, critical, damage.bonus)
    if play.fight.settings["monster_damage"] == "flat":
        flat, bonus = monsters.flat_damage(book, block, attack)
        return harm.roll_blow(play, foe, attack.name, Pool(()), {"": bonus}, critical, flat)
    return harm.roll_blow(play, foe, attack.name, Pool(damage.dice), {"": damage.bonus}, critical)


def _inflict(play: Play, foe: Combatant, victim: Combatant, attack: Attack) -> None:
    if victim.has(attack.effect) and attack.rounds is None:
        return
    poison = book_of(play).poisons.get(attack.effect)
    what = f"the {attack.name}"
    if attack.save and checks.save(play, victim, attack.save, what, foe, poison.strength if poison else 0):
        return
    if attack.effect == OUT_OF_ACTION:
        play.tell(victim, f"is felled by {{other}}'s {attack.name}.", foe)
        play.set_status(victim, "down")
    else:
        play.afflict(victim, attack.effect, attack.rounds, foe.id)


def escape(play: Play, character: Combatant) -> None:
    grab = character.condition("grabbed")
    if grab is None:
        raise Refused(f"{character.name} is not grabbed.")
    holder = play.fight[grab.by] if grab.by and play.fight[grab.by].side == "foes" else None
    if checks.roll(play, checks.prepare(play, character, "check", "escaping", "finesse", foe=holder)).passed:
        play.clear(character, "grabbed")

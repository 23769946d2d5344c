"""A foe's attack or a hazard: its target rolls a defense, and that skill's ladder says what is taken."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, id_of
from pf_tracker.game import harm, hits
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Ability, Play, Use
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.rbf import blows, checks, concentration, conditions
from pf_tracker.rules.rbf.book import Book, Ladder, Rung, Share, book_of
from pf_tracker.rules.rbf.checks import Opposition
from pf_tracker.rules.rbf.sheets import EP, Foe
from pf_tracker.text import title

TO_EP = "energy"
"""The reaction that sends a failed Meditation's harm to EP."""
SEVERELY_HURT = "severely-hurt"
"""The code of the line that leaves a condition to the GM."""

_UNDEFENDED, _DOOMED, _MISSED = Rung(harm="full"), Rung(harm="critical"), Rung(harm="none", concentration="kept")


class Threat(NamedTuple):
    what: str
    damage: Expression
    against: Opposition
    physical: bool
    armor: int
    """The armor that is of use against it."""
    type: str = ""
    share: Share = "full"
    """How much of its damage a special attack keeps."""
    attack: Attack | None = None
    """A hazard has none."""


class Energy(Ability):
    def uses(self, bearer: Combatant) -> list[tuple[str, Use]]:
        return [(TO_EP, Use("take a failed Meditation's harm on EP", self._too_late, False))]

    def _too_late(self, play: Play, bearer: Combatant) -> None:
        raise Refused("Energy must directly follow the roll that it amends: a failed Meditation.")


def words(book: Book, defender: Combatant) -> dict[str, str]:
    return {skill: f"{checks.level(book, defender, skill):+} to defend" for skill in book.ladders}


def defend(
    play: Play, target: Combatant, attacker: Combatant, attack: Attack, words: Collection[str], share: Share = "full"
) -> bool:
    """True if the defense failed. Even one that succeeds may let some harm through."""
    book = book_of(play)
    called_for = attacker.sheet.defense if isinstance(attacker.sheet, Foe) else None
    against, physical = checks.opposition(play, attacker), called_for != "meditation"
    threat = Threat(
        attack.name, attack.damage or Expression(), against, physical, target.ap, attack.type, share, attack
    )
    skill = checks.named_skill(words, book.ladders) or called_for or best_skill(play, target, threat)
    words = [word for word in words if word not in ("close", "sneak")]
    return _meet(play, target, skill, book.ladders[skill], threat, words, "defense", title(skill))


def hazard(
    play: Play, character: Combatant, damage: Expression, against: Opposition, words: Collection[str], type: str = ""
) -> None:
    book = book_of(play)
    conditions.require_up(character)
    skill = checks.named_skill(words, book.ladders) or "resilience"
    threat = Threat("hazard", damage, against, skill != "meditation", character.ap if "armor" in words else 0, type)
    _meet(play, character, skill, book.hazards.get(skill) or book.ladders[skill], threat, words, "save", "a hazard")


def best_skill(play: Play, character: Combatant, threat: Threat) -> str:
    """The defense that loses the least on average, counting EP like HP."""
    book = book_of(play)
    pool, margin = book.numbers.pool(), checks.margin(play.fight)
    usual = (threat.damage.lowest + threat.damage.highest) // 2
    amounts = {"none": 0, "half": usual // 2, "full": usual, "critical": usual * book.numbers.critical_times}

    def loss(rung: Rung) -> int:
        return rung.ep_cost + max(rung.at_least, amounts[rung.harm] - rung.armor * threat.armor)

    def mean_loss(skill: str) -> float:
        outcomes = checks.outcome_chances(pool, threat.against.tn - checks.level(book, character, skill), margin)
        return sum(chance * loss(book.defenses[skill][outcome]) for outcome, chance in outcomes)

    usable = (skill for skill in book.defenses if character.is_character or not book.defenses[skill].critical.ep_cost)
    return min(usable, key=mean_loss)


def _meet(
    play: Play,
    target: Combatant,
    skill: str,
    ladder: Ladder,
    threat: Threat,
    words: Collection[str],
    kind: str,
    what: str,
) -> bool:
    """Roll, if they are in any state to, and take what the ladder says. True unless they passed."""
    book = book_of(play)
    if "miss" not in words and "pass" not in words and (condition := conditions.cannot_react(book, target)):
        conditions.tell_of(play, target, condition, f"is {condition} and cannot defend.")
        is_critical = checks.foregone(play, target, kind) == "fumble" or "crit" in words
        play.said_critical = "crit" in words
        _take(play, target, threat, _DOOMED if is_critical else _UNDEFENDED, is_a_hit=True)
        return True
    result = checks.roll(
        play, target, skill, threat.against, words, kind, what, counts_as=book.all_skills[skill].defends_as
    )
    _take(play, target, threat, _MISSED if result.missed else ladder[result.outcome], is_a_hit=not result.passed)
    return not result.passed


def _take(play: Play, character: Combatant, threat: Threat, rung: Rung, is_a_hit: bool) -> None:
    blows.drain(play, character, rung.ep_cost)
    blow, foe, hp = _blow(play, character, threat, rung, is_a_hit), threat.against.foe, play.now(character).hp
    land = partial(_land, threat, rung)
    if blow and is_a_hit and foe and threat.attack:
        hits.deal(play, foe, character, threat.attack, blow, rung.harm == "critical", land, rung.severe)
    elif blow:
        land(play, character, blow if rung.harm == "none" else harm.weigh(play, character, blow))
    hurt = play.now(character).hp < hp
    if rung.severe:
        play.call_for(character, SEVERELY_HURT, "also suffers a severe condition.")
        play.tell(None, "The GM chooses it.", secret=True)
    if rung.concentration in ("lost", "wild"):
        concentration.lose(play, character, wild=rung.concentration == "wild")
    elif rung.concentration == "rolled" and hurt and concentration.held(play, character):
        concentration.maintain(play, character, threat.against)


def _blow(play: Play, character: Combatant, threat: Threat, rung: Rung, is_a_hit: bool) -> Blow | None:
    """What gets past the defense, before armor. A hit gains its further parts as it is dealt."""
    foe = threat.against.foe
    if threat.share == "none":
        return None
    if rung.harm == "none":
        return Blow(rung.at_least, threat.what, id_of(foe)) if rung.at_least else None
    damage = Expression((), max(0, threat.damage.highest)) if rung.severe else threat.damage
    blow = play.blow(damage, threat.what, foe, type=threat.type)._replace(physical=threat.physical)
    if threat.share == "half" and not blow.is_called:
        blow = blow.halved()
    if foe and threat.attack and not is_a_hit:
        blow = hits.with_plus(play, foe, character, threat.attack, blow)
    if rung.harm == "half":
        blow = blow.halved()
    elif rung.harm == "critical":
        blow = blows.critical(play, blow)
    return blow


def _land(threat: Threat, rung: Rung, play: Play, character: Combatant, blow: Blow) -> None:
    armor = max(0, min(threat.armor * rung.armor, blow.total - rung.at_least))
    stopped = sum(part.stopped for part in blow.past_armor(armor).parts)
    through, energy = blow.total - stopped, play.now(character).left(EP)
    if not (through and energy and _goes_to_ep(play, character, threat, rung, through)):
        harm.land(play, character, blow._replace(armor=armor))
        return
    for part in blow.parts:
        if part.roll:
            play.emit(e.Rolled(part.what, part.roll, part.by, sum((part.modifiers or {}).values())))
    working = [" + ".join(f"{part.amount} ({part.scaled})" if part.scaled else str(part.amount) for part in blow.parts)]
    if stopped:
        working.append(f"-{stopped} armor = {through}")
    play.tell(character, f"meets the harm with EP: {', '.join(working)}.", explains=EP)
    blows.drain(play, character, through)
    if through > energy:
        harm.land(play, character, Blow(through - energy, "beyond EP", blow.by, armor=0))


def _goes_to_ep(play: Play, character: Combatant, threat: Threat, rung: Rung, amount: int) -> bool:
    if rung.to_ep == "by-choice":
        return play.offer(character, TO_EP, threat.what, threat.against.foe, amount)
    return rung.to_ep == "always"

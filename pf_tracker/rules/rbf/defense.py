"""A foe's attack or a hazard: its target rolls a defense, and that skill's ladder says what is taken."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pf_tracker.dice import Expression
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, id_of
from pf_tracker.fight.play import Blow, Play
from pf_tracker.fight.verbs import EDGE_WORDS
from pf_tracker.rules.rbf import checks, concentration, conditions, foes, harm
from pf_tracker.rules.rbf.book import Book, Rung, book_of
from pf_tracker.rules.rbf.checks import Opposition
from pf_tracker.rules.rbf.sheets import EP, block_of, sheet_of
from pf_tracker.text import title

TO_EP = "energy"
"""The reaction that sends a failed Meditation's harm to EP."""
SEVERELY_HURT = "also suffers a severe condition of the GM's choosing."

_UNDEFENDED = Rung(harm="full")


class Threat(NamedTuple):
    what: str
    damage: Expression
    against: Opposition
    physical: bool
    armor: int
    """The armor that is of use against it."""


def words(book: Book, character: Combatant) -> dict[str, str]:
    return {skill: f"{sheet_of(character).level(skill):+} to defend" for skill in book.defenses} | EDGE_WORDS


def attack(play: Play, foe: Combatant, targets: Sequence[Combatant], words: Collection[str]) -> None:
    book, block = book_of(play), block_of(foe)
    named = checks.named_skill(words, book.defenses) or block.defense
    damage, against = foes.damage(book, block), checks.opposition(play, foe)
    for target in map(play.now, targets):
        threat = Threat("attack", damage, against, block.defense != "meditation", target.ap)
        skill = named or best_skill(play, target, threat)
        outcome = _roll(play, target, skill, threat, words, "defense", title(skill))
        _take(play, target, threat, book.defenses[skill][outcome] if outcome else _UNDEFENDED)


def hazard(play: Play, character: Combatant, damage: Expression, against: Opposition, words: Collection[str]) -> None:
    book = book_of(play)
    conditions.require_up(character)
    skill = checks.named_skill(words, book.defenses) or "resilience"
    threat = Threat("hazard", damage, against, skill != "meditation", character.ap if "armor" in words else 0)
    outcome = _roll(play, character, skill, threat, words, "save", "a hazard")
    ladder = book.hazards.get(skill) or book.defenses[skill]
    _take(play, character, threat, ladder[outcome] if outcome else _UNDEFENDED)


def best_skill(play: Play, character: Combatant, threat: Threat) -> str:
    """The defense that loses the least on average, counting EP like HP."""
    book, sheet = book_of(play), sheet_of(character)
    pool, margin = book.numbers.pool(), checks.margin(play.fight)
    usual = (threat.damage.lowest + threat.damage.highest) // 2
    amounts = {"none": 0, "half": usual // 2, "full": usual, "critical": usual * book.numbers.critical_times}

    def loss(rung: Rung) -> int:
        return rung.ep_cost + max(rung.at_least, amounts[rung.harm] - rung.armor * threat.armor)

    def mean_loss(skill: str) -> float:
        outcomes = checks.outcome_chances(pool, threat.against.tn - sheet.level(skill), margin)
        return sum(chance * loss(book.defenses[skill][outcome]) for outcome, chance in outcomes)

    return min(book.defenses, key=mean_loss)


def _roll(
    play: Play, character: Combatant, skill: str, threat: Threat, words: Collection[str], kind: str, what: str
) -> e.Outcome | None:
    """None if they are in no state to defend."""
    if condition := conditions.cannot_react(book_of(play), character):
        play.tell(character, f"is {condition} and cannot defend.")
        return None
    return checks.roll(play, character, skill, threat.against, words, kind, what).outcome


def _take(play: Play, character: Combatant, threat: Threat, rung: Rung) -> None:
    harm.drain(play, character, rung.ep_cost)
    blow = _blow(play, character, threat, rung)
    hurt = blow is not None and _land(play, character, blow, threat, rung)
    if rung.severe:
        play.tell(character, SEVERELY_HURT)
    if rung.concentration in ("lost", "wild"):
        concentration.lose(play, character, wild=rung.concentration == "wild")
    elif rung.concentration == "rolled" and hurt and concentration.held(play, character):
        concentration.maintain(play, character, threat.against)


def _blow(play: Play, character: Combatant, threat: Threat, rung: Rung) -> Blow | None:
    """What gets past the defense, before armor."""
    foe = threat.against.foe
    if rung.harm == "none":
        return Blow(rung.at_least, threat.what, id_of(foe)) if rung.at_least else None
    damage = Expression((), max(0, threat.damage.highest)) if rung.severe else threat.damage
    blow = play.blow(damage, threat.what, foe)
    if rung.harm == "half":
        blow = harm.halved(blow)
    elif rung.harm == "critical":
        blow = harm.critical(book_of(play), blow)
    return harm.aggravated(play, character, blow, threat.physical)


def _land(play: Play, character: Combatant, blow: Blow, threat: Threat, rung: Rung) -> bool:
    """True if it cost any HP."""
    stopped = max(0, min(threat.armor * rung.armor, blow.amount - rung.at_least))
    through, energy = blow.amount - stopped, play.now(character).left(EP)
    if not (through and energy and _goes_to_ep(play, character, threat, rung, through)):
        return harm.land(play, character, blow, stopped)
    if blow.roll:
        play.emit(e.Rolled(blow.what, blow.roll, blow.by, threat.damage.bonus))
    working = [f"{blow.amount} ({blow.scaled})" if blow.scaled else str(blow.amount)]
    if stopped:
        working.append(f"-{stopped} armor = {through}")
    play.tell(character, f"meets the harm with EP: {', '.join(working)}.")
    harm.drain(play, character, through)
    return through > energy and harm.land(play, character, Blow(through - energy, "beyond EP", blow.by), 0)


def _goes_to_ep(play: Play, character: Combatant, threat: Threat, rung: Rung, amount: int) -> bool:
    if rung.to_ep == "by-choice":
        return play.offer(character, TO_EP, threat.what, threat.against.foe, amount)
    return rung.to_ep == "always"

"""2d8 and a skill against a TN. Every check in the game is put together and rolled here."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple, get_args

from pf_tracker.dice import Pool, chances
from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES, Modifiers, Outcome
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.check import Check, Danger, Judge, shows_a_critical
from pf_tracker.game.play import Play
from pf_tracker.game.rulings import hardest
from pf_tracker.rules.rbf import conditions
from pf_tracker.rules.rbf.book import Book, Effect, book_of
from pf_tracker.rules.rbf.sheets import Character, block_of
from pf_tracker.text import title

_BEST_FIRST: tuple[Outcome, ...] = get_args(Outcome)


class Opposition(NamedTuple):
    """What a roll is against."""

    tn: int
    foe: Combatant | None = None


class Result(NamedTuple):
    outcome: Outcome
    damage_bonuses: Modifiers
    """What the conditions that touched the roll add to its damage."""
    missed: bool = False
    """A player called the blow a miss, so nothing of it lands."""

    @property
    def passed(self) -> bool:
        return self.outcome in PASSES

    @property
    def grazed(self) -> bool:
        """A plain failure, which with some skills still deals half."""
        return self.outcome == "failure" and not self.missed


def level(book: Book, combatant: Combatant, skill: str) -> int:
    if isinstance(combatant.sheet, Character):
        return combatant.sheet.level(skill)
    return max(0, block_of(combatant).tn - book.numbers.skill_below_tn)


def tn_of(book: Book, combatant: Combatant) -> int:
    if isinstance(combatant.sheet, Character):
        return book.numbers.skill_below_tn + combatant.sheet.level("dodge")
    return block_of(combatant).tn


def opposition(play: Play, foe: Combatant | None, tn: int | None = None) -> Opposition:
    """The TN that was given, else the foe's, else the usual one."""
    return Opposition(tn or (tn_of(book_of(play), foe) if foe else book_of(play).numbers.usual_tn), foe)


def toughest(play: Play, foes: Collection[Combatant]) -> Combatant | None:
    return hardest(foes, lambda foe: tn_of(book_of(play), foe)) if foes else None


def margin(fight: Fight) -> int:
    return int(fight.settings["critical_margin"])


def outcome_of(over_tn: int, critical_margin: int) -> Outcome:
    if over_tn >= 0:
        return "critical" if over_tn >= critical_margin else "success"
    return "fumble" if -over_tn >= critical_margin else "failure"


@lru_cache(maxsize=256)
def outcome_chances(pool: Pool, to_beat: int, critical_margin: int) -> tuple[tuple[Outcome, float], ...]:
    found: dict[Outcome, float] = defaultdict(float)
    for total, chance in chances(pool).items():
        found[outcome_of(total - to_beat, critical_margin)] += chance
    return tuple(found.items())


def dice_for(play: Play, check: Check) -> tuple[Pool, Judge]:
    to_beat, critical_margin = check.to_beat, margin(play.fight)
    best, worst = _BEST_FIRST.index(check.at_best), _BEST_FIRST.index(check.at_worst)

    def judge(total: int) -> Outcome:
        return _BEST_FIRST[min(worst, max(best, _BEST_FIRST.index(outcome_of(total - to_beat, critical_margin))))]

    return book_of(play).numbers.pool(check.edge), judge


def roll(
    play: Play,
    who: Combatant,
    skill: str,
    against: Opposition,
    words: Collection[str] = (),
    kind: str = "check",
    what: str = "",
    subject: str = "",
    counts_as: str = "",
    can_be_doomed: bool = True,
    rolled_for: Combatant | None = None,
    note: str = "",
) -> Result:
    """The words may also be `close`, a disadvantage, and `sneak`, which stands for sneaking.

    A skill that stands in for another `counts_as` that one to conditions.
    """
    book, who = book_of(play), play.now(who)
    check = Check(who, kind, what or title(skill), against.tn, "TN", against.foe, words, subject=subject, stat=skill)
    check.rolled_for, check.note = rolled_for, note
    check.modifiers[title(skill)] = level(book, who, skill)
    if "close" in words:
        check.disadvantages.append("in melee")
    effects = _effects_on(book, who, counts_as or skill, kind, sneaking="sneak" in words)
    if not can_be_doomed:
        effects = {name: effect for name, effect in effects.items() if effect.at_best == "critical"}
    for name, effect in effects.items():
        _apply(check, name, effect)
    foe = against.foe if kind == "attack" else None
    if foe and (doom := _best_under(_dooms(play, foe, "defense"))):
        check.at_worst = _BEST_FIRST[-1 - _BEST_FIRST.index(doom)]
    outcome = play.check(check)
    if check.rolled and can_be_doomed and kind in ("attack", "defense", "save"):
        # A total goes by what the dice showed, whatever doom made of them. A hazard's save counts as a defense.
        shown = outcome_of(check.rolled.total - check.to_beat, margin(play.fight))
        play.said_critical = shows_a_critical("defense" if kind == "save" else kind, check.rolled, shown)
    missed = check.called == "miss"
    if foe and check.at_worst != "fumble" and not missed:
        foregone(play, foe, "defense")
    waiting = _dooms(play, who, kind) if check.called in ("miss", "pass") and kind in ("defense", "save") else {}
    play.clear(who, *(name for name, effect in effects.items() if effect.once and name not in waiting))
    return Result(outcome, {name: effect.damage for name, effect in effects.items() if effect.damage}, missed)


def foregone(play: Play, target: Combatant, kind: str) -> Outcome | None:
    """For someone who gets no roll of that kind: the best that a doom would have let it be. That uses the doom up."""
    dooms = _dooms(play, target, kind)
    play.clear(target, *(name for name, effect in dooms.items() if effect.once))
    return _best_under(dooms)


def _dooms(play: Play, target: Combatant, kind: str) -> dict[str, Effect]:
    effects = conditions.effects(book_of(play), play.now(target))
    return {name: effect for name, effect in effects.items() if kind in effect.rolls and effect.at_best != "critical"}


def _best_under(dooms: dict[str, Effect]) -> Outcome | None:
    return max((effect.at_best for effect in dooms.values()), key=_BEST_FIRST.index, default=None)


def doom(book: Book, combatant: Combatant) -> str | None:
    """The condition that makes the next harm to them a critical hit."""
    return conditions.first(book, combatant, lambda effect: effect.at_best == "fumble" and "save" in effect.rolls)


def save(play: Play, who: Combatant, score: str, danger: Danger) -> bool:
    """The helpless and the doomed cannot avoid a new danger, but may still shake off a condition."""
    book = book_of(play)
    is_open = not who.named(danger.condition) and "pass" not in danger.words
    if is_open and (condition := conditions.cannot_react(book, who) or (None if danger.pierces else doom(book, who))):
        conditions.tell_of(play, who, condition, f"is {condition} and gets no save.")
        return False
    source = danger.source if danger.source and danger.source.id != who.id else None
    against = opposition(play, source, danger.rating)
    what, subject = danger.what, danger.condition
    return roll(play, who, score, against, danger.words, "save", what, subject, can_be_doomed=False).passed


def _effects_on(book: Book, who: Combatant, skill: str, kind: str, sneaking: bool) -> dict[str, Effect]:
    effects = conditions.effects(book, who)
    if sneaking:
        effects[conditions.SNEAKING] = book.conditions[conditions.SNEAKING]
    tags = {"any", kind, skill, book.all_skills[skill].kind}
    return {name: effect for name, effect in effects.items() if not tags.isdisjoint(effect.rolls)}


def _apply(check: Check, name: str, effect: Effect) -> None:
    if effect.barred:
        raise Refused(f"{check.who.name} cannot use {check.what} because of {name}.", advice="`clear` removes it.")
    check.modifiers[name] = effect.bonus
    check.score_modifiers[name] = effect.harder
    check.at_best = max(check.at_best, effect.at_best, key=_BEST_FIRST.index)
    if effect.disadvantage:
        check.disadvantages.append(name)


def named_skill(words: Collection[str], skills: Collection[str]) -> str | None:
    """The one of these skills that the words name, if any."""
    named = [word for word in words if word in skills]
    if len(named) > 1:
        raise Refused(f"Name one skill, not {' and '.join(named)}.")
    return named[0] if named else None

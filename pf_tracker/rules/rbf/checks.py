"""2d8 and a skill against a TN. Every check in the game is put together and rolled here."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple, get_args

from pf_tracker.dice import Pool, chances
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Modifiers, Outcome
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Check, Play
from pf_tracker.rules.rbf import conditions
from pf_tracker.rules.rbf.book import Book, Effect, book_of
from pf_tracker.rules.rbf.sheets import block_of, sheet_of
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

    @property
    def passed(self) -> bool:
        return self.outcome in ("critical", "success")


def opposition(play: Play, foe: Combatant | None, tn: int | None = None) -> Opposition:
    """The TN that was given, else the foe's, else the usual one."""
    return Opposition(tn or (block_of(foe).tn if foe else book_of(play).numbers.usual_tn), foe)


def toughest(foes: Collection[Combatant]) -> Combatant | None:
    return max(foes, key=lambda foe: block_of(foe).tn, default=None)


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


def roll(
    play: Play,
    character: Combatant,
    skill: str,
    against: Opposition,
    words: Collection[str] = (),
    kind: str = "check",
    what: str = "",
) -> Result:
    """Besides `adv` and `dis`, the words may be `close`, a disadvantage, and `sneak`, which stands for sneaking."""
    book, character = book_of(play), play.now(character)
    check = Check(character, kind, what or title(skill), against.tn, "TN", against.foe)
    check.modifiers[title(skill)] = sheet_of(character).level(skill)
    check.declare(words)
    if "close" in words:
        check.disadvantages.append("in melee")
    effects = _effects_on(book, character, skill, kind, sneaking="sneak" in words)
    for name, effect in effects.items():
        _apply(check, name, effect)
    to_beat, critical_margin = check.to_beat, margin(play.fight)
    ceiling = max((_BEST_FIRST.index(effect.at_best) for effect in effects.values()), default=0)

    def judge(total: int) -> Outcome:
        return _BEST_FIRST[max(ceiling, _BEST_FIRST.index(outcome_of(total - to_beat, critical_margin)))]

    checked = play.check(check, book.numbers.pool(check.edge), judge)
    play.clear(character, *(name for name, effect in effects.items() if effect.once))
    return Result(checked.outcome, {name: effect.damage for name, effect in effects.items() if effect.damage})


def _effects_on(book: Book, character: Combatant, skill: str, kind: str, sneaking: bool) -> dict[str, Effect]:
    effects = conditions.effects(book, character)
    if sneaking:
        effects[conditions.SNEAKING] = book.conditions[conditions.SNEAKING]
    tags = {"any", kind, skill, book.all_skills[skill].kind}
    return {name: effect for name, effect in effects.items() if not tags.isdisjoint(effect.rolls)}


def _apply(check: Check, name: str, effect: Effect) -> None:
    if effect.barred:
        raise Refused(f"{check.who.name} cannot use {check.what} because of {name}. `clear` removes it.")
    check.modifiers[name] = effect.bonus
    check.score_modifiers[name] = effect.harder
    if effect.disadvantage:
        check.disadvantages.append(name)


def named_skill(words: Collection[str], skills: Collection[str]) -> str | None:
    """The one of these skills that the words name, if any."""
    named = [word for word in words if word in skills]
    if len(named) > 1:
        raise Refused(f"Name one skill, not {' and '.join(named)}.")
    return named[0] if named else None

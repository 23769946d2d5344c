"""Exact odds: the real rules, decided once for every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pf_tracker.dice import Ask, Dice, Expression, Roll, chances
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Play

Decide = Callable[[Dice], Play]

_MOST_PATHS = 1_500
_MOST_PIPS = 300


class TooManyPaths(Exception):
    """Working it out exactly would keep the GM waiting."""


class _Path:
    """Dice that follow a list of choices, then take the first branch and note the others."""

    def __init__(self, choices: Sequence[tuple[int, float]], pending: list[list[tuple[int, float]]]) -> None:
        self.choices, self.asks, self._pending = list(choices), list[Ask](), pending

    def roll(self, ask: Ask) -> Roll:
        if len(self.asks) == len(self.choices):
            first, *others = _branches(ask)
            self._pending.extend([*self.choices, other] for other in others)
            self.choices.append(first)
        self.asks.append(ask)
        return Roll(self.choices[len(self.asks) - 1][0])


def _branches(ask: Ask) -> list[tuple[int, float]]:
    """Each total with its chance. For a check, one total stands for all that are judged alike."""
    if sum(map(abs, ask.pool.dice)) > _MOST_PIPS:
        raise TooManyPaths
    if ask.judge is None:
        return list(chances(ask.pool).items())
    alike: dict[str, dict[int, float]] = defaultdict(dict)
    for total, chance in chances(ask.pool).items():
        alike[ask.judge(total)][total] = chance
    return [(min(totals), sum(totals.values())) for totals in alike.values()]


def every_outcome(decide: Decide) -> Iterator[tuple[float, Play, list[Ask]]]:
    pending: list[list[tuple[int, float]]] = [[]]
    for _ in range(_MOST_PATHS):
        path = _Path(pending.pop(), pending)
        play, chance = decide(path), 1.0
        for _, branch_chance in path.choices:
            chance *= branch_chance
        yield chance, play, path.asks
        if not pending:
            return
    raise TooManyPaths


class Need(NamedTuple):
    """The totals that pass a check."""

    lowest: int
    highest: int
    under: bool
    chance: float
    edge: int = 0
    """1 with advantage, -1 with disadvantage."""

    def __str__(self) -> str:
        if not self.chance:
            return "more than the dice can show"
        return f"{self.highest} or less" if self.under else f"{self.lowest} or more"


def need(ask: Ask) -> Need | None:
    if ask.judge is None:
        return None
    totals = chances(ask.pool)
    passing = [total for total in totals if ask.judge(total) in e.PASSES] or [0]
    under = min(totals) in passing and max(totals) not in passing
    edge = 0 if not ask.pool.keep else 1 if (ask.pool.keep < 0) == under else -1
    return Need(min(passing), max(passing), under, sum(totals.get(total, 0) for total in passing), edge)


class Odds(NamedTuple):
    hit: float
    mean_damage: float
    """After armor, misses included."""
    drop: float
    needs_a_critical: bool
    damage: Expression | None
    """What an ordinary hit rolls."""
    attacks: int


def attack_odds(decide: Decide, target: Combatant) -> Odds | None:
    hit = mean = drop = 0.0
    hurts_plainly, damage, attacks = False, None, 0
    try:
        for chance, play, asks in every_outcome(decide):
            rolls = [event for event in play.events if isinstance(event, e.Checked) and event.kind in _LANDS]
            blows = [event for event in play.events if isinstance(event, e.Damaged) and event.who == target.id]
            dealt = sum(blow.amount - blow.stopped for blow in blows)
            landed = [roll for roll in rolls if roll.outcome in _LANDS[roll.kind]]
            hit += chance * bool(landed or (blows and not rolls))
            attacks = max(attacks, len(rolls))
            mean += chance * dealt
            drop += chance * (target.up and not play.now(target).up)
            if not any(roll.outcome == _LANDS[roll.kind][0] for roll in rolls):
                hurts_plainly = hurts_plainly or dealt > 0
                is_one_hit = len({blow.what for blow in blows}) == 1 and len(landed) == len(rolls) <= 1
                if is_one_hit and (damage is None or not any(map(_is_a_failed_save, play.events))):
                    damage = _as_dice(blows, asks)
    except TooManyPaths:
        return None
    return Odds(hit, mean, drop, not hurts_plainly, damage, attacks)


_LANDS = {"attack": ("critical", "success"), "defense": ("fumble", "failure")}
"""The outcomes in which the blow lands, the worst for its target first."""


def _is_a_failed_save(event: e.Event) -> bool:
    return isinstance(event, e.Checked) and event.kind == "save" and not event.passed


def _as_dice(parts: Sequence[e.Damaged], asks: Sequence[Ask]) -> Expression:
    whose = (parts[0].other, parts[0].what)
    pools = [ask.pool for ask in asks if not ask.judge and (ask.who, ask.what) == whose]
    dice = (die for pool in pools[: sum(part.roll is not None for part in parts)] for die in pool.dice)
    return Expression(tuple(dice), sum(sum(part.modifiers.values()) if part.roll else part.amount for part in parts))

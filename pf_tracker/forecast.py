"""Playing the rest of a fight many times, through the same rules as the table."""

import os
import signal
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from math import sqrt
from random import Random
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from attrs import Factory, define, fields

from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight import turns
from pf_tracker.fight.game import Game
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Play

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult, Pool

FIGHTS = 1_000
MOST_ROUNDS = 100
"""A fight that has gone on this long is one that nobody can win."""

_TURNS_IN_A_BATCH = 250
_MOST_WORKERS = 4
_Z = 1.96


class Setup(NamedTuple):
    game: Game
    fight: Fight
    has_acted: bool
    """Whoever's turn it is has made their attack already."""

    @classmethod
    def of(cls, game: Game, history: History) -> "Setup":
        fight = history.fight
        if fight.phase == "ended":
            raise Refused("This fight has ended, so there is nothing to forecast.")
        if not (fight.present("party") and fight.present("foes")):
            raise Refused("A forecast needs both a party and foes.")
        return cls(game, fight, _has_acted(history))

    @property
    def party(self) -> list[Combatant]:
        return [each for each in self.fight.present("party") if not each.benched and each.status != "dead"]


def _has_acted(history: History) -> bool:
    acting = history.fight.active
    for index in reversed(range(history.position)):
        events = history.steps[index].events
        if acting is None or any(isinstance(each, e.TurnBegan) for each in events):
            break
        for event in events:
            if (isinstance(event, e.Checked) and event.kind in ("attack", "defense")) or isinstance(event, e.Damaged):
                attacker = event.who if isinstance(event, e.Checked) and event.kind == "attack" else event.other
                if attacker == acting:
                    return True
    return False


@define
class Forecast:
    """Counts over the fights played so far. Characters are keyed by id."""

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: Counter[int] = Factory(Counter)
    down: Counter[int] = Factory(Counter)
    dead: Counter[int] = Factory(Counter)
    armor_lost: Counter[tuple[int, int]] = Factory(Counter)
    """By character and points lost."""

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(Forecast)))

    def share(self, count: int) -> float:
        return count / self.fights

    def margin(self, count: int) -> float:
        """How far the true share may be from this one, 19 times in 20: the wider side of Wilson's interval."""
        share, weight = self.share(count), _Z**2 / self.fights
        centre = (share + weight / 2) / (1 + weight)
        return abs(centre - share) + _Z * sqrt((share * (1 - share) + weight / 4) / self.fights) / (1 + weight)

    def losses_of(self, character: Combatant) -> Counter[int]:
        return Counter({points: count for (who, points), count in self.armor_lost.items() if who == character.id})


def mean_and_margin(counts: Counter[int]) -> tuple[float, float]:
    total = counts.total() or 1
    mean = sum(value * count for value, count in counts.items()) / total
    variance = sum((value - mean) ** 2 * count for value, count in counts.items()) / total
    return mean, _Z * sqrt(variance / total)


def play_out(setup: Setup, dice: RandomDice) -> Play:
    """One whole fight, to its last Use Die."""
    game = setup.game
    play = Play(game, setup.fight, dice, game.reacts)
    fight, waiting = play.fight, not setup.has_acted
    last_round = fight.round + MOST_ROUNDS
    if fight.phase == "setup" and fight.both_stand():
        turns.start(play)
    while fight.round <= last_round and fight.both_stand():
        acting = fight.acting
        if waiting and acting and acting.up and not acting.benched and game.can_act(acting):
            game.act(play, acting)
            play.settle()
            if not fight.both_stand():
                break
        waiting = True
        turns.next_turn(play)
    turns.end(play)
    play.settle()
    return play


def play_batch(setup: Setup, fights: int, seed: str) -> Forecast:
    forecast, dice, party = Forecast(fights), RandomDice(Random(seed)), setup.party
    for _ in range(fights):
        play = play_out(setup, dice)
        forecast.wins += play.fight.result == "victory"
        forecast.stalemates += play.fight.round > setup.fight.round + MOST_ROUNDS
        forecast.rounds[min(play.fight.round, setup.fight.round + MOST_ROUNDS)] += 1
        fell = {each.who for each in play.events if type(each) is e.Changed and each.status in ("down", "dead")}
        for before in party:
            after = play.now(before)
            forecast.down[before.id] += before.id in fell or before.status == "down"
            forecast.dead[before.id] += after.status == "dead"
            forecast.armor_lost[before.id, max(0, before.ap - after.ap)] += 1
    return forecast


def _stay_in_the_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)


class Forecaster:
    """Keeps its worker processes between forecasts. The same seed gives the same figures on any machine."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._closed, self._lock = False, Lock()
        self._workers = min(_MOST_WORKERS, os.cpu_count() or 1)

    def run(
        self, setup: Setup, fights: int, seed: int | None = None, cancelled: Callable[[], bool] = lambda: False
    ) -> Iterator[Forecast]:
        """The figures so far, after each batch."""
        size, base = max(1, _TURNS_IN_A_BATCH // len(setup.fight.order)), Random(seed).random()
        batches = deque((setup, min(size, fights - start), f"{base}/{start}") for start in range(0, fights, size))
        total, pending = Forecast(), deque["AsyncResult[Forecast]"]()
        cold = self._pool is None
        first = batches.popleft() if cold else None
        while (first or batches or pending) and not cancelled():
            with self._lock:
                while batches and len(pending) < 2 * self._workers and not self._closed:
                    pending.append(self._start().apply_async(play_batch, batches.popleft()))
            if first:  # Played here, while the workers are still starting.
                total, first = play_batch(*first), None
            elif self._closed:
                return
            else:
                pending[0].wait(0.1)
                if not pending[0].ready():
                    continue
                total += pending.popleft().get()
            if not cancelled():
                yield total

    def _start(self) -> "Pool":
        from multiprocessing import get_context

        if self._pool is None:
            with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no file for a process to inherit.
                self._pool = get_context("spawn").Pool(self._workers, _stay_in_the_background)
        return self._pool

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._pool:
                self._pool.terminate()

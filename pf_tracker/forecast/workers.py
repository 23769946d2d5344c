"""Sharing the fights out among processes, so that the screen stays quick.

Each has a pipe of its own. The standard pools share a locked queue: one hangs for ever if a
worker is killed, and the other leaves its workers behind if the tracker is.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from functools import lru_cache
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from operator import add
from random import Random
from threading import Lock
from time import thread_time
from typing import cast

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.forecast.batches import Batch, play_batch
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Forecast
from pf_tracker.game.ruleset import Game
from pf_tracker.game.tactics import Style

FIGHTS = 1_000
STEADY_SEED = 0
"""For the screen, where the same fight should not get another verdict each time that it is looked at."""

_COMBATANTS_IN_A_BATCH = 400
_FOES_EXPECTED = 10
"""In an encounter that has yet to be brought in."""
_FIRST_BATCH_IS_SMALLER_BY = 4
_MOST_WORKERS = 4
_ONE_BATCH = 1e-9
"""In seconds: the first batch uses it up."""
_NICENESS = 10
_OBJECTS_BETWEEN_COLLECTIONS = 20_000

_one_start_at_a_time = Lock()
"""Two threads that swapped `sys.stderr` at once would put back the wrong one."""


class Unplayable(Refused):
    """The rules refused something in a batch, such as a foe whom the bestiary does not have."""

    def __init__(self, reason: str, batch: Batch) -> None:
        super().__init__(reason)
        self.batch = batch


def _outcome(game: Game, batch: Batch) -> list[Forecast] | str:
    """A refusal is given as its words, which can go down a pipe."""
    try:
        return play_batch(game, batch)
    except Refused as refusal:
        return str(refusal)


def _checked(batch: Batch, outcome: list[Forecast] | str) -> tuple[Batch, list[Forecast]]:
    if isinstance(outcome, str):
        raise Unplayable(outcome, batch)
    return batch, outcome


def _with_fight(batch: Batch, fight: Fight) -> Batch:
    return batch._replace(setup=batch.setup._replace(fight=fight))


@lru_cache(maxsize=4)
def _unpickled(fight: bytes) -> Fight:
    """The rules remember much about each sheet, and find it sooner if every batch has the very same sheets."""
    return cast(Fight, pickle.loads(fight))


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send(None)
        game = pipe.recv()
        gc.freeze()  # The modules and the book last as long as the worker, so the collector need not look at them.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        while True:
            fight, batch = pipe.recv()
            pipe.send(_outcome(game, _with_fight(batch, _unpickled(fight))))


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process that starts meanwhile inherits this, so ctrl+c cannot catch it among its imports."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it would let the signal through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def first_trial(seed: int | None) -> int:
    return Random(seed).getrandbits(48)


def batches_of(
    setup: Setup, fights: int, seed: int | None = None, style: Style | None = None, start: int = 0
) -> Iterator[Batch]:
    """Of a forecast's fights from number `start` on. The first is small, so that there is soon something to show."""
    crowd = sum(len(setup.fight.order) + _FOES_EXPECTED * bool(stage.opening) for stage in setup.stages)
    size, base = max(2, _COMBATANTS_IN_A_BATCH // max(1, crowd)), first_trial(seed)
    length = max(2, size // _FIRST_BATCH_IS_SMALLER_BY)
    while start < fights:
        yield Batch(setup, range(start, min(fights, start + length)), base, style)
        start, length = start + length, size


class Forecaster:
    """Keeps its worker processes between forecasts. The same seed gives the same figures on any machine."""

    def __init__(self, game: Game, seconds_alone: float = _ONE_BATCH, most_workers: int = _MOST_WORKERS) -> None:
        """A process is slow to start, so it first plays small batches itself, until it has spent `seconds_alone`."""
        self.game, self._seconds_alone, self._most_workers = game, seconds_alone, most_workers
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: set[Connection] = set()
        self._one_at_a_time = Lock()
        self._is_closed = False

    def run(
        self,
        setup: Setup,
        fights: int = FIGHTS,
        seed: int | None = None,
        style: Style | None = None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Iterator[list[Forecast]]:
        """The figures so far for each stage, after each batch."""
        totals = [Forecast() for _ in setup.stages]
        for _, forecasts in self.play(batches_of(setup, fights, seed, style), cancelled):
            totals = list(map(add, totals, forecasts))
            yield totals

    def play(
        self, batches: Iterable[Batch], cancelled: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[Batch, list[Forecast]]]:
        """Each batch with what came of it, in the order that they finish."""
        with self._one_at_a_time:
            try:
                for result in self._results(iter(batches), cancelled):
                    if not cancelled():
                        yield result
            except (EOFError, OSError):
                self._stop()
                if not cancelled():
                    raise Refused("The forecast was interrupted: one of its processes stopped.") from None
            finally:
                if self._is_closed:  # Meanwhile, and perhaps before its processes had started.
                    self._stop()

    def _results(
        self, batches: Iterator[Batch], cancelled: Callable[[], bool]
    ) -> Iterator[tuple[Batch, list[Forecast]]]:
        batch = next(batches, None)
        while batch and not self._workers and not cancelled():
            if self._seconds_alone > 0 and len(batch.numbers) * len(batch.setup.fight.order) <= _COMBATANTS_IN_A_BATCH:
                started, outcome = thread_time(), _outcome(self.game, batch)
                self._seconds_alone -= thread_time() - started
                yield _checked(batch, outcome)
                batch = next(batches, None)
            else:
                self._start(min(self._most_workers, os.cpu_count() or 1))
        wanted: dict[Connection, Batch] = {}
        while (batch or wanted) and not cancelled():
            for pipe in list(self._workers):
                if batch and pipe not in self._busy:
                    pipe.send((pickle.dumps(batch.setup.fight), _with_fight(batch, Fight({}))))
                    self._busy.add(pipe)
                    wanted[pipe], batch = batch, next(batches, None)
            for pipe in self._answering():
                result = pipe.recv()
                self._busy.discard(pipe)
                if result is None:
                    pipe.send(self.game)
                if pipe in wanted:  # Otherwise it has only just started, or its forecast was cancelled.
                    yield _checked(wanted.pop(pipe), result)

    def _answering(self) -> list[Connection]:
        pipes = cast(list[Connection], wait(list(self._busy), 0.1))
        if not pipes and not all(process.is_alive() for process in list(self._workers.values())):
            raise EOFError
        return pipes

    def _start(self, count: int) -> None:
        """Each is sent nothing until it has spoken. On Windows, writing to one that died sooner would never end."""
        context = get_context("spawn")
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            # Textual's stand-in for stderr has no file for a process to inherit.
            with _one_start_at_a_time, redirect_stderr(sys.__stderr__), _deaf_to_interrupts():
                process.start()
            if sys.platform != "win32":
                niceness = max(_NICENESS, os.getpriority(os.PRIO_PROCESS, 0))
                os.setpriority(os.PRIO_PROCESS, cast(int, process.pid), niceness)
            theirs.close()
            self._workers[ours] = process
            self._busy.add(ours)

    def close(self) -> None:
        """For good. A forecast that is running should be cancelled first."""
        self._is_closed = True
        self._stop()

    def _stop(self) -> None:
        workers, self._workers, self._busy = self._workers, {}, set()
        for process in list(workers.values()):
            process.terminate()

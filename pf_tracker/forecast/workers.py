"""Sharing the fights out among processes, so that the screen stays quick.

Each has a pipe of its own. The standard pools share a locked queue: one hangs for ever if a
worker is killed, and the other leaves its workers behind if the tracker is.
"""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from operator import add
from random import Random
from threading import Lock
from typing import cast

from pf_tracker.errors import Refused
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
_NICENESS = 10


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send(None)
        game = pipe.recv()
        gc.freeze()  # The modules and the book last as long as the worker, so the collector need not look at them.
        while True:
            try:
                pipe.send(play_batch(game, pipe.recv()))
            except Refused as refusal:
                pipe.send(str(refusal))


def batches_of(
    setup: Setup, fights: int, seed: int | None = None, style: Style | None = None, start: int = 0
) -> Iterator[Batch]:
    """Of a forecast's fights from number `start` on. The first is small, so that there is soon something to show."""
    crowd = sum(len(setup.fight.order) + _FOES_EXPECTED * bool(stage.opening) for stage in setup.stages)
    size, base = max(2, _COMBATANTS_IN_A_BATCH // max(1, crowd)), Random(seed).getrandbits(48)
    length = max(2, size // _FIRST_BATCH_IS_SMALLER_BY)
    while start < fights:
        yield Batch(setup, range(start, min(fights, start + length)), base, style)
        start, length = start + length, size


class Forecaster:
    """Keeps its worker processes between forecasts. The same seed gives the same figures on any machine."""

    def __init__(self, game: Game) -> None:
        self.game = game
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
        if batch and not self._workers and not cancelled():
            if len(batch.numbers) * len(batch.setup.fight.order) <= _COMBATANTS_IN_A_BATCH:
                yield batch, play_batch(self.game, batch)  # Sooner than a process could start.
                batch = next(batches, None)
            if batch and not cancelled():
                self._start(min(_MOST_WORKERS, os.cpu_count() or 1))
        wanted: dict[Connection, Batch] = {}
        while (batch or wanted) and not cancelled():
            for pipe in list(self._workers):
                if batch and pipe not in self._busy:
                    pipe.send(batch)
                    self._busy.add(pipe)
                    wanted[pipe], batch = batch, next(batches, None)
            for pipe in self._answering():
                result = pipe.recv()
                self._busy.discard(pipe)
                if result is None:
                    pipe.send(self.game)
                if pipe not in wanted:
                    continue  # It has only just started, or its forecast was cancelled.
                if isinstance(result, str):
                    raise Refused(result)
                yield wanted.pop(pipe), result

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
            with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no file for a process to inherit.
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

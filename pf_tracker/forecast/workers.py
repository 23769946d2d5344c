"""Sharing the fights out among processes, so that the screen stays quick.

Each has a pipe of its own. The standard pools share a locked queue: one hangs for ever if a
worker is killed, and the other leaves its workers behind if the tracker is.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from random import Random
from threading import Lock
from typing import cast

from pf_tracker.errors import Refused
from pf_tracker.forecast.fights import Setup, play_batch
from pf_tracker.forecast.figures import Forecast

Batch = tuple[Setup, int, str]

_TURNS_IN_A_BATCH = 250
_MOST_WORKERS = 4


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(play_batch(*pipe.recv()))


class Forecaster:
    """Keeps its worker processes between forecasts. The same seed gives the same figures on any machine."""

    def __init__(self) -> None:
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: set[Connection] = set()
        self._one_at_a_time = Lock()

    def run(
        self, setup: Setup, fights: int, seed: int | None = None, cancelled: Callable[[], bool] = lambda: False
    ) -> Iterator[Forecast]:
        """The figures so far, after each batch."""
        size, base = max(1, _TURNS_IN_A_BATCH // len(setup.fight.order)), Random(seed).random()
        batches = deque((setup, min(size, fights - start), f"{base}/{start}") for start in range(0, fights, size))
        total = Forecast()
        with self._one_at_a_time:
            try:
                for batch in self._results(batches, cancelled):
                    total += batch
                    if not cancelled():
                        yield total
            except (EOFError, OSError):
                self.close()
                if not cancelled():
                    raise Refused("The forecast was interrupted: one of its processes stopped.") from None

    def _results(self, batches: deque[Batch], cancelled: Callable[[], bool]) -> Iterator[Forecast]:
        if not self._workers and not cancelled():
            first = batches.popleft()
            self._start(min(_MOST_WORKERS, os.cpu_count() or 1, len(batches)))
            yield play_batch(*first)  # Played here, while the workers are still starting.
        wanted: set[Connection] = set()
        while (batches or wanted) and not cancelled():
            for pipe in list(self._workers):
                if batches and pipe not in self._busy:
                    pipe.send(batches.popleft())
                    wanted.add(pipe)
                    self._busy.add(pipe)
            for pipe in cast(list[Connection], wait(list(self._busy), 0.1)):
                result = pipe.recv()
                self._busy.discard(pipe)
                if pipe in wanted:  # Otherwise it belongs to a forecast that was cancelled.
                    wanted.remove(pipe)
                    yield result

    def _start(self, count: int) -> None:
        context = get_context("spawn")
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no file for a process to inherit.
                process.start()
            theirs.close()
            self._workers[ours] = process

    def close(self) -> None:
        workers, self._workers, self._busy = self._workers, {}, set()
        for process in list(workers.values()):
            process.terminate()

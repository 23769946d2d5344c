"""Sharing the fights out among processes, so that the screen stays quick."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from multiprocessing import active_children, get_context
from multiprocessing.pool import AsyncResult, Pool
from multiprocessing.process import BaseProcess
from random import Random
from threading import Lock

from pf_tracker.errors import Refused
from pf_tracker.forecast.fights import Setup, play_batch
from pf_tracker.forecast.figures import Forecast

_TURNS_IN_A_BATCH = 250
_MOST_WORKERS = 4


def _stay_in_the_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)


class Forecaster:
    """Keeps its worker processes between forecasts. The same seed gives the same figures on any machine."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._processes: set[BaseProcess] = set()
        self._closed, self._lock = False, Lock()
        self._workers = min(_MOST_WORKERS, os.cpu_count() or 1)

    def run(
        self, setup: Setup, fights: int, seed: int | None = None, cancelled: Callable[[], bool] = lambda: False
    ) -> Iterator[Forecast]:
        """The figures so far, after each batch."""
        size, base = max(1, _TURNS_IN_A_BATCH // len(setup.fight.order)), Random(seed).random()
        batches = deque((setup, min(size, fights - start), f"{base}/{start}") for start in range(0, fights, size))
        total, pending = Forecast(), deque[AsyncResult[Forecast]]()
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
                    self._require_workers()
                    continue
                total += pending.popleft().get()
            if not cancelled():
                yield total

    def _start(self) -> Pool:
        if self._pool is None:
            others = set(active_children())
            with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no file for a process to inherit.
                self._pool = get_context("spawn").Pool(self._workers, _stay_in_the_background)
            self._processes = set(active_children()) - others
        return self._pool

    def _require_workers(self) -> None:
        """A pool replaces a worker that was killed, but waits for ever for the batch that it had."""
        with self._lock:
            if self._pool and not self._closed and not all(each.is_alive() for each in self._processes):
                self._pool.terminate()
                self._pool = None
                raise Refused("The forecast was interrupted: one of its processes was stopped.")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._pool:
                self._pool.terminate()

"""The forecast: how soon it shows, what it does to the keys, and its pace beside release 2.0's."""

import io
import os
import statistics
import subprocess
import tarfile
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.benchmarks import fights
from tests.benchmarks.bench import PROGRAM, table
from tests.benchmarks.scripts import ESCAPE

CHECKOUT = Path(__file__).parents[2]
RELEASE_2 = "fd905aa"
FEW, MANY = 100, 2_100


def forecast(bench):
    times = defaultdict(list)
    for _ in range(5):
        fight = fights.four_against_six(Path(tempfile.mkdtemp(dir=bench.folder)))
        times["1,000 fights from the shell"].append(bench.shell(fight, "forecast", fight))
        with bench.open(fight) as terminal:
            terminal.until("Not started")
            terminal.rest(1)
            times["a key at rest"] += _open_and_close_the_bar(terminal)
            pressed = terminal.send("f")
            times["first figures on the screen"].append(terminal.until("Victory", since=pressed))
            terminal.until("1,000 fights")
            pressed = terminal.send(":heal g 0\r")
            terminal.rest(0.3)
            times["a key meanwhile"] += _open_and_close_the_bar(terminal)
            times["1,000 fights on the screen"].append(terminal.until("1,000 fights", since=pressed))
    table(
        "Forecast, four against six",
        ["median"],
        {name: [f"{statistics.median(each):.0f} ms"] for name, each in times.items()},
    )


def _open_and_close_the_bar(terminal):
    return [terminal.press_while_busy(*each) for _ in range(4) for each in (("d", "who?"), (ESCAPE, "help"))]


def pace(bench):
    """Each release makes the fight and forecasts it by its own shell, on one core. Starting up is subtracted."""
    archive = subprocess.run(["git", "archive", RELEASE_2], cwd=CHECKOUT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(bench.folder / RELEASE_2)
    releases, rows = {RELEASE_2: bench.folder / RELEASE_2, "now": CHECKOUT}, {}
    for name, lines in {"four against six": fights.FOUR_AGAINST_SIX, **fights.OTHER_FORECASTS}.items():
        rates = defaultdict(list)
        for _ in range(3):
            for release, source in releases.items():
                rates[release].append(_fights_a_second(source, Path(tempfile.mkdtemp(dir=bench.folder)), lines))
        then, now = (statistics.median(rates[release]) for release in releases)
        rows[name] = [f"{then:.0f}", f"{now:.0f}, {now / then:.2f}x"]
    table("Forecast: fights a second on one core", list(releases), rows)


def _fights_a_second(source, home, lines):
    def run(*arguments):
        started, core = time.perf_counter(), min(os.sched_getaffinity(0))
        subprocess.run(
            [*PROGRAM, *map(str, arguments)],
            cwd=source,
            env={**os.environ, "PF_TRACKER_HOME": str(home), "PYTHONPATH": str(source)},
            preexec_fn=lambda: os.sched_setaffinity(0, {core}),
            check=True,
            capture_output=True,
        )
        return time.perf_counter() - started

    run("do", home / "fight.toml", *lines)
    few, many = (run("forecast", home / "fight.toml", "--fights", count) for count in (FEW, MANY))
    return (MANY - FEW) / (many - few)

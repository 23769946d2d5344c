"""The forecast: how soon it shows, what it does to the keys, and its pace beside release 2.0's."""

import compileall
import io
import json
import os
import re
import resource
import statistics
import subprocess
import tarfile
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.folder import Campaign
from pf_tracker.records import structure
from tests.benchmarks import fights
from tests.benchmarks.bench import PROGRAM, table
from tests.benchmarks.scripts import ESCAPE

CHECKOUT = Path(__file__).parents[2]
RELEASE_2 = "fd905aa"
FEW, MANY = 100, 2_100
THREE = (
    "pc Ana warlord might=14 hp=18 gear=one-handed",
    "pc Bo gladiator might=13 hp=16 gear=one-handed",
    "pc Cy scientist hp=10 gear=light",
)
SIZINGS = (
    ("planet-fantasy", (), "Creeper"),
    ("planet-fantasy", (), "Pod Devil"),
    ("planet-fantasy", (), "Ogre hd=4"),
    ("planet-fantasy", THREE, "Raider hd=1"),
    ("rbf", (), "Knight tn=12 hp=15 damage=7"),
    ("snow-hack", (), "Wolf"),
)
"""The game, the party if it is not the sample, and the foe."""
VERDICT = re.compile(r"Bench \d+ +(easy|fair|hard|deadly|hopeless|stalemate)(…?)")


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


def _releases(bench):
    if not (source := bench.folder / RELEASE_2).exists():
        archive = subprocess.run(["git", "archive", RELEASE_2], cwd=CHECKOUT, check=True, capture_output=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(source)
        compileall.compile_dir(source / "pf_tracker", quiet=1)
    return {RELEASE_2: source, "now": CHECKOUT}


def _run(source, home, *arguments):
    """The processor time that a command takes, its children's included, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    env = {**os.environ, "PF_TRACKER_HOME": str(home), "PYTHONPATH": str(source)}
    done = subprocess.run([*PROGRAM, *map(str, arguments)], cwd=source, env=env, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def sizing(bench):
    """A search takes more fights or fewer as its dice fall, so several are added up. The target is a third."""
    releases, rows, totals = _releases(bench), {}, Counter()
    for rules, party, foe in SIZINGS:
        seconds, answers = Counter(), defaultdict(list)
        for release, source in releases.items():
            home = Path(tempfile.mkdtemp(dir=bench.folder))
            if party:
                _run(source, home, "do", home / "saves" / "party.toml", *party)
            for _ in range(3):
                taken, printed = _run(source, home, "plan", "--rules", rules, "--how-many", foe, "--json")
                seconds[release] += taken / 3
                answers[release].append("{fewest_hard}/{fewest_deadly}".format_map(json.loads(printed)))
        totals += seconds
        rows[foe] = [*_then_and_now(seconds), *(" ".join(answers[release]) for release in releases)]
    rows["all"] = [*_then_and_now(totals), "", ""]
    table("plan --how-many: processor time", [*releases, "fewest hard/deadly then", "now"], rows)


def _then_and_now(seconds):
    return [f"{seconds[RELEASE_2]:.1f} s", f"{seconds['now']:.1f} s, {seconds['now'] / seconds[RELEASE_2]:.2f}x"]


def verdicts(bench):
    """A workbench of 20 encounters, and the built-in ones below them. The target is 3 s."""
    times = defaultdict(list)
    for _ in range(5):
        home = Path(tempfile.mkdtemp(dir=bench.folder))
        fight, library = fights.four_against_six(home), Campaign(home).library()
        for number in range(20):
            foes = f"{bench.random.randint(1, 8)} Raider hd={bench.random.randint(1, 4)}"
            library.keep(structure({"name": f"Bench {number:02}", "foes": [foes]}, Encounter))
        with bench.open(fight) as terminal:
            terminal.until("Not started")
            terminal.rest(1)
            pressed = terminal.send("W")
            times["a verdict beside each"].append(_until_verdicts(terminal, pressed, are_final=False))
            times["a key meanwhile"] += _open_and_close_a_line(terminal)
            times["all of them final"].append(_until_verdicts(terminal, pressed, are_final=True))
            terminal.rest(5)
            times["a key at rest"] += _open_and_close_a_line(terminal)
    rows = {name: [f"{statistics.median(samples):.0f} ms"] for name, samples in times.items()}
    table("A workbench of 20", ["median"], rows)


def _until_verdicts(terminal, since, are_final):
    while sum(not (are_final and dots) for _, dots in VERDICT.findall(terminal.text)) < 20:
        if time.perf_counter() - since > 120:
            raise RuntimeError(f"The verdicts never came:\n{terminal.text}")
        terminal.rest(0.05)
    return (time.perf_counter() - since) * 1000


def _open_and_close_a_line(terminal):
    return [terminal.press_while_busy(*key) for _ in range(4) for key in (("w", "note"), (ESCAPE, "help"))]


def pace(bench):
    """Each release makes the fight and forecasts it by its own shell. Starting up is subtracted."""
    releases, rows = _releases(bench), {}
    for name, lines in {"four against six": fights.FOUR_AGAINST_SIX, **fights.OTHER_FORECASTS}.items():
        rates = defaultdict(list)
        for _ in range(3):
            for release, source in releases.items():
                rates[release].append(_fights_a_second(source, Path(tempfile.mkdtemp(dir=bench.folder)), lines))
        then, now = (statistics.median(rates[release]) for release in releases)
        rows[name] = [f"{then:.0f}", f"{now:.0f}, {now / then:.2f}x"]
    table("Forecast: fights a second of processor time", list(releases), rows)


def _fights_a_second(source, home, lines):
    _run(source, home, "do", home / "fight.toml", *lines)
    few, many = (_run(source, home, "forecast", home / "fight.toml", "--fights", count)[0] for count in (FEW, MANY))
    return (MANY - FEW) / (many - few)

"""Measure the installed program beside a bare Textual app, in one run, and print Markdown tables.

python -m tests.benchmarks [launch keys commands screens searching shell fixing importing
    forecast pace sizing verdicts sharing idle]
"""

import compileall
import os
import platform
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session.opening import open_fight
from pf_tracker.storage.fight_file import FightFile
from tests.benchmarks import fights
from tests.benchmarks.bench import BARE, COMPARED, CROWDED, PROGRAM, READY, SIZES, Bench, against, bare_launch, table
from tests.benchmarks.forecast import forecast, pace, sizing, verdicts
from tests.benchmarks.scripts import AT_REST, ESCAPE, PLAY, SCREENS, typed_commands
from tests.benchmarks.sharing import sharing
from tests.benchmarks.terminal import Terminal

POSTING = shutil.which("posting")


def launch(bench):
    times, memory, usual = defaultdict(list), {}, bench.fight("usual")
    crowded = bench.copy_of(CROWDED)
    others = {
        "demo": (["demo"], READY),
        "replay, usual": (["replay", str(usual)], ("Party", "branch")),
        "watch, usual": (["watch", str(usual)], ("Party", "What just")),
    }
    for _ in range(9):
        times["bare app"].append(bare_launch())
        for size in SIZES:
            with bench.open(bench.fight(size)) as terminal:
                times[size].append(terminal.until(*READY))
                memory[size] = f"{terminal.megabytes():.0f} MB"
        with Terminal(PROGRAM, {"PF_TRACKER_HOME": str(crowded.parents[1])}) as terminal:
            times[CROWDED].append(terminal.until(*READY))
        for name, (arguments, shown) in others.items():
            with Terminal([*PROGRAM, *arguments], {"PF_TRACKER_HOME": str(usual.parents[1])}) as terminal:
                times[name].append(terminal.until(*shown))
        if POSTING:
            with Terminal(
                [POSTING], {"XDG_CONFIG_HOME": str(bench.folder), "XDG_DATA_HOME": str(bench.folder)}
            ) as terminal:
                times["Posting"].append(terminal.until("Send"))
    rows = {name: [against(each, times["bare app"]), memory.get(name, "")] for name, each in times.items()}
    table("Launch to first frame", ["median", "memory"], rows)


def _play(bench, script, repeats, fights_by_name):
    """Each pass visits the bare app and every fight, so that all meet the same machine."""
    times, bare_times = defaultdict(lambda: defaultdict(list)), []
    terminals = {name: bench.open(fight) for name, fight in fights_by_name.items()}
    with Terminal(BARE, {}) as bare:
        bare.until("ready")
        try:
            for terminal in terminals.values():
                terminal.until(*READY)
                terminal.rest(1)
            for _ in range(repeats):
                bare_times += [bare.press("x") for _ in range(3)]
                for name, terminal in terminals.items():
                    for action, keys, expect in script:
                        times[action][name].append(terminal.press(keys, expect))
        finally:
            for terminal in terminals.values():
                terminal.__exit__()
    times.pop(None)
    return times, bare_times


def _key_table(title, times, bare):
    def cell(samples):
        return f"{against(samples, bare)} ({statistics.quantiles(samples, n=20, method='inclusive')[-1]:.0f})"

    columns = list(next(iter(times.values())))
    rows = {action: [cell(by_size[each]) for each in columns] for action, by_size in times.items()}
    table(f"{title}: median, times the bare app's {statistics.median(bare):.1f} ms (p95)", columns, rows)


def keys(bench):
    _key_table("Key to paint", *_play(bench, PLAY, 20, {size: bench.copy_of(size) for size in COMPARED}))


def commands(bench):
    times, bare = defaultdict(lambda: defaultdict(list)), []
    monsters = fights.monster_list(bench.folder / "fifty.csv", 50, bench.random)
    encounter = next(iter(Campaign(bench.folder).library().encounters))
    for size in COMPARED * 3:
        fight = bench.copy_of(size)
        first = FightFile.open(fight).history.position + 1
        script = list(typed_commands(home=fight.parents[1], monsters=monsters, encounter=encounter, first=first))
        found, bare_times = _play(bench, script, 1, {size: fight})
        bare += bare_times
        for verb, by_size in found.items():
            times[verb][size] += by_size[size]
    if untimed := open_fight(Campaign(bench.folder), bench.fight("usual")).verbs.keys() - times.keys():
        raise RuntimeError(f"Add these commands to scripts.py: {sorted(untimed)}")
    _key_table("Enter on each command", times, bare)


def screens(bench):
    crowded = bench.copy_of(CROWDED)
    bench.shell(crowded, "import", fights.monster_list(bench.folder / "list.csv", 5_000, bench.random))
    among = {size: bench.copy_of(size) for size in COMPARED} | {"5,000 monsters, 500 fights": crowded}
    _key_table("Other screens", *_play(bench, SCREENS, 7, among))


def searching(bench):
    """Each key of a common word, a fight, a typo and a word that nothing holds. The target is 100 ms."""
    times = defaultdict(list)
    with bench.open(bench.copy_of(CROWDED)) as terminal:
        terminal.until(*READY)
        terminal.rest(1)
        for query in ("kazor mi", "skirmish 41", "skrimish", "quixotic") * 3:
            terminal.press("/", "found")
            times[query] += [terminal.press(key, "found") for key in query]
            terminal.press(ESCAPE, AT_REST)
    rows = {query: [f"{statistics.median(keys):.0f} ms", f"{max(keys):.0f} ms"] for query, keys in times.items()}
    table("A key in look-up, with 500 fights and 2,000 notes", ["median", "longest"], rows)


def shell(bench):
    listed = fights.monster_list(bench.folder / "short.csv", 50, bench.random)
    commands = {
        "monster": lambda fight: ["monster", "scorpon"],
        "rule": lambda fight: ["rule", "cleave"],
        "show": lambda fight: ["show", fight, "--json"],
        "do": lambda fight: ["do", fight, "attack g"],
        "report": lambda fight: ["report", fight],
        "recap": lambda fight: ["recap", fight],
        "sheet": lambda fight: ["sheet", "party"],
        "journal": lambda fight: ["journal"],
        "last-time": lambda fight: ["do", fight, "last-time"],
        "roll": lambda fight: ["do", fight, "roll Pertor Canals"],
        "buy": lambda fight: ["do", fight, "give Tara 5 tals", "buy Tara rope"],
        "list": lambda fight: ["list"],
        "import": lambda fight: ["import", listed],
        "completion": lambda fight: ["completion", "bash"],
    }
    times, bare = defaultdict(lambda: defaultdict(list)), []
    for _ in range(7):
        for size in COMPARED:
            bare.append(bare_launch())
            fight = bench.copy_of(size)
            for name, arguments in commands.items():
                times[name][size].append(bench.shell(fight, *arguments(fight)))
    rows = {name: [against(each[size], bare) for size in COMPARED] for name, each in times.items()}
    table(f"Shell: times the bare app's launch of {statistics.median(bare):.0f} ms", COMPARED, rows)


def fixing(bench):
    """From the command to the saved file, in this process."""
    rows = {}
    for size in COMPARED:
        cells = []
        for later in (10, 100, 1_000):
            samples = []
            for _ in range(5 if SIZES[size][1] >= later else 0):
                fight = bench.copy_of(size)
                session = open_fight(Campaign(fight.parents[1]), fight)
                steps = session.history.steps
                number = next(n for n in range(max(1, len(steps) - later), len(steps)) if steps[n - 1].verb == "attack")
                started = time.perf_counter()
                session.run(f"fix {number} @ 1")
                samples.append((time.perf_counter() - started) * 1000)
            cells.append(f"{statistics.median(samples):.0f} ms" if samples else "")
        rows[size] = cells
    table("Fixing a die, by later steps", ["10", "100", "1,000"], rows)


def importing(bench):
    rows = {}
    for count in (50, 500, 5_000):
        listed = fights.monster_list(bench.folder / f"{count}.csv", count, bench.random)
        samples = [bench.shell(bench.copy_of("usual"), "import", listed) for _ in range(3)]
        rows[f"{count:,} monsters"] = [f"{statistics.median(samples):.0f} ms"]
    table("Import from the shell", ["median"], rows)


def idle(bench):
    rows = {}
    for size in COMPARED:
        fight = bench.copy_of(size)
        with bench.open(fight) as tracker, bench.open(fight, "watch") as watch:
            tracker.until(*READY)
            watch.until("Round")
            cells = [f"{each.idle_share(5):.1f}%" for each in (tracker, watch)]
            delays = []
            for amount in range(101, 106):
                tracker.press(f"da{amount} pierce")
                delays.append(watch.until(f" {amount}", since=tracker.send("\r")))
                tracker.rest(0.2 + random.random() / 5)
            rows[size] = [*cells, f"{max(delays):.0f} ms"]
    table("Idle, of one core", ["tracker", "watch", "longest for watch to follow"], rows)


def main():
    in_order = (
        launch,
        keys,
        commands,
        screens,
        searching,
        shell,
        fixing,
        importing,
        forecast,
        pace,
        sizing,
        verdicts,
        sharing,
        idle,
    )
    parts = {each.__name__: each for each in in_order}
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    compileall.compile_dir(Path(__file__).parents[2] / "pf_tracker", quiet=1)  # As installing it does.
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in sys.argv[1:] or parts:
            parts[name](bench)


main()

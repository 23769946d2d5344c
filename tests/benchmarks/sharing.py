"""What sharing costs the GM, and how soon a step reaches eight pages. All of it is on the loopback address."""

import json
import multiprocessing
import re
import shutil
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path

from pf_tracker.game.roster import lasting_id_of
from pf_tracker.storage.fight_file import FightFile
from tests.benchmarks.bench import PROGRAM, table
from tests.benchmarks.terminal import Terminal
from tests.web.client import Client

PAGES, SEATS, PASSES = 8, 4, 12
SIZES = ("usual", "huge")
LINK = re.compile(r"http://127\.0\.0\.1:\d+/\w+")


def phones(url, characters, arrivals):
    """In a process of its own, so that reading the terminal does not hold up their clocks."""

    def follow(stream):
        for line in stream:
            if line.startswith(b"data: {"):
                arrivals.put(time.perf_counter())

    with ExitStack() as streams:
        for number in range(PAGES):
            client = Client(url)
            streams.enter_context(client.open(client.secret))
            threading.Thread(target=follow, args=[streams.enter_context(client.open("/events"))], daemon=True).start()
            for character in characters[number : number + 1]:
                streams.enter_context(client.open("/act", json.dumps({"do": "claim", "character": character})))
        threading.Event().wait()


def drain(arrivals):
    while not arrivals.empty():
        arrivals.get()


def launched(stack, fight, folder, *command):
    home = Path(tempfile.mkdtemp(dir=folder))
    copy = Path(shutil.copytree(fight.parent, home / "saves")) / fight.name
    return stack.enter_context(Terminal([*PROGRAM, *command, str(copy)], {"PF_TRACKER_HOME": str(home)}))


def measure(fight, folder):
    state = FightFile.open(fight).history.fight
    characters = [lasting_id_of(state, member) for member in state.characters()[:SEATS]]
    with ExitStack() as stack:
        alone, shared = launched(stack, fight, folder), launched(stack, fight, folder)
        for terminal in (alone, shared):
            terminal.until("? help")
        shared.press(":share host=127.0.0.1 port=0")
        opening = shared.press("\r", "Scan the code")
        arrivals = multiprocessing.Queue()
        crowd = multiprocessing.Process(target=phones, args=(LINK.search(shared.text)[0], characters, arrivals))
        crowd.start()
        stack.callback(crowd.kill)
        shared.until(f"{PAGES} phones connected", f"phone {SEATS} asks")
        shared.press("123456789"[:SEATS])
        shared.press("\x1b", "shared")
        keys, reach = {alone: [], shared: []}, []
        for _ in range(PASSES):
            for key in ("n", "u", "\x1b[B", "n"):
                for terminal in (alone, shared):
                    keys[terminal].append(terminal.press(key))
                    terminal.rest(0.1)
            drain(arrivals)
            sent = shared.send("n")
            reach.append((max(arrivals.get(timeout=20) for _ in range(PAGES)) - sent) * 1000)
            shared.rest(0.1)
            shared.press("u")
        watching = launched(stack, fight, folder, "share", "--host", "127.0.0.1", "--port", "0")
        watching.until("Ctrl+C")
        quiet, busy = statistics.median(keys[alone]), statistics.median(keys[shared])
        return {
            "Start sharing": f"{opening:.0f} ms",
            "Key, not sharing": f"{quiet:.0f} ms",
            f"Key, with {PAGES} pages": f"{busy:.0f} ms, {busy / quiet:.2f}x",
            f"Key to the last of {PAGES} pages": f"{statistics.median(reach):.0f} ms, worst {max(reach):.0f}",
            "Idle tracker, of one core": f"{shared.idle_share(10):.1f}%",
            "Idle `share`, of one core": f"{watching.idle_share(10):.1f}%",
        }


def sharing(bench):
    results = [measure(bench.fight(size), bench.folder) for size in SIZES]
    table("Sharing", SIZES, {row: [result[row] for result in results] for row in results[0]})
    size = sum(len(file.read_bytes()) for file in (files("pf_tracker.web") / "page").iterdir())
    print(f"\nThe page is {size / 1000:.0f} kB.")

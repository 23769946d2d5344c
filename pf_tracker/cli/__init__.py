"""The shell. Each command imports only what it needs, and only the screens import Textual."""

import gc
import io
import os
import sys
from pathlib import Path

from pf_tracker.campaign.questions import Undecided
from pf_tracker.cli.opening import open_screen
from pf_tracker.cli.output import warn
from pf_tracker.errors import Refused

_HOW_TO_DECIDE = "`pf-tracker choose FILE` names the fight to go on from. The screen asks the same."


def _is_a_plain_file(word: str) -> bool:
    """No command or option looks like this, and click would take it as it stands."""
    return word.endswith(".toml") and not word.startswith(("-", "~")) and not os.path.isdir(word)  # noqa: PTH112 (never raises)


def _run(words: list[str]) -> None:
    """The usual launch has nothing to parse, so it does not wait for click and the commands to load."""
    if len(words) <= 1 and all(map(_is_a_plain_file, words)) and "_PF_TRACKER_COMPLETE" not in os.environ:
        open_screen(Path(words[0]) if words else None)
        return
    from pf_tracker.cli.commands import program

    # Click would expand %NAME%, ~ and wildcards on Windows, also in commands such as `damage rat* 3`.
    program(prog_name="pf-tracker", windows_expand_args=False)


def main() -> None:
    # Starting up makes many objects and frees few, so collecting garbage as often as usual only slows it.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nAborted!")
    except Refused as refusal:
        warn(str(refusal), _HOW_TO_DECIDE if isinstance(refusal, Undecided) else None)
        sys.exit(1)
    finally:
        gc.freeze()  # Python would otherwise search all of them for garbage once more on the way out.

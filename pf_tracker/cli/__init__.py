"""The shell. Each command imports only what it needs, and only the screens import Textual."""

import gc
import io
import sys

from pf_tracker.campaign.questions import Undecided
from pf_tracker.cli import campaigns, fights, forecast, importing, journal, lookup, players, sheets  # noqa: F401 (they add commands)
from pf_tracker.cli.output import warn
from pf_tracker.cli.program import program
from pf_tracker.errors import Refused

_HOW_TO_DECIDE = "`pf-tracker choose FILE` names the fight to go on from. The screen asks the same."


def main() -> None:
    # Starting up makes many objects and frees few, so collecting garbage as often as usual only slows it.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Click would expand %NAME%, ~ and wildcards on Windows, also in commands such as `damage rat* 3`.
        program(prog_name="pf-tracker", windows_expand_args=False)
    except Refused as refusal:
        warn(str(refusal), _HOW_TO_DECIDE if isinstance(refusal, Undecided) else None)
        sys.exit(1)
    finally:
        gc.freeze()  # Python would otherwise search all of them for garbage once more on the way out.

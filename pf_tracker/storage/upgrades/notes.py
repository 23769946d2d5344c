"""The notes and foes of a fight whose header does not list them, read without playing its steps."""

import re
from datetime import datetime

from pf_tracker.fight import events as e
from pf_tracker.fight.notebook import NOTE, Note
from pf_tracker.fight.steps import Step
from pf_tracker.records import decode, parse_toml
from pf_tracker.text import clean

_STRING = rb'("(?:[^"\\\n]|\\.)*")'
_FOE = re.compile(rb'is = "joined", combatant = \{ name = ' + _STRING + rb', side = "foes".*?\bid = ([0-9]+)')
_RENAMED = re.compile(rb'is = "changed", who = ([0-9]+), name = ' + _STRING)
_NUMBER = re.compile(r" [0-9]+$")


def foes_named_in(steps: bytes) -> tuple[str, ...]:
    """Parsing every stat block would take seconds in a long campaign, so this picks out only the names."""
    joined = _FOE.findall(steps)
    foes = {who for _, who in joined}
    names = [*(name for name, _ in joined), *(name for who, name in _RENAMED.findall(steps) if who in foes)]
    listed = parse_toml(decode(b"names = [%s]" % b",".join(names)))["names"]
    return tuple(dict.fromkeys(_NUMBER.sub("", clean(name)) for name in listed))


def notes_as_typed(step: Step, written: datetime) -> list[Note]:
    """A note on someone calls them as the GM did, since only the other steps know their name."""
    called = step.command.partition(" ")[2].partition(":")[0].strip(' "')
    noted = (event for event in step.events if type(event) is e.Noted and step.verb == NOTE)
    return [Note(event.text, written, "" if event.who is None else called) for event in noted]

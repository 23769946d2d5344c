"""The notes of a fight whose header does not list them, read without playing its steps."""

from datetime import datetime

from pf_tracker.fight import events as e
from pf_tracker.fight.notebook import NOTE, Note
from pf_tracker.fight.steps import Step


def notes_as_typed(step: Step, written: datetime) -> list[Note]:
    """A note on someone calls them as the GM did, since only the other steps know their name."""
    called = step.command.partition(" ")[2].partition(":")[0].strip(' "')
    noted = (event for event in step.events if type(event) is e.Noted and step.verb == NOTE)
    return [Note(event.text, written, "" if event.who is None else called) for event in noted]

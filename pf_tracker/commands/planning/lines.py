"""An encounter as the list of lines that the workbench shows and changes."""

from collections.abc import Sequence

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.campaign.encounters import Encounter, Foes, PreparedCue, SetUp


@frozen
class Notes:
    text: str

    def __str__(self) -> str:
        return self.text


@frozen
class Treasure:
    things: str

    def __str__(self) -> str:
        return self.things


EncounterLine = Foes | SetUp | PreparedCue | Treasure | Notes

_VERBS = {Foes: "add ", SetUp: "", PreparedCue: "when ", Treasure: "treasure ", Notes: "note "}


def command_for(line: EncounterLine) -> str:
    """What the GM would type to make it."""
    return f"{_VERBS[type(line)]}{line}"


def lines_of(encounter: Encounter) -> list[EncounterLine]:
    notes = [Notes(encounter.notes)] if encounter.notes else []
    return [*encounter.foes, *encounter.setup, *encounter.cues, *map(Treasure, encounter.treasure), *notes]


def made_of(name: str, lines: Sequence[EncounterLine]) -> Encounter:
    return Encounter(
        name,
        tuple(line for line in lines if isinstance(line, Foes)),
        " ".join(line.text for line in lines if isinstance(line, Notes)),
        tuple(line for line in lines if isinstance(line, SetUp)),
        tuple(line for line in lines if isinstance(line, PreparedCue)),
        tuple(line.things for line in lines if isinstance(line, Treasure)),
    )


def retyped(old: EncounterLine, new: EncounterLine) -> EncounterLine:
    """The new line, with whatever the old one held that its command does not show."""
    if isinstance(old, Foes) and isinstance(new, Foes) and old.monster.casefold() == new.monster.casefold():
        return replace(new, stats={key: value for key, value in old.stats.items() if key not in new.values})
    return new

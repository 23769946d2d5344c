"""What a choice between fights left out of the party's story."""

from contextlib import suppress
from pathlib import Path

from attrs import evolve as replace

from pf_tracker.campaign import line
from pf_tracker.campaign.saves import Listing
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight, Find
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.lineage import mark_of


class TurnedDown:
    """Whole fights, and the steps that a fight took after the party had left it for the one that was chosen."""

    def __init__(self, listing: Listing) -> None:
        lines = [listing.line_of(rules) for rules in {entry.header.rules for entry in listing.fights}]
        self.fights: set[Path] = {entry.path for fights in lines for entry in line.set_aside(fights)}
        self._left_as = {fight: mark for fights in lines for fight, mark in line.left_sooner(fights).items()}

    def without_its_steps(self, file: FightFile) -> FightFile:
        """A fight whose past was changed no longer has the party that went on, and so is given whole."""
        header, history = file.header, file.history
        # A mark covers any choice of its fight, which may have been made only after the party left.
        lineages = (header.party, replace(header.party, choice=""))
        for position in range(history.position, 0, -1) if header.id in self._left_as else ():
            fight = history.at(position)
            if any(mark_of(header, party, fight) == self._left_as[header.id] for party in lineages):
                return file.branch(file.path, header, history.up_to(position))
        return file

    def treasure_of(self, entry: Entry) -> tuple[Find, ...]:
        """What was won or found there and not taken there."""
        return fight.treasure_to_take if (fight := self._as_left(entry)) else entry.header.summary.treasure

    def taken_in(self, entry: Entry) -> tuple[Find, ...]:
        """What was taken there of earlier fights' treasure."""
        if entry.path in self.fights:
            return ()
        return fight.taken_from_earlier if (fight := self._as_left(entry)) else entry.header.notebook.taken

    def _as_left(self, entry: Entry) -> Fight | None:
        """None if its header tells of all that counts."""
        if entry.header.id in self._left_as:
            with suppress(Refused):  # Opening the fight says what is wrong with it.
                return self.without_its_steps(FightFile.open(entry.path)).history.fight
        return None

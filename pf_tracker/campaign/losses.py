"""Noticing that a fight which may have had the party is missing, broken, or has been put back to an older copy."""

from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import evolve as replace

from pf_tracker.campaign.questions import Answer, Undecided
from pf_tracker.campaign.saves import Listing, Saves
from pf_tracker.campaign.whereabouts import Holder
from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header
from pf_tracker.storage.lineage import offered


class Losses:
    """For one game. `ends` gives the fights that may have the party, and `locate` takes where a missing one is."""

    def __init__(
        self, saves: Saves, rules: str, ends: Callable[[], list[Entry]], locate: Callable[[Path], object]
    ) -> None:
        self._saves, self._whereabouts, self._rules = saves, saves.whereabouts, rules
        self._ends, self._locate = ends, locate

    @property
    def holders(self) -> list[Holder]:
        """The fights that had the party at the last save."""
        return [holder for holder in self._whereabouts.notes.holders if holder.rules == self._rules]

    def note_saved(self, file: FightFile) -> None:
        """Write down which fights have the party. After an ordinary step, that is just the same one again."""
        header = file.header
        if header.branch_of:
            return
        if [holder.fight for holder in self.holders] == [header.id] and header.party.played:
            self._note([Entry(file.path, header)])
        else:
            self._note(self._ends(), self.missing(self._saves.listing()))

    def _note(self, ends: Sequence[Entry], missing: Sequence[Holder] = ()) -> None:
        notes, name_of = self._whereabouts.notes, self._whereabouts.name_of
        others = [holder for holder in notes.holders if holder.rules != self._rules]
        found = [
            Holder(
                self._rules, header.id, header.name, name_of(path), header.saved, header.writer, offered(header).mark
            )
            for path, header, *_ in ends
        ]
        self._whereabouts.write(replace(notes, holders=(*others, *missing, *found)))

    def missing(self, listing: Listing) -> list[Holder]:
        def is_here(holder: Holder) -> bool:
            copies = (entry for entry in (*listing.fights, *listing.superseded) if entry.header.id == holder.fight)
            whole = (entry.header for entry in copies if not entry.lost_its_party)
            return any(header.includes_save(holder.changed, holder.writer) for header in whole)

        def is_over(holder: Holder) -> bool:
            """A fight from another computer has gone on from it since the notes were written."""
            later = (entry.header for entry in listing.line_of(self._rules) if not entry.lost_its_party)
            return any(holder.mark in offered(header).before for header in later if header.party.played)

        return [holder for holder in self.holders if not (is_here(holder) or is_over(holder))]

    def is_looked_for(self, header: Header) -> bool:
        """Whether a file outside the campaign is a fight of its own that has been moved."""
        if self._whereabouts.gone(header.id):
            return True
        held = any(holder.fight == header.id for holder in self.holders)
        return held and any(holder.fight == header.id for holder in self.missing(self._saves.listing()))

    def require_none(self, listing: Listing) -> None:
        """Raises `Undecided`."""
        doubts = self._doubts(listing)
        lines = list(doubts.values())
        for holder in self.missing(listing):
            path = self._whereabouts.path_of(holder.file)
            fault = "cannot be read" if path in doubts else "is an older copy, or one that went another way"
            lines.insert(
                0, f"The party was last in {holder.name}, but {path} {fault if path.exists() else 'is missing'}."
            )
        if not lines:
            return
        ends = self._ends()
        instead = f"the party as {ends[0].header.name} ({ends[0].path.name}) left it" if ends else "no party"
        answers = [
            Answer("Look again", "once its drive is plugged in, or the file is mended or put back", lambda: None),
            Answer("Go on without it", f"with {instead}", self.accept),
        ]
        lines.append(f"Going on all the same gives {instead}.")
        raise Undecided("A fight is missing or cannot be read.", lines, answers, self._locate)

    def require_latest(self, listing: Listing, header: Header) -> None:
        lost = (holder for holder in self.missing(listing) if holder.fight == header.id)
        if any(not header.includes_save(holder.changed, holder.writer) for holder in lost):
            self.require_none(listing)

    def open(self, entry: Entry) -> FightFile:
        """A fight whose header can be read may still turn out to be broken."""
        try:
            return FightFile.open(entry.path)
        except Refused:
            if self._saves.found_broken(entry.path):
                self.require_none(self._saves.listing())
            raise

    def accept(self, only: str | None = None) -> None:
        """Go on with the fights that are there, and ask no more about the rest, or about `only` that one."""
        notes, listing = self._whereabouts.notes, self._saves.listing()
        doubted = map(self._whereabouts.name_of, () if only else self._doubts(listing))
        self._whereabouts.write(replace(notes, passed_over=(*notes.passed_over, *doubted)))
        self._note(self._ends(), [holder for holder in self.missing(listing) if only not in (None, holder.fight)])

    def _doubts(self, listing: Listing) -> dict[Path, str]:
        """Each file that may have held the party, and what is wrong with it."""
        doubts = {broken.path: broken.problem for broken in listing.broken if not broken.stray}
        cut = (entry.path for entry in listing.line_of(self._rules) if entry.lost_its_party)
        doubts |= {path: f"{path.name} is cut off before the party arrives." for path in cut}
        if not self.holders:
            doubts |= {path: f"{path} is missing." for path in self._whereabouts.unclaimed() if not path.exists()}
        passed_over = self._whereabouts.notes.passed_over
        return {path: doubt for path, doubt in doubts.items() if self._whereabouts.name_of(path) not in passed_over}

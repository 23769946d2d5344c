"""Asking the GM when fights, or copies of one, do not agree, and recording the answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve as replace

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.losses import Losses
from pf_tracker.campaign.questions import Answer, Undecided
from pf_tracker.errors import Refused
from pf_tracker.storage.disk import write_atomically
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Marks, new_id
from pf_tracker.storage.lineage import offered
from pf_tracker.text import clean, counted

WHAT_IF = "What if: "
_MOST_COMPARED = 6


class Chooser:
    """For one game. `ends` gives the fights that may have the party."""

    def __init__(self, campaign: Campaign, rules: str, ends: Callable[[], list[Entry]], losses: Losses) -> None:
        self._campaign, self._saves = campaign, campaign.saved
        self._rules, self._ends, self._losses = rules, ends, losses

    def which_of(self, rivals: Sequence[Entry]) -> Undecided:
        if one_fight := len({entry.header.id for entry in rivals}) == 1:
            copies = (*rivals, *self._saves.listing().copies_of(rivals[0].header.id))
            rivals = list({entry.path: entry for entry in copies}.values())
        answers = [
            Answer(
                f"{'Keep this copy of' if one_fight else 'Go on from'} {entry.header.name}",
                f"{entry.path.name}, played {entry.header.saved.astimezone():%Y-%m-%d %H:%M}",
                partial(self.keep_copy, entry.path) if one_fight else partial(self.choose, entry.path, rivals),
            )
            for entry in rivals
        ]
        title = "Copies of one fight differ." if one_fight else "The party has changed in more than one fight."
        return Undecided(title, [*self._compared(rivals), "Whichever you choose, nothing is deleted."], answers)

    def what_choosing_changes(self, entry: Entry) -> list[str]:
        others = [end for end in self._ends() if end.path != entry.path]
        return self._compared([entry, *others]) if others else ["The next fight will take its party."]

    def _compared(self, entries: Sequence[Entry]) -> list[str]:
        from pf_tracker.views.differences import differences

        game, files = self._campaign.library(self._rules).game, list(map(self._losses.open, entries[:_MOST_COMPARED]))
        name_of = self._saves.whereabouts.name_of
        lines = [f"{number}. {entry.header.name} ({name_of(entry.path)})" for number, entry in enumerate(entries, 1)]
        for index, history in enumerate(file.history for file in files):
            last = f", to `{history.last.command[:40]}`" if history.last else ""
            lines[index] += f": {counted(history.position, 'step')}{last}"
        return [*lines, *differences(game, [file.history.fight.party() for file in files])]

    def copies_that_differ(self, file: FightFile) -> list[Entry]:
        listing = self._saves.settled()
        copies = (entry for entry in (*listing.fights, *listing.superseded) if entry.header.id == file.header.id)
        return [entry for entry in copies if not self._saves.has_all_of(file, entry)]

    def keep_copy(self, path: Path) -> FightFile:
        """Make what-ifs of that fight's other copies. It says nothing of which fight the party goes on from."""
        file = self._open(path)
        self._keep(file)
        self._losses.accept(only=file.header.id)
        return file

    def choose(self, path: Path, rivals: Sequence[Entry] | None = None) -> FightFile:
        """Make that fight or what-if the campaign's line, over the `rivals` that the GM was shown, or else over all."""
        file = self._open(path)
        header = file.header
        if not (header.party.played or header.party.took):
            raise Refused(f"{header.name} has no characters, so the party cannot go on from it.")
        given = [offered(entry.header) for entry in (self._ends() if rivals is None else rivals)]
        aside = {mark for source in given for mark in (source.mark, *source.before)} - {"", *offered(header).before}
        party = replace(header.party, choice=new_id(), sets_aside=Marks(sorted({*aside, *header.party.sets_aside})))
        file.header = replace(header, name=header.name.removeprefix(WHAT_IF), branch_of="", party=party)
        self._keep(file)
        self._losses.accept()
        return file

    def _open(self, path: Path) -> FightFile:
        if (file := FightFile.open(path)).header.rules != self._rules:
            raise Refused(f"{path} is a fight of {file.header.rules}, not {self._rules}.")
        return file

    def _keep(self, file: FightFile) -> None:
        """It counts as a move, so that a copy which goes on without knowing of it differs from this one."""
        file.history.moves += 1
        self._save(file)
        for entry in self.copies_that_differ(file):
            with suppress(Refused):
                copy = FightFile.open(entry.path)
                copy.header = replace(copy.header, id=new_id(), branch_of=clean(file.path.name))
                self._save(copy)
                if entry.path.parent == self._saves.spares:  # It has moved to saves/, and must not be found here again.
                    write_atomically(entry.path, [file.data])

    def _save(self, file: FightFile) -> None:
        self._campaign.make_writable(file)
        file.save(self._saves.listing().latest)
        if file.problem:
            raise Refused(file.problem)
        self._saves.take_in(file)

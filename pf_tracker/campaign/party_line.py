"""Where the party is, and taking it into a fight."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.campaign import line
from pf_tracker.campaign.arrival import arrival, as_it_would_arrive, likeness
from pf_tracker.campaign.choosing import Chooser
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.losses import Losses
from pf_tracker.errors import Refused
from pf_tracker.storage.disk import real
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header, Marks, Source
from pf_tracker.storage.lineage import arrived_at, offered


class PartyEnds(NamedTuple):
    ends: list[Entry]
    settled: Sequence[str] = ()
    """The marks of fights that only comparing parties showed to be over. The next fight records them."""


class PartyLine:
    """The line of one game's party. Whatever would have to guess raises `Undecided`."""

    def __init__(self, campaign: Campaign, rules: str) -> None:
        self._rules, self._saves, self._library = rules, campaign.saved, campaign.library(rules)
        self.losses = Losses(campaign.saved, rules, self.ends, lambda path: self.choose(path))
        self.chooser = Chooser(campaign, rules, self.ends, self.losses)
        self.choose = self.chooser.choose

    def ends(self) -> list[Entry]:
        """The fights that may have the party."""
        return self._found().ends

    def _found(self) -> PartyEnds:
        fights = self._saves.listing().line_of(self._rules)
        if len(ends := line.ends(fights)) < 2:
            return PartyEnds(ends)
        played = {entry.header.party.mark: entry for entry in reversed(fights) if entry.header.party.played}
        known, marks = self._saves.followers, {end.header.party.mark: end for end in ends}
        unknown = (mark for mark in marks if known.get(mark) not in played)
        self._saves.note_followers({mark: by for mark in unknown if (by := self._follower(marks[mark], played))})
        left = [end for end in ends if known.get(end.header.party.mark) not in played]
        return PartyEnds(left, [mark for mark in marks if known.get(mark) in played]) if left else PartyEnds(ends)

    def _follower(self, end: Entry, played: Mapping[str, Entry]) -> str | None:
        """The mark of a later fight that took just the party which this one leaves, without naming its mark."""
        header, earlier = end.header, set(line.came_after(end.header))
        for mark, entry in played.items() if header.party.played and not header.party.choice else ():
            if (took := entry.header.party.took) and mark not in earlier and not entry.cut_off:
                may_follow = took.fight == header.id if took.fight else entry.header.created > header.created
                if may_follow and (leaves := self._likenesses(end)[1]) and leaves == self._likenesses(entry)[0]:
                    return mark
        return None

    def _likenesses(self, entry: Entry) -> tuple[str, str]:
        """Of the party as it arrived and as it leaves. Both are empty if the fight cannot be read."""
        known, key = self._saves.likenesses, (entry.path, entry.header.party.mark)
        if key not in known:
            with suppress(Refused):
                file = FightFile.open(entry.path)
                arrived = likeness(file.history.at(position).party()) if (position := arrived_at(file.history)) else ""
                known[key] = arrived, likeness(as_it_would_arrive(self._library.game, file))
        return known.get(key, ("", ""))

    def find(self, related_to: Header | None = None) -> PartyEnds:
        """At most one end. With `related_to`, parties that never met that fight's are left out."""
        listing, found = self._saves.settled(), self._found()
        self.losses.require_none(listing)
        family = line.family(listing.line_of(self._rules), related_to) if related_to and len(found.ends) > 1 else None
        ends = [end for end in found.ends if family is None or end.header.id in family] or found.ends
        copies = listing.copies_of(ends[0].header.id) if ends else []
        if len(ends) > 1 or len({offered(copy.header).mark for copy in copies}) > 1:
            raise self.chooser.which_of(ends)
        return found._replace(ends=ends)

    def came_through(self, fight: str, source: Source | None) -> bool:
        """Whether that party was once in the fight with this id."""
        sources = {entry.header.id: entry.header.party.took for entry in self._saves.listing().line_of(self._rules)}
        while source and source.fight != fight:
            source = sources.pop(source.fight, None)
        return source is not None

    def use_latest_copy(self, file: FightFile) -> str | None:
        """If another copy has gone on from this one, take its steps, and say so."""
        listing, header = self._saves.settled(), file.header
        if len(copies := listing.copies_of(header.id)) > 1 and not header.branch_of:
            raise self.chooser.which_of(copies)
        self.losses.require_latest(listing, header)
        if len(copies) != 1 or real((latest := copies[0]).path) == file.path or self._saves.has_all_of(file, latest):
            return None
        if not self._saves.is_in(file, latest):
            raise self.chooser.which_of([Entry(file.path, header), latest])
        file.go_on_from(self.losses.open(latest))
        return f"{latest.path.name} is a later copy of this fight, so it goes on from there."

    def bring(self, file: FightFile, at_hand: FightFile | None = None) -> None:
        """Begin a fight with the party. If the fight that has it is `at_hand`, that is not read again."""
        ends, settled = self.find()
        for end in ends:
            self.take(file, at_hand if at_hand and at_hand.stands_for(end.path) else self.losses.open(end), settled)

    def take(self, file: FightFile, source: FightFile, settled: Sequence[str] = (), for_now: bool = False) -> None:
        took = replace(source.offered, before=Marks((*source.offered.before, *settled)))
        file.take_party(arrival(self._library.game, file.history.fight, source), took, for_now)

    def catch_up(self, file: FightFile, even_without: bool = False) -> str | None:
        """A fight that has not started takes the party as it now is, until a step makes that last. This says so.

        One that the party never came to is left alone, unless it has no characters and `even_without` is given.
        """
        history, took = file.history, file.took
        if file.header.branch_of or history.fight.phase != "setup" or file.problem:
            return None
        if not (took or (even_without and not history.fight.party())):
            return None
        ends, settled = self.find(related_to=file.header if took else None)
        if took and not ends:  # It is not saved yet, and the party may have been undone where it came from.
            fights = self._saves.listing().line_of(self._rules)
            ends = [entry for entry in fights if entry.header.id == took.fight and not entry.lost_its_party]
        if not ends or (took and took.mark and took.mark == offered(ends[0].header).mark):
            return None
        holder, before = ends[0].header, history.fight.party()
        source = None if holder.id == file.header.id else self.losses.open(ends[0])
        history.withdraw()
        if source and not ((took := file.took) and took.mark and took.mark == source.offered.mark):
            self.take(file, source, settled, for_now=True)
        if source and source.warning:
            return f"{source.path.name} is cut off, so the party may be out of date. Check each sheet."
        return None if history.fight.party() == before else f"The party is here as {holder.name} left it."

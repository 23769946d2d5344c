"""The fight that the players should be looking at."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.saves import Listing
from pf_tracker.errors import Refused
from pf_tracker.storage.disk import real
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header


def was_played(header: Header) -> bool:
    """Whether it is a real fight that has started."""
    return header.has_had_a_turn and not header.branch_of


def players_may_see(header: Header) -> bool:
    """A header is as new as the last save, so for a fight that cannot be saved, ask with `FightFile.header_now`."""
    return header.shown or was_played(header)


def _on_show_since(header: Header) -> datetime:
    """For a fight that the players may see."""
    moments = [header.put_up] * header.shown + [header.last_turn] * header.has_had_a_turn
    return max(moment or header.saved for moment in moments)


def _visible(listing: Listing) -> Iterator[Entry]:
    """Saving any other fight shows that the GM has left a what-if, even if the tracker could not say so."""
    for entry in listing.fights:
        if players_may_see(entry.header) and not (entry.header.branch_of and entry.header.saved < listing.latest):
            yield entry


def live_entry(listing: Listing) -> Entry | None:
    """The fight that last had a turn or was shown."""
    return max(_visible(listing), key=lambda entry: (_on_show_since(entry.header), entry.header.saved), default=None)


def is_on_show(campaign: Campaign, file: FightFile) -> bool:
    """Whether the players should see the fight that the GM has open, which may not be saved."""
    listing = campaign.saved.listing()
    if not players_may_see(header := file.header_now(listing.latest)):
        return False
    since = _on_show_since(header)
    others = (entry.header for entry in _visible(listing) if entry.header.id != header.id)
    return all(_on_show_since(other) <= since for other in others)


def stays_on_show(before: Header, file: FightFile) -> bool:
    """Whether nothing done in a fight since `before` can have taken it off show. It reads no other fight."""
    now = file.header
    return file.is_written and now.shown >= before.shown and now.has_had_a_turn >= before.has_had_a_turn


class LiveFight:
    """Follows the GM from fight to fight. It only reads, and `poll` is cheap enough for several calls a second."""

    def __init__(self, campaign: Campaign, file: FightFile | None = None) -> None:
        """A `file` that the GM named is shown whatever it is, until another fight is played."""
        self.file = self._named = file
        """None while there is nothing to show."""
        self._saves = campaign.saved
        self._named_at = self._saves.listing().latest if file else None
        self.poll()

    def poll(self) -> bool:
        """Whether `file`, or anything in it, has changed. One that cannot be read leaves the last good one."""
        before, listing = self.file, self._saves.listing()
        entry = live_entry(listing)
        if entry and self._named_at and _on_show_since(entry.header) > self._named_at:
            self._named = self._named_at = None
        reread = bool(self.file and self.file.refresh())
        if self._named or self._is_only_unreadable(listing, entry):
            return reread
        if entry is None:
            self.file = None
        elif not self.file or self.file.path != real(entry.path):
            with suppress(Refused):
                self.file = FightFile.open(entry.path, patience=0)
        if self.file and not players_may_see(self.file.header):
            self.file = None
        return reread or self.file is not before

    def _is_only_unreadable(self, listing: Listing, live: Entry | None) -> bool:
        if self.file is None or not players_may_see(self.file.header):
            return False
        if live and _on_show_since(live.header) > _on_show_since(self.file.header):
            return False
        return any(real(broken.path) == self.file.path for broken in listing.broken)

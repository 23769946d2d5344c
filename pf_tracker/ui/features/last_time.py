"""Last time and next up, shown for as long as no foes are present."""

from datetime import datetime
from functools import partial

from pf_tracker.campaign.saves import Listing
from pf_tracker.fight.model import Fight
from pf_tracker.storage.header import Header
from pf_tracker.ui.features.feature import Feature
from pf_tracker.ui.widgets.board import StandIn

_MOST_NOTES = 3


class LastTime(Feature):
    _fight: Fight | None = None
    _listing: Listing | None = None
    """These two are what the pane was last made from."""

    def drawn(self) -> None:
        fight, listing, board = self.session.fight, self.session.campaign.saved.last_listing(), self.tracker.board
        if fight is not self._fight or listing is not self._listing:
            self._fight, self._listing = fight, listing
            board.in_place_of_foes = None if fight.present("foes") else self._stand_in(listing)

    def tick(self) -> None:
        """The first frame knows only the latest fights, and a note may have been pinned long before them."""
        if self.session.campaign.saved.last_listing() is not self._listing and not self.session.fight.present("foes"):
            self.tracker.redraw()

    def _stand_in(self, listing: Listing) -> StandIn | None:
        """Loose ends alone do not bring it up, so that a first launch stays plain."""
        from pf_tracker.campaign.journal import Journal
        from pf_tracker.campaign.last_evening import goes_on, last_evening
        from pf_tracker.ui.widgets.last_time import matter_rows
        from pf_tracker.views import last_time

        session, rules = self.session, self.session.game.id
        evening = last_evening(listing, self._came_before)
        fights = [(entry.header.name, entry.header.summary) for entry in evening]
        journal = Journal(session.campaign.saved, session.file, listing)
        story = [
            last_time.pinned([note.text for note in journal.pinned(rules)]),
            last_time.played(fights),
            last_time.latest([note.text for note in journal.latest(rules, _MOST_NOTES)]),
            last_time.game_time(session.fight),
        ]
        if not any(matter.points for matter in story):
            return None
        loose_ends = [*last_time.loose_ends(session.game, session.fight), last_time.not_taken(fights)]
        matters = [matter for matter in (*story, *loose_ends) if matter.points]
        title = "This evening"
        if evening and not goes_on(evening, datetime.now().astimezone()):
            began = (evening[0].header.first_turn or evening[0].header.saved).astimezone()
            title = f"Last time · {began:%a} {began.day} {began:%b}"
        return StandIn(title, partial(matter_rows, matters))

    def _came_before(self, other: Header) -> bool:
        """A what-if has no past and is nobody's, and neither has a fight that is not the campaign's."""
        header = self.session.file.header
        in_line = self.session.in_campaign and not (header.branch_of or other.branch_of)
        return in_line and other.rules == header.rules and other.started and other.id != header.id

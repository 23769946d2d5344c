"""Last time and next up, shown for as long as no foes are present."""

from functools import partial

from pf_tracker.campaign.saves import Listing
from pf_tracker.fight.model import Fight
from pf_tracker.ui.features.feature import Feature
from pf_tracker.ui.widgets.board import StandIn


class LastTime(Feature):
    _fight: Fight | None = None
    _listing: Listing | None = None
    _was_in_front = False
    """These three are as they were when the pane was last made. A screen over it may have changed the plan."""

    def drawn(self) -> None:
        fight, listing, in_front = self.session.fight, self.session.campaign.saved.last_listing(), self.tracker.in_front
        if fight is not self._fight or listing is not self._listing or in_front != self._was_in_front:
            self._fight, self._listing, self._was_in_front = fight, listing, in_front
            self.tracker.board.in_place_of_foes = None if fight.present("foes") else self._stand_in(listing)

    def tick(self) -> None:
        """The first frame knows only the latest fights, and a note may have been pinned long before them."""
        if self.session.campaign.saved.last_listing() is not self._listing and not self.session.fight.present("foes"):
            self.tracker.redraw()

    def _stand_in(self, listing: Listing) -> StandIn | None:
        """Loose ends alone do not bring it up, so that a first launch stays plain."""
        from pf_tracker.commands.session.last_time import gather_last_time
        from pf_tracker.ui.widgets.last_time import matter_rows

        title, matters, has_begun = gather_last_time(self.session, self.session.plan, listing)
        return StandIn(title, partial(matter_rows, matters)) if has_begun else None

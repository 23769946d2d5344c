"""A campaign's fights as the players are told of them: the one on show, and an evening's recap."""

from collections.abc import Sequence
from datetime import timedelta

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.live import players_may_see
from pf_tracker.errors import Refused
from pf_tracker.storage.disk import real
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.header import Header
from pf_tracker.views.players.recap import account_of, recap
from pf_tracker.views.players.view import PlayersView, players_view

_LONGEST_BREAK = timedelta(hours=6)


def view_of(campaign: Campaign, file: FightFile | None) -> PlayersView:
    if file is None:
        return PlayersView()
    return players_view(campaign.library(file.header.rules).game, file.history, file.header.name)


def was_played(header: Header) -> bool:
    return header.started and players_may_see(header)


def tonight(campaign: Campaign, open_fight: FightFile | None = None) -> list[FightFile]:
    """The fight that was last played and those before it, back to a long break. The earliest is first.

    An open fight that is not one of the campaign's is an evening by itself.
    """
    if open_fight and not campaign.saved.holds(open_fight.path):
        return [open_fight]
    played = (entry for entry in campaign.saved.listing().fights if was_played(entry.header))
    earlier = sorted(played, key=lambda entry: entry.header.saved)
    evening = [earlier.pop()] if earlier else []
    while earlier and evening[-1].header.saved - earlier[-1].header.saved < _LONGEST_BREAK:
        evening.append(earlier.pop())
    paths = (real(entry.path) for entry in reversed(evening))
    return [open_fight if open_fight and open_fight.path == path else FightFile.open(path) for path in paths]


def recap_of(fights: Sequence[FightFile]) -> str:
    if not (played := [fight for fight in fights if was_played(fight.header_now())]):
        raise Refused("There is nothing to tell: a recap leaves out what-ifs, and fights that have not started.")
    return recap([account_of(fight.history, fight.header.name) for fight in played])

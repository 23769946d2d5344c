"""A campaign's fights as the players are told of them: the one on show, and an evening's recap."""

from collections.abc import Sequence

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.last_evening import last_evening
from pf_tracker.campaign.live import was_played
from pf_tracker.campaign.turned_down import TurnedDown
from pf_tracker.errors import Refused
from pf_tracker.storage.disk import real
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.views.players.recap import account_of, recap
from pf_tracker.views.players.view import PlayersView, players_view


def view_of(campaign: Campaign, file: FightFile | None) -> PlayersView:
    if file is None:
        return PlayersView()
    header = file.header
    return players_view(campaign.library(header.rules).game, file.history, header.name if header.title_shown else "")


def tonight(campaign: Campaign, open_fight: FightFile | None = None) -> list[FightFile]:
    """The fights of the last evening, in the order that they started.

    An open fight that is not one of the campaign's is an evening by itself.
    """
    if open_fight and not campaign.saved.holds(open_fight.path):
        return [open_fight]
    listing = campaign.saved.listing()
    paths = (real(entry.path) for entry in last_evening(listing, was_played))
    files = (open_fight if open_fight and open_fight.path == path else FightFile.open(path) for path in paths)
    return list(map(TurnedDown(listing).without_its_steps, files))


def recap_of(fights: Sequence[FightFile]) -> str:
    if not (played := [fight for fight in fights if was_played(fight.header_now())]):
        raise Refused("There is nothing to tell: a recap leaves out what-ifs, and fights that have not started.")
    return recap([account_of(fight.history, _title_in_a_recap(fight)) for fight in played])


def _title_in_a_recap(file: FightFile) -> str:
    """A title often gives the plot away, so it waits until the plot is out."""
    fight = file.history.fight
    is_out = fight.phase == "ended" and not any(combatant.hidden for combatant in fight.roster.values())
    return file.header.name if is_out or file.header.title_shown else ""

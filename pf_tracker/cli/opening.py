"""Finding the campaign and opening the screen on a fight. The usual launch comes here without click."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pf_tracker.cli.output import warn

if TYPE_CHECKING:
    from pf_tracker.campaign.folder import Campaign


def campaign_for(campaign_name: str | None, file: Path | None, create: bool) -> "Campaign":
    """The one of that name, or the first. But a `file` that is some campaign's fight opens in that."""
    from pf_tracker.campaign.folder import Campaign

    campaign = Campaign()
    if campaign_name is not None:
        if create and not campaign.called(campaign_name):
            warn(f"Created the campaign {campaign.create(campaign_name).name}.")
        campaign = campaign.named(campaign_name)
    campaign = campaign.owner_of(campaign.find(file)) if file else campaign
    warn(*campaign.warnings())
    return campaign


def place_for(campaign: "Campaign", file: Path, campaign_name: str | None) -> Path:
    """If the campaign was named, a new fight with a bare name goes among its saves."""
    found = campaign.find(file)
    if campaign_name is None or len(found.parts) != 1 or found.exists():
        return found
    return campaign.saves / (found if found.suffix == ".toml" else f"{found}.toml")


def open_screen(
    file: Path | None, campaign_name: str | None = None, rules: str | None = None, new: bool = False
) -> None:
    from pf_tracker.commands.session import opening
    from pf_tracker.ui.launch import launch

    campaign = campaign_for(campaign_name, file, create=True)
    if file is None:
        launch(campaign, partial(opening.new_fight if new else opening.resume, campaign, rules))
    elif opening.exists(found := place_for(campaign, file, campaign_name)):
        launch(campaign, partial(opening.open_fight, campaign, found, rules))
    else:
        launch(campaign, partial(opening.new_fight, campaign, rules, opening.name_for(file), found))

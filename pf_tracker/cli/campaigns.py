"""Shell commands for campaigns and their lines of fights."""

from pathlib import Path

import click

from pf_tracker.cli.output import say
from pf_tracker.cli.program import FILE, open_campaign, program, read_fight


@program.command("list")
def list_() -> None:
    """List the campaign's fights, and the recorded examples."""
    from pf_tracker.campaign.catalogue import catalogue
    from pf_tracker.views.listing import row

    campaign = open_campaign()
    say(f"Campaign: {campaign.home}")
    for path, entry, remark, *_ in catalogue(campaign):
        if entry:
            cells = row(entry.header.name, entry.header.created, entry.header.summary)
            say("  ".join([path.name, *cells, f"({remark})" if remark else ""]).rstrip())
        else:
            say(remark)


@program.command()
@click.argument("file", type=FILE)
def choose(file: Path) -> None:
    """Make a fight or a what-if the one that the party goes on from. Of copies that differ, it only keeps this one."""
    from pf_tracker.campaign.party_line import PartyLine
    from pf_tracker.text import listed

    campaign = open_campaign(file)
    named = read_fight(campaign, file)
    party_line = PartyLine(campaign, named.header.rules)
    if not party_line.chooser.copies_that_differ(named):
        chosen = party_line.choose(named.path)
        say(f"The party goes on from {chosen.header.name}, in {chosen.path}.")
        return
    kept = party_line.chooser.keep_copy(named.path)
    say(f"{kept.header.name} goes on in {kept.path}. The copies that differ are now what-ifs.")
    if others := [end.path.name for end in party_line.ends() if end.header.id != kept.header.id]:
        say(f"This does not take the party from {listed(others)}. Choosing it once more would.")


@program.command()
@click.option("--rename", metavar="NAME", help="Give this name to the first campaign, or to that of --campaign.")
def campaigns(rename: str | None) -> None:
    """List the campaigns, each with its folder."""
    current = open_campaign()
    if rename is not None:
        current.rename(rename)
    for campaign in current.campaigns():
        say(f"{campaign.name}  {campaign.home}")

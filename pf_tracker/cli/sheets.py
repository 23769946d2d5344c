"""The shell command that prints characters' sheets."""

from pathlib import Path

import click

from pf_tracker.cli.output import deliver, warn
from pf_tracker.cli.program import FILE, open_campaign, program, read_fight, rules_option


@program.command()
@click.argument("who", nargs=-1, required=True)
@click.option("--from", "source", type=FILE, metavar="FIGHT", help="As they are in this fight.")
@rules_option
@click.option("-o", "--output", type=FILE, metavar="OUT", help="Write a page to print, as HTML, to this new file.")
def sheet(who: tuple[str, ...], source: Path | None, rules: str | None, output: Path | None) -> None:
    """Print characters' sheets as their players know them. `party` means them all.

    \b
    Example:
      pf-tracker sheet party -o sheets.html
    """
    from pf_tracker.commands.session import opening
    from pf_tracker.commands.session.printing import characters_named
    from pf_tracker.views.players.sheet import players_sheet
    from pf_tracker.views.sheet import sheet_text
    from pf_tracker.views.sheet_page import sheets_page

    campaign = open_campaign(source)
    file = read_fight(campaign, source) if source else opening.new_fight(campaign, rules).file
    warn(opening.as_it_would_open(campaign, file) if source else None)
    game, fight = campaign.library(file.header.rules).game, file.history.fight
    sheets = [players_sheet(game, fight, character) for character in characters_named(fight, who)]
    deliver(sheets_page(sheets) if output else "\n\n\n".join(map(sheet_text, sheets)), output)

"""The shell command that prints the GM's notes."""

import click

from pf_tracker.cli.output import say, warn
from pf_tracker.cli.program import open_campaign, program
from pf_tracker.errors import Refused


@program.command()
@click.argument("query", nargs=-1)
def journal(query: tuple[str, ...]) -> None:
    """Print your notes from every fight, oldest first.

    \b
    Examples:
      pf-tracker journal
      pf-tracker journal ferryman
    """
    from pf_tracker.campaign.journal import Journal
    from pf_tracker.campaign.journal_search import notes_matching
    from pf_tracker.views.journal import note_line

    saves, words = open_campaign().saved, " ".join(query)[:200]
    listing = saves.settled()
    warn(*(broken.problem for broken in listing.broken if not broken.stray))
    if notes := notes_matching(words, Journal(saves, listing=listing).notes):
        say("\n".join(note_line(note, crossed_off, fight.header.name) for note, fight, crossed_off, *_ in notes))
    elif words.strip():
        raise Refused(f"No note matches '{words[:60]}'. With no query, all are printed.")
    else:
        say("No notes yet. `note TEXT` in a fight writes one.")

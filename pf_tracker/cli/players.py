"""Shell commands for what the players see."""

from contextlib import suppress
from pathlib import Path

import click

from pf_tracker.cli.output import deliver, say, warn
from pf_tracker.cli.program import FILE, open_campaign, program, read_fight


@program.command()
@click.argument("file", type=FILE, required=False)
def watch(file: Path | None) -> None:
    """Show the players' view of the live fight, and of each one after it."""
    from pf_tracker.ui.app import run_watch

    campaign = open_campaign(file)
    run_watch(campaign, read_fight(campaign, file) if file else None)


@program.command()
@click.argument("file", type=FILE, required=False)
@click.option("--host", metavar="ADDRESS", default="", help="Listen here, not on this computer's local network.")
@click.option("--port", type=click.IntRange(0, 65535), help="0 picks a free one.")
def share(file: Path | None, host: str, port: int | None) -> None:
    """Serve the players' page for watching, until ctrl+c. The first line is its link."""
    import asyncio
    import sys

    from pf_tracker.campaign.live import LiveFight
    from pf_tracker.web import qr
    from pf_tracker.web.addresses import listen
    from pf_tracker.web.watching import serve_for_watching

    campaign = open_campaign(file)
    live, link = LiveFight(campaign, read_fight(campaign, file) if file else None), listen(host, port)
    say(link.url)
    if sys.stdout.isatty():
        click.echo(qr.in_ansi(link.url))
    warn(link.advice, "Ctrl+C stops sharing. To let the players act as well, share from the tracker with H.")
    with suppress(KeyboardInterrupt):
        asyncio.run(serve_for_watching(campaign, live, link))


@program.command()
@click.argument("files", type=FILE, nargs=-1, metavar="[FILE]...")
@click.option("-o", "--output", type=FILE, help="Write it to this new file.")
def recap(files: tuple[Path, ...], output: Path | None) -> None:
    """Write a short account of fights for the players. With no file, it is of the latest evening's."""
    from pf_tracker.campaign.live import was_played
    from pf_tracker.commands.session.on_show import recap_of, tonight

    campaign = open_campaign()
    fights = [read_fight(campaign, path) for path in files] or tonight(campaign)
    deliver(recap_of(fights), output)
    warn(*(f"Left out {fight.path.name}, which was not played." for fight in fights if not was_played(fight.header)))

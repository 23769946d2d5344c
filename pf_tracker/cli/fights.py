"""Shell commands that open, play and print fights."""

from pathlib import Path

import click

from pf_tracker.cli.opening import open_screen
from pf_tracker.cli.output import deliver, dump, say, warn
from pf_tracker.cli.program import (
    FILE,
    campaign_name,
    json_option,
    open_campaign,
    place_of,
    program,
    read_fight,
    rules_option,
    seed_option,
)
from pf_tracker.errors import Refused


@program.command("open")
@click.argument("file", type=FILE, required=False)
@rules_option
@click.option("--new", is_flag=True, help="Begin a new fight even if one is unfinished.")
def open_(file: Path | None, rules: str | None, new: bool) -> None:
    """Open a fight on the screen. The word `open` may be left out."""
    open_screen(file, campaign_name(), rules, new)


@program.command()
@rules_option
def demo(rules: str | None) -> None:
    """Open a ready fight with a sample party, outside your campaign."""
    from tempfile import TemporaryDirectory

    from pf_tracker.campaign.folder import Campaign
    from pf_tracker.commands.session import opening
    from pf_tracker.ui.app import run_tracker

    with TemporaryDirectory(prefix="pf-tracker-demo-") as home:
        run_tracker(opening.demo(Campaign(Path(home)), rules or open_campaign().settings.rules), demo=True)


@program.command()
def tutor() -> None:
    """Learn the keys in a practice fight, outside your campaign."""
    from pf_tracker.campaign.folder import Campaign
    from pf_tracker.ui.app import TrackerApp, run
    from pf_tracker.ui.features.tutor import keys_of, practice_folder, tutor_screen

    keys = keys_of(open_campaign())
    with practice_folder() as home:
        run(TrackerApp(Campaign(Path(home)), lambda: tutor_screen(Path(home), keys)))


@program.command()
@click.argument("file", type=FILE)
@click.argument("commands", nargs=-1)
@rules_option
@click.option("--from", "source", type=FILE, metavar="OLD", help="For a new FILE: bring the party from this fight.")
@seed_option
def do(file: Path, commands: tuple[str, ...], rules: str | None, source: Path | None, seed: int | None) -> None:
    """Run each COMMAND, or each line of standard input, and print the log.

    \b
    Example:
      pf-tracker do den.toml "add Brute hd=2" "damage Brute 7"
    """
    from pf_tracker.cli.script import batches_of_input, run_batch
    from pf_tracker.commands.session import opening

    campaign = open_campaign(file, create=True)
    session = opening.for_the_shell(campaign, place_of(campaign, file), rules, source and campaign.find(source), seed)
    warn(session.file.warning, session.news)
    try:
        for batch in [commands] if commands else batches_of_input():
            session = run_batch(session, batch)
    except Refused as refusal:
        warn(*(problem for problem in session.library.problems if problem not in str(refusal)))
        raise
    warn(*session.library.problems)


@program.command()
@click.argument("file", type=FILE)
@json_option
@click.option("--at", "position", type=click.IntRange(0), metavar="N", help="After the Nth step.")
def show(file: Path, as_json: bool, position: int | None) -> None:
    """Print the state of a fight."""
    from pf_tracker.views.state import state_json, state_text

    campaign = open_campaign()
    saved = read_fight(campaign, file)
    game, history = campaign.library(saved.header.rules).game, saved.history
    position = history.position if position is None else position
    if position > history.position:
        raise Refused(f"--at {position}: the fight has {history.position} steps.")
    if as_json:
        dump(state_json(game, history.at(position), saved.header.name, position))
    else:
        say(state_text(game, history.at(position), saved.header.name))


@program.command()
@click.argument("file", type=FILE, required=False)
def replay(file: Path | None) -> None:
    """Step through a fight without changing it. With no FILE, choose from a list."""
    from pf_tracker.ui.app import run_replay

    campaign = open_campaign(file)
    run_replay(campaign, read_fight(campaign, file) if file else None)


@program.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=FILE, metavar="OUT", help="Write it to this new file, in UTF-8.")
def report(file: Path, output: Path | None) -> None:
    """Print a fight as Markdown."""
    from pf_tracker.views.report import report

    campaign = open_campaign()
    saved = read_fight(campaign, file)
    deliver(report(campaign.library(saved.header.rules).game, saved.history, saved.header.name), output)

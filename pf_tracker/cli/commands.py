"""The shell's commands and their options."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from pf_tracker import limits
from pf_tracker.cli.output import dump, say, warn
from pf_tracker.errors import Refused
from pf_tracker.text import did_you_mean

if TYPE_CHECKING:
    from pf_tracker.fight.game import StatBlock, Topic
    from pf_tracker.storage.campaign import Campaign
    from pf_tracker.storage.fight_file import FightFile

FILE = click.Path(path_type=Path, dir_okay=False, readable=False)

rules_option = click.option("--rules", metavar="GAME", help="planet-fantasy, rbf or snow-hack.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=int, help="Fix the dice.")


class Program(click.Group):
    """With no command, or with a file in its place, it opens the screen."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        if not ctx.resilient_parsing and first not in (*self.commands, "--help", "-h", "--version"):
            if first.isalpha() and not _campaign().find(Path(first)).exists():
                raise Refused(f"No command or fight is called '{first}'.{did_you_mean(first, self.commands)}")
            args = ["open", *args]
        return super().parse_args(ctx, args)


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pf-tracker", message="%(package)s %(version)s")
def program() -> None:
    """A combat tracker for game masters. With no command, it resumes the unfinished fight or starts one.

    \b
    Examples:
      pf-tracker demo
      pf-tracker monster scorpion
      pf-tracker do den.toml "party sample" "add 4 jumping bean" start
      pf-tracker report den.toml > den.md

    PF_TRACKER_HOME names the campaign folder.
    """


def _campaign() -> "Campaign":
    from pf_tracker.storage.campaign import Campaign

    return Campaign()


def _read(campaign: "Campaign", path: Path) -> "FightFile":
    from pf_tracker.storage.fight_file import FightFile

    file = FightFile.open(campaign.find(path))
    warn(file.warning)
    return file


@program.command("open")
@click.argument("file", type=FILE, required=False)
@rules_option
@click.option("--new", is_flag=True, help="Begin a new fight even if one is unfinished.")
def open_(file: Path | None, rules: str | None, new: bool) -> None:
    """Open a fight on the screen. The word `open` may be left out."""
    from pf_tracker.commands import opening
    from pf_tracker.ui.app import run_tracker

    campaign = _campaign()
    if file is None:
        run_tracker((opening.new_fight if new else opening.resume)(campaign, rules))
    elif opening.exists(found := campaign.find(file)):
        run_tracker(opening.open_fight(campaign, found, rules))
    else:
        run_tracker(opening.new_fight(campaign, rules, opening.name_for(file), file))


@program.command()
@rules_option
def demo(rules: str | None) -> None:
    """Open a ready fight with a sample party, outside your campaign."""
    from tempfile import TemporaryDirectory

    from pf_tracker.commands import opening
    from pf_tracker.storage.campaign import Campaign
    from pf_tracker.ui.app import run_tracker

    with TemporaryDirectory(prefix="pf-tracker-demo-") as home:
        run_tracker(opening.demo(Campaign(Path(home)), rules or _campaign().settings.rules), demo=True)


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
    from pf_tracker.commands import opening

    campaign = _campaign()
    session = opening.for_the_shell(
        campaign, campaign.find(file), rules, _read(campaign, source) if source else None, seed
    )
    warn(session.file.warning)
    for batch in [commands] if commands else batches_of_input():
        run_batch(session, batch)
    warn(*session.library.problems)


@program.command()
@click.argument("file", type=FILE)
@json_option
@click.option("--at", "position", type=click.IntRange(0), metavar="N", help="After the Nth step.")
def show(file: Path, as_json: bool, position: int | None) -> None:
    """Print the state of a fight."""
    from pf_tracker.views.state import state_json, state_text

    campaign = _campaign()
    saved = _read(campaign, file)
    game, history = campaign.library(saved.header.rules).game, saved.history
    position = history.position if position is None else position
    if position > history.position:
        raise Refused(f"--at {position}: the fight has {history.position} steps.")
    if as_json:
        dump(state_json(game, history.at(position), saved.header.name, position))
    else:
        say(state_text(game, history.at(position), saved.header.name))


@program.command("list")
def list_() -> None:
    """List the campaign's fights, and the recorded examples."""
    from pf_tracker.views.listing import row

    campaign = _campaign()
    say(f"Campaign: {campaign.home}")
    for entry in campaign.listing():
        header = entry.header
        say(
            "  ".join([entry.path.name, *row(header.name, header.created, header.summary)]) if header else entry.problem
        )


@program.command()
@click.argument("file", type=FILE, required=False)
def replay(file: Path | None) -> None:
    """Step through a fight without changing it. With no FILE, choose from a list."""
    from pf_tracker.ui.app import run_replay

    campaign = _campaign()
    run_replay(campaign, _read(campaign, file) if file else None)


@program.command()
@click.argument("file", type=FILE, required=False)
def watch(file: Path | None) -> None:
    """Show the players' view of the live fight, and of each one after it."""
    from pf_tracker.ui.app import run_watch

    campaign = _campaign()
    run_watch(campaign, _read(campaign, file) if file else None)


@program.command()
@click.argument("file", type=FILE)
def report(file: Path) -> None:
    """Print a fight as Markdown."""
    from pf_tracker.views.report import report

    campaign = _campaign()
    saved = _read(campaign, file)
    say(report(campaign.library(saved.header.rules).game, saved.history, saved.header.name).rstrip())


@program.command()
@click.argument("file", type=FILE)
@json_option
@click.option("--fights", type=click.IntRange(1, limits.FORECAST_FIGHTS), default=1000, help="How many to play.")
@seed_option
def forecast(file: Path, as_json: bool, fights: int, seed: int | None) -> None:
    """Play the rest of a fight many times, and say how it is likely to go."""
    from contextlib import closing

    from pf_tracker.forecast import Forecaster, Setup
    from pf_tracker.views.forecast import forecast_json, forecast_text

    campaign = _campaign()
    saved = _read(campaign, file)
    setup = Setup.of(campaign.library(saved.header.rules).game, saved.history)
    progress = click.progressbar(length=fights, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty())
    with closing(Forecaster()) as forecaster, progress:
        for figures in forecaster.run(setup, fights, seed):
            progress.update(figures.fights - progress.pos)
    if as_json:
        dump(forecast_json(setup, figures))
    else:
        say(forecast_text(setup, figures))


@program.command()
@click.argument("query", nargs=-1)
@json_option
@rules_option
def monster(query: tuple[str, ...], as_json: bool, rules: str | None) -> None:
    """Print stat blocks, best match first.

    \b
    Examples:
      pf-tracker monster scorpon
      pf-tracker monster hd:2-4 source:built-in
    """
    from pf_tracker.views.blocks import block_json, block_text
    from pf_tracker.views.search import Index

    library = _campaign().library(rules)
    found = cast("list[StatBlock]", Index(library.game, library.monsters).find(" ".join(query)[:200]))
    warn(*library.problems)
    if as_json:
        dump([block_json(library.game, each) for each in found])
    elif found:
        say("\n\n".join(block_text(library.game, each) for each in found))
    else:
        raise Refused(f"No monster matches '{' '.join(query)[:60]}'. With no query, all are listed.")


@program.command()
@click.argument("query", nargs=-1, required=True)
@rules_option
def rule(query: tuple[str, ...], rules: str | None) -> None:
    """Look up a rule, weapon, talent, drug or condition."""
    from pf_tracker.views.search import Index

    game = _campaign().library(rules).game
    found = cast("list[Topic]", Index(game, topics=game.topics()).find(" ".join(query)[:200]))
    if not found:
        raise Refused(f"No rule matches '{' '.join(query)[:60]}'.")
    say("\n".join(f"{name} ({kind}): {text}" for name, kind, text in found))


@program.command("import")
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Save over monsters that the bestiary has already.")
@rules_option
def import_(file: Path, replace: bool, rules: str | None) -> None:
    """Add monsters from Markdown, CSV, TSV, stat blocks or Foundry files to the campaign."""
    from pf_tracker.storage.importing import import_file

    say(str(import_file(_campaign().library(rules), file, replace)))


@program.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that makes Tab complete pf-tracker's commands.

    \b
    Example, for ~/.bashrc:
      eval "$(pf-tracker completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(program, {}, "pf-tracker", "_PF_TRACKER_COMPLETE", f"{shell}_source")

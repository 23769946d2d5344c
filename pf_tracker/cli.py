"""The shell. Each command imports only what it needs, and only the screens import Textual."""

import gc
import io
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from pf_tracker import limits
from pf_tracker.errors import Refused, at
from pf_tracker.text import clean, did_you_mean

if TYPE_CHECKING:
    from pf_tracker.commands.session import Done, Session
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
    _warn([file.warning] if file.warning else [])
    return file


def _say(text: str, err: bool = False) -> None:
    click.echo("\n".join(map(clean, text.split("\n"))), err=err)


def _warn(problems: Iterable[str]) -> None:
    for problem in problems:
        _say(problem, err=True)


def _dump(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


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
    from pf_tracker.commands import opening

    campaign = _campaign()
    session = opening.for_the_shell(campaign, file, rules, _read(campaign, source) if source else None, seed)
    _warn([session.file.warning] if session.file.warning else [])
    for batch in [commands] if commands else _batches_of_input():
        _run_batch(session, batch)
    _warn(session.library.problems)


def _batches_of_input() -> Iterator[list[str]]:
    """As many lines as are ready, so that a long script is saved a few times and not once a line."""
    from pf_tracker.records import decode

    stream, pending = sys.stdin.buffer, b""
    assert isinstance(stream, io.BufferedIOBase)
    while chunk := stream.read1(2**20):
        ready, _, pending = (pending + chunk).rpartition(b"\n")
        if len(pending) > 4 * limits.LINE_LENGTH:
            raise Refused(f"A command has at most {limits.LINE_LENGTH:,} characters.")
        with at("standard input"):
            yield decode(ready).splitlines()
    with at("standard input"):
        yield decode(pending).splitlines()


def _run_batch(session: "Session", lines: Iterable[str]) -> None:
    """Nothing is printed as done until it is on disk."""
    from pf_tracker.views.log import log_lines

    said: list[str] = []
    try:
        with session.saving(create=True):
            for line in (each for each in lines if each.strip() and not each.lstrip().startswith("#")):
                with at(line.strip()[:60]):
                    step, message = _run_line(session, line)
                said += [each.text for each in log_lines(session.game, session.fight, step)] if step else [message]
    finally:
        if said and not session.file.problem:
            _say("\n".join(said))
    if session.file.problem:
        raise Refused(f"Not saved: {session.file.problem}")


def _run_line(session: "Session", line: str) -> "Done":
    from pf_tracker.commands.preview import describe_ask
    from pf_tracker.commands.tokens import faces_in
    from pf_tracker.dice import Face, FacesNeeded

    called: list[Face] = []
    while True:
        try:
            return session.run(line, called)
        except FacesNeeded as needed:
            if not sys.stdin.isatty():
                raise
            answer = click.prompt(describe_ask(session.fight, needed.ask), "", show_default=False, err=True)
            called = needed.answered(faces_in(answer), session.dice)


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
        _dump(state_json(game, history.at(position), saved.header.name, position))
    else:
        _say(state_text(game, history.at(position), saved.header.name))


@program.command("list")
def list_() -> None:
    """List the campaign's fights, and the recorded examples."""
    from pf_tracker.views.listing import row

    campaign = _campaign()
    _say(f"Campaign: {campaign.home}")
    for entry in campaign.listing():
        header = entry.header
        _say(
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
    _say(report(campaign.library(saved.header.rules).game, saved.history, saved.header.name).rstrip())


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
        _dump(forecast_json(setup, figures))
    else:
        _say(forecast_text(setup, figures))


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
    from pf_tracker.views.blocks import Index, block_json, block_text

    library = _campaign().library(rules)
    found = cast("list[StatBlock]", Index(library.game, library.monsters).find(" ".join(query)[:200]))
    _warn(library.problems)
    if as_json:
        _dump([block_json(library.game, each) for each in found])
    elif found:
        _say("\n\n".join(block_text(library.game, each) for each in found))
    else:
        raise Refused(f"No monster matches '{' '.join(query)[:60]}'. With no query, all are listed.")


@program.command()
@click.argument("query", nargs=-1, required=True)
@rules_option
def rule(query: tuple[str, ...], rules: str | None) -> None:
    """Look up a rule, weapon, talent, drug or condition."""
    from pf_tracker.views.blocks import Index

    game = _campaign().library(rules).game
    found = cast("list[Topic]", Index(game, topics=game.topics()).find(" ".join(query)[:200]))
    if not found:
        raise Refused(f"No rule matches '{' '.join(query)[:60]}'.")
    _say("\n".join(f"{name} ({kind}): {text}" for name, kind, text in found))


@program.command("import")
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Save over monsters that the bestiary has already.")
@rules_option
def import_(file: Path, replace: bool, rules: str | None) -> None:
    """Add monsters from Markdown, CSV, TSV, stat blocks or Foundry files to the campaign."""
    from pf_tracker.storage.importing import import_file

    _say(str(import_file(_campaign().library(rules), file, replace)))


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


def main() -> None:
    # Starting up makes many objects and frees few, so collecting garbage this often only slows it.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        program(prog_name="pf-tracker")
    except Refused as refusal:
        _say(str(refusal), err=True)
        sys.exit(1)

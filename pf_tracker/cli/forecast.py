"""Shell commands that play fights out."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pf_tracker import limits
from pf_tracker.cli.output import dump, say, warn
from pf_tracker.cli.program import FILE, json_option, open_campaign, program, read_fight, rules_option, seed_option
from pf_tracker.errors import Refused

if TYPE_CHECKING:
    from pf_tracker.campaign.plan import PlannedStep
    from pf_tracker.commands.planning.workbench import Workbench
    from pf_tracker.forecast.fights import Setup
    from pf_tracker.forecast.figures import Forecast
    from pf_tracker.game.ruleset import Game
    from pf_tracker.game.tactics import Style

_SECONDS_ALONE = 4.0
"""Most searches for a number of foes are over by then, and never pay for starting processes."""

fights_option = click.option(
    "--fights", type=click.IntRange(1, limits.FORECAST_FIGHTS), default=1000, help="How many to play."
)
tactics_option = click.option(
    "--tactics",
    "style",
    type=click.Choice(["spread", "focus"], case_sensitive=False),
    help="Foes spread their blows, or gang up. Left out, half the fights are played each way.",
)


def _stop_once(*_: object) -> None:
    """A second ctrl+c would break into the stopping of the processes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _play(game: "Game", setup: "Setup", fights: int, seed: int | None, style: "Style | None") -> list["Forecast"]:
    from contextlib import closing

    from pf_tracker.forecast.workers import Forecaster

    signal.signal(signal.SIGINT, _stop_once)
    progress = click.progressbar(length=fights, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty())
    with closing(Forecaster(game)) as forecaster, progress:
        for forecasts in forecaster.run(setup, fights, seed, style):
            progress.update(forecasts[0].fights - progress.pos)
    return forecasts


@program.command()
@click.argument("file", type=FILE)
@json_option
@fights_option
@seed_option
@tactics_option
def forecast(file: Path, as_json: bool, fights: int, seed: int | None, style: "Style | None") -> None:
    """Play the rest of a fight many times, and say how it is likely to go."""
    from pf_tracker.commands.planning.rehearsal import setup_of
    from pf_tracker.commands.session.opening import as_it_would_open
    from pf_tracker.views.forecast import forecast_json, forecast_text

    campaign = open_campaign()
    saved = read_fight(campaign, file)
    game = campaign.library(saved.header.rules).game
    warn(as_it_would_open(campaign, saved))
    setup = setup_of(campaign, game, saved.history)
    (result,) = _play(game, setup, fights, seed, style)
    if as_json:
        dump(forecast_json(setup.fight, result))
    else:
        say(forecast_text(game, setup.fight, result))


@program.command()
@click.argument("steps", nargs=-1)
@click.option("--how-many", "foe", metavar="FOE", help="Find how many of these make a hard fight.")
@rules_option
@json_option
@fights_option
@seed_option
@tactics_option
def plan(
    steps: tuple[str, ...],
    foe: str | None,
    rules: str | None,
    as_json: bool,
    fights: int,
    seed: int | None,
    style: "Style | None",
) -> None:
    """Forecast an encounter, or an evening of encounters and rests, against the present party.

    \b
    With no steps, it is what is left of the workbench's plan. Examples:
      pf-tracker plan "Planther Hunt"
      pf-tracker plan "Bean Swarm" rest "Planther Hunt"
      pf-tracker plan --how-many planther
      pf-tracker plan "Bean Swarm" --how-many "Raider hd=3"
    """
    from pf_tracker.commands.planning.workbench import Workbench
    from pf_tracker.views import planning
    from pf_tracker.views.forecast import forecast_json, forecast_text

    bench = Workbench(open_campaign(), rules)
    if bench.uses_the_sample:
        (warn if as_json else say)("This campaign has no party, so the sample party stands in.")
    click.get_current_context().call_on_close(lambda: warn(*bench.library.copy_warnings))
    named = [bench.as_step(step) for step in steps]
    if foe is not None:
        _say_how_many(bench, foe, named, as_json, seed, style)
        return
    if not (named := named or list(bench.plan.left())):
        raise Refused("Nothing is planned. Name some encounters, or press W on the screen.")
    setup = bench.evening(named)
    results = _play(bench.game, setup, fights, seed, style)
    if len(results) == 1 and setup.stages[0].is_fight:
        result = results[0]
        dump(forecast_json(setup.fight, result)) if as_json else say(forecast_text(bench.game, setup.fight, result))
    else:
        dump(planning.evening_json(setup, results)) if as_json else say(planning.evening_text(setup, results))


def _say_how_many(
    bench: "Workbench", foe: str, steps: "list[PlannedStep]", as_json: bool, seed: int | None, style: "Style | None"
) -> None:
    from contextlib import closing

    from pf_tracker.campaign.encounters import Foes
    from pf_tracker.commands.planning.lines import lines_of, made_of
    from pf_tracker.forecast.sizing import EDGES, size_up
    from pf_tracker.forecast.workers import Forecaster
    from pf_tracker.records import structure
    from pf_tracker.views.planning import sizing_json, sizing_text

    others = bench.encounter_in(steps[0]) if len(steps) == 1 else None
    if steps and not others:
        raise Refused("--how-many takes at most one encounter, which the foes are added to.")
    given = made_of("How many", lines := lines_of(others) if others else [])
    encounter = bench.with_line(given, len(lines), structure(foe, Foes)).encounter
    signal.signal(signal.SIGINT, _stop_once)
    with closing(Forecaster(bench.game, _SECONDS_ALONE, most_workers=len(EDGES))) as forecaster:
        *_, sizing = size_up(forecaster, bench.setups_by_count(encounter, len(given.foes)), seed, style)
    dump(sizing_json(bench.setup(encounter), sizing)) if as_json else say(sizing_text(sizing))

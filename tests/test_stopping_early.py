"""A verdict from fewer fights than a full forecast, and saying when it is too close to call."""

import json
from collections import Counter
from random import Random

import pytest

from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.forecast.batches import play_batch
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Figures, Forecast
from pf_tracker.forecast.survey import survey
from pf_tracker.forecast.workers import FIGHTS, Forecaster
from tests.prepared import written
from tests.table import shell

ANA = "pc Ana warlord hp=20 gear=one-handed"


def by_the_manual(fights):
    """Each fight is whether it was won, whether someone fell, and whether someone died."""
    wins, falls, deaths = (100 * sum(column) / len(fights) for column in zip(*fights, strict=True))
    if wins >= 95 and deaths < 10:
        return "easy" if falls < 10 else "fair"
    return "hard" if wins >= 80 and deaths < 40 else "deadly" if wins >= 25 else "hopeless"


class Recorded:
    """A forecaster whose fights were drawn beforehand, so that hundreds of encounters take no time."""

    def __init__(self, fights_of):
        self.fights_of = fights_of

    def play(self, batches, cancelled):
        for batch in batches:
            fights = self.fights_of[id(batch.setup)][batch.numbers.start : batch.numbers.stop]
            wins, falls, deaths = map(sum, zip(*fights, strict=True))
            figures = Figures(len(fights), wins, with_a_fall=falls, with_a_death=deaths)
            yield batch, [Forecast({"spread": figures})]


def drawn(random):
    """Of any danger, and mostly near where one verdict gives way to another."""
    falls = random.random() ** 1.5
    deaths = falls * random.uniform(falls, 1)
    defeats = deaths * random.uniform(deaths**2, 1)
    return [(luck >= defeats, luck < falls, luck < deaths) for luck in (random.random() for _ in range(FIGHTS))]


def test_stopping_early_gives_the_verdict_of_a_full_run_19_times_in_20(table):
    random, setups = Random(27), {number: Setup(table.fight) for number in range(200)}
    fights_of = {id(setup): drawn(random) for setup in setups.values()}
    *_, calls = survey(Recorded(fights_of), setups, {}, seed=0)
    full = {number: by_the_manual(fights_of[id(setup)]) for number, setup in setups.items()}
    assert min(Counter(full.values()).values()) >= 5
    assert len(set(full.values())) == 5
    assert sum(calls[number].verdict == full[number] for number in setups) >= 190
    assert sum(call.figures.fights for call in calls.values()) < 200 * FIGHTS / 2
    assert {call.figures.fights for call in calls.values() if call.is_close} == {FIGHTS}


def test_a_run_of_luck_at_one_of_many_looks_seldom_settles_what_a_full_run_finds_too_close(table):
    random, setups = Random(27), {number: Setup(table.fight) for number in range(300)}
    fights_of = {  # Someone dies in 40%, which is the very limit of a hard fight.
        id(setup): [(True, True, random.random() < 0.4) for _ in range(FIGHTS)] for setup in setups.values()
    }
    *_, calls = survey(Recorded(fights_of), setups, {}, seed=0)
    deaths = {number: sum(died for *_, died in fights_of[id(setup)]) for number, setup in setups.items()}
    close = [number for number in setups if abs(deaths[number] - 400) < 30]  # The standard error is 15.5.
    assert sum(calls[number].is_close for number in close) >= 0.92 * len(close) > 250


class InThisProcess(Forecaster):
    def play(self, batches, cancelled=None):
        return ((batch, play_batch(self.game, batch)) for batch in batches)


def jet(dice):
    """Ana has 20 HP, and it strikes once before she can."""
    return written(dice, (f'Trap hd=1 hp=1 attacks="jet {dice} no defense once a fight"',), setup=("band Ana after",))


def test_real_fights_stop_early_on_the_verdict_that_the_dice_promise(table):
    table.do(ANA)
    bench = Workbench(table.session.campaign)
    promised = {
        "d12": "easy",
        "d8+12": "hard",
        "d6+16": "deadly",
        "d4+20": "hopeless",
    }  # She falls in 0, 1/8, 1/2, all.
    *_, calls = survey(InThisProcess(bench.game), {dice: bench.setup(jet(dice)) for dice in promised}, {}, seed=0)
    assert {dice: call.verdict for dice, call in calls.items()} == promised
    assert max(calls["d12"].figures.fights, calls["d4+20"].figures.fights) < FIGHTS / 5


@pytest.mark.parametrize(
    ("figures", "could_be"),
    [
        (Figures(1000, 1000), []),
        (Figures(1000, 1000, with_a_fall=500, with_a_death=250), []),
        (Figures(1000, 1000, with_a_fall=500, with_a_death=390), ["deadly"]),
        (Figures(1000, 1000, with_a_fall=105), ["easy"]),
        (Figures(1000, 795), ["hard"]),
        (Figures(1000, 490, stalemates=510), ["deadly"]),
        (Figures(1000, 0, stalemates=1000), []),
        (Figures(4, 4), ["fair", "hard", "deadly"]),
    ],
)
def test_a_verdict_is_close_while_chance_could_move_it_over_a_threshold(figures, could_be):
    assert figures.could_be == could_be


def test_the_shell_and_json_say_when_it_is_too_close_to_call(table):
    table.do(ANA)
    table.session.library.keep(jet("d12"))

    def plan(*arguments):
        return shell("plan", "d12", *arguments, "--seed", 1).stdout

    assert "Too close to call: it could be fair or hard." in plan("--fights", 20)
    assert "Too close" not in plan("--fights", 100)
    first, _ = json.loads(plan("d12", "--fights", 20, "--json"))["steps"]
    assert (first["fights"], first["too_close_to_call"], first["could_be"]) == (20, True, ["fair", "hard"])


def test_close_calls_do_not_hold_up_clear_ones(table):
    setups = {"close": Setup(table.fight), "clear": Setup(table.fight)}
    fights_of = {
        id(setups["close"]): [(True, True, number % 5 < 2) for number in range(FIGHTS)],
        id(setups["clear"]): [(True, False, False)] * FIGHTS,
    }
    looks = list(survey(Recorded(fights_of), setups, {}, seed=0))
    settled = next(calls for calls in looks if "clear" in calls and calls["clear"].is_final)
    assert settled["close"].figures.fights < settled["clear"].figures.fights
    assert looks[-1]["close"].figures.fights == FIGHTS

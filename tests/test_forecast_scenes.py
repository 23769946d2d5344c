"""The forecast of what has no foes yet, or none left: scenes, and foes whom a cue brings."""

import pytest

from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.forecast.batches import Batch, play_batch
from pf_tracker.ui.toolkit.rows import clipped_apart
from pf_tracker.views.forecast import left_out
from pf_tracker.views.planning import evening_json, stage_rows
from tests.campaign.test_library import write
from tests.forecasting import forecast
from tests.prepared import written
from tests.table import Table

ANA, BO = "pc Ana warlord hp=20 might=11 gear=one-handed", "pc Bo warlord hp=20 gear=one-handed"
RAT, GIANT = "Rat hd=1 hp=1 damage=0", 'Giant hd=9 hp=500 attacks="jet 50 no defense"'
RATS = written("Rats", (RAT,))


def played(table, *steps, fights=6):
    table.session.library.keep(*(step for step in steps if not isinstance(step, str)))
    bench = Workbench(table.session.campaign, table.session.game.id)
    setup = bench.evening([bench.as_step(getattr(step, "name", step)) for step in steps])
    return setup, play_batch(bench.game, Batch(setup, range(fights)))


def evening(table, *steps, fights=6):
    return evening_json(*played(table, *steps, fights=fights))


@pytest.mark.parametrize(
    ("cues", "damage"),
    [
        (["round 1 do damage party 5"], 5),
        (["round 2 do damage party 5", "round 4 do damage party 1"], 6),
        (["each round do damage party 5"], 5),
        (["each round do damage party 5", "round 3 say The top."], 15),
        (["round 3 say The top.", "each round do damage party 5"], 15),
        (["each round do damage party 2", "round 3 say The door opens.", "Ana down do end"], 6),
        (["round 1 say Gas hisses.", "each round do damage party 3", "Ana below half do end"], 12),
        (["round 1 do when round 3 say Out.", "each round do damage party 2"], 6),
        (["round 1 do damage party 11", "Ana below half do damage Ana 2"], 13),
        (["round 1 do end", "round 2 do damage party 5"], 0),
        (["first down do damage party 5"], 0),
        (["each round do damage party 3", "Ana below half do end"], 12),
        (["round 2 do condition party burning 3 damage=4"], 12),
        (["each round do damage party 2", "round 1 do condition Ana burning 8 damage=1", "round 2 say Out."], 4 + 8),
    ],
)
def test_a_scenes_cues_land_in_its_own_row_and_in_no_other(table, cues, damage):
    table.do(ANA)
    steps = evening(table, written("Darts", (), cues=cues), "heal Ana 20", RATS)["steps"]
    assert [step["hp_left"] for step in steps] == [(20 - damage) / 20, 1, 1]


@pytest.mark.parametrize(
    "fall",
    [
        written("Pit", (), setup=("damage Ana 20",)),
        written("Pit", (), cues=("round 2 do damage Ana 20",)),
        "damage Ana 20",
    ],
)
@pytest.mark.parametrize("others", [(), (BO,)])
def test_whoever_a_step_fells_checks_against_death_in_that_step(table, fall, others):
    table.do(ANA, *others)
    setup, forecasts = played(table, fall, RATS, fights=300)
    pit, rats = (report := evening_json(setup, forecasts))["steps"]
    assert pit["someone_dies"] == pit["breaks"] == pytest.approx(10 / 20, abs=0.09)  # Might 11 passes on 10 faces.
    assert (report["breaks_at"], rats["breaks"], rats["someone_dies"]) == (1, 0, 0)
    assert rats["reached"] == pytest.approx(1 if others else 1 - pit["breaks"])
    assert stage_rows(setup, forecasts)[0].deaths


def test_the_dying_are_helped_while_a_scene_goes_on(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren phy=2 ref=3 lor=2 cha=2", "pc Ash phy=2 ref=3 lor=2 cha=2")
    scene = written("Fall", (), cues=("round 1 do damage Wren 8", "round 12 say Dawn."))
    assert evening(table, scene, fights=40)["steps"][0]["someone_dies"] == 0  # One save cannot fill three boxes.


@pytest.mark.parametrize(
    ("foes", "cue"),
    [
        ((), f"round 1 do add {GIANT}"),
        ((), f"round 2 do add {GIANT}"),
        ((), f"each round do add {GIANT}"),
        ((f"{GIANT} side=party",), "round 1 do side Giant foes"),
        ((), "round 1 do encounter Lair"),
        ((), "round 1 do encounter Later"),
        ((RAT,), f"round 30 do add {GIANT}"),
        ((RAT,), "round 30 do encounter Later"),
    ],
)
def test_foes_whom_a_round_brings_are_fought(table, foes, cue):
    table.do(ANA)
    table.session.library.keep(written("Lair", (GIANT,)), written("Later", (), cues=("round 32 do encounter Lair",)))
    (step,) = evening(table, written("Wait", foes, cues=(cue,)))["steps"]
    assert (step["verdict"], step["party_wins"]) == ("hopeless", 0)


def test_a_fight_that_is_won_does_not_wait_for_a_cue_that_brings_nobody(table):
    table.do(ANA)
    (step,) = evening(table, written("Roof", (RAT,), cues=("round 60 do damage party 5",)))["steps"]
    assert (step["hp_left"], step["left_out"]) == (1, ["a cue that was never taken: damage party 5"])


def test_a_scene_plays_out_the_harm_that_it_begins_with(table):
    table.do(ANA)
    (step,) = evening(table, written("Oil", (), setup=("condition Ana burning 3 damage=4",)))["steps"]
    assert (step["hp_left"], step["left_out"]) == ((20 - 12) / 20, [])


@pytest.mark.parametrize(
    ("cues", "endless"),
    [
        (["each round do damage party 1"], ["damage party 1"]),
        (["each round do damage party 1", "round 3 say The door opens."], []),
        (["round 1 do condition Ana burning damage=1"], ["burning"]),
    ],
)
def test_a_scene_says_what_it_cut_short(table, cues, endless):
    table.do(ANA)
    (step,) = evening(table, written("Gas", (), cues=cues))["steps"]
    assert step["left_out"] == [f"more rounds, since nothing sets an end to this: {what}" for what in endless]


TABLES = """
table = [
  { name = "Mood", dice = "d2", rows = { 1 = "They waver", 2 = "[[Noise]]" } },
  { name = "Noise", dice = "d2", rows = { 1-2 = "A drip" } },
  { name = "Rare", dice = "d1000", rows = { 1-999 = "Nothing", 1000 = "[[Nest]]" } },
  { name = "Nest", dice = "d2", rows = { 1-2 = "[[Count]] Jumping Beans" } },
  { name = "Count", dice = "d2", rows = { 1 = "2", 2 = "3" } },
]
"""


@pytest.mark.parametrize(
    ("command", "waits"),
    [("roll Mood", False), ("when round 9 say Dusk", False), ("when round 9 do heal Ana 1", False),
     ("roll Rare", True), (f"when round 9 do add {RAT}", True), ("when round 9 do roll Rare", True)],
)  # fmt: skip
def test_a_party_that_has_won_stays_in_harms_way_only_for_a_cue_that_can_bring_foes(home, table, command, waits):
    write(home, "tables.toml", TABLES)
    table.do(ANA, f"add {RAT}", "start", "damage Rat 1", "when round 7 do damage party 20")
    table.do(f"when round 8 do {command}")
    assert forecast(table, 4).overall.wins == (0 if waits else 4)


@pytest.mark.parametrize("lines", [(), (f"add {RAT}", "start", "damage Rat 1")])
def test_the_rest_of_a_fight_has_the_foes_who_are_yet_to_come(table, lines):
    table.do(ANA, f"when round 3 do add {GIANT}", *lines)
    assert forecast(table, 4).overall.wins == 0


def test_a_fight_that_is_over_is_not_too_close_to_call(table):
    table.do(ANA, f"add {RAT}", "start", "damage Rat 1")
    figures = forecast(table, 20).overall
    assert (figures.verdict, figures.could_be) == ("easy", [])


def test_an_evening_names_the_notes_that_it_leaves_out_once(table):
    table.do(ANA)
    imp, elf = (f"{name} hd=1 hp=1 damage=0 notes=Sly" for name in ("Imp", "Elf"))
    _, forecasts = played(table, written("One", (imp,)), written("Two", (imp, elf)))
    assert left_out(*forecasts) == ["the notes on Imp, Elf"]


def test_steps_that_begin_alike_are_told_apart_in_a_narrow_table():
    names = ["Reedfall Stair", "Reedfall Pit", "Reedfall Pumps", "Terror of the Deep", "Terror of the Deep"]
    assert clipped_apart(names, 12) == ["…Stair", "Reedfall Pit", "…Pumps", "Terror of…", "Terror of…"]


@pytest.mark.parametrize(
    ("rules", "condition"),
    [("planet-fantasy", "poison-b"), ("rbf", "ignited"), ("snow-hack", "freezing damage=1")],
)
def test_a_scene_plays_the_harm_that_the_game_itself_ends(campaign, rules, condition):
    table = Table(campaign, rules)
    table.do("party sample")
    (step,) = evening(table, written("Trap", (), setup=(f"condition party {condition}",)))["steps"]
    assert (0.3 < step["hp_left"] < 1, step["left_out"]) == (True, [])


def test_a_scene_names_the_games_own_harm_that_has_no_end(campaign):
    table = Table(campaign, "rbf")
    table.do("party sample")
    (step,) = evening(table, written("Blades", (), setup=("condition party bleeding",)))["steps"]
    assert step["left_out"] == ["more rounds, since nothing sets an end to this: bleeding"]


def test_waves_keep_coming_up_to_a_numbered_round(table):
    table.do(ANA.replace("might=11", "might=20"))
    _, (siege,) = played(table, written("Siege", (RAT,), cues=(f"each round do add {RAT}", "round 6 do end")))
    assert set(siege.overall.rounds) == {6}


@pytest.mark.parametrize(("line", "is_endless"), [(f"add {RAT}", True), ("heal party 1", False)])
def test_a_fight_says_which_waves_it_did_not_wait_for(table, line, is_endless):
    table.do(ANA.replace("might=11", "might=20"))
    (step,) = evening(table, written("Nest", (RAT,), cues=(f"each round do {line}",)))["steps"]
    assert step["left_out"] == [f"more rounds, since nothing sets an end to this: {line}"] * is_endless


def test_waves_that_stop_with_whoever_calls_them_are_not_left_out(table):
    table.do(ANA.replace("might=11", "might=20"))
    (step,) = evening(table, written("Nest", (f'{RAT} cues="each round do add Pup hd=1 hp=1 damage=0"',)))["steps"]
    assert not [thing for thing in step["left_out"] if "more rounds" in thing]


def test_a_fight_that_a_cue_ends_breaks_nobody_and_the_evening_goes_on(table):
    table.do(ANA)
    _, (parley, rats) = played(table, written("Parley", (GIANT,), cues=("round 1 do end",)), RATS)
    assert (parley.overall.wins, parley.overall.breaks, rats.overall.wins) == (0, 0, 6)
    assert parley.overall.verdict == "easy"


def test_a_scene_stops_renewing_its_harm_at_its_last_cue(table):
    table.do(ANA)
    _, (gas,) = played(
        table, written("Gas", (), cues=("each round do condition Ana choking 1 damage=1", "round 3 say Out."))
    )
    assert gas.overall.hp_lost["Ana"] == 6 * 3


def test_death_saves_go_on_after_a_cue_has_ended_the_fight(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren phy=3 hp=10", "add Wolf dc=14 hp=500 damage=10", "when Wren down do end")
    overall = forecast(table, 100).overall
    assert overall.with_a_fall == 100
    assert overall.with_a_death > 50

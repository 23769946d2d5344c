"""Evenings, how many foes it takes, and the chance of winning over a fight."""

import json
from contextlib import closing
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pf_tracker.campaign.plan import Interlude, PlannedFight, write_plan
from pf_tracker.commands.planning.rehearsal import Rehearsal
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.forecast.batches import Batch, play_batch
from pf_tracker.forecast.chances import Chances, chart
from pf_tracker.forecast.figures import Figures, Forecast
from pf_tracker.forecast.sizing import MOST_FOES, Sizing
from pf_tracker.forecast.workers import Forecaster
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.planning import sizing_text
from tests.prepared import plan_of, written
from tests.table import shell

ANA = "pc Ana warlord hp=20 gear=one-handed"


def traps(name, damage):
    return written(name, (f'Trap hd=1 hp=1 attacks="jet {damage} no defense once a fight"',), setup=("band Ana after",))


def plan(*arguments):
    return json.loads(shell("plan", *arguments, "--json", "--fights", 20).stdout)


def test_wounds_are_carried_through_an_evening(table):
    table.do(ANA, "damage Ana 2")
    table.session.library.keep(traps("Jets", 7))
    evening = plan("jets", "heal Ana 1", "jets", "jets", "jets")
    assert [step.get("hp_left") for step in evening["steps"][:3]] == [11 / 20, 12 / 20, 5 / 20]
    assert [step["reached"] for step in evening["steps"]] == [1, 1, 1, 1, 0]
    assert (evening["breaks_at"], evening["unbroken"]) == (4, 0)


def test_the_hp_left_is_the_partys_without_its_allies(table):
    table.do(ANA, "damage Ana 5")
    table.session.library.keep(written("Escort", ("Dummy hd=1 hp=1 damage=0", "Guard hd=1 hp=50 side=party")))
    assert plan("escort", "escort")["steps"][0]["hp_left"] == 15 / 20


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        (["bench Bo", "damage Ana 4"], [1, 16 / 20]),
        (["remove Bo", "damage Ana 4"], [1, 16 / 20]),
        (["pc Cy warlord hp=40", "damage Cy 20"], [1, 60 / 80]),
        (["set Ana max_hp=60", "rename Ana Di", "damage Di 4"], [40 / 80, 40 / 80, 36 / 80]),
        (["set Bo status=dead", "damage Ana 4", "revive Bo", "heal Bo 20"], [20 / 40, 16 / 40, 17 / 40, 36 / 40]),
    ],
)
def test_the_hp_left_is_of_the_party_as_each_step_leaves_it(table, steps, left):
    table.do(ANA, ANA.replace("Ana", "Bo"))
    assert [step["hp_left"] for step in plan(*steps)["steps"]] == left


def test_a_step_may_name_someone_who_joins_earlier_in_the_plan(table):
    table.do(ANA)
    table.session.library.keep(written("Rescue", ("Dummy hd=1 hp=1 damage=0",), setup=("pc Oru warlord hp=20",)))
    assert plan("rescue", "damage Oru 10", "remove Oru")["steps"][1]["hp_left"] == 30 / 40
    assert "Nobody here is called 'Oru'" in shell("plan", "remove Oru", "rescue").stderr


def test_supplies_are_carried_through_an_evening(table, campaign):
    table.do("pc Ana scientist hp=5 gear=light,bomb-d")
    table.session.library.keep(written("Dummies", ("2 Dummy hd=1 hp=9 damage=0",)))
    write_plan(campaign, "planet-fantasy", plan_of("encounter Dummies") * 2)
    assert [step["characters"][0]["spent"] for step in plan()["steps"]] == [{"bomb-d": 1}, {}]


def test_an_encounters_dice_are_rolled_for_each_fight(table):
    table.do(ANA)
    table.session.library.keep(written("Jets", (f"d4 {traps('Jets', 2).foes[0]}",), setup=("band Ana after",)))
    bench = Workbench(table.session.campaign)
    (forecast,) = play_batch(bench.game, Batch(bench.setup(bench.encounters()[0]), range(100)))
    assert {sample.hp_lost for sample in forecast.samples} == {2, 4, 6, 8}


def test_how_many_from_the_shell(table):
    table.do(ANA, "band Ana after")
    table.session.library.keep(traps("Jets", 1))
    answer = plan("jets", "--how-many", 'Vent hd=1 hp=1 attacks="jet 4 no defense once a fight"')
    assert answer["fewest_deadly"] == 5


@pytest.mark.parametrize("name", ["Rat", '"Rat"'])
def test_how_many_keeps_the_lines_about_a_foe_of_the_same_name(table, name):
    table.do(ANA.replace("might=11", "might=20"))
    rat = "Rat hd=1 hp=1 damage=0"
    table.session.library.keep(written("Lair", (rat,), cues=(f"{name} down do set Ana status=dead",)))
    assert plan("lair", "--how-many", rat)["fewest_deadly"] == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "Nothing is planned"),
        (["no such place"], "No encounter is called"),
        (["bean", "undo"], "Step 2 of the plan"),
        (["--how-many", "wumpus"], "No monster is called"),
        (["--how-many", ""], "names no monster"),
        (["--how-many", "Guard hd=1 side=party"], "Guard is an ally"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(arguments, reason):
    result = shell("plan", *arguments)
    assert (result.returncode, reason in result.stderr, "Traceback" in result.stderr) == (1, True, False)


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_built_in_encounter_can_be_played_in_an_evening(campaign, rules):
    bench = Workbench(campaign, rules)
    for encounter in bench.encounters():
        first, rest, _ = play_batch(
            bench.game,
            Batch(
                bench.evening([PlannedFight(encounter.name), Interlude("rest"), PlannedFight(encounter.name)]), range(4)
            ),
        )
        assert (first.fights, rest.fights) == (4, first.overall.wins)
    assert not list(campaign.home.rglob("*.toml"))


def searched(deaths_in):
    """`deaths_in` takes a count of foes and the numbers of some fights."""
    sizing = Sizing()
    while wanted := sizing.next_to_try():
        for count, numbers in wanted.items():
            figures = Figures(len(numbers), len(numbers), with_a_death=deaths_in(count, numbers))
            sizing = sizing.with_more(count, Forecast({"spread": figures, "focus": Figures()}))
    return sizing


@given(st.integers(1, MOST_FOES + 5), st.integers(0, 20))
def test_the_search_finds_where_hard_and_deadly_begin(hard, width):
    def deaths_in(count, numbers):
        return 0 if count < hard else sum(number % 4 == 1 or count >= hard + width for number in numbers)

    sizing = searched(deaths_in)
    expected = [count if count <= MOST_FOES else None for count in (hard, hard + width)]
    assert [sizing.fewest_hard, sizing.fewest_deadly] == expected


@pytest.mark.parametrize(("even_odds_at", "hard", "deadly"), [(1.6, 2, 2), (5.3, 4, 5), (11.3, 8, 11), (25, 17, 24)])
def test_the_search_is_not_misled_by_its_first_few_fights(even_odds_at, hard, deadly):
    """The odds of a death are (count / even_odds_at) ** 5. They pass 1 to 9 at `hard`, and 4 to 6 at `deadly`."""
    random, near, fights = Random(1), 0, 0

    def deaths_in(count, numbers):
        return sum(random.random() < 1 / (1 + (even_odds_at / count) ** 5) for _ in numbers)

    for _ in range(20):
        sizing = searched(deaths_in)
        near += max(abs(sizing.fewest_hard - hard), abs(sizing.fewest_deadly - deadly)) <= 1 + deadly // 20
        fights += sum(forecast.fights for forecast in sizing.tried.values())
    assert near >= 18
    assert fights < 20 * 800


def test_the_search_says_when_a_count_sits_on_an_edge():
    sizing = searched(lambda count, numbers: sum(count > 3 or (count == 3 and n % 5 < 2) for n in numbers))
    assert sizing.close_calls == [3]
    assert "Too close to call with 3 foes" in sizing_text(sizing)
    assert searched(lambda count, numbers: len(numbers) * (count > 3)).close_calls == []


def test_a_count_with_few_fights_is_not_given_a_firm_verdict():
    """Twenty wins in twenty leave room for a true share of 84%, and twenty deaths in twenty none for under 40%."""
    text = sizing_text(searched(lambda count, numbers: len(numbers) * (count > 3)))
    assert [line.split()[:2] for line in text.splitlines()[1:3]] == [["3", "Easy?"], ["4", "Deadly"]]


def test_the_turn_is_the_greatest_swing_toward_the_result():
    assert Chances([(1, 0.9), (2, 0.2), (5, 0.6), (6, 0.75), (7, 1.0)]).turn[:2] == (2, 5)
    assert Chances([(1, 0.3), (2, 0.9), (3, 0.4), (4, 0.0)]).turn[:2] == (2, 3)
    assert Chances([(1, 0.95), (2, 1.0)]).turn is None


def test_the_turn_of_a_long_fight_is_narrowed_to_one_step(table, campaign):
    table.do("pc Ana warlord hp=1 gear=one-handed", "add Ogre hd=1 hp=900 damage=9", "start @ 1")
    table.do(*["damage Ogre 1"] * 61, "set Ana max_hp=900 hp=900 ap=99", "set Ogre hp=1", *["heal Ana 1"] * 90)
    history = table.session.history
    with closing(Forecaster(table.session.game)) as forecaster:
        *_, chances = chart(forecaster, history, 3, Rehearsal(campaign.home, "planet-fantasy"))
    assert chances.turn == (65, 66, 0, 1)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("add levi", "Leviath"),
        ("add d4+1 leviaths hp=9 name=Old One", 'd4+1 Leviath hp=9 name="Old One"'),
        ("add pack of levi pack=2", "pack Leviath pack=2"),
        ("add 2 levi hd=1", "2 levi hd=1"),
        ("when round 2 do add 2 levi", "round 2 do add 2 Leviath"),
        ("when round 2 do encounter toll", 'round 2 do encounter "Toll at the Lock"'),
        ("when round 2 say add 2 levi", "round 2 say add 2 levi"),
    ],
)
def test_an_encounter_keeps_whole_names_so_that_a_new_monster_cannot_break_it(campaign, typed, kept):
    bench = Workbench(campaign)
    assert str(bench.read_line(bench.staged(None), typed)) == kept


@pytest.mark.parametrize("fate", ["condition Bo petrified", "set Bo status=dead"])
def test_whoever_the_set_up_takes_is_outside_the_verdict_but_breaks_the_evening(table, fate):
    table.do(ANA, "pc Bo warlord")
    table.session.library.keep(written("Rats", ("Rat hd=1 hp=1 damage=0",), setup=(fate,)))
    evening = plan("rats", "rats")
    first = evening["steps"][0]
    assert (first["verdict"], first["someone_dies_or_is_lost"], evening["breaks_at"]) == ("easy", 0, 1)
    assert "Bo, already lost, from the verdict" in first["left_out"]

"""What was prepared for someone stays with them, whatever else changes."""

import pytest

from pf_tracker.campaign.encounters import Foes
from pf_tracker.campaign.plan import Interlude, PlannedFight
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.commands.session.next_fight import with_encounter
from pf_tracker.records import structure
from tests.prepared import written
from tests.table import Table
from tests.ui.driver import playing, synchronous

RAIDERS = ("Raider hd=1", "Raider hd=5", "Raider hd=2")


@pytest.mark.parametrize(
    ("index", "line", "before", "after"),
    [
        (
            0,
            None,
            ["hide Raider 2", "note Raider 3: hates Raider 2"],
            ["hide Raider 1", "note Raider 2: hates Raider 1"],
        ),
        (0, None, ["hide Raider 1, Raider 2", "hide Raider 1", "hide Rai 3"], ["hide Raider 1", "hide Raider 2"]),
        (0, None, ["condition Raider 2 charmed by=Raider 1"], ['condition "Raider 1" charmed']),
        (0, None, ['rename "Raider 2" Boss', "hide Boss"], ['rename "Raider 1" Boss', "hide Boss"]),
        (1, None, ['rename "Raider 2" Boss', "hide Boss", "hide raider*"], ["hide raider*"]),
        (0, "3 Raider hd=1", ["hide Raider 2", "hide Raider 1"], ["hide Raider 4", "hide Raider 1"]),
        (1, "Chief hd=5", ["hide Raider 2", "hide Raider 3"], ["hide Chief", "hide Raider 2"]),
    ],
)
def test_set_up_stays_with_its_foe(campaign, index, line, before, after):
    change = Workbench(campaign).with_line(written("Amb", RAIDERS, setup=before), index, line and structure(line, Foes))
    assert list(map(str, change.encounter.setup)) == after


def test_a_lone_foe_gains_and_loses_its_number(campaign):
    bench = Workbench(campaign)
    lone = written("Amb", ["1 Rat hd=1"], "", ["damage Rat 2"], ["Rat down do add Rat", "round 2 do flee Rat"])
    two = bench.with_more(lone, 0, 1).encounter
    assert two == written(
        "Amb", ["2 Rat hd=1"], "", ['damage "Rat 1" 2'], ["Rat 1 down do add Rat", "round 2 do flee Rat 1"]
    )
    assert bench.with_more(two, 0, -1).encounter.cues == lone.cues


@synchronous
async def test_the_bar_says_what_went_with_a_foe(table):
    table.do("pc Tara warlord")
    library = table.session.library
    library.keep(written("Amb", RAIDERS, "", ["hide Raider 2"], ["Raider 1 down say Ow"]))
    async with playing(table) as screen:
        await screen.press("W", "<tab>", "x")
        assert library.encounters["amb"] == written("Amb", RAIDERS[1:], "", ["hide Raider 1"])
        assert "1 line went with the foes" in screen.panel("bar")


@pytest.mark.parametrize(("rules", "rating"), [("snow-hack", "dc=13"), ("rbf", "tn=8")])
def test_ap_that_no_stat_block_holds_is_prepared_and_keep_says_so(campaign, rules, rating):
    table = Table(campaign, rules)
    table.do(f"add Wisp {rating}", "set Wisp ap=2", "prepare Bog")
    assert "less its AP of 2" in str(table.session.run("keep Wisp"))
    table.do("remove Wisp", "encounter Bog")
    assert [foe.ap for foe in table.fight.present("foes")] == [2]


def test_a_part_keeps_its_name_and_ap(table):
    table.do("add Leviath", 'rename "Tentacle 2" Lefty', "set Lefty ap=7", "prepare Deep", "remove foes")
    table.do("encounter Deep", "encounter Deep")
    assert [foe.ap for foe in table.fight.present("foes") if foe.name == "Lefty"] == [7]


def test_a_whole_name_does_not_fall_on_a_longer_one(table):
    table.do("pc Tara warlord", "add Rat hd=1", "when Tara down say Help", "when round 1 do damage Tara 1")
    table.do("condition Rat charmed by=Tara", "prepare Den", "remove Rat", "rename Tara Taran")
    known = set(table.fight.cues)
    table.do("encounter Den")
    assert [(cue.who, cue.mentions) for cue in table.fight.cues.values() if cue.id not in known] == [(None, ())]
    assert not table.fight.present("foes")[0].conditions
    table.session.library.keep(written("Hand", ["Bat hd=1"], cues=["Tara down say Partial"]))
    table.do("encounter Hand")
    assert list(table.fight.cues.values())[-1].who == table.combatant("Taran").id


def test_the_workbench_quotes_the_partys_names(table):
    table.do("pc Tara warlord")
    bench = Workbench(table.session.campaign)
    lines = [
        str(bench.read_line(bench.staged(None), typed)) for typed in ("when Tara down do heal Tara 1", "hide Tara")
    ]
    assert lines == ['"Tara" down do heal "Tara" 1', 'hide "Tara"']


def test_an_evening_takes_bare_names(campaign):
    rules, bench = "planet-fantasy", Workbench(campaign)
    for name in ("Amb", "Rest"):
        bench.library.keep(written(name, RAIDERS))
    (path := campaign.plan_path(rules)).parent.mkdir(exist_ok=True)
    path.write_text('steps = ["Amb", "rest", "bean"]')
    steps = Drafts(bench).steps
    assert steps == (PlannedFight("Amb"), Interlude("rest"), PlannedFight("bean"))
    assert [stage.is_fight for stage in bench.evening(steps).stages] == [True, False, True]
    with_encounter(bench.party, bench.library.encounters["amb"])
    assert bench.plan.left() == steps[1:]


def test_a_foes_values_need_no_quotes():
    table = {"monster": "Rat", "values": {"hd": 2, "hidden": True}}
    assert structure(table, Foes) == Foes("Rat", None, {"hd": "2", "hidden": "yes"})

"""The ways to the next encounter, how the plan follows the fights, and scenes without foes."""

import pytest

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.plan import write_plan
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.forecast.batches import Batch, play_batch
from pf_tracker.records import structure
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.views.forecast import forecast_json
from tests.prepared import foes_of, plan_of, written
from tests.table import Table, shell
from tests.ui.driver import playing, synchronous

GAME = "planet-fantasy"
PIT = {"name": "Pit", "notes": "The floor tilts.", "cues": ["round 1 say Click"], "treasure": ["brass key"]}


@pytest.fixture
def library(table):
    table.do("pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed")
    for name in ("Ford", "Den"):
        table.session.library.keep(written(name, ("Rat hd=1",)))
    return table.session.library


def plan(campaign, *commands):
    write_plan(campaign, GAME, plan_of(*commands))


def left(campaign):
    """As another launch would find it."""
    return [step.name for step in Workbench(Campaign(campaign.home), GAME).plan.left()]


async def take_offer(screen, label):
    offers = screen.app.tracker._offer_keys.offers
    await screen.press(next(digit for digit, offer in offers.items() if offer.label == label))


@pytest.mark.parametrize("has_ended", [False, True])
@pytest.mark.parametrize("keys", [("MFord", "<enter>"), (":onward", "<enter>"), ("W", "<down>", "s"), ("1",)])
@synchronous
async def test_every_way_names_the_fight_and_moves_the_plan_on(table, library, campaign, keys, has_ended):
    plan(campaign, "encounter Ford", "encounter Den")
    if has_ended:
        table.do("add Imp hd=1", "start", "end")
    async with playing(table) as screen:
        await screen.press(*keys)
        assert (screen.session.file.header.name, screen["Rat"].side, left(campaign)) == ("Ford", "foes", ["Den"])
        assert len(list(campaign.saves.glob("*.toml"))) == 1 + has_ended
        await screen.press("u")
        assert left(campaign) == ["Ford", "Den"]
        assert screen.session.file.header.name.startswith("Fight ")


@synchronous
async def test_an_encounter_from_the_screens_own_offer_is_not_offered_again(table, library, campaign):
    plan(campaign, "encounter Ford", "encounter Den")
    async with playing(table) as screen:
        await take_offer(screen, "Prepared encounter")
        await screen.press("Ford", "<enter>", ":start", "<enter>")
        await screen.press(":damage Rat 99", "<enter>", ":end", "<enter>", "<escape>")
        assert "Next: Den" in screen.panel("bar")


@synchronous
async def test_a_rest_that_is_called_off_stays_in_the_plan(table, library, campaign):
    plan(campaign, "rest", "encounter Den")
    table.do("damage Tara 5", "house dice=table", "end")
    async with playing(table) as screen:
        await screen.press(":onward", "<enter>")
        assert screen.app.tracker.rolls
        await screen.press("<escape>")
        assert (left(campaign), "Next: rest" in screen.panel("bar")) == (["rest", "Den"], True)


def test_a_step_counts_once_and_survives_a_fix(table, library, campaign):
    plan(campaign, "encounter Ford", "wait 2", "encounter Ford", "encounter Den")
    table.do("damage Tara 1", "encounter Ford", "fix 2 damage Tara 2", "encounter Den")
    assert left(campaign) == ["wait 2", "Ford"]
    table.do("end", "wait 3")
    assert left(campaign) == ["wait 2", "Ford"]
    table.do("wait 2")
    assert left(campaign) == ["Ford"]
    plan(campaign, "encounter Den")
    assert left(campaign) == ["Den"]


def test_a_name_that_the_gm_gave_stays(table, library):
    table.do("title Last stand", "encounter Ford")
    assert table.session.file.header.name == "Last stand"
    table.do("undo")
    assert table.session.file.header.name == "Last stand"


def test_the_name_follows_the_encounter_through_undo_and_fixes(table, library):
    automatic, step = table.session.file.header.name, table.session.history.position + 1
    for line, name in [
        ("encounter Ford", "Ford"),
        ("undo", automatic),
        ("redo", "Ford"),
        (f"fix {step} encounter Den", "Den"),
        (f"strike {step}", automatic),
        ("undo", "Den"),
        ("title Den", "Den"),
        (f"strike {step}", "Den"),
    ]:
        assert shell("do", table.path, line).returncode == 0
        assert FightFile.open(table.path).header.name == name


@synchronous
async def test_an_edit_to_the_plans_file_is_kept(table, library, campaign):
    plan(campaign, "encounter Ford")
    async with playing(table) as screen:
        await screen.press("W")
        (path := campaign.plan_path(GAME)).write_text('# Friday\nsteps = [\n  "Ford", # wet\n  "rest", # short\n]\n')
        await screen.press("e")
        assert left(campaign) == ["Ford", "rest", "Den"]
        await screen.press("<escape>", ":onward", "<enter>")
        assert left(campaign) == ["rest", "Den"]
        assert all(comment in path.read_text() for comment in ("# Friday", "# wet", "# short"))


@synchronous
async def test_a_new_encounter_outlasts_esc_at_its_first_foes(table, library):
    async with playing(table) as screen:
        await screen.press("W", "nLair", "<enter>", "<escape>")
        assert "has no forecast" in screen.text
        await screen.press("x", "<enter>", "/leviath", "<enter>", "<enter>")
        assert [foes_of(library.encounters[name]) for name in ("lair", "den")] == [("1 Leviath",), ("Rat hd=1",)]


@synchronous
async def test_a_hireling_is_an_ally_with_a_row_in_the_forecast(table, library):
    library.keep(escort := written("Ambush", ("Porter hd=1 hp=4 side=party", "Ogre hd=9 damage=30")))
    bench = Workbench(table.session.campaign)
    (forecast,) = play_batch(bench.game, Batch(bench.setup(escort), range(20)))
    rows = forecast_json(bench.party.fight, forecast)["characters"]
    assert [row["name"] for row in rows] == ["Tara", "Porter"]
    assert 0 < rows[1]["hp_lost"] <= 4
    async with playing(table) as screen:
        await screen.press("W")
        assert "Ally Porter" in screen.panel("lines")


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_scene_has_notes_cues_and_treasure_and_can_be_prepared_again(campaign, rules):
    (table := Table(campaign, rules)).session.library.keep(scene := structure(PIT, Encounter))
    assert "The floor tilts." in table.do("party sample", "encounter Pit", "prepare Shaft")
    assert table.session.library.encounters["shaft"] == structure(PIT | {"name": "Shaft"}, Encounter)
    assert "Click" in table.do("start")
    table.do("end")
    assert (table.fight.result, tuple(find.words for find in table.fight.treasure)) == ("ended", scene.treasure)


@synchronous
async def test_a_scene_is_ended_before_the_next_step_is_offered(table, library, campaign):
    library.keep(structure(PIT, Encounter))
    plan(campaign, "encounter Pit", "encounter Den")
    async with playing(table) as screen:
        await take_offer(screen, "Next: Pit")
        assert "Next:" not in screen.panel("bar")
        await take_offer(screen, "End the scene")
        await screen.press("<escape>")
        assert ("Hand out 1 thing" in screen.panel("bar"), "Next: Den" in screen.panel("bar")) == (True, True)


@pytest.mark.parametrize(("brought", "remaining"), [("Ford", ["Den"]), ("Den", ["Ford", "Den"])])
def test_an_encounter_that_a_cue_brings_counts_only_if_it_was_next(table, library, campaign, brought, remaining):
    plan(campaign, "encounter Ford", "encounter Den")
    table.do("add Imp hd=1", f"when round 1 do encounter {brought}", "start", "cue")
    assert left(campaign) == remaining


@pytest.mark.parametrize(
    ("lines", "has_a_fight"),
    [
        ({"foes": ["Guide hd=1 SIDE=Party"]}, False),
        ({"foes": ["Guide hd=1 side=p"]}, True),
        ({"setup": ["add Guide hd=1 side=party"]}, False),
        ({"cues": ["round 1 do add Guide hd=1 side=party", "round 2 say add some salt"]}, False),
        ({"setup": ["add Rat hd=1"]}, True),
        ({"cues": ["round 2 do ADD Rat hd=1"]}, True),
        ({"cues": ["round 2 do Encounter Ford"]}, True),
        ({"foes": ["Guide hd=1 side=party"], "cues": ["round 2 do side Guide foes"]}, True),
    ],
)
def test_an_encounter_is_a_fight_if_it_may_bring_foes(lines, has_a_fight):
    assert structure({"name": "Gate", **lines}, Encounter).has_a_fight == has_a_fight


@pytest.mark.parametrize(("lines", "kind"), [((), "scene"), (("add Rat hd=1",), "fight")])
def test_messages_call_a_scene_a_scene(table, library, lines, kind):
    library.keep(structure(PIT, Encounter))
    table.do("encounter Pit", *lines)
    table.refuses("next", f"The {kind} has not started")
    assert f"The {kind} is over." in table.do("end")
    table.refuses("start", f"This {kind} has ended")

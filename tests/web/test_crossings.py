"""When the GM and a player act at once, nothing is done twice, and no face is dropped without a word."""

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.views.report import report
from tests.fights import turn
from tests.table import Table
from tests.ui.driver import synchronous
from tests.web.at_the_keys import faces_of, sharing
from tests.web.seated import Desk


@pytest.fixture
def rbf(campaign):
    table = Table(campaign, file=opening.demo(campaign, "rbf").file)
    table.do("add Ooze tn=10 hp=50", "turn Sable")
    return table


@pytest.fixture
def table_of_snow(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren hp=8", "pc Moth hp=8", "add Wolf dc=12 hp=6", "start", "turn Wren")
    table.do("condition Wren poisoned", "damage Moth 8 pierce")
    return table


def two_saves(running):
    running.do("remove Rat 1,Rat 2", "condition Gor dazed save=might", "condition Gor itchy save=might")


@synchronous
async def test_an_end_of_turn_that_needs_no_more_dice_is_taken_with_those_it_has(running):
    two_saves(running)
    async with sharing(running, "Tara", "Gor") as (gm, tara, gor):
        tara.choose("End turn")
        gor.roll(2)
        gm.enter(":clear Gor itchy")
        gm.tracker.redraw()
        assert (turn(running), faces_of(running)[2:], running["Gor"]["conditions"]) == ((1, "Gor"), [("Gor", 2)], [])
        assert (tara.sees["notice"], gor.sees["notice"], tara.sees["waiting"]) == ("", "", False)


@synchronous
async def test_so_is_the_gms_own(running):
    two_saves(running)
    async with sharing(running, "Gor") as (gm, gor):
        gm.type("n")
        gor.roll(2)
        running.do("clear Gor itchy")
        gm.tracker.redraw()
        assert (turn(running), faces_of(running)[2:], gm.tracker.rolls) == ((1, "Gor"), [("Gor", 2)], None)


@pytest.mark.parametrize("keys", ["nn", [*":hide Rat 1", "enter"], [*":remove Rat 1", "enter"]])
@synchronous
async def test_both_are_told_of_a_hit_that_is_dropped(running, keys):
    async with sharing(running, "Tara") as (gm, tara):
        tara.choose("Attack", "Rat 1")
        tara.roll(3)
        gm.type(keys[:-1])
        assert (turn(running), bool(tara.sees["roll"])) == ((1, "Tara"), True)
        gm.type(keys[-1:])
        gm.tracker.redraw()
        assert "was dropped, with the 3 rolled for it" in gm.tracker.news.text
        assert ("did not happen" in tara.sees["notice"], tara.sees["rolled"]) == (True, "")


@pytest.mark.parametrize("has_looked", [False, True])
@synchronous
async def test_a_turn_that_both_end_ends_once(running, has_looked):
    async with sharing(running, "Tara") as (gm, tara):
        tara.choose("End turn")
        following = turn(running)
        gm.tracker.catch_up()
        if has_looked:
            gm.look()
        else:
            gm.type("n")
            assert (turn(running), "Tara has just ended" in gm.tracker.news.text) == (following, True)
        gm.type("n")
        assert turn(running) != following


@synchronous
async def test_a_save_names_its_score_and_all_are_told_when_it_is_called_off(running):
    async with sharing(running, "Tara", "Gor") as (gm, tara, gor):
        gm.enter(":save Tara,Gor might")
        assert gor.sees["roll"]["need"].endswith("Might")
        tara.roll(4)
        assert tara.sees["rolled"] == "You rolled 4."
        gm.tracker.action_cancel()
        assert "with the 4 rolled" in gm.tracker.news.text
        assert all("called off" in player.sees["notice"] for player in (tara, gor))
        gm.enter(":save Tara might")
        assert (tara.sees["rolled"], tara.sees["notice"]) == ("", "")


@synchronous
async def test_a_spell_that_was_taken_back_is_not_cast_unasked_and_its_roll_shows_its_cost(rbf):
    async with sharing(rbf, "Sable") as (gm, sable):
        sable.choose(next(label for label in sable.moves if label.startswith("Cast")), "Ooze")
        gm.type("O")
        sable.send(do="back")
        assert "Sable took that back" in gm.enter("cost=2 damage=7")
        assert sable.sees["roll"] is None
        gm.enter()
        assert sable.sees["roll"]["need"].endswith("Costs 2 EP")


@synchronous
async def test_a_player_is_told_when_the_gm_enters_their_attack(rbf):
    async with sharing(rbf, "Sable") as (gm, sable):
        sable.choose("Attack", "Ooze")
        assert sable.sees["roll"]
        gm.enter(":attack Sable Ooze @ 5 5")
        assert (sable.sees["roll"], sable.sees["rolled"]) == (None, "The GM answered for you.")


def test_the_report_names_a_player_under_the_turn_that_they_ended(running):
    Desk(running.session).phone("Tara").choose("End turn")
    assert "- **Tara**\n  - Entered by Tara.\n- **" in report(running.session.game, running.session.history, "Rats")


@pytest.mark.parametrize("rescue", ["heal Moth 3", "stabilize Moth"])
@synchronous
async def test_a_passed_save_stands_when_the_death_save_after_it_is_no_longer_needed(table_of_snow, rescue):
    async with sharing(table_of_snow, "Wren", "Moth") as (gm, wren, moth):
        wren.choose("End turn")
        wren.roll(15)
        assert moth.sees["roll"]
        assert not gm.enter(f":{rescue}")
        gm.tracker.redraw()
        assert (faces_of(table_of_snow)[-1], table_of_snow["Wren"]["conditions"]) == (("Wren", 15), [])
        assert (turn(table_of_snow)[1] != "Wren", moth.sees["roll"]) == (True, None)

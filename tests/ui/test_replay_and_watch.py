"""The list of fights, the replay and the players' view."""

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.app import TrackerApp
from pf_tracker.ui.screens.fights import Fights
from pf_tracker.ui.screens.replay import Replay
from pf_tracker.ui.screens.watch import Watch
from tests.table import Table
from tests.ui.driver import playing, running, synchronous

TARA = "pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed"


@pytest.fixture
def fought(table):
    table.do(TARA, "add Brute hd=1 hp=30", "start @ 5", "attack Brute @ 5 6", "next", "attack Tara @ 15 3", "next")
    table.do("attack Brute @ 5 8", "damage Brute 99", "end", "title Bridge")
    return table


def replaying(table):
    campaign = table.session.campaign
    return running(TrackerApp(campaign, lambda: Replay(campaign, FightFile.open(table.path))))


def watching(campaign):
    return running(TrackerApp(campaign, lambda: Watch(campaign, None)))


@synchronous
async def test_replay_moves_by_step_turn_and_round_and_never_writes(fought):
    before = fought.path.read_bytes()
    async with replaying(fought) as screen:
        moves = {"<right>": 4, "<down>": 5, "]": 7, "<end>": 10, "<left>": 9, "<up>": 7, "[": 3, "<home>": 0}
        for key, position in moves.items():
            await screen.press(key)
            assert f"replay {position}/10" in screen.lines[0]
        await screen.press("+++ ")
        await screen.until("replay 10/10")
        await screen.click("Tara -3", "log")
        assert "replay 6/10" in screen.lines[0]
        assert ("17/20" in screen.panel("party"), "24/30" in screen.panel("foes")) == (True, True)
        await screen.click("2─", "chart")
        assert "replay 7/10" in screen.lines[0]
    assert fought.path.read_bytes() == before


@synchronous
async def test_replay_inside_the_tracker_leaves_the_live_fight_where_it_is(fought):
    async with playing(fought) as screen:
        await screen.press("R", "<home>", "q")
        assert fought.session.history.position == 10
        assert "Victory" in screen.lines[0]


@synchronous
async def test_a_branch_is_a_new_fight_that_never_holds_the_party(fought, campaign):
    before = fought.path.read_bytes()
    async with replaying(fought) as screen:
        await screen.press("<right>", "b")
        await screen.press("da19", "<enter>")
        assert (screen["Tara"].hp, screen["Brute"].hp) == (1, 24)
        assert "What if: Bridge" in screen.lines[0]
        await screen.press("<ctrl+n>")
        assert (screen["Tara"].hp, screen.session.file.header.branch_of) == (17, "")
    assert fought.path.read_bytes() == before
    assert opening.resume(campaign).fight.present()[0].hp == 17


@synchronous
async def test_the_list_searches_resumes_and_survives_a_broken_file(fought, campaign):
    Table(campaign).do(TARA, "add Planther", "title Ford")
    (campaign.saves / "torn.toml").write_text("format = ")
    async with running(TrackerApp(campaign, lambda: Fights(campaign))) as screen:
        assert "victory 2 Tara Brute" in screen.panel("list")
        await screen.press("torn", "<enter>")
        assert "torn.toml" in screen.panel("foot")
        await screen.press("<ctrl+u>", "bridge", "<enter>")
        assert "replay" in screen.lines[0]
        await screen.press("q", "<ctrl+u>", "ford", "<enter>")
        assert screen.session.file.header.name == "Ford"


@synchronous
async def test_the_players_see_no_secrets(table, campaign):
    table.do(TARA, "add Brute hd=1 hp=777", "add Lurker hd=1 hp=555 hidden=yes attacks=garrote", "start @ 15")
    table.do("damage Brute 400", "heal Brute 1", "set Brute max_hp=888", "note Tara: is the traitor", "note a trap")
    table.do("next", "attack Tara @ 15 3", "damage Lurker 9", "condition Lurker prone")
    async with watching(campaign) as screen:
        assert screen.panel("foes") == "Brute badly hurt"
        assert "17/20" in screen.panel("party")
        assert "Tara takes" in screen.panel("story")
        for secret in ("777", "377", "378", "888", "555", "Lurker", "garrote", "traitor", "trap", "prone"):
            assert secret not in screen.text
        table.do("reveal Lurker")
        await screen.until("Lurker")
        assert "546" not in screen.text


@synchronous
async def test_the_players_view_waits_for_a_fight_and_moves_on_to_the_next(campaign):
    async with watching(campaign) as screen:
        assert "Waiting for a fight" in screen.text
        Table(campaign).do(TARA, "add Brute hd=1", "start", "end")
        await screen.until("Brute")
        Table(campaign, file=opening.new_fight(campaign).file).do("add Planther", "start")
        await screen.until("Planther")
        assert "Brute" not in screen.text


@synchronous
async def test_a_fight_being_prepared_does_not_interrupt_the_players_view(table, campaign):
    table.do(TARA, "add Rat hd=1", "add Rat hd=1 hidden=yes", "add Leviath", "hide Leviath", "start")
    later = Table(campaign)
    later.do("add Lich hd=9")
    async with watching(campaign) as screen:
        assert screen.panel("foes") == "Rat unhurt"
        later.do("add Lich hd=9")
        await screen.pilot.pause(0.5)
        assert "Lich" not in screen.text
        later.do("start")
        await screen.until("Lich")

"""What the Foes pane shows while there are no foes."""

from contextlib import contextmanager
from datetime import datetime
from unittest.mock import patch

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.plan import write_plan
from pf_tracker.commands.session import opening
from pf_tracker.rules import GAME_IDS
from pf_tracker.ui.launch import app_for
from pf_tracker.ui.toolkit.rows import width_of
from pf_tracker.ui.widgets.last_time import matter_rows
from pf_tracker.views.last_time import Matter, Point, next_up, pinned
from tests.prepared import plan_of
from tests.table import Table, shell
from tests.ui.driver import SMALL, running, synchronous

ODA = "pc Oda gladiator might=13 hp=9 tals=0 gear=brigandine,rations"


@contextmanager
def played_on(day):
    """An evening of March 2020, whose first day was a Sunday."""

    class Then(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2020, 3, day, 20).astimezone(tz)

    with patch("pf_tracker.storage.header.datetime", Then), patch("pf_tracker.campaign.saves.datetime", Then):
        yield


def play(campaign, name, *lines, rules=None):
    table = Table(campaign, file=opening.new_fight(campaign, rules, name).file)
    table.session.in_campaign = True
    table.do(*lines)
    return table


def won(foes):
    return f"add {foes} hd=1", "start", "damage foes 99", "end"


def relaunched(campaign, rules=None):
    return app_for(campaign, lambda: opening.resume(campaign, rules))


def a_week_later(campaign):
    with played_on(7):
        play(campaign, "Toll at the Lock", "party sample", "remove Quill,Sable,Kel", ODA, *won("3 Raider"))
        play(
            campaign,
            "The Drake's Cistern",
            "treasure +1 sword, ferry token",
            *won("Ember Drake"),
            "set Oda brigandine=d6 ration=d4",
            "repair Oda",
            "note party: We owe the ferryman a favour",
            "timer lantern 3 hours",
            "wait 2 hours",
            "note The drake's mate is still below",
        )
    write_plan(campaign, "planet-fantasy", plan_of("encounter The Glass Tomb", "rest"))
    return relaunched(campaign)


@synchronous
async def test_a_first_launch_stays_plain_even_with_picks_to_spend(campaign):
    async with running(relaunched(campaign), SMALL) as screen:
        await screen.press(f":{ODA}", "<enter>")
        assert "Foes" in screen.text
        assert screen.panel("foes") == ""


@synchronous
async def test_only_the_last_evening_is_told_and_only_treasure_that_was_won_and_left(campaign):
    with played_on(1):
        play(campaign, "Long ago", ODA, "treasure crown", *won("Rat"))
    with played_on(7):
        play(campaign, "Ferry", "treasure idol, token", *won("2 Raider"), "award Oda idol")
        play(campaign, "Lair", "treasure hoard", "add Drake hd=9", "start", "damage Oda 99", "end")
    async with running(relaunched(campaign), (160, 40)) as screen:
        pane = screen.panel("foes")
        assert "Last time · Sat 7 Mar" in screen.text
        assert "Defeat: Lair (Drake, 1 round) Victory: Ferry (Raider ×2, 1 round)" in pane
        assert "Untaken token" in pane
        assert not any(word in pane for word in ("Long ago", "crown", "idol", "hoard"))


@synchronous
async def test_loose_ends_go_as_they_are_seen_to_and_foes_take_the_pane_back(campaign):
    async with running(a_week_later(campaign)) as screen:
        owed = -screen["Oda"].left("tals")
        assert f"Oda: ration d4 Debts Oda owes {owed} tals Picks" in screen.panel("foes")
        assert "Notes The drake's mate is still below" in screen.panel("foes")
        assert "Time Day 1, 2 hours in lantern: 1 hour" in screen.panel("foes")
        await screen.press(f":give Oda {owed} tals", "<enter>", ":set Oda ration=d6", "<enter>")
        assert "Debts" not in screen.panel("foes")
        assert "ration" not in screen.panel("foes")
        await screen.press(":add Rat hd=1", "<enter>")
        assert "Last time" not in screen.text
        assert "Rat" in screen.panel("foes")
        await screen.press("u")
        assert "Last time" in screen.text
        await screen.click("Oda: 8", "foes")
        assert "Oda's picks" in screen.text


@synchronous
async def test_the_next_planned_step_is_one_key_away(campaign):
    async with running(a_week_later(campaign), SMALL) as screen:
        assert screen.panel("foes").startswith("Next The Glass Tomb")
        await screen.press("1")
        assert screen.session.file.header.name == "The Glass Tomb"
        assert "Last time" not in screen.text


@synchronous
async def test_a_note_pinned_long_ago_comes_after_the_first_frame_and_stays_until_crossed_off(campaign, monkeypatch):
    monkeypatch.setattr("pf_tracker.campaign.glance.RECENT", 1)
    play(campaign, "Ferry", ODA, "note party: Pay the ferryman", "end")
    play(campaign, "Road", "end")
    play(campaign, "Gate", "end")
    async with running(relaunched(Campaign(campaign.home))) as screen:
        await screen.until("Pay the ferryman")
        await screen.press(":cross-off ferryman", "<enter>")
        assert "ferryman" not in screen.panel("foes")
        await screen.press("u")
        assert "Pinned Pay the ferryman" in screen.panel("foes")


def test_treasure_that_give_hands_out_later_is_no_longer_untaken(campaign):
    ann = "pc Ann warlord hp=9 gear=rope"
    play(
        campaign,
        "Ferry",
        ODA,
        ann,
        "give Oda idol",
        "treasure idol, Token, rope, 50 tals, map",
        *won("Rat"),
        "give Oda map",
    )
    table = play(campaign, "Town", "give Oda token, 50 tals", "give Oda rope from=Ann")
    told = shell("do", table.path, "last-time").stdout.splitlines()
    assert [line for line in told if line.startswith("Untaken")] == ["Untaken: idol", "Untaken: rope"]


def test_a_gift_stands_for_one_find_that_was_there_when_it_was_given(campaign):
    first = play(campaign, "Ferry", ODA, "treasure idol, idol", *won("Rat"))
    table = play(campaign, "Town", "give Oda idol", "give Oda map", "note Rain")
    table.do(f"insert {table.session.history.position - 2} give Oda rope")
    shell("do", first.path, "treasure map")
    told = shell("do", table.path, "last-time").stdout.splitlines()
    assert [line for line in told if line.startswith("Untaken")] == ["Untaken: idol", "Untaken: map"]


def untaken(table):
    told = shell("do", table.path, "last-time").stdout.splitlines()
    return [line.removeprefix("Untaken: ") for line in told if line.startswith("Untaken")]


def test_this_fights_treasure_is_taken_before_an_earlier_ones(campaign):
    play(campaign, "Ferry", ODA, "treasure ruby", *won("Rat"))
    table = play(campaign, "Town", "treasure ruby", "give Oda ruby")
    assert (table.json()["treasure"], untaken(table)) == ([], ["ruby"])


def test_a_fixed_gift_takes_what_it_now_names(campaign):
    play(campaign, "Ferry", ODA, "treasure ruby, crown, 5 gems", *won("Rat"))
    table = play(campaign, "Town", "give Oda ruby, 2 gems", "give Oda 3 gems")
    assert untaken(table) == ["crown"]
    table.do(f"fix {table.session.history.position - 1} give Oda crown, 1 gem")
    assert untaken(table) == ["ruby", "1 of the gems"]


def test_award_and_forgo_reach_what_earlier_fights_left(campaign):
    play(campaign, "Ferry", ODA, "treasure old crown, 5 gems, 50 tals, map", *won("Rat"))
    play(campaign, "Road", "award Oda 2 gems", "forgo map", "end")
    table = play(campaign, "Town", "award Oda crown", "award party money", "award Oda gem")
    assert (table["Oda"]["items"], untaken(table)) == (["3 gems", "old crown"], ["2 gems"])
    table.refuses("award party money", "one thing of the treasure: 2 gems")


def test_the_shell_tells_it_all_with_the_fight_at_hand(campaign):
    with played_on(7):
        table = play(campaign, "Ferry", ODA, "treasure idol", "end", "note Ask the ferryman")
    told = shell("do", table.path, "last-time").stdout.splitlines()
    assert told[:3] == ["Last time · Sat 7 Mar", "Played: Ferry", "Notes: Ask the ferryman"]
    assert told[-1] == "Untaken: idol"


@pytest.mark.parametrize("rules", GAME_IDS)
@synchronous
async def test_each_game_tells_of_its_own_fights_of_this_evening(campaign, rules):
    for game in GAME_IDS:
        play(campaign, f"In {game}", "party sample", "end", rules=game)
    async with running(relaunched(campaign, rules)) as screen:
        assert "This evening" in screen.text
        assert [game for game in GAME_IDS if f"In {game}" in screen.panel("foes")] == [rules]


@pytest.mark.parametrize("height", range(3, 12))
def test_a_long_matter_crowds_out_no_other_and_counts_what_it_leaves_out(height):
    long = Matter("Notes", [Point(f"#{number} 竜殺し a[/]b goes on for longer than a row") for number in range(20)])
    rows = matter_rows([long, Matter("Low", [Point("oil")]), Matter("Debts", [Point("Oda")])], 30, height)
    lines = ["".join(span.text for span in row).split() for row in rows]
    assert len(rows) == height
    assert max(map(width_of, rows)) <= 30
    assert lines[-2:] == [["Low", "oil"], ["Debts", "Oda"]]
    assert lines[-3][-2:] == [f"({20 - (height - 2)}", "more)"]


def test_the_plan_gets_its_rows_first_and_picks_never_more_than_one():
    picks = Matter("Picks", [Point(name) for name in "ABCD"], weight=0)
    matters = [next_up(["rest", "Ford", "Boss"]), pinned(["one", "two"]), picks]
    for height, rows in [(5, 5), (20, 6)]:
        lines = ["".join(span.text for span in row).split() for row in matter_rows(matters, 30, height)]
        assert (len(lines), lines[2], lines[-1]) == (rows, ["then", "Boss"], ["Picks", "A", "(3", "more)"])


@pytest.mark.parametrize(("lines", "rolls"), [((), 0), (("damage Oda 3",), 1), (("add Rat hd=1",), 1)])
@synchronous
async def test_a_scene_without_foes_wears_only_what_was_struck_and_opens_no_summary(campaign, lines, rolls):
    play(campaign, "Parley", ODA, *lines)
    async with running(relaunched(campaign)) as screen:
        await screen.press(":end", "<enter>")
        assert len(screen.session.history.last.rolls) == rolls
        assert ("dealt" in screen.text.casefold()) == ("add Rat hd=1" in lines)

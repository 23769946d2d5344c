"""Which fight the players see."""

from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from attrs import evolve

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.live import LiveFight, is_on_show
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.campaign.saves import Saves
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.on_show import recap_of, tonight
from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.playing import begin, dated, reopen, seated
from tests.table import shell
from tests.ui.driver import playing, synchronous
from tests.web.seated import Desk


def fought(home, name, *lines):
    (table := begin(home, name=name)).do(*lines, "add Rat hd=1", "start", "damage Tara 1 pierce")
    return table


@pytest.fixture
def first(home):
    (table := fought(home, "Ford", "pc Tara warlord hp=20")).do("end")
    return table


@pytest.fixture
def second(home, first):
    return fought(home, "Den")


def evening(home):
    return [fight.header.name for fight in tonight(Campaign(home))]


def on_show(live):
    live.poll()
    return live.file and live.file.header.name


def test_a_fight_is_seen_once_it_starts_or_is_shown(home):
    (ambush := begin(home, name="Ambush")).do("pc Tara warlord", "add Lurker hd=3")
    live = LiveFight(Campaign(home))
    assert on_show(live) is None
    for line, name in (("show", "Ambush"), ("show stop", None), ("start", "Ambush"), ("undo", None)):
        assert shell("do", ambush.path, line).returncode == 0
        assert on_show(live) == name


def test_preparing_the_next_fight_or_a_what_if_changes_nothing_for_the_players(home, campaign, first):
    live = LiveFight(Campaign(home))
    (ambush := begin(home, name="Ambush")).do("add Lurker hd=3")
    (what_if := seated(opening.branch(campaign, first.session.file, 3))).do("note secret")
    assert (live.poll(), on_show(live), on_show(LiveFight(campaign))) == (False, "Ford", "Ford")
    what_if.do("show")
    assert on_show(live) == "What if: Ford"
    ambush.do("start")
    ambush.refuses("show stop", "a turn was last taken")
    assert on_show(live) == "Ambush"


def test_each_step_is_a_change_and_a_file_dated_ahead_is_none(home, first, second):
    live = LiveFight(Campaign(home))
    dated(first.path, 1)
    assert (live.poll(), on_show(live)) == (False, "Den")
    second.do("damage Tara 2 pierce")
    assert (live.poll(), live.file.history.fight, live.poll()) == (True, second.fight, False)


def test_a_file_that_cannot_be_read_leaves_the_last_good_one_on_show(home, second):
    live = LiveFight(Campaign(home))
    second.path.write_bytes(b"format = ")
    assert on_show(live) == "Den"


def test_a_named_file_is_shown_until_another_fight_is_played(home, first, second):
    live = LiveFight(Campaign(home), FightFile.open(first.path))
    assert on_show(live) == "Ford"
    second.do("next")
    assert on_show(live) == "Den"


def test_ending_a_fight_that_never_started_shows_and_tells_nothing_of_it(home, first):
    (ambush := begin(home, name="Ambush")).do("add Lich hd=9", "end")
    assert (on_show(LiveFight(Campaign(home))), evening(home)) == ("Ford", ["Ford"])
    assert "Lich" not in str(Desk(ambush.session).phone().sees)


@pytest.mark.parametrize("lines", [[], ["note hm"], ["undo", "redo"], ["fix 2 add Bat hd=1"], ["title Ford"]], ids=str)
def test_opening_or_fixing_an_earlier_fight_changes_neither_the_view_nor_the_recaps_order(home, first, second, lines):
    (earlier := reopen(home, first.path)).do(*lines)
    assert (on_show(LiveFight(Campaign(home))), evening(home)) == ("Den", ["Ford", "Den"])
    assert Desk(earlier.session).phone().sees["view"]["phase"] == "Round 1"


def test_show_puts_up_an_earlier_fight_until_it_is_stopped_or_a_turn_is_taken(home, campaign, first, second):
    live = LiveFight(Campaign(home))
    for table, line, name in (
        (first, "show", "Ford"),
        (first, "show stop", "Den"),
        (first, "show", "Ford"),
        (second, "note hm", "Ford"),
        (second, "next", "Den"),
    ):
        table.do(line)
        assert (on_show(live), is_on_show(campaign, first.session.file)) == (name, name == "Ford")


def test_last_weeks_fight_is_not_tonights_for_being_ended_tonight(home):
    file = (old := fought(home, "Ford", "pc Tara warlord hp=20")).session.file
    with old.session.saving():
        last_week = file.header.saved - timedelta(days=7)
        file.header = evolve(file.header, first_turn=last_week, last_turn=last_week)
    old.do("end")
    fought(home, "Den")
    assert evening(home) == ["Den"]


def test_a_what_if_is_off_show_once_another_fight_is_saved_and_is_never_in_the_recap(home, campaign, second):
    what_if = seated(opening.branch(campaign, second.session.file, second.session.history.position))
    what_if.do("show", "next", "damage Tara 99")
    assert (on_show(live := LiveFight(Campaign(home))), evening(home)) == ("What if: Den", ["Ford", "Den"])
    second.do("note back")
    assert on_show(live) == "Den"


@pytest.mark.parametrize("keys", [["<ctrl+n>"], []], ids=["leaving", "quitting"])
@synchronous
async def test_a_what_if_is_off_show_once_the_gm_leaves_it(home, campaign, second, keys):
    what_if = seated(opening.branch(campaign, second.session.file, second.session.history.position))
    what_if.do("show")
    live = LiveFight(Campaign(home))
    async with playing(what_if) as screen:
        await screen.press(*keys)
        assert on_show(live) == ("Den" if keys else "What if: Den")
    assert on_show(live) == "Den"


def test_the_recap_leaves_out_what_a_choice_set_aside_until_it_is_chosen_again(home, first, second):
    second.do("end")
    (third := fought(home, "Pit")).do("end")
    PartyLine(Campaign(home), "planet-fantasy").choose(first.path)
    assert evening(home) == ["Ford"]
    PartyLine(Campaign(home), "planet-fantasy").choose(third.path)
    assert evening(home) == ["Ford", "Den", "Pit"]


def test_a_title_is_on_the_page_only_when_shown_and_in_the_recap_once_nobody_is_hidden(home):
    table = fought(home, "Pirate Cove", "pc Tara warlord hp=20", "add Kraken hd=9 hidden=yes")
    phone = Desk(table.session).phone()
    for line, on_the_page, in_the_recap in (
        ("next", False, False),
        ("show title", True, True),
        ("show stop", False, False),
        ("end", False, False),
        ("reveal Kraken", False, True),
    ):
        table.do(line)
        told = recap_of([table.session.file])
        assert ("Pirate Cove" in str(phone.sees), "Pirate Cove" in told) == (on_the_page, in_the_recap), line


@contextmanager
def clock_put_back():
    class Behind(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - timedelta(days=1)

    with patch("pf_tracker.storage.header.datetime", Behind), patch("pf_tracker.campaign.saves.datetime", Behind):
        yield


def test_the_view_and_the_recap_follow_play_after_the_clock_goes_back(home, first, second):
    live = LiveFight(Campaign(home))
    with clock_put_back():
        second.do("end")
        third = fought(home, "Cave")
        assert (on_show(live), evening(home)) == ("Cave", ["Ford", "Den", "Cave"])
        for table, line, name in ((first, "show", "Ford"), (third, "note hm", "Ford"), (third, "next", "Cave")):
            table.do(line)
            assert (on_show(live), is_on_show(Campaign(home), third.session.file)) == (name, name == "Cave")


def test_a_fight_that_cannot_be_saved_is_on_show_after_the_clock_goes_back(first, second):
    first.do("show")
    session = second.session
    with clock_put_back(), patch("pf_tracker.storage.fight_file.write_atomically", side_effect=Refused("Full.")):
        with suppress(Refused), session.saving():
            command = session.parser("next").parse()
            session.take(command, session.table_dice(command, lambda ask: False))
        assert session.file.problem
        assert is_on_show(session.campaign, session.file)


def test_steps_in_the_fight_on_show_do_not_list_the_others(second):
    phone = Desk(second.session).phone()
    assert phone.sees["view"]["phase"] == "Round 1"
    for line in ("note hm", "next", "undo"):
        second.do(line)
        with patch.object(Saves, "listing", side_effect=AssertionError):
            assert phone.sees["view"]["foes"]


def test_phones_follow_a_fight_that_another_program_puts_up_and_takes_down(first, second):
    phone = (desk := Desk(second.session)).phone()
    assert phone.sees["view"]["phase"] == "Round 1"
    for line, is_den in (("show", False), ("show stop", True)):
        first.do(line)
        desk.seats.look_around()
        assert (phone.sees["view"]["phase"] == "Round 1") == is_den


def test_a_player_has_their_moves_again_once_another_program_takes_its_fight_down(first, second):
    second.do("turn Tara")
    first.do("show")
    tara = (desk := Desk(second.session)).phone("Tara")
    assert not tara.moves
    first.do("show stop")
    desk.seats.look_around()
    assert "Attack" in tara.moves

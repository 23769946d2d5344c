"""Which fight the players see."""

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.live import LiveFight
from pf_tracker.commands.session import opening
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.playing import begin, dated, seated
from tests.table import shell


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
    ambush.refuses("show stop", "every fight that has started")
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
    second.do("note on we go")
    assert on_show(live) == "Den"

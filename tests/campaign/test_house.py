"""`house` changes settings.toml only when its step is saved, and taking it back leaves the file as it was."""

import pytest

from pf_tracker.campaign.folder import Campaign
from tests.campaign.playing import begin, reopen
from tests.table import shell
from tests.ui.driver import playing, synchronous

BY_HAND = '# Ours\n[House]\nMonster-Damage = "Flat" # quicker\n'


def in_file(home):
    return Campaign(home).settings.house


def write(home, text):
    (home / "settings.toml").write_text(text)


def test_a_fight_that_cannot_be_saved_leaves_the_settings_alone(home, first):
    first.path.chmod(0o444)
    assert "Not saved" in shell("do", first.path, "house critical=dice").stderr
    assert not (home / "settings.toml").exists()


@pytest.mark.parametrize("line", ["undo", "strike 4", "fix 4 house critical=total"])
def test_nor_does_taking_a_setting_back_in_it(home, first, line):
    first.do("house critical=dice")
    first.path.chmod(0o444)
    first.do(line)
    assert first.fight.settings["critical"] == "total"
    assert in_file(home) == {"critical": "dice"}


@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_settings_follow_when_it_is_saved_after_all(home, first, elsewhere):
    first.path.chmod(0o444)
    first.do("house critical=dice", "house dice=table", "undo")
    assert in_file(home) == {}
    if elsewhere:
        first.do("saveas moved.toml")
    else:
        first.path.chmod(0o644)
        first.session.keep_up()
    assert in_file(home) == {"critical": "dice"}


@pytest.mark.parametrize("back", ["undo", "strike 4", "fix 4 note instead"])
@pytest.mark.parametrize("value", ["roll", "flat"])
def test_taking_it_back_after_a_relaunch_restores_what_was_written_by_hand(home, first, back, value):
    write(home, BY_HAND)
    first.do(f"house monster_damage={value}")
    assert in_file(home) == {"monster-damage": value}
    reopen(home, first.path).do(back)
    assert (home / "settings.toml").read_text() == BY_HAND


def test_a_setting_that_the_file_lacked_is_taken_out_again(home, first):
    write(home, BY_HAND)
    first.do("house critical=dice dice=table", "undo")
    assert (home / "settings.toml").read_text() == BY_HAND


@pytest.mark.parametrize("lines", [["undo", "undo"], ["strike 4"], ["strike 4", "undo"], ["fix 4 house dice=app"]])
def test_a_later_edit_by_hand_stays(home, first, lines):
    first.do("house dice=table", "house dice=app")
    write(home, '[house]\ndice = "Table"\n')
    first.do(*lines)
    assert in_file(home) == {"dice": "Table"}


def test_every_move_through_the_history_with_a_relaunch_before_each(home):
    path = (table := begin(home, rules="rbf")).path
    table.do("note first")
    write(home, "[house]\ncritical_margin = 9\n")
    for line, margin in [
        ("house critical_margin=2", 2),
        ("house critical_margin=3", 3),
        ("fix 2 house critical_margin=4", 3),
        ("strike 3", 4),
        ("undo", 3),
        ("strike 2", 3),
        ("strike 2", 9),
        ("undo", 3),
        ("undo", 3),
        ("undo", 3),
        ("undo", 2),
        ("undo", 9),
        ("redo", 2),
        ("undo", 9),
        ("note instead", 9),
        ("restore", 3),
        ("restore", 9),
    ]:
        reopen(home, path).do(line)
        assert in_file(home) == {"critical_margin": margin}, line


def test_a_later_fights_setting_outlasts_an_undo_in_an_earlier_one(home, first):
    first.do("house critical=dice")
    (later := begin(home)).do("house critical=dice")
    first.do("undo")
    assert in_file(home) == {"critical": "dice"}
    later.do("undo")
    assert in_file(home) == {}


def test_a_step_with_no_receipt_changes_only_its_fight(home, first):
    first.do("house critical=dice")
    (home / "house-receipts.toml").unlink()
    first.do("undo")
    assert (first.fight.settings["critical"], in_file(home)) == ("total", {"critical": "dice"})


def test_another_writers_step_is_not_passed_on_twice(home, first):
    reopen(home, first.path).do("house critical=dice")
    write(home, BY_HAND)
    first.do("note later")
    assert (home / "settings.toml").read_text() == BY_HAND


@synchronous
async def test_settings_that_cannot_be_written_are_named(home, first):
    write(home, BY_HAND)
    (home / "settings.toml").chmod(0o444)
    assert "settings.toml cannot be written" in shell("do", first.path, "house critical=dice").stderr
    async with playing(reopen(home, first.path)) as screen:
        await screen.press(":house dice=table", "<enter>")
        assert "not of new ones" in screen.panel("bar")

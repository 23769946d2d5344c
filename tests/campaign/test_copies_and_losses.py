"""Fights that are copied, moved, broken, held or deleted behind the tracker's back."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from pf_tracker.campaign.questions import Undecided
from pf_tracker.cli.script import run_batch
from pf_tracker.errors import Refused
from pf_tracker.storage import disk
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.views.report import report
from tests.campaign.playing import answer, begin, contents, dated, question, reopen, resume
from tests.table import Table, shell


def conflicted(table):
    return table.path.with_stem(f"{table.path.stem} (conflicted copy)")


def on_another_laptop(home, data, *lines):
    """The bytes of that fight, once those lines have been played in it somewhere else."""
    (path := home.parent / "laptop.toml").write_bytes(data)
    Table(begin(home.parent / "other home").session.campaign, file=FightFile.open(path)).do(*lines)
    return path.read_bytes()


# Copies


@pytest.mark.parametrize("lines", [["damage Tara 1 pierce"], ["undo", "undo", "damage Tara 4 pierce"]])
def test_a_stale_copy_written_last_is_passed_over(home, second, lines):
    stale = second.path.read_bytes()
    second.do(*lines)
    conflicted(second).write_bytes(stale)
    dated(conflicted(second), 1)
    assert begin(home)["Tara"]["hp"] == 11


def test_a_copy_that_is_longer_only_by_what_was_undone_is_passed_over(home, second):
    stale = second.path.read_bytes()
    second.do("undo", "undo")
    conflicted(second).write_bytes(stale)
    assert begin(home)["Tara"]["hp"] == 15


def test_the_copy_that_went_further_is_used_whichever_is_named(home, second):
    conflicted(second).write_bytes(on_another_laptop(home, second.path.read_bytes(), "damage Tara 2 pierce"))
    assert begin(home)["Tara"]["hp"] == 10
    played = shell("do", second.path, "damage Tara 1 pierce")
    assert ("10 → 9" in played.stdout, "is a later copy" in played.stderr) == (True, True)
    assert begin(home)["Tara"]["hp"] == 9


def test_a_longer_copy_that_arrives_in_mid_play_is_taken_in(home, second):
    conflicted(second).write_bytes(on_another_laptop(home, second.path.read_bytes(), "damage Tara 2 pierce"))
    assert "is a later copy" in second.session.keep_up()
    assert (second["Tara"]["hp"], second.session.keep_up()) == (10, None)


@pytest.mark.parametrize(("choice", "left", "other"), [("conflicted", 10, 11), ("den.toml", 11, 10)])
def test_copies_that_differ_are_asked_about_and_both_are_kept(home, second, choice, left, other):
    conflicted(second).write_bytes(on_another_laptop(home, second.path.read_bytes(), "damage Tara 2 pierce"))
    second.do("damage Tara 1 pierce")
    refused = shell("do", second.path, "note more")
    assert (refused.returncode, second.path.name in refused.stderr, "conflicted copy" in refused.stderr) == (1, 1, 1)
    assert "Tara: hp 11 | 10" in question(home).lines
    answer(question(home, resume), choice)
    assert begin(home)["Tara"]["hp"] == left
    assert {reopen(home, path)["Tara"]["hp"] for path in (second.path, conflicted(second))} == {left, other}


def test_the_copy_rescued_when_the_file_is_replaced_can_carry_the_party(home, second):
    theirs = on_another_laptop(home, second.path.read_bytes(), "damage Tara 2 pierce")
    second.do("damage Tara 1 pierce")
    second.path.write_bytes(theirs)
    assert "before-change" in second.session.keep_up()
    with pytest.raises(Undecided):
        second.session.keep_up()
    answer(question(home), "before-change")
    assert begin(home)["Tara"]["hp"] == 11


def test_a_backup_put_back_while_the_tracker_was_closed_is_noticed(home, second):
    backup = second.path.read_bytes()
    second.do("damage Tara 1 pierce")
    second.path.write_bytes(backup)
    assert "is an older copy" in shell("do", second.path, "damage Tara 5").stderr
    answer(question(home), "Go on without")
    assert begin(home)["Tara"]["hp"] == 12


# Fights outside saves/


@pytest.mark.parametrize("place", ["campaign/saves/zzz.toml", "campaign/saves/no-suffix", "stick/rescue.toml"])
def test_the_party_follows_a_fight_that_is_saved_elsewhere(home, second, place):
    second.do("undo", f"saveas {place}", "damage Tara 2 pierce")
    assert resume(home).path == second.path
    assert begin(home)["Tara"]["hp"] == 10


def test_the_party_follows_a_fight_begun_in_a_named_file(home, first, tmp_path):
    begin(home, path=tmp_path / "den.toml").do("damage Tara 3 pierce")
    assert begin(home)["Tara"]["hp"] == 12


def test_with_its_drive_unplugged_a_fight_is_named_and_goes_on_from_the_campaigns_copy(home, second, tmp_path):
    second.do("undo", "saveas stick/rescue.toml", "damage Tara 2 pierce")
    (tmp_path / "stick").rename(tmp_path / "unplugged")
    table = resume(home)
    assert "rescue.toml is missing" in table.session.news
    table.do("damage Tara 1 pierce")
    assert table.path.parent == home / "saves"
    (tmp_path / "unplugged").rename(tmp_path / "stick")
    assert begin(home)["Tara"]["hp"] == reopen(home, second.path)["Tara"]["hp"] == 9


@pytest.mark.parametrize("lines", [[], ["saveas rescue.toml"]])
def test_a_fight_that_was_moved_is_the_campaigns_again_once_it_is_played(home, second, tmp_path, lines):
    second.do(*lines)
    moved = second.path.rename(tmp_path / "moved.toml")
    reopen(home, moved).do("damage Tara 2 pierce")
    assert begin(home)["Tara"]["hp"] == 10


@pytest.mark.parametrize("place", ["campaign/archive/den.toml", "stick/den.toml"])
def test_playing_in_a_copy_of_the_campaign_leaves_the_original_alone(home, second, tmp_path, place):
    second.do("undo", f"saveas {place}", "damage Tara 2 pierce")
    shutil.unpack_archive(shutil.make_archive("zipped", "zip", home), copy := tmp_path / "copy")
    before = contents(home), second.path.read_bytes()
    resume(copy).do("damage Tara 1 pierce")
    assert (contents(home), second.path.read_bytes()) == before
    second.do("damage Tara 5 pierce")
    assert (begin(copy)["Tara"]["hp"], begin(home)["Tara"]["hp"]) == (9, 5)


def test_a_campaign_that_is_moved_still_follows_its_fight_elsewhere(home, second, tmp_path):
    second.do("undo", "saveas stick/den.toml")
    assert resume(home.rename(tmp_path / "moved")).path == second.path


# Missing and broken fights


def test_a_missing_fight_is_named_and_the_gm_chooses_how_to_go_on(home, second, tmp_path):
    moved = second.path.rename(tmp_path / "moved.toml")
    asked = question(home, resume)
    assert f"The party was last in Den, but {second.path} is missing." in asked.lines
    answer(asked, "Look again")
    question(home).locate(moved)
    assert begin(home)["Tara"]["hp"] == 12


def test_going_on_without_a_deleted_fight_is_asked_once(home, second):
    second.path.unlink()
    answer(question(home), "Go on without it with the party as Ford")
    assert begin(home)["Tara"]["hp"] == 15


def test_a_prepared_fight_keeps_the_party_of_one_that_is_deleted(home, second):
    begin(home).do("add Rat hd=1")
    second.path.unlink()
    answer(question(home), "Go on without")
    answer(question(home), "Fight 3")
    assert resume(home)["Tara"]["hp"] == begin(home)["Tara"]["hp"] == 12


def test_deleting_older_fights_or_the_notes_asks_nothing(home, first, second):
    begin(home).do("damage Tara 1 pierce", "end")
    for path in (second.path, home / "whereabouts.toml", first.path):
        path.unlink()
        assert begin(home)["Tara"]["hp"] == 11


BREAKAGES = {
    "header": lambda data: data.replace(b"rules = ", b"rules "),
    "step": lambda data: data.replace(b'"damaged"', b'"dented"'),
    "newer": lambda data: data.replace(b"format = 3", b"format = 4"),
    "cut in the header": lambda data: data[:60],
    "cut before the party": lambda data: data[: data.index(b"joined")],
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
}


@pytest.mark.parametrize("notes", ["kept", "lost"])
@pytest.mark.parametrize("breakage", BREAKAGES.values(), ids=BREAKAGES)
def test_a_broken_newest_fight_is_not_passed_over_in_silence(home, second, breakage, notes):
    path = second.path.rename(second.path.with_name("den.toml"))
    path.write_bytes(broken := breakage(whole := path.read_bytes()))
    if notes == "lost":
        (home / "whereabouts.toml").unlink()
    assert "den.toml" in str(question(home, resume))
    answer(question(home), "Go on without")
    assert (begin(home)["Tara"]["hp"], path.read_bytes()) == (15, broken)
    path.write_bytes(whole)
    assert begin(home)["Tara"]["hp"] == 12


def test_a_cut_off_newest_fight_is_resumed_and_its_party_comes_with_a_warning(home, second):
    data = second.path.read_bytes()
    second.path.write_bytes(data[: data.index(b"ended", data.index(b"damaged"))])
    assert "is cut off" in resume(home).session.file.warning
    session = begin(home).session
    assert "the party may be out of date" in report(session.game, session.history, "")


def test_a_stray_file_is_not_in_the_way(home, second):
    (home / "saves" / "party.toml").write_text('[[character]]\nname = "Tara"\n')
    (home / "whereabouts.toml").write_bytes(b"\0\xff")
    assert begin(home)["Tara"]["hp"] == 12


# The open fight


def test_the_open_fight_is_saved_again_as_soon_as_its_file_is_deleted(home, second):
    shutil.rmtree(home)
    assert "has been saved again" in second.session.keep_up()
    assert begin(home)["Tara"]["hp"] == 12


@pytest.mark.parametrize("line", ["undo", "redo", "restore"])
def test_a_step_from_another_window_is_shown_before_it_can_be_undone(home, second, line):
    reopen(home, second.path).do("undo", "damage Tara 2 pierce", "note theirs", "undo")
    with pytest.raises(Refused, match="look at the fight, then try again"):
        second.do(line)
    assert second["Tara"]["hp"] == reopen(home, second.path)["Tara"]["hp"] == 10
    second.do(line)


@contextmanager
def held(monkeypatch, path, refusals=10**9):
    """As on Windows, while antivirus or a sync tool has the file open."""
    left = iter(range(refusals))

    def guard(method, place):
        def guarded(*arguments, **options):
            if arguments[place] == path and next(left, None) is not None:
                raise PermissionError(13, "Access is denied")
            return method(*arguments, **options)

        return guarded

    with monkeypatch.context() as patch:
        patch.setattr(disk, "BRIEFLY", 0)
        patch.setattr(Path, "open", guard(Path.open, 0))
        patch.setattr(Path, "replace", guard(Path.replace, 1))
        yield


def test_a_save_that_was_held_up_is_made_without_another_command(home, second, monkeypatch):
    with held(monkeypatch, second.path):
        second.do("damage Tara 2 pierce")
        second.session.keep_up()
        assert "Access is denied" in second.session.file.problem
    second.session.keep_up()
    assert (second.session.file.problem, begin(home)["Tara"]["hp"]) == (None, 10)


def test_a_read_that_was_held_up_is_tried_again(home, second, monkeypatch):
    reopen(home, second.path).do("damage Tara 2 pierce")
    with held(monkeypatch, second.path):
        assert second.session.file.refresh() is None
        assert [each.path for each in second.session.campaign.saved.listing().broken] == [second.path]
    assert second.session.campaign.saved.listing().broken == []
    assert "read again" in second.session.keep_up()


@pytest.mark.parametrize("file", ["fight", "settings"])
def test_launching_waits_for_a_file_that_is_held(home, second, monkeypatch, file):
    second.do("house critical=dice")
    with held(monkeypatch, second.path if file == "fight" else home / "settings.toml", refusals=5):
        table = begin(home)
    assert (table["Tara"]["hp"], table.fight.settings["critical"]) == (12, "dice")


def test_the_shell_waits_for_a_file_that_is_held(second, monkeypatch):
    with held(monkeypatch, second.path, refusals=3):
        run_batch(second.session, ["damage Tara 2 pierce"])
    assert FightFile.open(second.path).history.last.command == "damage Tara 2 pierce"


def test_content_that_was_held_is_read_once_it_is_free(home, table, monkeypatch):
    (path := home / "content" / "ours.toml").parent.mkdir(parents=True)
    path.write_text('[[monster]]\nname = "Gloom"\nhd = 3\n')
    with held(monkeypatch, path):
        table.refuses("add Gloom", "cannot be read")
    table.do("add Gloom")
    assert table.session.library.problems == []


def test_every_file_that_the_fight_was_saved_as_stays_the_campaigns(home, second, tmp_path):
    second.do("saveas one.toml", "saveas two.toml", "damage Tara 2 pierce")
    reopen(home, tmp_path / "one.toml").do("damage Tara 1 pierce")
    assert begin(home)["Tara"]["hp"] == 9

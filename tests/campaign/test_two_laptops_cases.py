"""What test_two_laptops.py has found, each in its shortest form."""

import shutil
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from tests.campaign.playing import answer, begin, question, reopen
from tests.table import Table


@pytest.fixture
def away(home, first):
    """The other laptop's folder."""
    return shutil.copytree(home, home.with_name("away"))


@pytest.fixture
def there(away, first):
    """The first fight, open on the other laptop."""
    return reopen(away, away / "saves" / first.path.name)


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(days):
        ticks = count()

        class Clock(datetime):
            @staticmethod
            def now(zone=UTC):
                return datetime.now(zone) + timedelta(days=days, seconds=next(ticks))

        monkeypatch.setattr("pf_tracker.storage.header.datetime", Clock)

    return set_to


def spare_of(home):
    (spare,) = (home / "saves" / "elsewhere").glob("*.toml")
    return spare


def test_a_save_dated_like_ours_is_not_taken_for_an_edit_by_hand(home, first, there, set_clock):
    set_clock(-1)
    first.do("set Tara hp=9")
    there.do("set Tara hp=8")
    assert first.session.file.header.saved == there.session.file.header.saved
    shutil.copyfile(there.path, first.path)
    first.session.keep_up()
    assert question(home).title == "Copies of one fight differ."


def test_a_spare_from_the_other_laptop_is_not_written_over(home, first, there, tmp_path):
    first.do(f"saveas {tmp_path / 'stick.toml'}")
    there.do("set Tara hp=8")
    shutil.copyfile(there.path, spare_of(home))
    first.do("set Tara hp=9")
    answer(question(home), "-2.toml")
    assert begin(home)["Tara"]["hp"] == 8


def test_a_spare_that_is_turned_down_is_not_asked_about_again(home, away, first, there, tmp_path):
    there.do(f"saveas {tmp_path / 'stick.toml'}", "set Tara hp=8")
    first.do("set Tara hp=9")
    shutil.copytree(spare_of(away).parent, home / "saves" / "elsewhere")
    answer(question(home), first.path.name)
    assert begin(home)["Tara"]["hp"] == 9
    assert any("set Tara hp=8" in path.read_text() for path in (home / "saves").glob("*.toml"))


def test_an_undo_supersedes_a_copy_that_a_faster_clock_only_saved_again(home, first, there, set_clock):
    first.do("undo", "undo")
    set_clock(1)
    there.do(f"saveas {home / 'saves' / 'copy.toml'}")
    assert begin(home)["Tara"]["hp"] == 20


def test_a_longer_copy_from_a_slower_clock_is_not_a_loss(home, first, there, set_clock):
    there.do("set Tara hp=8")
    set_clock(1)
    first.do("title Crossing")
    shutil.copyfile(there.path, home / "saves" / "copy.toml")
    assert begin(home)["Tara"]["hp"] == 8


def test_a_fight_that_the_other_laptop_went_on_from_can_be_deleted(home, away, first):
    later = begin(away, name="Den")
    later.do("set Tara hp=8", "end")
    shutil.copy(later.path, home / "saves")
    first.path.unlink()
    assert begin(home)["Tara"]["hp"] == 8


def test_an_unsaved_fight_follows_a_party_that_is_undone_altogether(home, first):
    unsaved = begin(home)
    first.do("undo", "undo", "undo")
    unsaved.session.keep_up()
    assert unsaved.fight.party() == begin(home).fight.party() == []


def test_a_fix_before_the_arrival_keeps_what_the_party_came_after(home, first, second):
    prepared = begin(home, name="Cave")
    prepared.do("add Rat hd=1", "set Tara hp=1")
    PartyLine(Campaign(home), "planet-fantasy").choose(second.path)
    prepared.do("add Bat hd=1", "strike 2", "set Tara hp=7")
    second.path.unlink()
    assert begin(home)["Tara"]["hp"] == 7


def test_a_fork_stops_a_prepared_fight_though_the_link_is_deleted(home, away, first, there, second):
    begin(home, name="Cave").do("set Tara hp=5", "end")
    second.path.unlink()
    there.do("set Tara hp=8")
    prepared = begin(away, name="Pit")
    prepared.do("add Rat hd=1")
    shutil.copytree(away / "saves", home / "saves", dirs_exist_ok=True)
    assert "Cave" in str(question(home, lambda home: reopen(home, home / "saves" / prepared.path.name)))


def test_a_prepared_fight_is_no_rival_to_a_longer_copy_of_its_source(home, first, there):
    first.do("title Crossing")
    begin(home, name="Pit").do("add Rat hd=1")
    there.do("set Tara hp=8")
    shutil.copyfile(there.path, home / "saves" / "copy.toml")
    assert begin(home)["Tara"]["hp"] == 8


def test_a_prepared_fight_does_not_start_with_a_party_that_was_set_aside(home, first, there):
    prepared = begin(home, name="Pit")
    prepared.do("add Rat hd=1")
    first.do("set Tara hp=9")
    afresh = Table(Campaign(home))
    afresh.do("pc Gor warlord hp=20 gear=light")
    PartyLine(Campaign(home), "planet-fantasy").choose(afresh.path)
    shutil.copyfile(there.path, first.path)
    assert afresh.path.name in str(question(home, lambda home: reopen(home, prepared.path)))


def test_an_old_fight_cut_off_between_two_arrivals_hides_no_fork(home, first):
    old = begin(home, name="Pit")
    old.do("add Rat hd=1")
    first.do("set Tara hp=9")
    old.do("start", "end")
    begin(home, name="Cave").do("set Tara hp=5", "end")
    whole = old.path.read_text()
    old.path.write_text(whole[: whole.rindex("(the party from")])
    first.do("undo")
    assert first.path.name in str(question(home))

"""Bringing a campaign out of AppData. Links to files stand in for the Store's redirection."""

import errno
import os
import shutil
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from pf_tracker.campaign import windows_home
from pf_tracker.campaign.folder import Campaign
from pf_tracker.cli.campaigns import list_
from pf_tracker.errors import Refused
from tests.campaign.playing import begin, contents, dated, reopen

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs a privilege.")


@pytest.fixture
def app_data(tmp_path):
    return tmp_path / "Ann" / "AppData" / "Local" / "pf-tracker"


@pytest.fixture(autouse=True)
def safe(tmp_path, app_data, monkeypatch):
    app_data.parent.mkdir(parents=True)
    monkeypatch.setattr("pf_tracker.campaign.home.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: app_data)
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "Ann")
    monkeypatch.delenv("PF_TRACKER_HOME")
    return tmp_path / "Ann" / "pf-tracker-campaign"


def private(app_data, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return app_data.parent / "Packages" / package / "LocalCache" / "Local" / "pf-tracker"


def played(folder, hp):
    begin(folder, name="Ford").do(f"pc Tara warlord hp={hp}", "add Gloom hd=2", "keep Gloom", "house dice=app", "end")
    return folder


def lay_over(folder, app_data):
    links = [app_data / name for name in contents(folder)]
    for link in links:
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(folder / link.relative_to(app_data))
    return links


def test_a_first_campaign_is_outside_app_data(safe):
    assert (Campaign().home, Campaign().warnings()) == (safe, [])
    assert [path.name for path in safe.parent.iterdir()] == ["AppData"]


def test_a_named_folder_is_left_as_it_is(safe, app_data, monkeypatch):
    monkeypatch.setenv("PF_TRACKER_HOME", str(played(app_data, 20)))
    assert (Campaign().home, safe.exists()) == (app_data, False)


@pytest.mark.parametrize("version", [None, "3.11"])
def test_the_only_campaign_is_brought_along_once(safe, app_data, version):
    before = contents(old := played(private(app_data, version) if version else app_data, 20))
    assert f"now in {safe}. {old} is no longer used" in CliRunner().invoke(list_).stderr
    assert contents(safe) == contents(old) == before
    begin(safe).do("damage Tara 5 pierce", "end")
    assert (Campaign().warnings(), begin(Campaign().home)["Tara"]["hp"]) == ([], 15)


@needs_links
def test_the_running_pythons_private_folder_and_the_real_one_are_one_campaign(safe, app_data):
    links = lay_over(played(private(app_data, "3.12"), 20), app_data)
    (app_data / "content" / "mine.toml").write_text("# Written in an editor, so in the real folder.")
    seen = contents(app_data)
    assert contents(Campaign().home) == seen
    for link in links:  # Python is upgraded.
        link.unlink()
    assert (Campaign().warnings(), contents(safe)) == ([], seen)


def test_two_campaigns_are_both_made_safe_and_neither_is_picked(safe, app_data):
    old = {
        name: contents(played(private(app_data, version), hp))
        for name, version, hp in [("3-11", "3.11", 20), ("3-12", "3.12", 9)]
    }
    copies = [safe.with_name(f"{safe.name}-from-python-{name}") for name in old]
    for _ in range(2):
        with pytest.raises(Refused) as refusal:
            Campaign()
        assert all(f"{copy} (fights: 1)" in str(refusal.value) for copy in copies)
        shutil.rmtree(app_data.parent / "Packages", ignore_errors=True)
    assert list(map(contents, copies)) == list(old.values())
    copies[1].rename(safe)
    assert begin(Campaign().home)["Tara"]["hp"] == 9
    assert str(copies[0]) in Campaign().warnings()[0]


def test_identical_campaigns_raise_no_question(safe, app_data):
    shutil.copytree(played(app_data, 20), private(app_data, "3.11"))
    assert contents(Campaign().home) == contents(app_data)


def test_later_play_in_the_old_folder_is_named_until_it_is_dealt_with(safe, app_data):
    played(app_data, 20)
    before = contents(Campaign().home)
    (table := begin(app_data)).do("damage Tara 5 pierce")
    dated(table.path, 1)
    other = safe.with_name(f"{safe.name}-from-appdata")
    for _ in range(2):
        assert str(other) in Campaign().warnings()[0]
    assert (contents(safe), contents(other)) == (before, contents(app_data))
    shutil.rmtree(other)
    assert Campaign().warnings() == []


@needs_links
def test_a_folder_that_the_gm_linked_elsewhere_stays_in_use(tmp_path, app_data):
    app_data.symlink_to(synced := played(tmp_path / "Dropbox", 20))
    assert Campaign().home == synced


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_an_interruption_at_any_point_is_made_good_at_the_next_launch(safe, app_data, monkeypatch, failure):
    before = contents(played(app_data, 20))
    for allowed in count():
        calls = count()

        def fail_once(act, allowed=allowed, calls=calls):
            def acting(*arguments):
                if next(calls) == allowed:
                    raise failure
                return act(*arguments)

            return acting

        with monkeypatch.context() as patch:
            patch.setattr(windows_home, "write_atomically", fail_once(windows_home.write_atomically))
            patch.setattr(Path, "rename", fail_once(os.rename))
            try:
                Campaign()
                break
            except (KeyboardInterrupt, Refused):
                assert not safe.exists()
        assert contents(Campaign().home) == contents(app_data) == before
        assert Campaign().warnings() == []
        shutil.rmtree(safe)
        safe.with_name(f".{safe.name}-copied.toml").unlink()
    assert allowed > len(before)


@pytest.mark.parametrize("inside", ["", "campaigns/friday"])
def test_a_fight_outside_the_folder_comes_along(safe, app_data, tmp_path, inside):
    begin(played(app_data / inside, 20), path=tmp_path / "den.toml").do("end")
    home = Campaign().home / inside
    reopen(home, tmp_path / "den.toml").do("damage Tara 5 pierce")
    assert begin(home)["Tara"]["hp"] == 15

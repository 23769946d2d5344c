"""A whole campaign that the first release played. It is never recorded again: if a test fails, mend the reader."""

import json
import shutil
from pathlib import Path

import pytest

from pf_tracker.campaign.catalogue import catalogue
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.live import LiveFight
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_format import read_fight
from tests.campaign.playing import answer, begin, contents, dated, question, reopen, resume
from tests.table import Table, shell

FIXTURE = Path(__file__).parent / "fixtures" / "campaign-1"
SHOWN = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
"""What that release's `show --json` gave for each fight."""
FORD, DEEP = "saves/2027-01-02-the-ford.toml", "archive/the-deep.toml"


@pytest.fixture(autouse=True)
def old_campaign(home):
    shutil.copytree(FIXTURE, home)


def as_then(now, then):
    """Later releases may say more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_then(now.get(key), value) for key, value in then.items()} if then else now
    if isinstance(then, list) and len(then) == len(now):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("file", SHOWN)
def test_each_fight_shows_as_it_did_before_and_after_it_is_upgraded(home, campaign, file):
    path, then = home / file, SHOWN[file] | {"name": ""}
    original = path.read_bytes()
    table = Table(campaign, file=FightFile.open(path))
    assert as_then(table.json(), then) == then
    table.do("title Upgraded", "title Again")
    upgraded = Table(campaign, file=FightFile.open(path))
    assert b"format = 3" in path.read_bytes()
    assert as_then(upgraded.json(), then) == then
    assert upgraded.session.history.steps == read_fight(original).history.steps
    assert [kept.read_bytes() for kept in home.rglob("*.format-1*")] == [original]


def test_looking_rewrites_nothing(home, campaign):
    before = contents(home)
    for rules in (None, "planet-fantasy", "rbf"):
        resume(home, rules).session.keep_up()
        begin(home, rules=rules)
    for file in SHOWN:
        reopen(home, home / file).refuses("damage Nobody 1")
    LiveFight(campaign).poll()
    assert [shell(*command).returncode for command in (["list"], ["report", home / DEEP], ["do", home / FORD])] == [
        0
    ] * 3
    assert contents(home) == before


def test_fights_are_ordered_by_when_they_were_created(home, campaign):
    dated(home / FORD, 1)
    assert resume(home).session.file.header.name == LiveFight(campaign).file.header.name == "The Cellar"
    assert resume(home, "planet-fantasy").path == (home / DEEP).resolve()
    assert [(listed.path.name, listed.remark) for listed in catalogue(campaign) if not listed.is_example] == [
        ("2027-01-02-the-cellar.toml", "has the party"),
        ("2027-01-02-the-docks.toml", "has the party"),
        ("the-deep.toml", "has the party"),
        ("2027-01-02-what-if-the-ford.toml", "a what-if"),
        ("2027-01-02-the-ford.toml", ""),
        ("2027-01-02-the-deep.toml", "the-deep.toml has all of it"),
    ]


def test_it_plays_on_with_its_undone_steps_coatings_and_doses(home):
    deep = resume(home, "planet-fantasy")
    assert "use Tara sentinel" in deep.offers()
    deep.do("redo")
    assert deep["Gor"]["hp"] == 24
    deep.do("end @ 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3")
    table = begin(home, rules="planet-fantasy")
    assert (table["Gor"]["hp"], table["Kel"]["ap"], table.fight.settings["critical"]) == (24, 5, "dice")
    table.do("add Gloom hp=30", "add Mud Hulk", "encounter Raiders", "attack Sable Gloom @ 2 6")
    assert table["Gloom"]["conditions"] == ["poison-b"]
    table.do("use Tara greenwind-powder")
    assert "addicted-to-greenwind-powder" not in table["Tara"]["conditions"]
    table.do("use Tara greenwind-powder")
    assert "addicted-to-greenwind-powder" in table["Tara"]["conditions"]


def test_the_exported_party_keeps_its_coatings_and_doses(campaign):
    table = Table(campaign)
    table.do("party heroes", "add Gloom hp=30", "attack Sable Gloom @ 2 6", *["use Tara greenwind-powder"] * 2)
    assert table["Gloom"]["conditions"] == ["poison-b"]
    assert "addicted-to-greenwind-powder" in table["Tara"]["conditions"]


@pytest.mark.parametrize(("rules", "name", "left"), [("rbf", "Vega", 9), ("snow-hack", "Brannock", 9)])
def test_the_other_games_play_on(home, rules, name, left):
    resume(home, rules).do(f"damage {name} 1 pierce", "next")
    assert begin(home, rules=rules)[name]["hp"] == left


def test_an_older_fight_is_asked_about_only_if_its_party_changes(home):
    reopen(home, home / FORD).do("note a good one")
    assert begin(home)["Sable"]["hp"] == 10
    reopen(home, home / FORD).do("damage Sable 1 pierce")
    answer(question(home), "The Ford")
    assert begin(home)["Sable"]["hp"] == 14


def test_a_fight_that_was_only_prepared_takes_the_party_as_it_now_is(home):
    (home / DEEP).unlink()
    (home / "saves" / "elsewhere.txt").unlink()
    prepared = home / "saves" / "2027-01-02-the-deep.toml"
    head, arrival, _, leviath, *_ = prepared.read_bytes().split(b"[[step]]")
    prepared.write_bytes(b"[[step]]".join([head.replace(b'outcome = "running"', b""), arrival, leviath]) + b"[end]\n")
    reopen(home, home / FORD).do("damage Sable 1 pierce")
    assert begin(home)["Sable"]["hp"] == 14
    table = reopen(home, prepared)
    assert (table["Sable"]["hp"], table["Leviath"]["side"]) == (14, "foes")


def test_a_fight_listed_outside_is_followed_but_never_written_unless_named(home, tmp_path):
    outside = (home / DEEP).rename(tmp_path / "the-deep.toml")
    (home / "saves" / "elsewhere.txt").write_text(f"{outside}\n")
    original = outside.read_bytes()
    resume(home, "planet-fantasy").do("damage Sable 1 pierce")
    assert (begin(home)["Sable"]["hp"], outside.read_bytes()) == (9, original)
    reopen(home, outside).do("damage Sable 1 pierce")
    assert begin(home)["Sable"]["hp"] == 8


def test_a_listed_fight_that_is_missing_is_named(home):
    (home / DEEP).unlink()
    assert "the-deep.toml is missing" in str(question(home))
    answer(question(home), "Go on without")
    assert begin(home)["Sable"]["hp"] == 15


def test_a_copy_leaves_the_original_alone(home, tmp_path):
    (home / "saves" / "elsewhere.txt").write_text(f"{home / DEEP}\n")
    copy, before = shutil.copytree(home, tmp_path / "copy"), contents(home)
    resume(copy, "planet-fantasy").do("damage Sable 1 pierce")
    assert contents(home) == before
    resume(home, "planet-fantasy").do("damage Sable 5 pierce")
    assert [begin(folder)["Sable"]["hp"] for folder in (home, copy)] == [5, 9]
    assert Campaign(copy).saved.listing().broken == []

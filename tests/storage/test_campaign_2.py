"""A whole campaign that release 2.0 played. It is never recorded again: if a test fails, mend the reader."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.table import shell
from tests.web.client import Client

FIXTURE = Path(__file__).parent / "fixtures" / "campaign-2"
THEN = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
"""What that release said of it. A combatant is a row of values, under `combatant_keys`."""
FIGHTS, GAMES = THEN["fights"], THEN["games"]
FORD, MILL, CRYPT, TOWER = (f"saves/the-{name}.toml" for name in ("ford", "mill", "crypt", "tower"))
WHAT_IF, INN = "saves/2027-01-02-what-if-the-mill.toml", "campaigns/friday/saves/the-inn.toml"
PLAYED = [file for file in FIGHTS if file not in (TOWER, WHAT_IF)]


@pytest.fixture(autouse=True)
def old_campaign(home):
    shutil.copytree(FIXTURE, home)


def run(*arguments):
    result = shell(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def show(path, *options):
    result = shell("show", path, "--json", *options)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def named(state):
    return {each["name"]: each for each in state["combatants"]}


def hit_points(path):
    return {name: each["hp"] for name, each in named(show(path)).items()}


def as_then(now, then):
    """Later releases may say more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_then(now.get(key), value) for key, value in then.items()} if then else now
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_shows(path, recorded, *options):
    rows = recorded["combatants"]
    then = recorded | {"combatants": [dict(zip(THEN["combatant_keys"], row, strict=True)) for row in rows]}
    assert as_then(show(path, *options), then) == then


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".pf-tracker.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def holders():
    return {line.split()[0] for line in run("list").splitlines() if "has the party" in line}


def players_view(*file):
    """All that a phone is sent as it opens the page."""
    command = [sys.executable, "-m", "pf_tracker", "share", *map(str, file), "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as process:
        try:
            client = Client(process.stdout.readline().strip())
            with client.open(client.secret) as page:
                assert page.status == 200
            with client.open("/events") as stream:
                return next(line[5:].decode() for line in stream if line.startswith(b"data: {"))
        finally:
            process.kill()


def secrets_in(*texts):
    return [word for word in THEN["secrets"] if any(word in text.lower() for text in texts)]


def test_every_fight_and_secret_is_in_the_fixture():
    fights = {name: content.decode() for name, content in contents(FIXTURE).items() if "saves/" in name}
    assert set(fights) == set(FIGHTS)
    assert all("\nformat = 2\n" in text for text in fights.values())
    assert secrets_in(*fights.values()) == THEN["secrets"]


@pytest.mark.parametrize("file", FIGHTS)
def test_each_fight_shows_as_it_did(home, file):
    assert_shows(home / file, FIGHTS[file]["end"])
    for earlier in FIGHTS[file]["earlier"]:
        assert_shows(home / file, earlier, "--at", earlier["steps"])


@pytest.mark.parametrize("file", PLAYED)
def test_each_fight_shows_as_it_did_once_it_is_saved_again(home, file):
    run("do", home / file, "title Again")
    assert_shows(home / file, FIGHTS[file]["end"] | {"name": "Again"})
    earliest = FIGHTS[file]["earlier"][0]
    assert_shows(home / file, earliest | {"name": "Again"}, "--at", earliest["steps"])


def test_looking_changes_no_file(home):
    before = contents(home)
    for command in (["list"], ["campaigns"], ["recap"], ["unimport"], ["monster", "troll"], ["plan", "--fights", 1]):
        run(*command)
    run("--campaign", "Friday", "list")
    for file in FIGHTS:
        run("report", home / file)
    for game in GAMES.values():
        run("show", home / game["has_the_party"])
        run("do", home / game["has_the_party"])
        assert shell("do", home / game["has_the_party"], "damage Nobody 1").returncode
    players_view()
    assert contents(home) == before


def test_the_list_says_which_fights_have_the_party():
    assert holders() == {Path(game["has_the_party"]).name for game in GAMES.values()}
    assert [line.split()[0] for line in run("list").splitlines() if "a what-if" in line] == [Path(WHAT_IF).name]


@pytest.mark.parametrize(("rules", "name"), [("planet-fantasy", "Tara"), ("rbf", "Orrin"), ("snow-hack", "Wren")])
def test_a_step_is_taken_undone_and_redone(home, rules, name):
    file = GAMES[rules]["has_the_party"]
    path, before = home / file, hit_points(home / file)
    run("do", path, f"damage {name} 2 pierce")
    assert hit_points(path) == before | {name: before[name] - 2}
    run("do", path, "undo")
    assert_shows(path, FIGHTS[file]["end"])
    run("do", path, "redo")
    assert hit_points(path) == before | {name: before[name] - 2}
    run("do", path, "--seed", 1, "next", "next", "end")
    assert show(path)["result"]


@pytest.mark.parametrize("saved_first", [[], ["title Again"]], ids=["as it was", "saved again"])
@pytest.mark.parametrize("rules", GAMES)
def test_undone_steps_and_lines_set_aside_come_back(home, rules, saved_first):
    game = GAMES[rules]
    path, renamed = home / game["has_the_party"], {"name": "Again"} if saved_first else {}
    if saved_first:
        run("do", path, *saved_first)
    run("do", path, "redo")
    assert_shows(path, game["redone"] | renamed)
    run("do", path, "restore")
    assert_shows(path, game["restored"] | renamed)


@pytest.mark.parametrize(
    ("rules", "fix", "name", "left"),
    [
        ("planet-fantasy", "fix 16 @ 6", "Sable", 5),
        ("rbf", "fix 13 damage Vega-Six 3 pierce", "Vega-Six", 15),
        ("snow-hack", "fix 12 @ 7", "Ogre", 9),
    ],
)
def test_an_old_step_is_fixed(home, rules, fix, name, left):
    file = GAMES[rules]["has_the_party"]
    path, before = home / file, hit_points(home / file)
    run("do", path, "--seed", 1, fix)
    assert hit_points(path) == before | {name: left}
    assert show(path)["steps"] == FIGHTS[file]["end"]["steps"]
    run("do", path, "undo")
    assert_shows(path, FIGHTS[file]["end"])


def test_an_old_fix_is_taken_back(home):
    assert hit_points(home / MILL)["Sable"] == 10
    run("do", home / MILL, "restore")
    assert hit_points(home / MILL)["Sable"] == 9


def test_an_old_reaction_is_undone(home):
    run("do", home / FORD, *["undo"] * (FIGHTS[FORD]["end"]["steps"] - 18))
    assert [hit_points(home / FORD)[name] for name in ("Tara", "Sable")] == [21, 15]
    run("do", home / FORD, "undo")
    assert [hit_points(home / FORD)[name] for name in ("Tara", "Sable")] == [22, 13]


def test_old_cues_are_taken_and_fall_due(home):
    assert "broodmother" in run("do", home / CRYPT, "cue")
    assert not show(home / CRYPT)["cues"]
    run("do", home / CRYPT, "--seed", 1, *["next"] * 12)
    assert show(home / CRYPT)["round"] == 2
    run("do", home / CRYPT, "cue")
    assert hit_points(home / CRYPT)["Barrowwight"] == 9


@pytest.mark.parametrize("rules", GAMES)
def test_the_next_fight_gets_the_party(home, rules):
    game, path = GAMES[rules], home / "saves" / "next.toml"
    run("do", path, "--from", home / game["has_the_party"], "--seed", 1, "note Next")
    assert_shows(path, {"rules": rules, "combatants": game["next_party"]})
    run("do", path, "damage party 1 pierce")
    assert "next.toml" in holders()


def test_the_prepared_fight_takes_the_party_as_it_now_is(home):
    assert hit_points(home / TOWER)["Sable"] == 8
    run("do", home / TOWER, "--seed", 1, "start")
    tower = named(show(home / TOWER))
    assert (tower["Sable"]["hp"], tower["Archlich"]["hidden"], tower["Raider 2"]["conditions"]) == (7, True, ["prone"])
    assert "the-tower.toml" in holders()


def test_the_fork_stays_settled_until_the_other_fight_is_chosen(home):
    run("do", home / CRYPT, "damage Sable 1 pierce")
    assert "the-crypt.toml" in holders()
    run("choose", home / "saves" / "the-ridge.toml")
    assert holders() == {"the-ridge.toml", "the-lab.toml", "the-bridge.toml"}


def test_the_what_if_plays_on_without_the_party(home):
    before = holders()
    run("do", home / WHAT_IF, "damage Tara 1 pierce")
    assert holders() == before
    assert "Daydream" not in players_view() + run("recap")


@pytest.mark.parametrize("rules", GAMES)
def test_the_exported_parties_load(rules):
    run("do", "loose.toml", "--rules", rules, f"party {GAMES[rules]['export']}")
    assert_shows("loose.toml", {"combatants": GAMES[rules]["exported_party"]})
    assert secrets_in(players_view("loose.toml")) == []


@pytest.mark.parametrize("rules", THEN["monsters"])
def test_the_monsters_load(rules):
    for name, then in THEN["monsters"][rules].items():
        assert as_then(json.loads(run("monster", name, "--json", "--rules", rules))[0], then) == then


@pytest.mark.parametrize(("name", "cue"), [("Trouble at the Ford", "floodgate"), ("Raiders", "quarterage")])
def test_the_encounters_load(name, cue):
    assert cue in run("do", "loose.toml", "--seed", 1, f"encounter {name}")
    assert_shows("loose.toml", {"combatants": THEN["encounters"][name]})


def test_taking_an_import_back_brings_back_the_monster_that_it_replaced():
    assert "Marsh Light" not in shell("monster", "Marsh Light").stdout
    run("unimport", "marsh")
    troll = json.loads(run("monster", "Fen Troll", "--json"))[0]
    assert (troll["hd"], troll["notes"]) == (4, "Written by the GM.")


def test_the_evening_is_played_by_the_present_party():
    steps = json.loads(run("plan", "--json", "--fights", 2, "--seed", 1))["steps"]
    assert [step["name"] for step in steps] == ["Raiders", "rest", "Trouble at the Ford"]
    assert [each["name"] for each in steps[0]["characters"]][:3] == ["Tara", "Gorran", "Sable"]


def test_the_second_campaign_keeps_its_name_and_its_party(home):
    assert [line.split()[0] for line in run("campaigns").splitlines()] == ["Tuesday", "Friday"]
    before = holders()
    run("--campaign", "Friday", "do", "the-yard", "--from", home / INN, "add Reed Cat hp=9")
    assert hit_points(home / "campaigns" / "friday" / "saves" / "the-yard.toml") == {"Oda": 13, "Reed Cat": 9}
    assert holders() == before


@pytest.mark.parametrize("file", PLAYED)
def test_old_secrets_stay_secret_before_and_after_a_save(home, file):
    seen = [each["name"] for each in FIGHTS[file]["view"]["party"] + FIGHTS[file]["view"]["foes"]]
    for _ in range(2):
        recap, view = run("recap", home / file), players_view(home / file)
        assert secrets_in(recap, view) == []
        assert seen[0] in recap
        assert [name for name in seen if name not in view] == []
        run("do", home / file, "title Again")


def test_the_evenings_recap_and_a_prepared_fight_keep_the_secrets(home):
    assert secrets_in(run("recap"), players_view(), players_view(home / TOWER)) == []


@pytest.mark.parametrize("rules", GAMES)
def test_old_secrets_stay_secret_as_play_goes_on(home, rules):
    old, new = home / GAMES[rules]["has_the_party"], home / "saves" / "next.toml"
    foe = {"planet-fantasy": "Mud Crab", "rbf": "Dock Thug", "snow-hack": "Bandit"}[rules]
    run("do", old, "--seed", 1, *["next"] * 12)
    assert secrets_in(run("recap", old), players_view(old)) == []
    run("do", new, "--from", old, "--seed", 1, f"add {foe}", "start", *["next"] * 4)
    assert secrets_in(run("recap", old, new), players_view(new)) == []


def test_a_foe_that_was_revealed_is_secret_again_before_that(home):
    assert "Bog Kraken" in players_view(home / FORD)
    run("do", home / FORD, *["undo"] * (FIGHTS[FORD]["end"]["steps"] - 28))
    assert named(show(home / FORD))["Bog Kraken"]["hidden"]
    assert "Kraken" not in players_view(home / FORD) + run("recap", home / FORD)

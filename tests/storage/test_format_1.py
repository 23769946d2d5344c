"""The fixtures were written by the first release and are never recorded again. If one fails, mend the reader."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
from attrs import fields_dict

from pf_tracker.fight.events import Happening
from pf_tracker.fight.model import Condition, Gauge, UseDie
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_format import read_fight, write_fight
from pf_tracker.storage.step_format import EVENTS
from tests.table import Table

FIXTURES = Path(__file__).parent / "fixtures"
MANUAL = Path(__file__).parents[2] / "docs" / "files.md"
GAMES = ("planet-fantasy", "rbf", "snow-hack")


def opened(game):
    return read_fight((FIXTURES / f"{game}.toml").read_bytes())


def by_name(fight):
    return {each.name: each for each in fight.present()}


def in_order(fight):
    return [(each.tag, each.name, each.hp, each.max_hp, each.ap) for each in fight.in_order()]


def test_the_planet_fantasy_fixture_has_every_kind_of_event():
    since = {"arrived", "edited", "delayed", "cue-set", "cue-due", "cue-closed", "called-for", "gained", "drained"}
    since |= {"advanced", "dropped", "stashed", "unstashed", "table-rolled"}
    since |= {"crossed-off"}
    since |= {"clock-set", "timer-ran-out", "wandering-table-set"}
    steps = tomllib.loads((FIXTURES / "planet-fantasy.toml").read_text("utf-8"))["step"]
    assert {event["is"] for step in steps for event in step["events"]} == set(EVENTS) - since


def test_planet_fantasy_opens_to_the_same_state():
    saved = opened("planet-fantasy")
    fight, cast = saved.history.fight, by_name(saved.history.fight)
    assert (saved.header.name, saved.history.position) == ("Every Kind of Event", 27)
    assert (fight.phase, fight.result, fight.round, fight.active) == ("ended", "ended", 1, None)
    assert fight.settings == {
        "dice": "app",
        "initiative": "once",
        "monster_damage": "flat",
        "critical": "total",
        "armor_wear": "always",
        "wander_every": 15,
    }
    assert [each for each in in_order(fight) if not each[1].startswith("Tentacle")] == [
        ("a", "Tara", 22, 22, 3),
        ("c", "Kel", 11, 19, 3),
        ("d", "Sable", 15, 15, 1),
        ("g", "Jumping Bean 1", 0, 1, 0),
        ("i", "Rogue Scorpion", 12, 19, 3),
        ("j", "Lurker", 9, 9, 1),
        ("k", "Leviath", 51, 51, 10),
        ("b", "Gor", 27, 27, 1),
        ("e", "Ila", 12, 12, 1),
    ]
    assert [each.hp for each in fight.present() if each.part_of == 11] == [11, 18, 7, 14, 7, 10, 8, 11, 13, 16]
    assert [cast[name].band for name in ("Tara", "Lurker", "Gor")] == ["before", "foes", "after"]
    assert cast["Tara"].resources == {"determination": Gauge(2, 3)}
    assert cast["Tara"].sheet.moves == ("cleave", "power-attack", "sentinel", "shield-sunder")
    assert (cast["Kel"].use_dice["shield"], cast["Ila"].use_dice["leather"]) == (UseDie(0, 4), UseDie(4, 6))
    assert (cast["Quill"].benched, cast["Quill"].sheet.might) == (True, 12)
    assert (cast["Lurker"].hidden, cast["Lurker"].notes) == (True, ("Knows the way in.",))
    assert (cast["Lurker"].conditions, cast["Sable"].conditions) == ((Condition("dazed", rounds=2, by=3),), ())
    assert (cast["Jumping Bean 1"].status, "Jumping Bean 2" in cast) == ("down", False)
    assert str(cast["Leviath"].sheet.parts[0].attacks[0]) == "slam 2d4 save finesse or grabbed"


def test_an_amending_step_and_an_undone_one_open_as_they_were_played():
    history = opened("planet-fantasy").history
    assert [step.command for step in history.steps if step.amends] == ["use Tara determination"]
    assert [by_name(history.at(position))["Rogue Scorpion"].hp for position in (8, 9)] == [19, 15]
    assert history.redo().command == "damage Tara 4 pierce"
    assert by_name(history.fight)["Tara"].hp == 18


def test_rbf_opens_to_the_same_state():
    fight = opened("rbf").history.fight
    vega, thug = by_name(fight)["Vega"], by_name(fight)["Thug 1"]
    assert (fight.round, fight.acting.name, fight.settings) == (
        1,
        "Juno",
        {"dice": "app", "initiative": "once", "critical_margin": 4},
    )
    assert in_order(fight) == [
        ("d", "Sable", 16, 16, 2),
        ("b", "Juno", 15, 15, 2),
        ("e", "Thug 1", 10, 10, 0),
        ("f", "Thug 2", 10, 10, 0),
        ("a", "Vega", 17, 18, 4),
        ("c", "Orrin", 12, 12, 1),
    ]
    assert (vega.initiative, vega.resources) == (10, {"ep": Gauge(2, 2), "actions": Gauge(2, 2)})
    assert vega.sheet.skills == {"athletics": 2, "leadership": 2, "dodge": 1, "melee": 3, "resilience": 2}
    assert (thug.sheet.tn, str(thug.sheet.damage)) == (12, "d6")


def test_snow_hack_opens_to_the_same_state():
    fight = opened("snow-hack").history.fight
    brannock, cultist = by_name(fight)["Brannock"], by_name(fight)["Cultist 1"]
    assert (fight.round, fight.acting.name, fight.settings) == (1, "Wren", {"dice": "app", "initiative": "once"})
    assert in_order(fight) == [
        ("a", "Brannock", 8, 10, 0),
        ("b", "Wren", 8, 8, 0),
        ("c", "Isolde", 7, 7, 0),
        ("d", "Moth", 8, 8, 0),
        ("e", "Cultist 1", 8, 8, 0),
        ("f", "Cultist 2", 8, 8, 0),
    ]
    assert brannock.resources == {"death_boxes": Gauge(0, 3)}
    assert (brannock.sheet.phy, str(brannock.sheet.weapon)) == (4, "d10")
    assert (cultist.sheet.dc, str(cultist.sheet.pack)) == (10, "d4+1")


@pytest.mark.parametrize("game", GAMES)
def test_each_step_is_the_same_once_written_in_todays_format(game):
    saved = opened(game)
    assert read_fight(write_fight(saved)).history.steps == saved.history.steps


@pytest.mark.parametrize("game", GAMES)
def test_an_old_fight_can_be_played_on(campaign, tmp_path, game):
    path = Path(shutil.copy(FIXTURES / f"{game}.toml", tmp_path))
    Table(campaign, file=FightFile.open(path)).do("set a hp=5", "damage a 2 pierce")
    assert FightFile.open(path).history.fight[1].hp == 3


def test_the_manual_lists_every_event_with_its_keys():
    section = MANUAL.read_text("utf-8").partition("### Events")[2].partition("\n#")[0]
    rows = re.findall(r"^\| `([a-z-]+)` \| ([^|]+) \|", section, re.MULTILINE)
    common = fields_dict(Happening)
    assert all(f"`{key}`" in section for key in common)
    listed = {name: re.findall(r"\w+", keys) for name, keys in rows}
    assert listed == {name: [key for key in fields_dict(kind) if key not in common] for name, kind in EVENTS.items()}


def test_the_manuals_example_opens():
    example = re.search(r"```toml\n(# A pf-tracker fight.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    history = read_fight(example.encode()).history
    assert (in_order(history.fight), len(history.steps)) == ([("a", "Brute", 4, 9, 1)], 3)

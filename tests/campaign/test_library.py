import re
from pathlib import Path

import pytest
from attrs import evolve

from pf_tracker.errors import Refused
from pf_tracker.views.search import Index
from tests.prepared import foes_of, written
from tests.table import Table

MANUAL = Path(__file__).parents[2] / "docs"


def write(home, name, text):
    path = home / "content" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def monster(name, hd):
    return f'[[monster]]\nname = "{name}"\nhd = {hd}\n'


def foes(table):
    """All that makes each foe what it is, less what is rolled."""
    return [(each.name, each.ap, each.hidden, evolve(each.sheet, source="")) for each in table.fight.present("foes")]


def test_the_manuals_examples(home, campaign):
    manual = "".join((MANUAL / page).read_text(encoding="utf-8") for page in ("monsters.md", "planet-fantasy.md"))
    for name, text in re.findall(r"```toml\n# content/(\S+)\n(.*?)```", manual, re.DOTALL):
        write(home, name, text)
    table, library = Table(campaign), campaign.library()
    table.do("encounter trouble at the ford @ 1 2", "damage Arm 1 100")
    assert [each.kind for each in table.fight.present()] == [*["Mud Crab"] * 3, "Bog Kraken", *["Arm"] * 4, "Ferryman"]
    assert table["Bog Kraken"]["ap"] == 5
    beak, ink = library.monster("bog kraken").attacks
    assert (beak.sure_against, beak.once_a_round) == ("grabbed", True)
    assert (ink.ranged, ink.save, ink.effect, str(ink.rounds)) == (True, "might", "poison-a", "3")
    weapons = library.game.rules.book.weapons
    assert (weapons["great"].price, weapons["great"].two_handed, weapons["harpoon"].price) == (80, True, 30)
    assert library.problems == []


def test_precedence(home, campaign):
    library = campaign.library()
    built_in = library.monster("leviath")
    assert (built_in.hd, built_in.source) == (11, "built-in")
    library.add_imported("zoo", [evolve(built_in, hd=1, source="")])
    assert (library.monster("leviath").hd, library.monster("leviath").source) == (1, "zoo")
    write(home, "a.toml", monster("LEVIATH", 2))
    library.reread()
    assert (library.monster("leviath").hd, library.monster("leviath").parts) == (2, ())
    library.keep(evolve(built_in, hd=3))
    assert (library.monster("leviath").hd, library.monster("leviath").source) == (3, "own")
    assert library.problems == []


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff[[Monster]]\r\nName = " Moth "\r\nHD = 2\r\n',
        '[monster]\nname = "Moth"\nhd = "2"',
        '[[monsters]]\nname = "Moth"\nhd = 2',
        'rules = "Planet Fantasy"\nmonster = [{ name = "Moth", hd = 2 }]',
    ],
)
def test_ways_of_writing_a_monster(home, campaign, text):
    write(home, "deep/er/mine.TOML", text)
    assert campaign.library().monster("moth").hd == 2
    assert campaign.library().problems == []


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[[monster]\n", "not valid TOML"),
        ("[[monster]]\nname = “Moth”", "The line has curly quotes"),
        ('[[monster]]\nname =\xa0"Moth"', "The line has a no-break space"),
        (monster("Moth", 2.5), "monster 1 (Moth): hd: expected a whole number, not '2.5'"),
        (monster("Moth", "true"), "hd: expected a whole number"),
        (monster("Moth", 101), "hd must be from 0 to 100"),
        (monster("Moth", 1) + "atacks = []", "unknown key 'atacks'. Did you mean attacks?"),
        (monster("Moth", 1) + 'attacks = "bite d6"', "attacks: expected a list"),
        (monster("Moth", 1) + 'attacks = ["bite d6 save luck or down"]', "attacks: bite: Unknown save"),
        (monster("Moth", 1) + 'hp = "lots"', "hp: 'lots' is not a number or dice"),
        ("[[monster]]\nhd = 1", "monster 1: name is missing"),
        ("monster = 3", "monster 1: expected a table"),
        ('[[monstr]]\nname = "Moth"', "'monstr' is not read here. Did you mean monster?"),
        ('name = "Moth"', "Each monster goes under its own [[monster]] line"),
        ('rules = "chess"', "rules: Unknown game 'chess'"),
        (monster("Moth", 1) + monster("moth", 2), "monster 2 (moth): has the same name as"),
    ],
)
def test_a_bad_file_is_reported_with_its_place_and_the_rest_load(home, campaign, text, problem):
    bad = write(home, "bad.toml", text)
    write(home, "good.toml", monster("Newt", 1))
    library = campaign.library()
    assert library.monster("newt").hd == 1
    assert "bean swarm" in library.encounters
    (reported,) = library.problems
    assert reported.startswith(f"{bad}: ")
    assert problem in reported


def test_a_bad_entry_spares_its_neighbours(home, campaign):
    write(home, "mine.toml", monster("Moth", -1) + monster("Newt", 1))
    assert (campaign.library().monster("moth"), campaign.library().monster("newt").hd) == (None, 1)


def test_a_bad_amendment_to_the_book_is_left_out_and_stays_reported(home, campaign):
    write(home, "gear.toml", '[weapons.great]\nprice = "dear"')
    write(home, "planet-fantasy/combat.toml", "[numbers]\ncritical = 2")
    library = campaign.library()
    assert (library.game.rules.book.weapons["great"].price, library.game.rules.book.numbers.critical) == (50, 2)
    library.reread()
    assert "gear.toml: weapons: great: price: expected a whole number" in library.problems[0]


def test_an_amendment_in_the_wrong_folder_is_reported(home, campaign):
    write(home, "house/gear.toml", "[weapons.great]\nprice = 1")
    assert campaign.library().monsters
    assert "'weapons' is not read here" in campaign.library().problems[0]


def test_a_file_is_for_one_game(home, campaign):
    write(home, "rbf/a.toml", '[[monster]]\nname = "Moth"\ntn = 7')
    write(home, "b.toml", 'rules = "rbf"\n[[monster]]\nname = "Newt"\ntn = 8')
    assert [campaign.library("rbf").monster(name).tn for name in ("moth", "newt")] == [7, 8]
    Table(campaign).refuses("add newt", "belongs to")
    assert campaign.library().problems == []


def test_what_is_not_found_points_to_the_file_that_could_not_be_read(home, table):
    write(home, "broken.toml", "[[")
    for line in ("add zzyzx", "encounter zzyzx", "party zzyzx"):
        table.refuses(line, "broken.toml: not valid TOML")


def test_a_bad_foe_in_an_encounter_is_named_and_nobody_joins(home, table):
    write(home, "mine.toml", '[[encounter]]\nname = "Raid"\nfoes = ["Leviath", "2 Zzyzx"]')
    table.refuses("encounter raid", "Raid, foe 2 (2 Zzyzx): No monster is called")


@pytest.mark.parametrize("rules", ["planet-fantasy", "rbf", "snow-hack"])
def test_every_shipped_encounter_loads(campaign, rules):
    for encounter in campaign.library(rules).encounters.values():
        table = Table(campaign, rules)
        table.do(f'encounter "{encounter.name}"')
        assert table.fight.present("foes")
    assert campaign.library(rules).problems == []


ODD_NAMES = ["Zo'ra", "3 Eyes", "Pack Rat", "a=b @ c, d", "[/]*", "../../up", "CON", "龍", "replace", "x" * 60]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_keep_round_trips(campaign, table, name):
    table.do(f'add "{name}" hd=3 hp=2d6 attacks="sting d6 save might or poison-a 3, kick" notes="Shy, at=dusk"')
    table.do("keep a")
    later = Table(campaign)
    later.do(f'add "{name}"')
    assert foes(later) == foes(table)
    assert len(list((campaign.home / "content" / "planet-fantasy" / "kept").glob("*.toml"))) == 1


def test_keeping_over_an_entry_is_asked_for_and_reuses_its_file(campaign, table):
    original = campaign.library().monster("leviath")
    table.do("add leviath ap=8")
    table.refuses("keep leviath", "replace")
    assert table.do("keep leviath replace") == table.do("keep leviath replace")
    assert campaign.library().monster("leviath") == evolve(original, ap=8, source="own")


def test_keep_takes_the_name_and_armor_that_the_foe_has_now(campaign, table):
    table.do("add 2 Goblin hd=2", 'set Goblin 2 name="Goblin King" ap=4', "keep Goblin King", "keep Goblin 1")
    assert [campaign.library().monster(name).ap for name in ("goblin", "goblin king")] == [None, 4]


def test_a_maximum_hp_set_by_hand_is_kept_and_a_rolled_one_is_not(campaign, table):
    table.do("add 2 Ogre hd=2", "set Ogre 2 max_hp=40 hp=40", "damage foes 1 pierce", "prepare Den", "keep Ogre 2")
    assert foes_of(campaign.library().encounters["den"]) == ("1 Ogre hd=2 made_up=yes", "1 Ogre hd=2 hp=40 made_up=yes")
    assert str(campaign.library().monster("ogre").hp) == "40"


def test_names_with_one_file_name_do_not_overwrite_each_other(campaign, table):
    table.do('add "Rat!" hd=1', 'add "Rat?" hd=2', "keep a", "keep b")
    assert [campaign.library().monster(name).hd for name in ("rat!", "rat?")] == [1, 2]


def test_a_kept_file_that_the_gm_added_to_is_not_rewritten(campaign):
    library = campaign.library()
    path = library.keep(evolve(library.monster("leviath"), hd=1))
    path.write_text(path.read_text() + monster("Newt", 1))
    assert library.keep(evolve(library.monster("leviath"), hd=2)) != path
    assert (library.monster("leviath").hd, library.monster("newt").hd) == (2, 1)


@pytest.mark.parametrize(
    "lines",
    [
        ["add leviath"],
        ["add leviath name=Kraken ap=7"],
        ["add 3 jumping bean hp=2", "add planther hidden=yes"],
        ["add planther name=Tiger", "add crawler hd=2"],
        ['add rogue scorpion attacks="" notes=""'],
        *([f'add 2 "{name}" hd=2 attacks="bow d6 ranged, kick" notes="Shy, at=dusk @ 3"'] for name in ODD_NAMES),
    ],
)
def test_prepare_round_trips(campaign, table, lines):
    table.do(*lines, "prepare Zo'ra's 2nd: Ambush")
    later = Table(campaign)
    later.do("encounter zo'ra's")
    assert foes(later) == foes(table)


def test_prepare_saves_those_who_are_up_as_they_are_now_called(campaign, table):
    table.refuses("prepare Den", "no foes")
    table.do("add 4 Rat hd=1", "damage Rat 1 99", "set Rat 2 name=Whiskers ap=2", "prepare Den")
    assert foes_of(campaign.library().encounters["den"]) == (
        "1 Whiskers hd=1 ap=2 made_up=yes",
        "2 Rat hd=1 made_up=yes",
    )
    table.refuses("prepare den", "replace")
    table.do("remove Whiskers", "prepare den replace")
    assert foes_of(campaign.library().encounters["den"]) == ("2 Rat hd=1 made_up=yes",)


def test_content_saved_while_a_fight_is_open_is_there_for_the_next_command(home, table):
    table.refuses("add Gloom", "No monster")
    path = write(home, "ours.toml", monster("Gloom", 3) + '[[encounter]]\nname = "Dusk"\nfoes = ["Gloom"]\n')
    table.do("encounter Dusk")
    write(home, "ours.toml", monster("Gloom", 11))
    table.do("add Gloom")
    assert [each.sheet.hd for each in table.fight.present()] == [3, 11]
    path.unlink()
    table.refuses("encounter Dusk", "No encounter")


def test_source_own_finds_what_was_kept_or_written_by_hand(home, campaign):
    library = campaign.library()
    library.add_imported("zoo", [evolve(library.monster("leviath"), name="Ape", source="")])
    write(home, "swamp.toml", monster("Newt", 1))
    library.keep(evolve(library.monster("leviath"), name="Kraken"))
    index = Index(library.game, library.monsters)
    found = [[each.name for each in index.find(f"source:{word}")] for word in ("own", "swamp", "zoo")]
    assert found == [["Kraken", "Newt"], ["Newt"], ["Ape"]]


def test_only_encounters_that_the_app_saved_can_be_deleted(home, campaign):
    library = campaign.library()
    by_hand = write(home, "ours.toml", '[[encounter]]\nname = "Dusk"\nfoes = ["Leviath"]\n')
    kept = library.keep(dawn := written("Dawn", ("Leviath",), setup=("hide foes",), cues=("round 3 say Run",)))
    assert (library.own_encounters(), library.encounters["dawn"]) == ({"dusk": by_hand, "dawn": kept}, dawn)
    library.delete_encounter("DAWN")
    for name, reason in (("Dusk", "Delete it there"), ("Bean Swarm", "not one of yours")):
        with pytest.raises(Refused, match=reason):
            library.delete_encounter(name)
    assert list(library.own_encounters()) == ["dusk"]


def test_an_encounter_that_loads_itself_is_refused(table, home):
    write(home, "ours.toml", '[[encounter]]\nname = "Dusk"\nfoes = ["Planther"]\nsetup = ["encounter Dusk"]\n')
    table.refuses("encounter Dusk", "cannot load another")

"""The classics, brought in and played. Tara has 60 HP and no armor: a 19 fails any roll of hers, and a 1 passes."""

import pytest

from tests.table import Table, shell
from tests.ui.driver import SMALL, playing, synchronous

TARA = "pc Tara warlord level=3 might=12 finesse=12 presence=12 reason=12 hp=60 gear=one-handed"


def bitten(words, lost, *conditions):
    return [f"attack It Tara {words}"], {"lost": lost, "conditions": list(conditions)}


def struck(dealt, *lines):
    return ["set It ap=0", *lines], {"dealt": dealt}


# Each monster's HD, some commands, and what comes of them. A hit shows the highest face of each damage die.
CLASSICS = {
    "Fire Beetle": (1, *bitten("@ 19 4", 4)),
    "Giant Vampire Bat": (1, ["start @ 19", "attack It Tara @ 19 4", "next @ 6", "next", "next"], {"lost": 10}),
    "Deadly Centipede": (1, ["attack It Tara @ 19 19"], {"lost": 60}),
    "Manes Demon": (1, ["damage It 8", "attack It Tara @ 19 2 19 2 19 4"], {"dealt": 4, "lost": 8}),
    "Goblin": (1, *bitten("@ 19 4", 4)),
    "Hobgoblin": (1, ["use It spare-shield"], {"uses": {"spare-shield": 0}}),
    "Human Berserker": (1, *bitten("@ 2 19 4", 4)),
    "Giant Ant Warrior": (2, *bitten("@ 19 6 19 6 6", 18)),
    "Carrion Creeper": (2, *bitten("@ 19 2 2 2 2 2 19 19", 1, "paralyzed")),
    "Ghoul": (2, *bitten("@ 19 3 19 3 19 4 19", 10, "paralyzed")),
    "Giant Leech": (2, ["attack It Tara @ 19 6"], {"level": 2}),
    "Bugbear": (3, ["start @ 2 19"], {"band": "after"}),
    "Harpy": (3, *bitten("song @ 19", 0, "lured")),
    "Wererat": (3, *bitten("@ 19 4 4", 8)),
    "Shadow": (3, ["damage It 8", "attack It Tara @ 19 4"], {"dealt": 0, "lost": 4, "might": 11}),
    "Doppelganger": (3, *bitten("@ 19 4 4", 8)),
    "Wight": (
        3,
        ["set It ap=0", "damage It 8", "damage It 2 silver", "damage It 1 magic", "attack It Tara @ 19 4 4"],
        {"dealt": 3, "level": 2},
    ),
    "Blink Dog": (4, ["use It blink"], {"uses": {"blink": 0}}),
    "Grizzly Bear": (4, *bitten("@ 19 3 19 3 8", 14)),
    "Gargoyle": (4, *bitten("@ 19 3 19 3 19 4 19 6", 16)),
    "Gelatinous Cube": (
        4,
        ["damage It 9 cold", "damage It 9 lightning", "attack It Tara @ 19 10 19"],
        {"dealt": 0, "lost": 10, "conditions": ["paralyzed"]},
    ),
    "Werewolf": (4, *struck(2, "damage It 8", "damage It 4 magic", "damage It 2 silver")),
    "Ogre": (4, *bitten("@ 19 10", 10)),
    "Cockatrice": (5, *bitten("@ 19 3 19", 3, "petrified")),
    "Owlbear": (5, *bitten("@ 19 6 19 6 17 6 6 8 8", 40)),
    "Basilisk": (6, *bitten("gaze @ 19", 0, "petrified")),
    "Succubus": (
        6,
        ["damage It 9", "attack It Tara kiss @ 19", "attack It Tara charm @ 19"],
        {"dealt": 0, "level": 2, "conditions": ["charmed"], "uses": {"charm": 0}},
    ),
    "Mummy": (
        6,
        ["set It ap=0", "damage It 9", "damage It 8 magic", "attack It Tara @ 19 6 8", "heal Tara 5"],
        {"dealt": 4, "lost": 14},
    ),
    "Banshee": (7, ["attack It Tara shriek @ 19 6 6"], {"lost": 0, "rounds": {"paralyzed": 12}}),
    "Djinni": (7, *bitten("@ 19 8 8", 16)),
    "Spectre": (8, *bitten("@ 19 6 6 6", 18)),
    "Chimera": (8, *bitten("@ 19 3 19 3 19 4 19 4 19 4 4 19 4 4 4", 34)),
    "Balor Demon": (9, *bitten("@ 19 12 19 19 6 6 6", 32)),
    "Hezrou Demon": (
        9,
        ["attack It Tara @ 19 3 19 3 19 8 8", "attack It Tara fear @ 19 4 4", "use It darkness"],
        {"lost": 22, "rounds": {"frightened": 8}, "uses": {"fear": 0, "darkness": 0}},
    ),
    "Black Pudding": (10, *bitten("@ 19 10 12", 22)),
    "Frost Giant": (10, *bitten("boulder @ 19 10 12", 22)),
    "Stone Golem": (12, *struck(2, "damage It 8", "damage It 4 magic", "damage It 2 stone")),
    "Giant Slug": (12, *bitten("@ 19 12", 12)),
    "Dragon": (9, ["attack It Tara @ 19 8 19 8 19 10", "attack It Tara breath @ 19 8 8 8"], {"lost": 50}),
}


@pytest.mark.parametrize("name", CLASSICS)
def test_each_plays_by_its_figures(table, name):
    hd, lines, expected = CLASSICS[name]
    table.do("import classics", TARA, f"add {name} hp=50", f"rename {name} It", *lines)
    tara, foe, sheet = table["Tara"], table["It"], table.combatant("Tara").sheet
    outcome = {
        "lost": 60 - tara["hp"],
        "conditions": tara["conditions"],
        "rounds": tara["rounds_left"],
        "band": tara["band"],
        "level": sheet.level,
        "might": sheet.might,
        "dealt": 50 - foe["hp"],
        "uses": foe["resources"],
    }
    assert table.combatant("It").sheet.hd == hd
    assert {key: outcome[key] for key in expected} == expected


@pytest.mark.parametrize(("name", "most"), [("Goblin", 6), ("Deadly Centipede", 2)])
def test_the_frail_have_a_smaller_die(table, name, most):
    table.do("import classics")
    assert table.session.library.monster(name).hp.dice == (most,)


@pytest.mark.parametrize(
    ("name", "edge", "score"),
    [
        ("Ogre", "advantage", "presence"),
        ("Doppelganger", "disadvantage", "reason"),
        ("Succubus", "disadvantage", "reason"),
    ],
)
def test_the_gullible_and_the_spellproof(table, name, edge, score):
    table.do("import classics")
    assert getattr(table.session.library.monster(name), edge) == (score,)


def test_a_beetles_glands_are_a_lamp_as_its_trait_says(table):
    table.do(TARA, "give Tara glow-oil", "set Tara glow-oil=d8", "use Tara glow-oil @ 2")
    assert table.combatant("Tara").use_dice["glow-oil"].sides == 6


@pytest.mark.parametrize(("weapon", "is_hurt"), [("great+1", False), ("great+2", True)])
def test_only_a_fine_weapon_chips_the_golem(table, weapon, is_hurt):
    table.do("import classics", TARA.replace("one-handed", weapon), "add Stone Golem hp=50 ap=0")
    table.do("attack Tara Golem hit")
    assert (table["Stone Golem"]["hp"] < 50) == is_hurt


@pytest.mark.parametrize(
    ("name", "attack", "faces"),
    [("Giant Slug", "spit", "6"), ("Chimera", "breath", "2 2 2"), ("Dragon", "breath", "2 2 2")],
)
def test_a_spray_catches_two_more_than_its_d4(table, name, attack, faces):
    party = ("Tara", "Gor", "Kel", "Una")
    table.do("import classics", *(TARA.replace("Tara", member) for member in party), f"add {name}")
    table.do(f"attack {name} {','.join(party)} {attack} @ 1 19 19 19 {faces}")
    assert [table[member]["hp"] for member in party] == [54, 54, 54, 60]


def test_they_come_only_when_asked_for_and_go_again(campaign):
    def names():
        return {block.name for block in type(campaign)(campaign.home).library().monsters}

    before = names()
    assert before.isdisjoint(CLASSICS)
    said = shell("import", "classics").stdout
    assert "fell back" not in said
    assert "Imported 39 monsters" in said
    assert "David Black" in said
    assert names() == before | set(CLASSICS)
    shell("unimport", "classics")
    assert names() == before


def test_the_gms_own_ogre_stays_and_a_second_import_adds_nothing(table):
    table.do("add Ogre hd=7", "keep Ogre")
    assert "Imported 38 monsters" in table.do("import classics")
    assert "38 already in the bestiary" in table.do("import classics")
    assert table.session.library.monster("Ogre").hd == 7


def test_a_folder_of_that_name_comes_first(table, tmp_path):
    (tmp_path / "classics").mkdir()
    (tmp_path / "classics" / "newt.txt").write_text("Newt: 2 HD")
    assert "Imported 1 monster " in table.do("import classics")


def test_another_game_is_told_whose_they_are(campaign):
    Table(campaign, "rbf").refuses("import classics", "are for planet-fantasy")


@synchronous
async def test_on_the_screen_they_are_looked_over_first(table):
    async with playing(table, SMALL) as screen:
        await screen.press(":import classics", "<enter>")
        assert "39 monsters ticked" in screen.panel("list")
        await screen.press(" ", "<enter>")
        assert "Imported 38 monsters" in screen.text
        assert table.session.library.monster("Fire Beetle") is None

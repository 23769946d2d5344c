"""The whole sheet: its numbers are those that are rolled, and a player's has no secret in it."""

import json
import re

import pytest
from attrs import evolve

from pf_tracker.fight import events as e
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.players.sheet import players_sheet
from pf_tracker.views.sheet import sheet_text, whole_sheet
from tests.table import Table, shell
from tests.ui.driver import SMALL, playing, synchronous
from tests.web.seated import Desk

BEX = "pc Bex assassin race=sylvoi hp=9 might=9 finesse=14 cunning=12 gear=light,bow skills=stealth"


def entries(table, name, view=whole_sheet):
    sheet = view(table.session.game, table.fight, table.combatant(name))
    return {entry.label: (entry.roll, entry.text) for section in sheet.sections for entry in section.entries}


def passes(table, line):
    table.do(line)
    check = next(event for event in table.session.history.last.events if isinstance(event, e.Checked))
    table.do("undo")
    return check.passed


def agrees(table, roll, command, faces=lambda total: f"{total}"):
    """The number on the sheet passes, and the next one does not."""
    sign, number, edge = re.fullmatch(r"([≤≥])(\d+)( adv| dis)?", roll).groups()
    passing, failing = int(number), int(number) + (1 if sign == "≤" else -1)
    lines = (f"{command} @ {' '.join([faces(total)] * (2 if edge else 1))}" for total in (passing, failing))
    return [passes(table, line) for line in lines] == [True, False]


def test_a_sheet_has_ranks_rolls_damage_and_talents(table):
    table.do(BEX + ' goals="Find her brother" ties="Owes Dax"')
    sheet = entries(table, "Bex")
    assert sheet["Acrobatics"] == ("≤13 adv", "Trained")
    assert sheet["Thievery"][1] == "Practiced"
    assert sheet["Alchemy"] == ("≤9 dis", "")
    assert sheet["Melee defense"][0] == "≤8"
    assert sheet["Bow"][0] == "≤13"
    assert "d6 + level" in sheet["Sneak Attack"][1]
    assert (sheet["Goals"][1], sheet["Ties"][1], sheet["Load"][1]) == ("Find her brother", "Owes Dax", "3 of 9")
    assert sheet["Skills"][1] == "3"
    assert table["Bex"]["skills"]["stealth"] == "trained"


@pytest.mark.parametrize("state", ["note Bex fresh", "condition Bex encumbered", "condition Bex shaken hindered"])
def test_planet_fantasys_numbers_are_those_that_are_rolled(table, state):
    table.do("pc Kel gladiator level=3 hp=20 might=13 finesse=11 gear=great+1,bow,light training=great,bow")
    table.do("add Rat hd=1 hp=90", state.replace("Bex", "Kel"))
    sheet = entries(table, "Kel")
    for skill in table.session.game.rules.book.skills:
        label = next(label for label in sheet if label.lower().replace(" ", "-") == skill)
        assert agrees(table, sheet[label][0], f"check Kel {skill}"), skill
    table.do("start @ 1")
    for label, weapon in {"Great+1": "great", "Bow": "bow", "Light": "light", "Unarmed": "unarmed"}.items():
        assert agrees(table, sheet[label][0], f"attack Kel Rat {weapon}"), weapon
    assert agrees(table, sheet["Melee defense"][0], "attack Rat Kel")
    assert agrees(table, sheet["Ranged defense"][0], "attack Rat Kel ranged")
    count, bonus = re.match(r"(\d*)d\d+\+(\d+) damage", sheet["Great+1"][1]).groups()
    table.do(f"attack Kel Rat great hit @ {' '.join('3' * int(count or 1))}")
    assert table["Rat"]["hp"] == 90 - 3 * int(count or 1) - int(bonus)


def test_things_keep_their_names_and_a_spare_suit_is_only_carried(table):
    table.do("pc Kel gladiator hp=9 might=12 tals=5", "give Kel +1 sword, brigandine, harness, old map")
    table.do("set Kel brigandine=d6")
    sheet = entries(table, "Kel")
    assert sheet["Sword+1"][0] == "≤12"
    assert sheet["Brigandine"][1] == "Use Die d6, worn from d8"
    assert "Harness" not in sheet
    assert sheet["Carried"][1] == "sword+1 (one-handed), brigandine (d6), harness (d4, not worn), old map"


def test_rbfs_numbers_are_those_that_are_rolled(campaign):
    table = Table(campaign, "rbf")
    table.do("pc Kit stealth=3")
    roll, text = entries(table, "Kit")["Stealth"]
    assert text.startswith("+3")
    assert agrees(table, roll, "check Kit stealth", lambda total: f"{total // 2} {total - total // 2}")


def test_snow_hacks_numbers_are_those_that_are_rolled(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Bram phy=3 ref=1 lor=1 cha=0")
    roll, text = entries(table, "Bram")["Physique"]
    assert text == "+3"
    assert agrees(table, roll, "check Bram phy")


@pytest.mark.parametrize("rules", GAME_IDS)
def test_no_secret_condition_shows_on_a_phone_or_on_paper(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample")
    game, name = table.session.game, table.fight.characters()[0].name
    desk = Desk(table.session)
    phone = desk.phone(name)

    def as_the_player_sees_it():
        paper = sheet_text(players_sheet(game, table.fight, table.combatant(name)))
        return json.dumps(desk.seats.snapshot(phone.phone)["sheet"]), paper

    before, gms_before, changed_for_the_gm = as_the_player_sees_it(), entries(table, name), 0
    known = {*game.presentation.conditions(), *getattr(game.rules.book, "effects", ())} - {"overloaded", "stable"}
    for condition in [*sorted(known), "hexed hindered", "hexed dis=attack", "hexed damage=d4"]:
        table.do(f'condition "{name}" {condition} secret')
        assert as_the_player_sees_it() == before, condition
        gms = entries(table, name)
        changed_for_the_gm += any(gms[label] != entry for label, entry in gms_before.items())
        table.do("undo")
    assert changed_for_the_gm


def test_a_secret_conditions_armor_is_the_gms_alone(table):
    table.do("pc Kel gladiator hp=9")
    game = table.session.game
    name, effect = next((name, effect) for name, effect in game.rules.book.effects.items() if effect.ap > 0)
    table.do(f"condition Kel {name} secret")
    assert whole_sheet(game, table.fight, table.combatant("Kel")).armor == f"AP {effect.ap}"
    assert players_sheet(game, table.fight, table.combatant("Kel")).armor == "AP 0"


def test_a_secret_addiction_brings_a_secret_craving(table):
    table.do("pc Kel gladiator hp=9")
    before = entries(table, "Kel")
    table.do("condition Kel addicted-to-oil-of-razorleaf secret", "wait 48")
    assert "craving" in table["Kel"]["conditions"]
    assert entries(table, "Kel", players_sheet) == before


@pytest.mark.parametrize("lost", [{"vocation": "gone"}, {"race": "gone"}, {"gear": ("gone",), "skills": ("gone",)}])
def test_a_sheet_outlasts_content_that_was_taken_away(table, lost):
    table.do(BEX)
    bex = table.combatant("Bex")
    sheet = players_sheet(table.session.game, table.fight, bex.but(sheet=evolve(bex.sheet, **lost)))
    assert "Finesse 14" in sheet_text(sheet)


def test_a_debt_is_on_the_sheet(table):
    table.do("pc Kel gladiator hp=9 gear=brigandine tals=0", "set Kel brigandine=d6", "repair Kel")
    owed = -table["Kel"]["resources"]["tals"]
    assert f"owes {owed} tals" in whole_sheet(table.session.game, table.fight, table.combatant("Kel")).summary


def test_a_condition_does_not_name_someone_hidden(table):
    table.do("pc Kel gladiator hp=9", "add Lurker hd=1", "hide Lurker", "start @ 1", "condition Kel dazed until=Lurker")
    assert "Lurker" in entries(table, "Kel")["dazed"][1]
    assert "Lurker" not in str(entries(table, "Kel", players_sheet))


def test_the_shell_prints_a_page_that_escapes_and_never_overwrites(table, tmp_path):
    table.do(BEX + ' goals="<script>x</script>"', "pc Dax mystic hp=5", "condition Bex hexed secret")
    page = tmp_path / "sheets.html"
    assert shell("sheet", "party", "-o", page).returncode == 0
    text = page.read_text(encoding="utf-8")
    assert text.count("<article>") == 2
    assert "&lt;script&gt;" in text
    assert "<script" not in text
    assert "hexed" not in text
    assert shell("sheet", "dax", "-o", page).returncode == 1
    assert page.read_text(encoding="utf-8") == text
    assert shell("sheet", "be", "--from", table.path).stdout.startswith("Bex · Assassin 1 · 9/9 HP")
    assert "Bex" in shell("sheet", "Bux").stderr


@synchronous
async def test_the_screen_prints_without_a_command(table, campaign):
    table.do(BEX, "pc Dax mystic hp=5", "condition Bex hexed secret")
    async with playing(table, SMALL) as screen:
        await screen.press("<down>", "i")
        assert "In a fight" in screen.text
        await screen.press("P", "2")
        assert "The page is written" in screen.text
    text = (campaign.home / "sheets" / "party.html").read_text(encoding="utf-8")
    assert text.count("<article>") == 2
    assert "hexed" not in text

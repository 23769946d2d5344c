"""Damage that is called out as a total: "hit for 6"."""

import pytest

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.errors import Refused
from pf_tracker.game.tokens import faces_in
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.widgets.waiting_rolls import WaitingRolls
from tests.table import Table

GAMES = {
    "planet-fantasy": ["pc Gor berserker might=12 hp=40 gear=great", "add Brute hd=1 hp=40 ap=2"],
    "rbf": ["pc Gor hp=40 melee=3", "add Brute tn=12 hp=40", "set Brute ap=2"],
    "snow-hack": ["pc Gor hp=40", "add Brute dc=12 hp=40", "set Brute ap=2"],
}


@pytest.fixture(params=GAMES)
def duel(campaign, request):
    table = Table(campaign, request.param)
    table.do(*GAMES[request.param])
    return table


def sheet_for(table, line):
    return RollSheet(table.session, table.session.parser(line).parse())


@pytest.mark.parametrize("said", ["hit for 9", "crit for 9", "hits, for nine", "@ crit for 9", "hit @ for 9"])
def test_a_total_takes_no_bonus_and_no_critical_but_meets_armor(duel, said):
    duel.do(f"attack Gor Brute {said}")
    assert duel["Brute"]["hp"] == 40 - (9 - 2)
    assert FightFile.open(duel.path).history.steps == duel.session.history.steps


@pytest.mark.parametrize("damage", ["d6+2", "4"])
@pytest.mark.parametrize("line", ["attack Brute Gor crit for 9", "pack Brute Gor @ crit for 9"])
def test_a_total_stands_for_a_foes_damage_with_or_without_dice(duel, damage, line):
    duel.do(f"set Brute damage={damage}", line)
    assert duel["Gor"]["hp"] == 31


@pytest.mark.parametrize(("attacker", "target", "left"), [("Gor", "Brute", 33), ("Brute", "Gor", 31)])
def test_the_roll_sheet_takes_a_total_with_the_result(duel, attacker, target, left):
    sheet = sheet_for(duel, f"attack {attacker} {target}")
    sheet.answer(sheet.asks[0].key, faces_in("crit for 9"))
    assert sheet.asks == []
    with duel.session.saving():
        sheet.take()
    assert duel[target]["hp"] == left


def test_the_roll_sheet_refuses_a_total_for_a_miss(duel):
    sheet = sheet_for(duel, "attack Gor Brute")
    with pytest.raises(Refused, match="no total"):
        sheet.answer(sheet.asks[0].key, faces_in("miss for 9"))
    assert (len(sheet.asks), sheet.answered) == (1, [])


def test_a_fix_gives_a_total_and_keeps_a_later_one(duel):
    duel.do("attack Gor Brute hit for 5")
    first = duel.session.history.position
    duel.do("attack Gor Brute crit for 12", f"fix {first} attack Gor Brute hit for 7")
    assert duel["Brute"]["hp"] == 40 - (7 - 2) - (12 - 2)


def test_the_preview_tells_a_total_from_a_face(duel):
    assert "total 4" in duel.preview("attack Gor Brute hit for 4")
    assert "total" not in duel.preview("attack Gor Brute hit @ 4 4")


def test_a_total_that_nothing_takes_is_refused(duel):
    duel.refuses("attack Gor Brute miss for 6", "no damage")
    duel.refuses("attack Gor Brute hit for", "after `for`")
    duel.refuses("attack Gor Brute hit for lots", "after `for`")
    duel.refuses("attack Gor Brute @ for 6", "total of damage")


def test_a_total_is_for_one_attack_of_a_routine(duel):
    duel.do('set Brute attacks="bite d6,tail d4"')
    duel.refuses("attack Brute Gor crit for 6", "Name one of bite")
    duel.do("attack Brute Gor tail crit for 6")
    assert duel["Gor"]["hp"] == 34


def test_plus_damage_follows_a_total(duel):
    duel.do('set Brute attacks="bite d6 plus 2 fire"', "attack Brute Gor hit for 6")
    assert duel["Gor"]["hp"] == 32


def test_a_critical_multiplies_the_plus_damage_but_not_the_total(table):
    table.do("pc Gor berserker hp=40", 'add Brute hd=1 attacks="bite d6 plus 2 fire"', "attack Brute Gor crit for 9")
    assert table["Gor"]["hp"] == 40 - 9 - 2 * 3


def test_the_for_in_a_name_is_no_total(duel):
    duel.do('rename Gor "Miss Gor"', 'rename Brute "Sword for Hire"')
    duel.do("attack Miss Gor Sword for Hire miss", "attack Miss Gor Sword for Hire hit for 9")
    assert duel["Sword for Hire"]["hp"] == 40 - (9 - 2)


def test_a_foes_total_outlasts_another_step_while_rolls_wait(table):
    table.do("pc Gor berserker hp=40", "add 2 Imp hd=1 damage=d4")
    rolls = WaitingRolls(table.session, sheet_for(table, "pack Imp 1 Gor @ hit for 9"), lambda ask: True)
    table.do("note It rains.")
    rolls.keep_up()
    rolls.answer(rolls.current.key, ["miss"])
    with table.session.saving():
        rolls.sheet.take()
    assert table["Gor"]["hp"] == 40 - 9


@pytest.mark.parametrize(
    ("fixed", "is_lost"),
    [("attack Gor Brute miss", True), ("attack Gor Brute crit", True), ("attack Gor Brute hit for 7", False)],
)
def test_a_fix_says_when_it_drops_a_total(duel, fixed, is_lost):
    duel.do("attack Gor Brute hit for 6")
    step = duel.session.history.position
    said = duel.do(f"fix {step} {fixed}")
    assert (f"The total of 6 that was called in step {step} no longer counts." in said) == is_lost


def test_a_fix_says_when_a_later_step_loses_its_total(table):
    table.do("pc Gor berserker might=12 hp=40", "add Brute hd=1 hp=40", "set Gor might=12 hp=39")
    step = table.session.history.position
    table.do("attack Gor Brute @ 9 for 6")
    assert "total" not in table.do(f"fix {step} set Gor hp=38")
    assert f"total of 6 that was called in step {step + 1}" in table.do(f"fix {step} set Gor might=4")

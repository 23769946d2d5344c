"""What players really call out: results, numbers in words, rolls in any order, signs and loot."""

import pytest

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.errors import Refused


def sheet_for(table, line):
    return RollSheet(table.session, table.session.parser(line).parse())


def waiting(table, sheet):
    return [(table.fight[ask.who].name, ask.what) for ask in sheet.asks]


@pytest.mark.parametrize("line", ["attack Rat 1 crit @ 1", "attack Rat 1 @ crit, one", "attack Rat 1 critical @ one"])
def test_a_result_stands_for_the_d20(running, line):
    running.do(line)
    assert running["Rat 1"]["hp"] == 3


def test_results_and_faces_mix(gathered):
    gathered.do("start @ failed 2")
    assert gathered.json()["order"] == ["Gor", "Rat 1", "Rat 2", "Tara"]
    gathered.refuses("damage Gor d6 @ pass", "takes the face of a d6")
    gathered.refuses("attack Gor Rat 1 hit miss", "one result")


def test_initiative_is_taken_in_any_order(gathered):
    sheet = sheet_for(gathered, "start")
    assert waiting(gathered, sheet) == [("Tara", "initiative"), ("Gor", "initiative")]
    sheet.answer(sheet.asks[1].key, ["pass"])
    sheet.answer(sheet.asks[0].key, [19])
    sheet.take()
    assert gathered.json()["order"] == ["Gor", "Rat 1", "Rat 2", "Tara"]


def test_a_roll_that_hangs_on_another_waits_for_it(running):
    running.do("give Gor leather", "damage Tara 99")
    sheet = sheet_for(running, "end")
    assert waiting(running, sheet) == [("Tara", "Out of Action"), ("Gor", "leather")]
    sheet.answer(sheet.asks[1].key, [1])
    sheet.answer(sheet.asks[0].key, [3])
    assert waiting(running, sheet) == [("Tara", "coming round")]
    sheet.roll_the_rest()
    sheet.take()
    assert (running["Tara"]["status"], running["Gor"]["use_dice"]["leather"]) == ("up", "d4")


def test_faces_left_over_go_to_the_same_rollers_damage_and_a_wrong_one_changes_nothing(running):
    sheet = sheet_for(running, "attack Rat 1")
    with pytest.raises(Refused, match="d8 has no 9"):
        sheet.answer(sheet.asks[0].key, [5, 9])
    assert sheet.answered == []
    sheet.answer(sheet.asks[0].key, [5, 4])
    sheet.take(by="Tara")
    assert (sheet.asks, running["Rat 1"]["hp"], running.session.history.last.by) == ([], 2, "Tara")


@pytest.mark.parametrize(
    ("change", "key", "value", "logged"),
    [
        ("hp=-3", "hp", 17, "20 → 17"),
        ("hp=-99", "hp", 0, "20 → 0"),
        ("max_hp=+5 hp=+2", "max_hp", 25, "20 → 25"),
        ("ap=+1", "ap", 1, "0 → 1"),
    ],
)
def test_a_sign_is_a_change_and_the_log_has_both_values(gathered, change, key, value, logged):
    assert logged in gathered.do(f"set Tara {change}")
    assert gathered["Tara"][key] == value


def test_a_sign_changes_a_list_or_dice(gathered):
    gathered.do("set Tara items=map,key", "set Tara items=+ruby,rope,-Map gear=+shield", "set Rat 1 damage=+2")
    sheet = gathered.combatant("Tara").sheet
    assert (sheet.items, sheet.gear) == (("key", "ruby", "rope"), ("one-handed", "shield"))
    assert str(gathered.combatant("Rat 1").sheet.damage) == "d4+2"
    gathered.refuses("set Tara items=-map", "no map")
    gathered.refuses("set Tara items=map,+key", "whole list")


def test_accents_count_only_where_they_tell_names_apart(table):
    table.do("pc Zoë mystic hp=9", "pc Søren mystic hp=9", "damage soren 1", "pc Zoe mystic hp=9", "damage zoe 2")
    assert [table[name]["hp"] for name in ("Søren", "Zoë", "Zoe")] == [8, 9, 7]

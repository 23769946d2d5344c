"""Names, numbers and tags, and the party's way to the next fight."""

import pytest

from tests.fights import names
from tests.table import Table


def test_a_lone_foe_has_no_number_until_a_second_joins(table):
    table.do("add Rat hd=1")
    assert names(table) == ["Rat"]
    table.do("add rat hd=1")
    assert names(table) == ["Rat 1", "Rat 2"]


def test_numbers_never_shift_and_are_never_reused(table):
    table.do("add 3 Rat hd=1", "remove Rat 1, Rat 3", "add Rat hd=1")
    assert names(table) == ["Rat 2", "Rat 4"]


def test_a_renamed_foe_keeps_its_name_when_the_pack_grows(table):
    table.do("add Rat hd=1", "rename Rat Whiskers", "add Rat hd=1")
    assert names(table) == ["Whiskers", "Rat 2"]


def test_a_foe_never_takes_a_name_in_use(table):
    table.do("pc Rat warlord", 'pc "Rat 2" warlord', "add 2 Rat hd=1")
    assert names(table) == ["Rat", "Rat 2", "Rat 1", "Rat 3"]


def test_the_longest_name_leaves_room_for_its_number(table):
    table.do(f"add 2 {'x' * 60} hd=1")
    assert [(len(name) <= 60, name[-2:]) for name in names(table)] == [(True, " 1"), (True, " 2")]


def test_hp_is_rolled_copy_by_copy(table):
    table.do("add 2 Rat hd=1 @ 3 7")
    assert (table["Rat 1"]["hp"], table["Rat 2"]["hp"]) == (3, 7)


@pytest.mark.parametrize("line", ["pc tara warlord", "rename Gor TARA", "set Gor name=Tara"])
def test_two_cannot_share_a_name(gathered, line):
    gathered.refuses(line, "already")


def test_a_name_may_change_only_its_case(gathered):
    gathered.do("rename Gor GOR")
    assert "GOR" in names(gathered)


def test_tags_stay_when_others_come_and_go(gathered):
    gathered.do("remove Gor", "add Bat hd=1", "rename Tara Zed")
    assert [each.tag for each in gathered.fight.present()] == ["a", "c", "d", "e"]


def test_tags_stay_distinct_past_the_alphabet(table):
    table.do("add 60 Rat hd=1", "remove Rat 3", "add 5 Bat hd=1")
    assert len({each.tag for each in table.fight.present()}) == 64


def test_the_party_takes_along_wounds_and_lasting_conditions_and_nothing_of_the_fight(campaign, running):
    running.do("damage Tara 5", "condition Tara cursed by=Rat 1", "condition Tara dazed 3", "flee Gor")
    following = Table(campaign)
    following.session.bring_party(running.session.file)
    tara = following.combatant("Tara")
    assert names(following) == ["Tara", "Gor"]
    assert (tara.hp, tara.band, [(each.name, each.by) for each in tara.conditions]) == (15, None, [("cursed", None)])
    assert following["Gor"]["status"] == "up"

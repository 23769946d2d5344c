"""Some of an item such as `5 gems` can be parted with."""

import pytest

from pf_tracker.rules import GAME_IDS
from tests.table import Table


def items(table):
    return [list(member.sheet.items) for member in table.fight.characters()]


def pair(campaign, rules, things):
    table = Table(campaign, rules)
    table.do(*(f"pc {name} {'warlord' * (rules == 'planet-fantasy')}" for name in ("Ann", "Bob")), f"give Ann {things}")
    return table


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_pile_is_split_and_comes_together_again(campaign, rules):
    table = pair(campaign, rules, "5 gems, idol")
    table.do("give Bob 2 gems from=Ann", "give Bob gem from=Ann", "drop Ann 1 gem")
    assert items(table) == [["1 gem", "idol"], ["3 gems"]]
    table.refuses("drop Bob 4 gems", "Bob has only 3 gems")
    table.do("give Ann gems from=Bob")
    assert items(table) == [["4 gems", "idol"], []]


@pytest.mark.parametrize(
    ("several", "one"),
    [("rubies", "ruby"), ("silver knives", "silver knife"), ("loaves", "loaf"), ("brooches", "brooch"),
     ("Potions of Healing", "Potion of Healing"), ("glasses", "glass"), ("pies", "pie"), ("boxes", "box"),
     ("gloves", "glove"), ("valves", "valve"), ("bronze axes", "bronze axe")],
)  # fmt: skip
def test_one_is_written_in_the_singular(campaign, several, one):
    table = pair(campaign, "rbf", f"2 {several}")
    table.do(f"give Bob {one} from=Ann")
    assert items(table) == [[f"1 {one}"], [f"1 {one}"]]
    table.do(f"give Bob 1 {one} from=Ann")
    table.do(f"drop Bob 2 {several}")
    assert items(table) == [[], []]


def test_a_number_in_a_name_makes_no_pile(campaign):
    table = pair(campaign, "planet-fantasy", "10 foot pole, 10 foot pole")
    table.refuses("drop Ann 2 foot pole", "does not carry")
    table.do("give Bob 10 foot pole, 10 foot pole from=Ann")
    assert items(table) == [[], ["10 foot pole", "10 foot pole"]]


def test_some_are_sold(campaign):
    table = pair(campaign, "planet-fantasy", "5 gems")
    assert "sells 2 gems for 80 tals" in table.do("sell Ann 2 gems for 80")
    assert (items(table), table["Ann"]["resources"]) == ([["3 gems"], []], {"tals": 80})

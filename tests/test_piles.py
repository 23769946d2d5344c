"""Some of an item such as `5 gems` can be parted with."""

import pytest

from pf_tracker import limits
from pf_tracker.commands.language.deals import Deals
from pf_tracker.fight.model import Thing
from pf_tracker.game.presentation import Lot
from pf_tracker.rules import GAME_IDS
from tests.table import Table, shell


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
    assert items(table) == [["1 of the gems", "idol"], ["3 gems"]]
    table.refuses("drop Bob 4 gems", "Bob has only 3 gems")
    table.do("give Ann gems from=Bob")
    assert items(table) == [["4 gems", "idol"], []]


@pytest.mark.parametrize(
    ("several", "one"),
    [("rubies", "ruby"), ("silver knives", "silver knife"), ("loaves", "loaf"), ("brooches", "brooch"),
     ("Potions of Healing", "Potion of Healing"), ("glasses", "glass"), ("pies", "pie"), ("boxes", "box"),
     ("gloves", "glove"), ("valves", "valve"), ("bronze axes", "bronze axe"), ("slaves", "slave"),
     ("pickaxes", "pickaxe"), ("potatoes", "potato"), ("thieves", "thief"), ("teeth", "tooth"),
     ("gems worth 50 tals", "gem worth 50 tals")],
)  # fmt: skip
def test_one_is_named_in_the_singular_and_keeps_the_words_of_its_pile(campaign, several, one):
    table = pair(campaign, "rbf", f"2 {several}")
    table.do(f"give Bob {one} from=Ann")
    assert items(table) == [[f"1 of the {several}"]] * 2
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


@pytest.mark.parametrize(
    ("pile", "part", "left"),
    [("1,000 copper coins", "300 copper coins", "700 copper coins"), ("100 gold", "40 gold", "60 gold"),
     ("5 wolf teeth", "2 wolf teeth", "3 wolf teeth"), ("50 feet of wire", "20 feet of wire", "30 feet of wire")],
)  # fmt: skip
@pytest.mark.parametrize("rules", ["planet-fantasy", "rbf"])
def test_a_number_and_the_piles_own_words_split_it(campaign, rules, pile, part, left):
    table = pair(campaign, rules, pile)
    table.do(f"give Bob {part} from=Ann")
    assert items(table) == [[left], [part]]


@pytest.mark.parametrize("rules", GAME_IDS)
def test_piles_of_the_same_are_carried_as_one(campaign, rules):
    table = pair(campaign, rules, "1 gem, 1 gem")
    assert items(table) == [["2 x gem"], []]
    assert "Ann parts with 1 gem." in table.do("drop Ann gem")
    table.do("give Ann 3 gems")
    assert items(table) == [["4 gems"], []]


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_pile_beats_a_name_that_starts_the_same(campaign, rules):
    table = pair(campaign, rules, "5 pearls, 1 pearl necklace")
    table.do("give Bob 1 pearl from=Ann", "give Bob pearl from=Ann")
    assert items(table) == [["3 pearls", "1 pearl necklace"], ["2 pearls"]]


def test_a_chosen_part_is_not_read_as_words(campaign):
    table = pair(campaign, "planet-fantasy", "5 gems, 1 gemstone, 1 of the gemstones of Ur")
    session, lot = table.session, Lot.of_item(Thing(name="5 gems"))
    session.take(Deals(session).drop(table.combatant("Ann"), lot.part(1)), session.dice)
    assert items(table)[0] == ["4 gems", "1 gemstone", "1 of the gemstones of Ur"]


def test_one_of_a_pile_with_the_longest_name_is_saved(campaign):
    name = "gems of ".ljust(limits.NAME_LENGTH - 2, "z")
    table = pair(campaign, "rbf", f"2 {name}")
    table.do(f"give Bob 1 {name} from=Ann")
    assert not shell("do", table.path, f"drop Bob 1 {name}").stderr


@pytest.mark.parametrize(
    ("first", "second"),
    [("+1 darts", "-1 darts"), ("roses", "rosés"), ("roses", "ros"), ("glass", "glas"), ("keys (a)", "keys a")],
)
def test_piles_that_are_spelt_nearly_alike_are_told_apart(campaign, first, second):
    table = pair(campaign, "rbf", f"2 {first}, 2 {second}")
    table.do(f"treasure 5 {second}", f"give Bob 2 {first} from=Ann", f"give Bob 1 {first}")
    assert (items(table), table.json()["treasure"]) == ([[f"2 {second}"], [f"3 {first}"]], [f"5 {second}"])


def test_accents_need_not_be_typed_but_a_wrong_sign_is_refused(campaign):
    table = pair(campaign, "rbf", "5 épées, 2 +1 darts")
    table.do("treasure 4 rosés", "drop Ann 2 epees", "award Bob 2 roses")
    table.refuses("drop Ann 2 -1 darts", "does not carry")
    table.refuses("drop Ann 1 -1 dart", "does not carry")
    assert items(table) == [["3 épées", "2 +1 darts"], ["2 rosés"]]


@pytest.mark.parametrize("rules", GAME_IDS)
@pytest.mark.parametrize("things", ["gem, 2 gems", "2 gems, gem", "gem, gem, Gem"])
def test_a_thing_without_a_number_counts_as_one(campaign, rules, things):
    table = pair(campaign, rules, things)
    table.refuses("drop Ann 4 gems", "has only 3")
    table.do("drop Ann 3 gems")
    assert items(table) == [[], []]


@pytest.mark.parametrize("one", ["mantis", "chrysalis", "iris", "bus", "cactus", "valise", "vise", "turquoise"])
def test_one_is_taken_from_a_pile_in_ses(campaign, one):
    several = one + ("es" if one.endswith("s") else "s")
    table = pair(campaign, "rbf", f"3 {several}")
    table.do(f"drop Ann {one}")
    assert items(table)[0] == [f"2 {several}"]


@pytest.mark.parametrize("thing", ["gp gem", "credit chip", "gold piece ring"])
def test_what_a_thing_is_worth_is_no_count(campaign, thing):
    table = pair(campaign, "rbf", f"100 {thing}, 3 gold rings")
    table.do(f"treasure 500 {thing}", f"give Ann 50 {thing}, 2 gold rings")
    assert items(table)[0] == [f"100 {thing}", "5 gold rings", f"50 {thing}"]
    assert table.json()["treasure"] == [f"500 {thing}"]

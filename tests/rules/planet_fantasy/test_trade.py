"""Buying and selling. Prices are the rulebook's, and a sale brings half, rounded down."""

import re

import pytest

from pf_tracker.errors import Refused

BOOK = {
    "light": 12, "one-handed": 25, "great": 50, "bow": 50, "crossbow": 75, "thrown": 25, "pistol": 100, "rifle": 200,
    "harness": 50, "leather": 100, "brigandine": 350, "squamata": 600, "breastplate": 1000, "bracers": 100,
    "shield": 50, "backpack": 5, "glow-oil": 2, "tool-set": 2, "iron-spike": 1, "glowglobe": 10, "hand-mirror": 5,
    "ration": 15, "fresh-food": 5, "rope": 1, "small-sack": 1, "large-sack": 2, "thieves-tools": 25,
    "flint-and-steel": 3, "torches": 1, "wineskin": 1, "kohol": 1, "chirurgeons-kit": 10, "arrows": 10,
    "irradium-bolts": 10, "irradium-slugs": 10,
}  # fmt: skip


def holdings(table):
    return table.session.game.presentation.holdings(table.fight.characters()[0])


def test_the_price_list_is_the_rulebooks(table):
    wares = table.session.game.presentation.wares()
    assert sorted((ware.word, ware.price) for ware in wares) == sorted(BOOK.items())


def test_each_ware_costs_its_price_and_sells_for_half(table):
    table.do("pc Ann warlord tals=5000")
    for word, price in BOOK.items():
        before = holdings(table).money
        table.do(f"buy Ann {word}")
        assert (holdings(table).money, [lot.offer for lot in holdings(table).lots]) == (before - price, [price // 2])
        table.do(f"sell Ann {holdings(table).lots[0].word}")
        assert (holdings(table).money, holdings(table).lots) == (before - price + price // 2, [])


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("buy Ann 3 daggers, rope", 100 - 36 - 1),
        ("buy Ann leather", 0),
        ("buy Ann +1 sword, map for 90 tals", 10),
        ('buy Ann "table for 2" for 5', 95),
        ("sell Ann axe, idol for 1,200", 1300),
    ],
)
def test_the_total(table, command, left):
    table.do("pc Ann warlord tals=100 gear=axe items=idol", command)
    assert holdings(table).money == left


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("buy Ann leather, rope", "costs 101 tals, and Ann has 100"),
        ("buy Bo rope", "keeps no purse"),
        ("buy Ann +1 sword", "no price"),
        ("buy Ann 10 tals", "not bought or sold"),
        ("buy Ann rope for -5", "whole number"),
        ("buy Ann rope for 2d6", "whole number"),
        ("buy Ann for 5", "Name something"),
        ("sell Ann idol", "no price"),
        ("sell Ann harness", "spent harness"),
        ("sell Ann rope", "does not carry"),
    ],
)
def test_what_is_refused(table, command, why):
    table.do("pc Ann warlord tals=100 gear=harness items=idol", "pc Bo mystic", "set Ann harness=spent")
    with pytest.raises(Refused, match=why):
        table.do(command)


@pytest.mark.parametrize(("sold", "kept"), [("d4", "d6"), ("d6", "d4")])
def test_of_two_alike_the_one_chosen_is_sold(table, sold, kept):
    table.do("pc Ann warlord tals=100 gear=leather", "set Ann leather=d4", "buy Ann leather")
    table.do(f"sell Ann {next(lot.word for lot in holdings(table).lots if lot.state == sold)}")
    assert [lot.state for lot in holdings(table).lots] == [kept]


def test_restocking_is_offered_with_its_price(table):
    table.do("pc Ann warlord gear=bow,harness", "set Ann arrows=d4 harness=spent")
    notes = {option.command: option.note for option in table.session.game.presentation.downtime(table.fight)}
    assert notes["restock Ann"].startswith("60 tals")


@pytest.mark.parametrize(
    "line", ["give Bo 1 tal", "give Bo 1 tal from=Ann", "drop Ann 1 tal", "drop Ann 2 tals", "buy Ann dagger for 1"]
)
def test_one_tal_is_no_plural(table, line):
    table.do("pc Ann warlord tals=1", "pc Bo warlord tals=0")
    assert re.search(r"\b1 tal\b", said := table.do(line))
    assert "1 tals" not in said

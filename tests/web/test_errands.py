"""A seated phone between fights."""

import pytest

from tests.table import Table
from tests.web.seated import Desk

TARA = "pc Tara warlord might=10 gear=dagger tals=30"
GOR = "pc Gor berserker might=10 gear=dagger tals=5"


@pytest.fixture
def tara(table):
    table.do(TARA, GOR)
    return Desk(table.session).phone("Tara")


def listed(player, kind):
    return {line["name"]: line for line in player.sees["errands"]["lists"].get(kind, ())}


def errand(player, kind, name, **more):
    word = listed(player, kind)[name]["word"]
    if "to" in more:
        more["to"] = next(friend["id"] for friend in player.sees["errands"]["friends"] if friend["name"] == more["to"])
    return {"do": "errand", "stamp": player.sees["errands"]["stamp"], "kind": kind, "word": word, **more}


def purses(table):
    return [table[name]["resources"]["tals"] for name in ("Tara", "Gor")]


def test_buying_and_selling_are_steps_at_the_books_prices(table, tara):
    price, before = 25, table.fight
    tara.send(**errand(tara, "buy", "Sword"))
    assert purses(table) == [30 - price, 5]
    tara.send(**errand(tara, "sell", "sword"))
    assert purses(table) == [30 - price + price // 2, 5]
    table.do("undo", "undo")
    assert table.fight == before


def test_a_tap_that_is_sent_twice_counts_once_and_anothers_shopping_stops_none(table, tara):
    request = errand(tara, "buy", "Dagger")
    table.do("buy Gor dagger for 1")
    tara.send(**request)
    tara.is_refused("Look again", **request)


def test_things_and_money_are_handed_over(table, tara):
    table.do('give Tara "gift for 500"')
    tara.send(**errand(tara, "give", "Money", to="Gor", amount=12))
    assert purses(table) == [18, 17]
    gift = next(name for name in listed(tara, "give") if "500" in name)
    assert gift not in listed(tara, "sell")
    tara.send(**errand(tara, "give", gift, to="Gor"))
    assert (list(table.combatant("Tara").sheet.items), list(table.combatant("Gor").sheet.items)) == (
        [],
        ["gift for 500"],
    )


@pytest.mark.parametrize(
    ("kind", "name", "change", "because"),
    [
        ("give", "Money", {"to": "Gor", "amount": 31}, "from 1 to 30"),
        ("give", "Money", {"to": "Gor", "amount": -1}, "from 1 to 30"),
        ("give", "Money", {"to": "Tara", "amount": 1}, "not one of"),
        ("give", "dagger", {"to": "Gor", "word": "dagger from=Gor"}, "not one of"),
        ("buy", "Sword", {"word": "sword for 0"}, "not one of"),
        ("sell", "dagger", {"word": "dagger for 900"}, "not one of"),
    ],
)
def test_a_phone_sets_no_terms_of_its_own(table, tara, kind, name, change, because):
    to = {"to": table.combatant(change["to"]).lasting_id} if "to" in change else {}
    tara.is_refused(because, **errand(tara, kind, name) | change | to)


def test_some_of_a_pile_is_handed_over(table, tara):
    table.do("give Tara 5 gems")
    tara.is_refused("from 1 to 5 gems", **errand(tara, "give", "5 gems", to="Gor", amount=6))
    tara.send(**errand(tara, "give", "5 gems", to="Gor", amount=2))
    assert (table["Tara"]["items"], table["Gor"]["items"]) == (["3 gems"], ["2 gems"])


def test_a_thing_goes_to_whoever_was_tapped_though_names_have_been_swapped(table, tara):
    table.do("pc Kel warlord might=10", "give Tara idol")
    request = errand(tara, "give", "idol", to="Gor")
    table.do("rename Gor Old Gor", "rename Kel Gor")
    tara.send(**request)
    assert (table["Old Gor"]["items"], table["Gor"]["items"]) == (["idol"], [])


def test_a_short_purse_buys_nothing(table, tara):
    table.do("drop Tara 30 tals")
    assert listed(tara, "buy")["Sword"]["too_dear"]
    tara.is_refused("costs", **errand(tara, "buy", "Sword"))


def test_nobody_is_loaded_past_the_most_that_they_can_carry(table, tara):
    carried, freely = table.session.game.presentation.holdings(table.combatant("Gor")).load
    table.do(*(f'give Gor "stone {number}"' for number in range(2 * freely - carried - 1)), "give Tara idol")
    tara.send(**errand(tara, "give", "dagger", to="Gor"))
    (idol,) = set(listed(tara, "give")) - {"Money"}
    tara.is_refused("can carry no more", **errand(tara, "give", idol, to="Gor"))


def test_picks_run_out(table, tara):
    taken = 0
    while choices := listed(tara, "pick"):
        tara.send(**errand(tara, "pick", next(iter(choices))))
        taken += 1
    assert taken >= 5
    assert not any(table["Tara"]["picks"].values())
    assert table["Gor"]["picks"]["skills"] >= 4


def test_it_is_only_for_between_fights(table, tara):
    request = errand(tara, "buy", "Sword")
    table.do("add Rat hd=1", "start")
    assert tara.sees["errands"] is None
    tara.is_refused("between fights", **request)
    table.do("end")
    assert "Sword" in listed(tara, "buy")


def test_it_tells_of_no_treasure_and_nobody_hidden(table, tara):
    table.do("pc Spy assassin", "hide Spy")
    before = tara.sees
    table.do("treasure idol, 90 tals")
    assert tara.sees == before
    assert [friend["name"] for friend in before["errands"]["friends"]] == ["Gor"]


@pytest.mark.parametrize("rules", ["rbf", "snow-hack"])
def test_in_a_game_without_prices_things_are_handed_over_while_there_is_room(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample")
    me, friend = table.fight.characters()[:2]
    carried, most = table.session.game.presentation.holdings(friend).load
    table.do(f'give "{me.name}" idol, bell', *[f'give "{friend.name}" stone'] * (most - carried - 1))
    player = Desk(table.session).phone(me.name)
    assert not listed(player, "buy")
    player.send(**errand(player, "give", "idol", to=friend.name))
    assert "idol" in table.combatant(friend.name).sheet.items
    player.is_refused("can carry no more", **errand(player, "give", "bell", to=friend.name))

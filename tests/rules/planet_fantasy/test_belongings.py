"""Loot in plain words, and the purse."""

import pytest

from pf_tracker.storage.upgrades.format_2 import upgrade_step


@pytest.fixture
def tara(table):
    table.pc("Tara", gear="bow,leather")
    return table


def test_loot_is_gear_where_the_book_has_it_and_items_otherwise(tara):
    tara.do('give Tara ruby idol, 2 warriors salves, dagger, "shield", 1,200 tals')
    sheet = tara.sheet("Tara")
    assert sheet.gear == ("bow", "leather", "warriors-salve", "warriors-salve", "light")
    assert (sheet.items, tara.uses("Tara")) == (("ruby idol", "shield"), {"tals": 1200})
    tara.do("drop Tara ruby, dagger")
    assert (tara.sheet("Tara").items, len(tara.sheet("Tara").gear)) == (("shield",), 4)


def test_a_near_miss_of_gear_is_refused(tara):
    tara.refuses("give Tara sheild", "Did you mean shield")


def test_chores_come_out_of_a_purse_and_the_log_says_what_is_owed(tara):
    tara.do("give Tara 45 tals", "set Tara leather=d4 arrows=d4", "restock Tara")
    assert tara.uses("Tara") == {"tals": 35}
    assert "owes 25 tals" in tara.do("repair Tara @ 6")
    assert (tara.uses("Tara"), tara.dice("Tara")["leather"]) == ({"tals": -25}, "d6")


def test_without_a_purse_prices_are_only_stated(tara):
    assert "owes" not in tara.do("set Tara leather=d4", "repair Tara @ 6")
    assert tara.uses("Tara") == {}
    tara.refuses("drop Tara 5 tals", "no purse")


def test_contacts_fill_and_empty_the_purse(table):
    table.pc("Sable", "assassin", tals=5)
    table.do("use Sable contacts-for-tals @ 2 6 6 6 6 6", "use Sable pay-contacts @ 2")
    assert table.uses("Sable") == {"tals": 5 + 24 - 20}


def test_a_purse_outlasts_an_edit_and_the_fight(tara):
    tara.do("set Tara tals=10", "set Tara tals=+5 might=13", "give Tara rope")
    assert tara.next_fight().uses("Tara") == {"tals": 15}


@pytest.fixture
def pair(table):
    table.pc("Ann", gear="bow,axe,leather", tals=20)
    table.do("pc Bob warlord")
    return table


@pytest.mark.parametrize("words", ["+1 sword", "sword +1", "sword+1"])
def test_a_resonant_sword_is_one_thing_however_it_is_written(pair, words):
    assert "now carries sword+1" in pair.do(f"give Bob {words}")
    assert pair["Bob"]["gear"] == ["one-handed+1"]
    pair.do("drop Bob +1 sword")
    assert pair["Bob"]["gear"] == []


def test_a_named_weapon_is_used_though_a_better_one_of_its_kind_is_carried(pair):
    pair.do("give Ann Old Friend as=one-handed+2", "add Brute hd=1 hp=30")
    assert "axe" in pair.do("attack Ann Brute axe @ 3 4")
    assert pair["Brute"]["hp"] == 30 - 4
    assert "Old Friend" in pair.do("attack Ann Brute old friend @ 3 4")
    assert pair["Brute"]["hp"] == 30 - 4 - (4 + 2)


def test_a_bow_is_handed_over_without_arrows_and_found_with_them(pair):
    pair.do("set Ann arrows=d6", "give Bob bow from=Ann")
    assert (pair.dice("Ann")["arrows"], pair.dice("Bob")) == ("d6", {"arrows": "spent"})
    pair.do("give Bob arrows from=Ann", "give Ann bow")
    assert pair.dice("Bob") == {"arrows": "d6"}
    assert pair.dice("Ann")["arrows"] == "d10"


def test_the_dead_and_the_benched_get_no_share(pair):
    pair.do("pc Cyd warlord", "pc Dov warlord", "set Ann status=dead", "bench Cyd", "give Dov,Cyd,Bob,Ann 11 tals")
    assert [pair.uses(name).get("tals") for name in ("Ann", "Bob", "Cyd", "Dov")] == [20, 6, None, 5]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("give Ann,Bob rope", "each"),
        ("give Ann some tals", "not an amount"),
        ("give Ann 2d6 gems", "dice"),
        ("give Ann +1 katana", "as="),
        ("give Ann +1 rope", "resonant"),
        ("give Ann Fang, Claw as=light", "one thing"),
        ("give Ann Fang as=banana", "banana"),
        ("give Bob 21 tals from=Ann", "has 20 tals"),
        ("give Bob axe from=Ann as=great", "stays what it is"),
        ("give Ann axe from=Ann", "already"),
    ],
)
def test_what_cannot_be_meant_is_refused(pair, line, because):
    pair.refuses(line, because)


def test_quotes_force_an_item(pair):
    pair.do('give Ann "letter to Bob", "2d6 tals", "a=b"')
    assert pair["Ann"]["items"] == ["letter to Bob", "2d6 tals", "a=b"]


def test_a_debt_and_names_outlast_an_edit_and_the_fight(pair):
    pair.do("drop Ann 50 tals", "set Ann might=13 gear=+rope", "set Ann tals=+5")
    later = pair.next_fight()
    assert later.uses("Ann") == {"tals": -25}
    assert "carries the axe" in later.do("drop Ann one-handed")


def test_an_edit_takes_a_named_thing_away_by_its_kind(pair):
    pair.do("set Ann gear=-one-handed")
    assert pair["Ann"]["gear"] == ["bow", "leather"]


def test_a_fix_hands_over_the_wear_as_it_then_is(pair):
    pair.do("set Ann leather=d4", "give Bob leather, 5 tals from=Ann", "fix 3 set Ann leather=spent")
    assert (pair.dice("Bob"), pair.uses("Bob")) == ({"leather": "spent"}, {"tals": 5})


@pytest.mark.parametrize(("thing", "left"), [("arrows", "d8"), ("shield", "spent")])
def test_what_was_used_is_rolled_for_its_new_holder(pair, thing, left):
    pair.do("drop Ann leather", "give Ann shield", "add Brute hd=1", f"use Ann {thing}", f"give Bob {thing} from=Ann")
    pair.do("end @ 1")
    assert pair.dice("Bob") == {thing: left}


def test_what_was_used_rolls_at_once_if_it_becomes_a_spare(pair):
    pair.do("give Bob arrows", "use Ann arrows", "give Bob arrows from=Ann @ 1")
    assert pair.dice("Bob") == {"arrows": "d10"}
    assert "arrows [d8]" in pair.do("drop Bob arrows")


def test_a_count_is_of_lots_and_is_refused_for_ammunition(pair):
    pair.do("give Bob 3 rations, 50 tals", "buy Bob 2 rations, 2 torches")
    assert (pair["Bob"]["gear"], pair.uses("Bob")) == (["ration"] * 5 + ["torches"] * 2, {"tals": 50 - 30 - 2})
    pair.refuses("give Bob 20 arrows", "not counted")


@pytest.mark.parametrize("line", ["drop Bob shield", "sell Bob shield for 1"])
def test_of_two_alike_the_more_worn_goes_and_the_log_says_so(pair, line):
    pair.do("give Bob shield, shield", "set Bob shield=spent")
    assert "shield [spent]" in pair.do(line)
    assert pair.dice("Bob") == {"shield": "d4"}


def test_a_comma_in_quotes_is_kept_through_an_edit(pair):
    pair.do('give Bob "Smith, Esq."', "set Bob might=12 items=+key")
    assert pair.next_fight()["Bob"]["items"] == ["Smith, Esq.", "key"]


@pytest.mark.parametrize("line", ["sell Ann arrows", "drop Ann arrows", "give Bob arrows from=Ann"])
def test_arrows_that_leave_are_not_called_spent(pair, line):
    assert "has no arrows" in (log := pair.do(line))
    assert "spent" not in log


def test_a_sale_is_rounded_once(pair):
    pair.do("give Bob 3 axes", "sell Bob 3 axes")
    assert pair.uses("Bob") == {"tals": 75 // 2}


@pytest.mark.parametrize("amount", ["20 tals each", "40 tals"])
def test_a_giver_needs_only_what_the_others_get(pair, amount):
    pair.do(f"give party {amount} from=Ann")
    assert (pair.uses("Ann"), pair.uses("Bob")) == ({"tals": 0}, {"tals": 20})


def test_a_name_stands_apart_from_its_resonance(pair):
    assert "Skullsplitter +1" in pair.do("give Bob Skullsplitter as=great+1")
    pair.do("drop Bob Skullsplitter +1")
    assert pair["Bob"]["gear"] == []


def test_a_refusal_gives_the_true_reason(pair):
    pair.refuses("use Ann leather", "wearing the leather already")
    pair.do("give Bob key")
    pair.refuses("drop Bob key, key", "that many")


def test_a_count_in_a_fight_of_format_2_stays_one_lot():
    step = {"verb": "give", "arguments": {"who": 1, "things": "20 arrows, 2 daggers, 3 rations"}}
    assert upgrade_step(step, "planet-fantasy")["arguments"]["things"] == "arrows, 2 daggers,rations"

"""What the screen offers, and the rules that look-up finds."""

import pytest


def test_moves_are_offered_for_the_weapon_in_hand_while_uses_last(table):
    table.duel(gear="one-handed,bow", moves="jab,snap-shot,destruct-o-spin,second-wind,sentinel")
    assert set(table.options("Tara")) == {
        "attack Tara _ jab",
        "attack Tara _ destruct-o-spin",
        "use Tara second-wind",
        "use Tara bow",
    }
    table.do("attack Tara Brute destruct-o-spin", "use Tara second-wind")
    assert set(table.options("Tara")) == {"attack Tara _ jab", "use Tara bow"}
    table.do("use Tara bow")
    assert set(table.options("Tara")) == {"attack Tara _ snap-shot", "use Tara one-handed"}


def test_rage_and_calm_take_turns(table):
    table.pc("Gor", "berserker")
    assert table.options("Gor") == ["use Gor rage"]
    table.do("use Gor rage")
    assert table.options("Gor") == ["use Gor calm"]
    table.do("set Gor rage=spent")
    assert table.options("Gor") == []


def test_the_other_stances_are_offered(table):
    table.pc("Kel", "gladiator")
    table.do("use Kel aggressive")
    assert set(table.options("Kel")) == {"use Kel defensive", "use Kel neutral"}


def test_technicks_are_offered_while_slots_last(table):
    table.pc("Ila", "mystic", technicks="psychic-surgery,surge")
    assert table.options("Ila") == ["cast Ila psychic-surgery _", "cast Ila surge "]
    table.do("set Ila slots=0")
    assert table.options("Ila") == []


def test_what_is_carried_is_offered(table):
    table.pc("Tara", gear="light,bomb-a,poison-b,warriors-salve,torches,rope")
    uses = {f"use Tara {thing}" for thing in ("poison-b", "warriors-salve", "torches")}
    assert set(table.options("Tara")) == {"attack Tara _ bomb-a", *uses}


@pytest.mark.parametrize("line", ["damage Tara 99", "condition Tara paralytic-a"])
def test_someone_who_cannot_act_can_only_be_given_a_drug(table, line):
    table.pc("Tara", gear="light,warriors-salve", moves="jab,second-wind")
    table.do(line)
    assert table.options("Tara") == ["use Tara warriors-salve"]
    table.refuses("use Tara second-wind", "cannot act")


def test_a_foe_is_offered_each_of_its_attacks(table):
    table.do("add rogue scorpion name=Red")
    assert table.options("Red") == ["attack Red _ pincers", "attack Red _ sting", "attack Red _ ranged"]


def test_called_out_damage_asks_once_about_ammunition_and_the_shield(table):
    table.duel(gear="pistol,shield")
    table.do("start @ 5", "damage Brute 6")
    assert table.offers() == ["use Tara irradium-bolts"]
    table.do("use Tara irradium-bolts", "damage Brute 6")
    assert table.offers() == []
    table.do("next", "damage Tara 2")
    assert table.offers() == ["use Tara shield"]
    table.do("use Tara shield", "end @ 1 1")
    assert table.dice("Tara") == {"shield": "spent", "irradium-bolts": "d6"}


def test_between_fights_repairs_and_restocking_are_offered_to_those_who_need_them(table):
    table.pc("Tara", gear="bow,leather")
    table.pc("Ila", "mystic", gear="bow,leather")
    table.do("set Tara leather=d4 arrows=d4")
    offered = {each.command.strip() for each in table.session.game.presentation.downtime(table.fight)}
    always = {"rest", "night", "evening", "level _", "wander", "use _ kohol"}
    assert offered == {
        *always,
        "rest by=Ila",
        "repair Tara leather",
        "restock Tara",
        "give _",
        "craft Ila",
        "learn Ila",
    }


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("Great", "50 tals"),
        ("Light", "12 tals"),
        ("Crossbow", "75 tals"),
        ("Rifle", "d12"),
        ("Squamata", "4 AP, Use Die d10. 600 tals"),
        ("Price List", "Breastplate 1,000"),
        ("Blue Pollen", "50 tals to make"),
        ("Backpack", "2 more"),
        ("Berserker", "Hit Die d12"),
        ("Shou", "+1 HP a level"),
        ("Sneak Attack", "d6 + level"),
        ("Destruct-O-Spin", "Once a fight"),
        ("Psychic Surgery", "3d8+3"),
        ("Titian Drop", "8 h"),
        ("Poison C", "d8"),
        ("Exhausted", "disadvantage"),
        ("Ranges", "120"),
        ("Monster Damage Table", "10: d10+d12, 11+: 2d12"),
    ],
)
def test_look_up_explains_the_rules(table, name, fact):
    (topic,) = (each for each in table.session.game.presentation.topics() if each.name == name)
    assert fact in topic.text


def test_look_up_has_a_line_for_every_move_and_drug(table):
    topics = table.session.game.presentation.topics()
    kinds = [each.kind for each in topics]
    assert (kinds.count("move"), kinds.count("drug")) == (15, 12)
    assert all(each.text for each in topics)


@pytest.mark.parametrize(
    ("gear", "spent"), [("leather,leather", "leather"), ("leather,harness", "leather"), ("shield,shield", "shield")]
)
def test_restocking_is_not_offered_for_what_has_a_fresh_spare(table, gear, spent):
    table.pc("Tara", gear=gear)
    table.do(f"set Tara {spent}=spent")
    assert "restock Tara" not in {each.command for each in table.session.game.presentation.downtime(table.fight)}
    table.refuses("restock Tara", "spare")
    assert f"buys {spent}" in table.do(f"restock Tara {spent}")

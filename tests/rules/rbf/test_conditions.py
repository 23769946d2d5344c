import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.table import Table


def turns(table, count):
    """Who acts in the next turns, each with the round."""
    taken = []
    for _ in range(count):
        table.do("next")
        taken.append(f"{table.fight.acting.name} {table.fight.round}")
    return taken


def test_ignited_burns_through_armor_until_they_drop_and_roll(running):
    running.do("condition Mage ignited", "next", "next @ 7")
    assert running["Mage"]["hp"] == 33
    assert running.offers() == ["use Mage drop-and-roll"]
    running.do("use Mage drop-and-roll", "next", "next", "next")
    assert (running["Mage"]["hp"], running["Mage"]["conditions"]) == (33, ["prone"])


def test_shock_is_added_after_halving_and_before_armor(table):
    table.do("condition Vega shocked", "attack Guard Vega dodge @ 8 8")
    assert table["Vega"]["conditions"] == ["shocked"]
    table.do("attack Guard Vega dodge @ 5 5")
    assert (table["Vega"]["hp"], table["Vega"]["conditions"]) == (40 - (5 + 5 - 2), [])


def test_shock_fades_after_a_round(running):
    running.do("condition Guard shocked", "next", "next")
    assert running["Guard"]["conditions"] == []


@pytest.mark.parametrize(
    ("command", "damage"),
    [
        ("attack Vega Guard melee @ 4 5", 14),
        ("attack Vega Guard melee @ 8 8", 28),
        ("damage Guard 6", 12),
        ("damage Guard 6 pierce", 6),
        ("cast Mage telepathy Guard damage=6 @ 5 5", 6),
    ],
)
def test_the_frozen_take_double_physical_damage(table, command, damage):
    table.do("condition Guard frozen", command)
    assert table["Guard"]["hp"] == 100 - damage


def test_a_frozen_character_makes_no_defense_roll(table):
    table.do("condition Vega frozen", "attack Guard Vega @ 8 8")
    assert table["Vega"]["hp"] == 40 - (20 - 2)


def test_frozen_before_acting_acts_last_this_round(running):
    running.do("condition Guard frozen")
    assert running["Guard"]["initiative"] == 0
    assert turns(running, 2) == ["Mage 1", "Guard 1"]
    assert running["Guard"]["conditions"] == []
    assert turns(running, 3) == ["Vega 2", "Guard 2", "Mage 2"]
    assert running["Guard"]["initiative"] == 12


def test_frozen_after_acting_acts_last_next_round(running):
    running.do("next", "next", "condition Guard frozen")
    assert turns(running, 5) == ["Vega 2", "Mage 2", "Guard 2", "Vega 3", "Guard 3"]


def test_frozen_on_their_own_turn(running):
    running.do("condition Vega frozen")
    assert turns(running, 6) == ["Guard 1", "Mage 1", "Guard 2", "Mage 2", "Vega 2", "Vega 3"]


def test_frozen_on_their_own_turn_drops_once_the_turn_is_given_away(running):
    running.do("condition Vega frozen", "turn Mage")
    assert running["Vega"]["initiative"] == 0


def test_frozen_before_the_start(table):
    table.do("condition Guard frozen", "start @ 8 8 2 2")
    assert turns(table, 4) == ["Mage 1", "Guard 1", "Vega 2", "Guard 2"]


def test_thawed_by_hand_after_their_place_has_gone_by(running):
    running.do("condition Guard frozen", "next", "clear Guard frozen")
    assert turns(running, 3) == ["Guard 1", "Vega 2", "Guard 2"]


@settings(suppress_health_check=list(HealthCheck), max_examples=15)
@given(st.lists(st.sampled_from(["Vega", "Guard", "Dog", None]), min_size=9, max_size=9))
def test_no_freezing_costs_or_grants_a_turn(campaign, frozen):
    table = Table(campaign, "rbf")
    table.do("pc Vega", "add Guard tn=12", "add Dog tn=10", "start")
    taken = []
    for name in frozen:
        taken.append((table.fight.round, table.fight.acting.name))
        table.do(*([f"condition {name} frozen"] if name else []), "next")
    assert sorted(taken) == [(number, name) for number in (1, 2, 3) for name in ("Dog", "Guard", "Vega")]


@pytest.mark.parametrize(
    ("condition", "hp", "ep"),
    [("bleeding", 39, 10), ("constricted", 38, 10), ("ep-leak", 40, 9), ("soul-fire", 40, 6)],
)
def test_harm_at_the_start_of_each_turn(running, condition, hp, ep):
    running.do(f"condition Mage {condition}", "next", "next @ 4")
    assert (running["Mage"]["hp"], running["Mage"]["resources"]["ep"]) == (hp, ep)


@pytest.mark.parametrize(("condition", "lost"), [("charged", 8), ("doomed", 20)])
def test_some_miscasts_spoil_the_next_defense_only(table, condition, lost):
    table.do(f"condition Vega {condition}", *["attack Guard Vega dodge @ 8 8"] * 2)
    assert table["Vega"]["hp"] == 40 - lost


def test_the_vulnerable_dodge_with_disadvantage(table):
    table.do("condition Vega vulnerable", "attack Guard Vega dodge @ 8 5 4")
    assert table["Vega"]["hp"] == 32


def test_the_paralyzed_cannot_act(table):
    table.do("condition Vega paralyzed")
    table.refuses("attack Vega Guard", "paralyzed")

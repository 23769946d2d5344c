"""Death saves, death boxes, massive damage and recovery."""

import pytest

from tests.table import Table


@pytest.fixture
def fallen(table):
    """Wren is dying, and her turn is next."""
    table.do("start", "skip", "damage Wren 8")
    return table


def state(table, name="Wren"):
    return table.session.game.presentation.status_word(table.combatant(name)), table[name]["resources"]["death_boxes"]


@pytest.mark.parametrize(
    ("marked", "face", "after"),
    [
        (0, 2, ("dying", 1)),
        (0, 9, ("dying", 1)),
        (0, 10, ("dying", 0)),
        (0, 19, ("dying", 0)),
        (0, 1, ("dying", 2)),
        (2, 20, ("up", 2)),
        (2, 9, ("dead", 3)),
    ],
)
def test_the_death_save(fallen, marked, face, after):
    if marked:
        fallen.do(f"set Wren death_boxes={marked}")
    assert "massive" not in fallen.do(f"next @ {face}")
    assert (state(fallen), fallen.json()["active"]) == (after, "Wren")


def test_passes_do_not_add_up(fallen):
    fallen.do(*["next @ 15", "next", "next"] * 4)
    assert state(fallen) == ("dying", 0)


def test_a_1_on_the_last_box_kills_without_the_table(fallen):
    fallen.do("set Wren death_boxes=2", "next @ 1 100")
    assert state(fallen) == ("dead", 3)


@pytest.mark.parametrize(("face", "after"), [(94, ("dead", 3)), (95, ("dying", 2))])
def test_a_1_on_the_last_two_boxes_is_massive_damage(fallen, face, after):
    fallen.do("set Wren death_boxes=1", f"next @ 1 {face}")
    assert state(fallen) == after


@pytest.mark.parametrize(
    ("face", "name", "status"),
    [
        (1, "Dead", "dead"),
        (60, "Dead", "dead"),
        (61, "Messy Death", "dead"),
        (94, "Messy Death", "dead"),
        (95, "Dismembered", "down"),
        (96, "Glimpse the Cave", "down"),
        (97, "Beautiful Scar", "down"),
        (98, "Split Eye", "down"),
        (99, "Vessel", "down"),
        (100, "Blue Shift", "down"),
    ],
)
def test_the_massive_damage_table(table, face, name, status):
    assert name in table.do(f"damage Wren 16 @ {face}")
    assert (table["Wren"]["status"], table["Wren"]["hp"]) == (status, 0)
    assert list(table["Wren"]["notes"]) == ([name] if status == "down" else [])


def test_the_table_is_rolled_after_the_defense_and_the_damage(table):
    table.do("add Giant dc=15 damage=d20")
    assert "Vessel" in table.do("attack Giant Wren @ 2 16 99")


def test_a_foe_only_falls(table):
    assert "massive" not in table.do("start", "damage Wolf 100", "next", "next")
    assert (table["Wolf"]["status"], table.json()["active"]) == ("down", "Wren")


def test_a_blow_to_the_dying_marks_no_box_but_may_be_massive(fallen):
    assert "no defense" in fallen.do("attack Wren @ 6")
    assert state(fallen) == ("dying", 0)
    fallen.do("damage Wren 16 @ 30")
    assert fallen["Wren"]["status"] == "dead"


def test_the_stable_roll_nothing_and_take_no_turn(fallen):
    fallen.do("stabilize Wren", "next @ 1")
    assert (state(fallen), fallen["Wren"]["hp"], fallen.json()["active"]) == (("stable", 0), 0, "Bram")


def test_the_stable_are_dying_again_when_hurt(fallen):
    fallen.do("stabilize Wren", "damage Wren 0")
    assert state(fallen) == ("stable", 0)
    fallen.do("damage Wren 1")
    assert state(fallen) == ("dying", 0)


@pytest.mark.parametrize("line", ["stabilize Bram", "condition Bram stable", "save Bram death", "save Wolf death"])
def test_only_the_dying_are_stabilized_or_save_against_death(fallen, line):
    fallen.refuses(line, "dying")


def test_an_ally_is_offered_the_chance_to_stabilize(fallen):
    assert fallen.offers() == []
    fallen.do("next @ 10", "next")
    assert fallen.offers() == ["stabilize Wren"]


def test_healing_wakes_and_leaves_the_boxes(fallen):
    fallen.do("next @ 5", "stabilize Wren", "heal Wren 3")
    assert (state(fallen), fallen["Wren"]["hp"], fallen["Wren"]["conditions"]) == (("up", 1), 3, [])


def test_marking_the_third_box_by_hand_kills_and_reviving_clears_it(table):
    table.do("set Wren death_boxes=3")
    assert state(table) == ("dead", 3)
    table.do("revive Wren")
    assert state(table) == ("up", 2)


def test_ending_a_fight_stabilizes_the_dying_and_ends_conditions(fallen):
    fallen.do("condition Bram grappled", "end")
    assert (state(fallen), fallen["Bram"]["conditions"]) == (("stable", 0), [])


def test_with_nobody_up_the_dying_go_on_saving_by_hand(fallen):
    fallen.do("damage Bram 10", "end")
    assert "save Wren death" in fallen.offers()
    fallen.refuses("rest", "dying")
    fallen.do("save party @ 3 20")
    assert (state(fallen), state(fallen, "Bram")) == (("dying", 1), ("up", 0))


def test_a_day_restores_one_hp_and_no_box(fallen):
    fallen.do("next @ 5", "damage Bram 2", "end", "rest")
    assert (state(fallen), fallen["Wren"]["hp"], fallen["Bram"]["hp"]) == (("up", 1), 1, 9)
    fallen.do("rest 5")
    assert (fallen["Wren"]["hp"], fallen["Bram"]["hp"]) == (6, 10)


def test_an_evening_clears_one_box_of_the_living_and_no_hp(table):
    table.do("set Wren death_boxes=2 hp=3", "set Bram death_boxes=3", "evening")
    assert (state(table), table["Wren"]["hp"], state(table, "Bram")) == (("up", 1), 3, ("dead", 3))


def test_the_stable_and_the_dead_come_back_from_a_party_file_as_they_were(campaign, fallen):
    fallen.do("next @ 5", "stabilize Wren", "set Bram death_boxes=3", "export party.toml")
    loaded = Table(campaign, "snow-hack")
    loaded.do("party party.toml")
    assert (state(loaded), state(loaded, "Bram")) == (("stable", 1), ("dead", 3))


def test_what_temporary_hp_take_counts_toward_massive_damage(table):
    table.do("set Wren temp_hp=1", "damage Wren 16 @ 50")
    assert table["Wren"]["status"] == "dead"

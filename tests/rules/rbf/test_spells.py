import pytest

CRITICAL, SUCCESS, FAILURE, FUMBLE = "8 7", "5 5", "5 4", "2 3"
"""Faces for a skill of 2 against TN 12."""


def ep(table):
    return table["Mage"]["resources"]["ep"]


@pytest.mark.parametrize(("faces", "damage"), [(CRITICAL, 18), (SUCCESS, 9), (f"{FAILURE} 1", 9), (f"{FUMBLE} 1", 0)])
def test_a_spell_always_costs_and_only_a_critical_failure_loses_it(table, faces, damage):
    table.do(f"cast Mage telekinetics Guard cost=3 damage=9 @ {faces}")
    assert (table["Guard"]["hp"], ep(table)) == (100 - damage, 7)


@pytest.mark.parametrize(
    ("skill", "conditions"),
    [("pyromancy", ["ignited"]), ("cryomancy", ["frozen"]), ("electromancy", ["shocked"]), ("telepathy", [])],
)
def test_a_critical_hit_leaves_a_condition_that_does_not_add_to_it(table, skill, conditions):
    table.do(f"cast Mage {skill} Guard damage=5 @ {SUCCESS}")
    assert table["Guard"]["conditions"] == []
    table.do(f"cast Mage {skill} Guard damage=5 @ {CRITICAL}")
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (85, conditions)


def test_one_roll_against_the_toughest_serves_every_target(table):
    log = table.do("add Dog tn=10 hp=20", f"cast Mage electromancy Dog,Guard damage=d6 causes=Shocked @ {SUCCESS} 4")
    assert "TN 12" in log
    assert (table["Guard"]["hp"], table["Dog"]["hp"], table["Dog"]["conditions"]) == (96, 16, ["shocked"])


def test_a_spell_may_heal(table):
    table.do("set Vega hp=0", f"cast Mage vivithurgy Vega heal=2d4 @ {SUCCESS} 2 3")
    assert (table["Vega"]["hp"], table["Vega"]["status"]) == (5, "up")


@pytest.mark.parametrize(("skill", "face"), [("cryomancy", 6), ("metaphysics", 3), ("telepathy", 2)])
def test_some_miscasts_halve_the_spell(table, skill, face):
    table.do(f"cast Mage {skill} Guard damage=d10 @ {FAILURE} 9 {face}")
    assert table["Guard"]["hp"] == 96


def test_spells_that_cannot_be_cast_are_refused(table):
    table.refuses("cast Vega pyromancy", "untrained")
    table.refuses("check Vega pyromancy", "untrained")
    table.refuses("cast Mage pyromancy cost=11", "has 10")
    table.refuses("cast Mage pyromancy damage=4", "target")
    table.refuses("cast Mage melee")
    table.do("condition Mage vivithurgy-lost")
    table.refuses("cast Mage vivithurgy", "vivithurgy-lost")


@pytest.mark.parametrize(
    ("skill", "faces", "hp_lost", "ep_left", "conditions"),
    [
        ("chronomancy", f"{FAILURE} 5", 0, 8, ["slowed"]),
        ("chronomancy", f"{FAILURE} 6 7", 7, 8, []),
        ("cryomancy", f"{FAILURE} 2", 3, 8, ["encased"]),
        ("cryomancy", f"{FAILURE} 3", 0, 8, ["ep-frozen"]),
        ("cryomancy", f"{FUMBLE} 1", 8, 8, ["frozen"]),
        ("electromancy", f"{FAILURE} 2", 3, 8, ["charged"]),
        ("electromancy", f"{FAILURE} 3", 0, 8, ["ep-shocked"]),
        ("electromancy", f"{FUMBLE} 1", 8, 8, ["shocked"]),
        ("illusion", f"{FAILURE} 3", 1, 8, []),
        ("metaphysics", f"{FAILURE} 1", 0, 8, ["resisted"]),
        ("metaphysics", f"{FAILURE} 2", 0, 6, []),
        ("necromancy", f"{FAILURE} 5", 0, 0, []),
        ("necromancy", f"{FAILURE} 6", 0, 8, ["doomed"]),
        ("necromancy", f"{FUMBLE} 3", 5, 8, ["infested"]),
        ("pyromancy", f"{FAILURE} 1", 0, 8, ["ignited"]),
        ("pyromancy", f"{FUMBLE} 1", 13, 8, []),
        ("telekinetics", f"{FAILURE} 4", 0, 8, ["exhausted"]),
        ("telepathy", f"{FAILURE} 3", 5, 8, []),
        ("telepathy", f"{FAILURE} 6", 0, 8, ["paralyzed"]),
        ("verdancy", f"{FAILURE} 4", 0, 5, []),
        ("verdancy", f"{FUMBLE} 2", 2, 8, ["constricted"]),
        ("vivithurgy", f"{FAILURE} 2", 4, 8, []),
        ("vivithurgy", f"{FAILURE} 3", 0, 8, ["bleeding"]),
    ],
)
def test_a_miscasts_numbers_fall_on_the_caster(table, skill, faces, hp_lost, ep_left, conditions):
    table.do(f"cast Mage {skill} cost=2 @ {faces}")
    assert (table["Mage"]["hp"], ep(table), table["Mage"]["conditions"]) == (40 - hp_lost, ep_left, conditions)


def test_a_missing_6_is_rolled_again_and_a_summoning_is_picked(table):
    log = table.do(f"cast Mage pyromancy @ {FUMBLE} 6 6 4 3")
    assert log.count("rolls again (house rule") == 2
    assert "ifrit" in log


def test_shocked_ep_makes_only_the_next_spell_cost_5_more(table):
    table.do("condition Mage ep-shocked", *[f"cast Mage illusion cost=1 @ {SUCCESS}"] * 2)
    assert ep(table) == 3


def test_frozen_ep_shatters_when_any_is_spent(table):
    table.do("condition Mage ep-frozen", f"cast Mage illusion @ {SUCCESS}")
    assert ep(table) == 10
    table.do(f"cast Mage illusion cost=1 @ {SUCCESS}")
    assert (ep(table), table["Mage"]["conditions"]) == (0, [])


@pytest.mark.parametrize(
    ("condition", "skill", "faces", "miscast"),
    [
        ("resisted", "illusion", "6 5", True),
        ("resisted", "illusion", "6 6", False),
        ("wary-flesh", "vivithurgy", "6 5", True),
        ("wary-flesh", "illusion", "5 5", False),
        ("chaos-cursed", "illusion", "8 5 4", True),
    ],
)
def test_lasting_miscasts_hamper_later_spells(table, condition, skill, faces, miscast):
    assert ("miscast" in table.do(f"condition Mage {condition}", f"cast Mage {skill} @ {faces}")) == miscast

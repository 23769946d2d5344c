"""Input past a limit is refused, and input just within it is taken."""

import pytest


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("roll 1001d6", "1,000 dice"),
        ("damage Tara 999999999d6", "1,000 dice"),
        ("add 999999999d6 Rat hd=1", "1,000 dice"),
        ("add Rat hd=1 hp=1001d6", "1,000 dice"),
        ("add 1001 Rat hd=1", "1,000"),
        ("add 997 Rat hd=1", "1,000 combatants"),
        ("add 0 Rat hd=1", "1,000"),
        ("add -1 Rat hd=1", "negative"),
        ("damage Tara -1", "negative"),
        ("heal Tara -d4", "negative"),
        ("damage Tara 1000001", "1,000,000"),
        pytest.param(f"rename Tara {'x' * 61}", "60 characters", id="a long name"),
        pytest.param(f"condition Tara {'x' * 61}", "60 characters", id="a long condition"),
        pytest.param(f"note {'x' * 10_000}", "10,000 characters", id="a long line"),
    ],
)
def test_past_a_limit(gathered, line, because):
    gathered.refuses(line, because)


def test_a_roll_of_a_thousand_dice(table):
    assert "= 1000" in table.do("roll 1000d1")


def test_a_fight_of_a_thousand_has_no_room_for_one_more(table):
    table.do("add 1000 Rat hd=1 hp=1")
    table.refuses("pc Ann warlord", "1,000 combatants")
    table.do("remove Rat 1000", "pc Ann warlord")
    assert len(table.fight.order) == 1000


def test_dice_that_come_out_negative_deal_and_heal_nothing(gathered):
    gathered.do("set Tara hp=10", "damage Tara d4-3 @ 1", "heal Tara d4-3 @ 1")
    assert gathered["Tara"]["hp"] == 10


def test_control_characters_never_reach_a_name(table):
    table.do("pc A\x1b[2Jb\x07 warlord")
    assert table.fight.present()[0].name.isprintable()

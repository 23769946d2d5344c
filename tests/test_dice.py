"""Expressions, pools and the sources of faces."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pf_tracker.dice import Ask, Expression, Face, FacesNeeded, Pool, RandomDice, Roll, TableDice, chances, parse_dice
from pf_tracker.dice.rolls import parse_roll
from pf_tracker.errors import Refused

D20 = Ask(Pool((20,)), "the attack", who=1, by_player=True)
TWO_D6 = Ask(Pool((6, 6)), "damage", who=1, by_player=True)


def typed(*values):
    return [Face(0, value, typed=True) for value in values]


def table_dice(faces, asking=False):
    return TableDice(faces, RandomDice(Random(1)), lambda ask: asking and ask.by_player)


def showing(pool, *values):
    return table_dice(typed(*values), asking=True).roll(Ask(pool, "a test", by_player=True))


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [
        ("7", (), 7),
        ("0", (), 0),
        ("1D8", (8,), 0),
        ("d%", (100,), 0),
        ("d6 + d8", (6, 8), 0),
        ("2d6 + -1", (6, 6), -1),
        ("2d6 - -1", (6, 6), 1),
        (" d6−2 ", (6,), -2),
        ("3+d4+2", (4,), 5),
        ("d8-d4", (8, -4), 0),
        ("1000d1000", (1000,) * 1000, 0),
    ],
)
def test_dice_are_read_as_people_write_them(text, dice, bonus):
    assert parse_dice(text) == Expression(dice, bonus)


@pytest.mark.parametrize("text", ["", " ", "d", "2d", "d6+", "d6 2", "2d6d6", "1.5", "d6*2", "six", "٣", "+++1"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(Refused, match=r"2d6\+1"):
        parse_dice(text)


@pytest.mark.parametrize("text", ["0d6", "1001d6", "999999999d6", "600d6+401d4", "d0", "d1001", "1000001"])
def test_dice_past_a_limit_are_refused_with_the_limit(text):
    with pytest.raises(Refused, match="1,000"):
        parse_dice(text)


@pytest.mark.parametrize(("text", "lowest", "highest"), [("5", 5, 5), ("2d6+1", 3, 13), ("d8-d4", -3, 7)])
def test_the_range_of_an_expression(text, lowest, highest):
    assert (parse_dice(text).lowest, parse_dice(text).highest) == (lowest, highest)


@given(st.lists(st.sampled_from([-6, 1, 4, 6, 100]), max_size=8), st.integers(-50, 50))
def test_an_expression_reads_back_from_its_text(dice, bonus):
    expression = Expression(tuple(dice), bonus)
    assert parse_dice(str(expression)) == expression


@pytest.mark.parametrize(
    ("pool", "values", "total", "dropped"),
    [
        (Pool((6, 8)), (2, 7), 9, []),
        (Pool((8, -4)), (1, 3), -2, []),
        (Pool((20, 20), keep=1), (4, 15), 15, [4]),
        (Pool((20, 20), keep=-1), (4, 15), 4, [15]),
        (Pool((20, 20), keep=1), (9, 9), 9, [9]),
        (Pool((8, 8, 8), keep=2), (5, 2, 7), 12, [2]),
        (Pool((6, 6), reroll=1), (1, 4, 5), 9, [1]),
        (Pool((6,), reroll=1), (1, 1), 1, [1]),
    ],
)
def test_a_pool_totals_the_faces_that_count(pool, values, total, dropped):
    roll = showing(pool, *values)
    assert (roll.total, [face.value for face in roll.faces if face.dropped]) == (total, dropped)


@pytest.mark.parametrize(
    ("pool", "throws"),
    [
        (Pool((4, 6)), (4, 6)),
        (Pool((6, -4)), (6, 4)),
        (Pool((4, 4, 4), keep=2), (4, 4, 4)),
        (Pool((6, 6), keep=-1), (6, 6)),
        (Pool((4, 4), reroll=1), (4, 4, 4, 4)),
    ],
)
def test_chances_agree_with_trying_every_face(pool, throws):
    totals = Counter(showing(pool, *values).total for values in product(*(range(1, sides + 1) for sides in throws)))
    assert chances(pool) == pytest.approx({total: count / totals.total() for total, count in totals.items()})


def test_a_roll_is_saved_with_what_was_typed_and_dropped():
    roll = Roll(4, (Face(20, 15, typed=True, dropped=True), Face(20, 4)))
    assert str(roll) == "d20:15*x d20:4 = 4"
    assert parse_roll(str(roll)) == roll


@pytest.mark.parametrize("text", ["d6:7 = 7", "d6:0 = 0", "d6:3", "d6 = 3", "d6:3 = three"])
def test_a_damaged_roll_is_refused(text):
    with pytest.raises(Refused):
        parse_roll(text)


def test_random_dice_show_every_face_and_no_other():
    assert {face.value for face in RandomDice(Random(1)).throw([6] * 200)} == {1, 2, 3, 4, 5, 6}


def test_a_seed_fixes_the_dice():
    first, again, other = (RandomDice(Random(seed)).throw([20] * 20) for seed in (1, 1, 2))
    assert first == again != other


def test_typed_faces_are_used_in_order_and_the_rest_are_rolled():
    dice = table_dice(typed(11, 5))
    assert dice.roll(D20) == Roll(11, (Face(20, 11, typed=True),))
    first, second = dice.roll(TWO_D6).faces
    assert (first, second.typed) == (Face(6, 5, typed=True), False)


def test_a_face_that_its_die_lacks_is_refused_by_its_place():
    dice = table_dice(typed(11, 7))
    dice.roll(D20)
    with pytest.raises(Refused, match="Face 2, for damage: A d6 has no 7"):
        dice.roll(TWO_D6)


def test_the_table_is_asked_for_only_the_faces_still_missing():
    dice = table_dice(typed(11, 5), asking=True)
    dice.roll(D20)
    with pytest.raises(FacesNeeded) as needed:
        dice.roll(TWO_D6)
    assert needed.value.dice == (6,)
    assert [face.value for face in needed.value.answered([3], RandomDice(Random(1)))] == [11, 5, 3]
    assert [face.typed for face in needed.value.answered([], RandomDice(Random(1)))] == [True, True, False]

"""A monster's attack in a GM's words: read whole, or refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pf_tracker.dice import parse_dice
from pf_tracker.errors import Refused
from pf_tracker.monsters.attacks import Attack
from pf_tracker.records import structure, unstructure


def read(words):
    return structure(words, Attack)


@pytest.mark.parametrize(
    ("words", "table"),
    [
        ("2 claws d6", {"name": "claws", "count": 2, "damage": "d6"}),
        ("2 × claw: 1d3", {"name": "claw", "count": 2, "damage": "d3"}),
        ("3x tail slap 2d4 + 1 (5)", {"name": "tail slap", "count": 3, "damage": "2d4+1", "flat": 5}),
        ("arm 1 d6", {"name": "arm 1", "damage": "d6"}),
        ("spit d8 acid ranged", {"name": "spit", "damage": "d8", "type": "acid", "ranged": True}),
        (
            "breath 3d6 (13) fire save finesse for half recharge 5",
            {
                "name": "breath",
                "damage": "3d6",
                "flat": 13,
                "type": "fire",
                "save": "finesse",
                "half": True,
                "recharge": 5,
            },
        ),
        ("wail d6 save reason or half", {"name": "wail", "damage": "d6", "save": "reason", "half": True}),
        (
            "gaze save presence or frozen d4",
            {"name": "gaze", "save": "presence", "no_defense": True, "effect": "frozen", "rounds": "d4"},
        ),
        ("touch save might or paralyzed", {"name": "touch", "save": "might", "effect": "paralyzed"}),
        (
            "fangs d4 save might or 2d6 poison",
            {"name": "fangs", "damage": "d4", "save": "might", "extra": "2d6", "extra_type": "poison"},
        ),
        ("sting 1 save might or die", {"name": "sting", "damage": "1", "save": "might", "effect": "dead"}),
        ("bite d6 plus d4 fire", {"name": "bite", "damage": "d6", "extra": "d4", "extra_type": "fire"}),
        ("touch d6 drains a level", {"name": "touch", "damage": "d6", "drain": "level"}),
        (
            "touch d4 save might or lose d4 might",
            {"name": "touch", "damage": "d4", "save": "might", "drain": "might", "drain_by": "d4"},
        ),
        ("2 claws d6 if both hit 2d8", {"name": "claws", "count": 2, "damage": "d6", "if_all_hit": "2d8"}),
        (
            "coil d4 causes grabbed taking d6 a turn",
            {"name": "coil", "damage": "d4", "effect": "grabbed", "ongoing": "d6"},
        ),
        ("bolt 2d6 3 times a fight", {"name": "bolt", "damage": "2d6", "uses": 3}),
        ("blink no defense twice a fight", {"name": "blink", "no_defense": True, "uses": 2}),
        (
            "or spear d8 [thrown, or not]",
            {"name": "spear", "damage": "d8", "alternative": True, "note": "thrown, or not"},
        ),
    ],
)
def test_words_are_read_whole_and_written_back(words, table):
    assert unstructure(read(words)) == table
    assert read(str(read(words))) == read(words)


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("bite d6 and poison", "'and poison' is not understood"),
        ("claw d6 or bite d8", "comma before `or`"),
        ("claw x2 d6", "not an attack"),
        ("claw d6 x2", "not understood"),
        ("bite d6 d8", "not understood"),
        ("bite d6 fire cold", "'cold' is not understood"),
        ("breath 3d6 for half", "not understood"),
        ("breath 3d6 recharge 7", "from 1 to 6"),
        ("breath d6 recharge 5 twice a fight", "not both"),
        ("bite d6 save might", "something to avoid"),
        ("bite d6 causes prone save might or d4", "a save would avoid all of it"),
        ("bite d6 plus d4 plus d6", "plus twice"),
        ("bite d6 plus d4 save might", "something to avoid"),
        ({"name": "bite", "plus": "d4", "extra": "d6"}, "Give one, or name a save"),
        ("bite d6 ranged ranged", "twice"),
        ("bite d6 save might or down 3", "only a condition can last"),
        ("0 claws d6", "count must be from 1"),
        *((f"bite d6 {word}", "not understood") for word in ("paralyzes", "daily", "far", "plus d4 ongoing")),
        *((f"bite d6 save might or {words}", "not understood") for words in ("none", "double", "d4 hours")),
        *((words, "not an attack") for words in ("bite 1-6", "bite +2 d6", "claw twice d6", "breath for half 3d6")),
    ],
)
def test_what_is_not_understood_is_refused(words, because):
    with pytest.raises(Refused, match=because):
        read(words)


@pytest.mark.parametrize(
    ("words", "plainly"),
    [
        ("sting d6 save might or 2d6 cold plus d6 fire", "sting d6 plus d6 fire save might or 2d6 cold"),
        ({"name": "bite", "plus": "d4", "plus_type": "fire"}, "bite plus d4 fire"),
        ({"name": "bite", "extra": "d4", "extra_type": "fire"}, "bite plus d4 fire"),
        ({"name": "bite", "save": "might", "extra": "d4"}, "bite save might or d4"),
        ({"name": "bite", "save": "might", "extra": "d4", "plus": "d6"}, "bite plus d6 save might or d4"),
        ("two claws d6", "2 claws d6"),
        ("wail d6 save reason or take half", "wail d6 save reason for half"),
        ("wail d6 save reason or halved", "wail d6 save reason for half"),
        ("sting save might or killed", "sting save might or dead"),
        ("sting save might or paralysis", "sting save might or paralyzed"),
        ("two handed sword d10", "1 two handed sword d10"),
        ("smite d6 type line", "smite d6 type line"),
    ],
)
def test_other_words_for_the_same_attack(words, plainly):
    assert read(words) == read(plainly)
    assert str(read(words)) == plainly.removeprefix("1 ")


def test_a_table_is_understood_as_its_words_would_be():
    assert read({"name": "2 claws", "damage": "d6"}) == read("2 claws d6")
    assert read({"name": "wail", "save": "reason", "effect": "half"}) == read("wail save reason for half")


_dice = st.sampled_from([None, *map(parse_dice, ("d6", "2d4+1", "3"))])


@given(
    count=st.integers(1, 4), damage=_dice, type=st.sampled_from(["", "fire"]), save=st.sampled_from([None, "might"]),
    effect=st.sampled_from(["", "prone", "poison-a"]), rounds=_dice, ongoing=_dice, extra=_dice, if_all_hit=_dice,
    drain=st.sampled_from(["", "level", "max-hp"]), uses=st.sampled_from([None, 1, 3]), half=st.booleans(),
    ranged=st.booleans(), alternative=st.booleans(), plus=_dice,
)  # fmt: skip
def test_any_attack_reads_back_from_its_words(**values):
    values |= {key: None for key in ("rounds", "ongoing") if not values["effect"]}
    values["half"] &= bool(values["save"]) and not values["if_all_hit"]
    values["save"] = values["save"] if any(values[key] for key in ("half", "effect", "extra", "drain")) else None
    values["plus"] = values["plus"] if values["save"] else None
    attack = Attack("tail slap", **values)
    assert read(str(attack)) == attack

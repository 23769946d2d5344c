"""What may be another creature's, or another attack's, does not land. It is kept in the notes."""

import json

import pytest

from tests.importing.reading import imported, monsters


@pytest.mark.parametrize(
    "other", [". Cubs have hp 4.", "; cubs: hp 4", ", pups hp 2", ". Leaders have HD 3 and 15 hp", "; cubs: 4 hp"]
)
def test_a_stat_after_another_subject_is_a_note(library, other):
    bear = monsters(library, f"Cave Bear: HD 5, Att bite (1d8){other}", notes=True)["Cave Bear"]
    assert bear.pop("notes") == other[2:]
    assert bear == monsters(library, "Cave Bear: HD 5, Att bite (1d8)")["Cave Bear"]


@pytest.mark.parametrize("key", ["damage_bonus", "times", "bonus"])
def test_an_unknown_key_of_an_attack_is_kept_and_holds_back_its_dice(library, key):
    source = json.dumps([{"name": "Cave Bear", "hd": 5, "attacks": [{"name": "bite", "damage": "1d8", key: 2}]}])
    bear = monsters(library, source, notes=True)["Cave Bear"]
    assert f"1d8, {key}: 2" in bear.pop("notes")
    assert "d8" not in str(bear)


@pytest.mark.parametrize(
    ("attacks", "damage"),
    [
        ("2 claws/1 bite or 6 spikes", "1d4/1d4/2d4 or 1d6"),
        ("claw/claw/bite", "1d4/1d8"),
        ("2 pincers", "2d6 total"),
        ("1", "1d6/1d8"),
        ("bite", "1d6/1d8"),
    ],
)
def test_damage_that_cannot_be_shared_out_is_a_note(library, attacks, damage):
    bear = monsters(library, f"Name,HD,Attacks,Damage\nCave Bear,5,{attacks},{damage}\n", notes=True)["Cave Bear"]
    assert damage in bear.pop("notes")
    assert "damage" not in str(bear)


@pytest.mark.parametrize(
    ("stats", "named"),
    [
        ("AP 3 (front)", "3 (front)"),
        ("HP 18 (36 enraged)", "18 (36 enraged)"),
        ("Special: immune to sleep and charm", "immune to sleep and charm"),
        ("Special: only hit by +1 weapons", "only hit by +1 weapons"),
    ],
)
def test_what_is_only_a_note_is_named_in_the_report(library, stats, named):
    assert named in str(imported(library, f"Cave Bear: HD 5, Att bite (1d8), {stats}"))

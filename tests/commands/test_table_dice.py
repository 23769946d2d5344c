"""Faces called out at the table."""

import pytest

from pf_tracker.dice import FacesNeeded


def faces(table):
    """Each face of the last step: its die's sides, and whether it was typed."""
    rolls = (getattr(event, "roll", None) for event in table.session.history.last.events)
    return [(face.sides, face.typed) for roll in rolls if roll for face in roll.faces]


def asked(table, line, called=()):
    with pytest.raises(FacesNeeded) as needed:
        table.session.run(line, called)
    return needed.value


@pytest.fixture
def asking(running):
    running.do("house dice=table")
    return running


def test_the_check_takes_the_first_faces_and_damage_the_next(running):
    running.do("attack Rat 1 adv @ 18 5 4")
    assert (faces(running), running["Rat 1"]["hp"]) == ([(20, True), (20, True), (8, True)], 2)


def test_missing_faces_are_rolled(running):
    running.do("attack Rat 1 @ 5")
    assert faces(running) == [(20, True), (8, False)]


def test_faces_left_over_are_ignored(running):
    running.do("attack Rat 1 @ 19 4 99")
    assert (faces(running), running["Rat 1"]["hp"]) == ([(20, True)], 6)


def test_a_face_that_its_die_lacks_is_refused(running):
    running.refuses("attack Rat 1 @ 5 9", "d8 has no 9")


def test_the_log_shows_which_die_took_each_typed_face(running):
    log = running.do("attack Rat 1 @ 5 4")
    assert "d20[@5]" in log
    assert "d8[@4]" in log


def test_the_table_is_asked_for_each_roll_in_turn_and_nothing_happens_meanwhile(asking):
    before, session = asking.json(), asking.session
    check = asked(asking, "attack Rat 1 adv")
    damage = asked(asking, "attack Rat 1 adv", check.answered([18, 5], session.dice))
    assert (check.dice, damage.dice, asking.json()) == ((20, 20), (8,), before)
    session.run("attack Rat 1 adv", damage.answered([4], session.dice))
    assert asking["Rat 1"]["hp"] == 2


def test_a_player_may_leave_a_roll_to_the_app(asking):
    damage = asked(asking, "attack Rat 1 @ 5")
    asking.session.run("attack Rat 1 @ 5", damage.answered([], asking.session.dice))
    assert faces(asking) == [(20, True), (8, False)]


def test_a_miss_asks_for_no_damage(asking):
    asking.do("attack Rat 1 @ 19")
    assert faces(asking) == [(20, True)]


def test_the_app_still_rolls_for_foes(asking):
    asking.do("add Bat hd=1", "attack Rat 1 Tara @ 19")
    assert faces(asking) == [(20, True), (4, False)]


def test_a_packs_damage_takes_none_of_the_typed_faces(table):
    table.do("pc Oda warlord hp=30", "add 3 Gnat hd=1", "pack gnat 1 Oda @ 18 12 3")
    assert faces(table) == [(20, True), (4, False), (20, True), (4, False), (20, True)]

"""Each roll is answered once, and each move says what it does."""

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from tests.fights import turn
from tests.table import Table
from tests.ui.driver import synchronous
from tests.web.at_the_keys import faces_of, sharing
from tests.web.seated import Desk


@synchronous
async def test_a_face_typed_for_one_who_taps_first_goes_to_nobody_else(running):
    async with sharing(running, "Tara", "Gor") as (gm, tara, _):
        gm.enter(":save Tara,Gor might")
        gm.type("1")
        tara.roll(3)
        assert tara.sees["waiting_for"] == "Gor"
        assert gm.enter("9") == "Tara rolled first, so 19 was not used."
        gm.enter("7")
        assert faces_of(running)[-2:] == [("Tara", 3), ("Gor", 7)]


@synchronous
async def test_a_face_begun_just_after_the_tap_goes_to_nobody_else_either(running):
    async with sharing(running, "Tara", "Gor") as (gm, tara, gor):
        gm.enter(":save Tara,Gor might")
        late = {"do": "answer", "roll": gor.sees["roll"]["id"], "faces": [2]}
        tara.roll(3)
        assert gm.enter("19") == "Tara rolled first, so 19 was not used."
        gm.enter("7")
        gor.is_refused("answered already", **late)
        assert gor.sees["rolled"] == "The GM answered for you: 7."


@pytest.mark.parametrize("line", [":attack Tara Rat 1", ":attack Rat 1", ":attack Tara Rat 1 @ 19"])
@synchronous
async def test_the_gm_joins_an_attack_that_a_phone_has_rolled_for(running, line):
    async with sharing(running, "Tara") as (gm, tara):
        start = running.session.history.position
        tara.choose("Attack", "Rat 1")
        tara.roll(3)
        gm.enter(line)
        tara.roll(2)
        assert (running["Rat 1"]["hp"], running.session.history.position) == (4, start + 1)
        assert (tara.sees["roll"], gm.tracker.rolls) == (None, None)


@synchronous
async def test_the_gms_own_words_replace_an_attack_that_has_no_die_yet(running):
    async with sharing(running, "Tara") as (gm, tara):
        tara.choose("Attack", "Rat 1")
        gm.enter(":attack Tara Rat 1 @ 3")
        tara.roll(2)
        assert (running["Rat 1"]["hp"], tara.sees["roll"]) == (4, None)


@synchronous
async def test_an_attack_that_lands_while_the_gm_types_it_is_not_made_again_unasked(running):
    async with sharing(running, "Tara") as (gm, tara):
        tara.choose("Attack", "Rat 1")
        gm.type(":attack Tara Rat 1 @ 19")
        tara.roll(19)
        assert "did that while you typed" in gm.enter()
        assert faces_of(running)[2:] == [("Tara", 19)]


@synchronous
async def test_next_during_a_waiting_end_of_turn_keeps_the_save_that_was_passed(running):
    running.do("remove Rat 1,Rat 2", "condition Gor dazed save=might", "condition Gor itchy save=might")
    async with sharing(running, "Tara", "Gor") as (gm, tara, gor):
        tara.choose("End turn")
        gor.roll(2)
        gm.type("n")
        gor.roll(19)
        assert (turn(running), faces_of(running)[2:], gor.sees["roll"]) == ((1, "Gor"), [("Gor", 2), ("Gor", 19)], None)


def test_a_roll_keeps_its_number_through_the_gms_steps_and_the_apps_dice_are_shown(running):
    tara = Desk(running.session).phone("Tara")
    tara.choose("Attack", "Rat 1")
    asked = tara.sees["roll"]
    running.do("note It rains.", "damage Rat 2 1")
    assert tara.sees["roll"] == asked
    tara.roll(3)
    assert tara.sees["rolled"] == "You rolled 3."
    running.do("set Rat 1 max_hp=20", "heal Rat 1 20")
    tara.roll()
    assert tara.sees["rolled"] == f"Rolled for you: {20 - running['Rat 1']['hp']}."


@synchronous
async def test_a_spell_waits_for_the_gm_to_give_its_cost_and_effect(campaign):
    table = Table(campaign, file=opening.demo(campaign, "rbf").file)
    table.do("add Ooze tn=10 hp=50", "turn Sable")
    async with sharing(table, "Sable") as (gm, sable):
        start, energy = table.session.history.position, table.combatant("Sable").left("ep")
        sable.choose(next(label for label in sable.moves if label.startswith("Cast")), "Ooze")
        assert (table.session.history.position, sable.sees["waiting_for"]) == (
            start,
            "the GM to give its cost and effect",
        )
        await gm.screen.until("Give its cost and effect: Sable: Cast")
        gm.type("O")
        gm.enter("cost=2 damage=7")
        sable.roll(5, 5)
        assert (table.combatant("Sable").left("ep"), sable.sees["waiting"]) == (energy - 2, False)
        assert table["Ooze"]["hp"] < 50


def test_the_dying_can_only_end_their_turn(campaign):
    table = Table(campaign, file=opening.demo(campaign, "snow-hack").file)
    table.do("turn Wren")
    table.do(f"damage Wren {table['Wren']['hp']} pierce")
    desk = Desk(table.session)
    assert list(desk.phone("Wren").moves) == ["End turn"]
    table.do("turn Brannock")
    assert "Stabilize Wren" in desk.phone("Brannock").moves


def test_a_salve_is_for_whoever_is_hurt_and_comes_from_the_givers_bag(running):
    running.do("give Tara warriors-salve")
    desk = Desk(running.session)
    tara, gor = desk.phone("Tara"), desk.phone("Gor")
    assert "Warriors Salve" not in tara.moves
    running.do("damage Tara 1", "damage Gor 24", "damage Rat 1 1")
    assert tara.moves["Warriors Salve"]["targets"] == ["Gor", "Tara"]
    tara.choose("Warriors Salve", "Gor")
    assert gor.sees["roll"] is None
    tara.roll(2, 3)
    assert (running["Gor"]["status"], running["Gor"]["hp"]) == ("up", 5)
    assert (running["Tara"]["hp"], "Warriors Salve" in tara.moves) == (19, False)


def test_a_reaction_says_what_it_does_for_whom_and_what_it_costs(running):
    running.do("set Tara moves=sentinel", "set Gor race=pertorian", "attack Rat 1 Gor @ 18 4")
    desk = Desk(running.session)
    assert desk.phone("Tara").moves["Sentinel"]["purpose"] == "take 4 for Gor"
    again = desk.phone("Gor").moves["Determination"]
    assert (again["purpose"], again["note"][:13]) == ("roll again against Rat 1", "Spends a use:")


def test_advice_on_what_to_type_is_for_the_gm_alone(running):
    running.do("condition Tara paralyzed")
    with pytest.raises(Refused) as refusal:
        running.do("attack Tara Rat 1")
    assert refusal.value.reason == "Tara cannot act until paralyzed ends."
    assert str(refusal.value) == "Tara cannot act until paralyzed ends. `clear` removes it."

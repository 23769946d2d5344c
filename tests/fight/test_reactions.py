"""A reaction decides the last step again, with the same faces."""

import pytest

from pf_tracker.storage.fight_file import FightFile
from tests.table import Table


@pytest.fixture
def struck(table):
    """An ogre has just hit Ann for 7, and Tara could take the blow."""
    table.do(
        "pc Tara warlord level=3 hp=20 gear=one-handed,shield moves=sentinel,shield-sunder",
        "pc Ann warlord race=pertorian hp=10 gear=shield moves=shield-sunder",
        "add Ogre hd=1 hp=20 damage=d8",
        "attack Ogre Ann @ 18 7",
    )
    return table


def hp(table):
    return table["Tara"]["hp"], table["Ann"]["hp"]


def test_reactions_are_offered_after_the_roll_is_seen(struck):
    assert hp(struck) == (20, 3)
    assert {"use Tara sentinel", "use Ann shield-sunder"} <= set(struck.offers())


def test_a_reaction_keeps_the_faces_and_is_a_step_of_its_own(struck):
    steps = struck.json()["steps"]
    struck.do("use Tara sentinel")
    assert (hp(struck), struck.json()["steps"]) == ((13, 10), steps + 1)
    struck.do("undo")
    assert hp(struck) == (20, 3)


def test_faces_that_the_app_rolled_are_kept_too(struck):
    struck.do("undo", "set Ogre damage=d8+1", "attack Ogre Ann @ 18")
    dealt = 10 - struck["Ann"]["hp"]
    struck.do("use Tara sentinel")
    assert hp(struck) == (20 - dealt, 10)


def test_the_table_is_not_asked_again_for_faces_already_seen(struck):
    struck.do("undo", "house dice=table", "attack Ogre Ann @ 18 7", "use Tara sentinel")
    assert hp(struck) == (13, 10)


def test_reactions_chain_and_each_is_undone_by_itself(struck):
    left = struck["Ann"]["resources"]["determination"] - 1
    struck.do("use Ann determination @ 19", "use Tara sentinel")
    assert (hp(struck), struck["Ann"]["resources"]["determination"]) == ((13, 10), left)
    struck.do("undo")
    assert (hp(struck), struck["Ann"]["resources"]["determination"]) == ((20, 3), left)


def test_a_reaction_is_taken_only_once(struck):
    struck.do("use Tara sentinel")
    struck.refuses("use Tara sentinel")


def test_another_step_closes_the_offer_and_undoing_it_reopens_it(struck):
    struck.do("roll d6")
    struck.refuses("use Tara sentinel", "directly follow")
    struck.do("undo", "use Tara sentinel")
    assert hp(struck) == (13, 10)


def test_an_offer_and_a_reaction_survive_a_restart(campaign, struck):
    Table(campaign, seed=99, file=FightFile.open(struck.path)).do("use Tara sentinel")
    assert hp(Table(campaign, file=FightFile.open(struck.path))) == (13, 10)


def test_a_reaction_leaves_every_other_targets_dice_alone(table):
    table.do("pc Tara warlord race=pertorian might=12 hp=20", "pc Kel gladiator might=12 hp=20", "add Brute hd=1")
    table.do("attack Brute Tara,Kel @ 15 4 15 1", "use Tara determination @ 5")
    assert (table["Tara"]["hp"], table["Kel"]["hp"]) == (20, 19)


def test_two_rerolls_against_a_pack_each_keep_their_own_face(table):
    table.do("pc Tara warlord race=pertorian might=12 hp=20", "add Rat hd=1 damage=4", "add Rat hd=1 damage=1")
    table.do("pack rat 1 Tara @ 15 15", "use Tara determination @ 16", "use Tara determination @ 5")
    assert table["Tara"]["hp"] == 19


def test_setting_a_level_does_not_restore_a_spent_die(table):
    table.do("pc Gor berserker hp=20", "set Gor rage=spent", "set Gor level=3")
    assert table["Gor"]["use_dice"]["rage"] == "spent"


@pytest.mark.parametrize(("reaction", "faces"), [("determination", "@ 2"), ("shield-sunder", "")])
def test_the_last_use_on_a_later_blow_leaves_none_for_an_earlier_one(table, reaction, faces):
    table.do(
        "pc Ann warlord race=pertorian hp=20 gear=shield moves=shield-sunder",
        "set Ann determination=1",
        "add 2 Thug hd=1 damage=3",
        "start @ 20",
        "pack Ann @ 19 19",
        f'use Ann {reaction} "Thug 2" {faces}',
    )
    assert table["Ann"]["hp"] == 20 - 3
    assert not any(reaction in offer for offer in table.offers())
    table.refuses(f'use Ann {reaction} "Thug 1" {faces}')


def test_taking_an_earlier_blow_cannot_cancel_a_later_one_that_was_taken(table):
    table.do("pc Ann warlord level=3 hp=4 moves=sentinel", "pc Bo mystic hp=9", "pc Cy mystic hp=9")
    table.do("add Thug hd=1 damage=4", "start", "attack Thug Bo,Cy hit", "use Ann sentinel Cy")
    table.refuses("use Ann sentinel Bo", "would be down before the Sentinel")
    assert (table["Bo"]["hp"], table["Cy"]["hp"]) == (9 - 4, 9)

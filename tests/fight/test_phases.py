"""Monsters with parts, as they change shape or side."""

import pytest


@pytest.fixture
def lair(table):
    table.do("pc Ann warlord might=12 hp=20", "add leviath", "add Blob hd=2 hp=9", "start")
    return table


def parts_of(table, name):
    return [part for part in table.fight.present() if part.part_of == table.combatant(name).id]


def test_a_new_shape_brings_its_parts_once(lair):
    lair.do("become Blob leviath", "become Blob rogue scorpion", "become Blob leviath")
    assert (len(parts_of(lair, "Blob")), lair["Blob"]["hp"]) == (10, 9)


def test_the_parts_of_a_charmed_foe_do_not_join_the_party(lair):
    lair.do("condition Leviath charmed by=Ann")
    assert {part.side for part in parts_of(lair, "Leviath")} == {"party"}
    assert [member.name for member in lair.fight.party()] == ["Ann"]


def test_the_parts_of_a_charmed_ally_stay_with_the_party(lair):
    lair.do("side Leviath party", "condition Leviath charmed by=Blob")
    assert len(lair.fight.party()) == 12


def test_parts_that_fell_before_do_not_weaken_a_new_shape(lair):
    lair.do("damage Tentacle* 99", "add leviath name=Kraken", "keep Kraken", "become Leviath Kraken")
    assert lair["Leviath"]["ap"] == 10
    lair.do(f"damage {parts_of(lair, 'Leviath')[-1].tag} 99")
    assert lair["Leviath"]["ap"] == 9


@pytest.mark.parametrize(("harm", "is_due"), [(99, True), (1, False)])
def test_the_end_says_that_a_phase_was_left_untaken(table, harm, is_due):
    table.do("pc Ann warlord hp=20", "add Blob hd=2 hp=9", "when Blob down do become Blob leviath", "start")
    table.do(f"damage Blob {harm} pierce")
    assert ("A cue was left untaken: Blob becomes" in table.do("end")) == is_due


def test_a_phase_that_still_waits_when_the_boss_falls_does_not_raise_it(table):
    table.do("pc Ann warlord hp=20", "add Blob hd=2 hp=9", "when Blob below half do become Blob leviath", "start")
    table.do("damage Blob 5 pierce")
    assert "Cue skipped: the next phase of Blob" in table.do("damage Blob 4 pierce")
    assert not table.fight.due


def test_a_phase_of_someone_else_waits_though_the_one_who_set_it_off_has_fallen(table):
    table.do("pc Ann warlord hp=20", "add Priest hd=2 hp=9", "add Statue hd=2 hp=9")
    table.do("when Priest below half do become Statue leviath", "start", "damage Priest 5 pierce")
    table.do("damage Priest 4 pierce")
    assert len(table.fight.due) == 1
    assert "Cue skipped: the next phase of Statue" in table.do("damage Statue 99 pierce")


def test_a_phase_that_is_to_raise_someone_who_was_already_down_keeps_waiting(table):
    table.do("pc Ann warlord hp=20", "add Priest hd=2 hp=9", "add Statue hd=1")
    table.do("when Priest below half do become Statue leviath", "damage Statue 99", "start", "damage Priest 5 pierce")
    table.do("damage Ann 1", "next", "next", "next")
    assert len(table.fight.due) == 1

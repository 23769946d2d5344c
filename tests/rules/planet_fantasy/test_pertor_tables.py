"""The random tables that come with Planet Fantasy."""

import pytest

from pf_tracker.commands.verbs.table_verbs import command_for

PLACES = ["Canals", "Wastes", "Ruins", "Cities"]


@pytest.mark.parametrize("place", PLACES)
def test_every_row_but_the_quiet_one_brings_in_foes(campaign, place):
    library = campaign.library()
    rows = library.tables[f"pertor {place.lower()}"].rows
    assert [total for total, row in rows.items() if not command_for(library, row)] == ["8"]
    assert not library.problems


def test_trouble_with_no_table_names_the_encounter_tables_and_rolls_on_none(table):
    said = table.do("wander @ 1")
    assert all(f"Pertor {place}" in said for place in PLACES)
    assert "Morale" not in said
    assert not table.fight.cues
    assert not table.fight.wandering_table


def test_a_place_is_enough_to_name_its_table(table):
    table.do("pc Ann warlord", "wander canals @ 1 1 3", "cue")
    assert [foe.name for foe in table.fight.present()] == ["Ann", "Sluice Clamper"]

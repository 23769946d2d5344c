"""Who a name means."""

import pytest

from pf_tracker.commands.language.names import Names
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import ANYONE, MONSTERS, PARTY


@pytest.fixture
def names(table):
    """Tags run from a for Tara to f for the Rat King; then come eleven bats, of which Bat 2 is down."""
    table.do("pc Tara warlord", "pc Taran warlord", "pc A warlord", "pc Dee warlord", "set Dee status=dead")
    table.do("add Canal Eel hd=1", "add Rat King hd=1", "add 11 Bat hd=1", "damage Bat 2 99")
    return Names(table.fight)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("tara", "Tara"),
        ("a", "A"),
        ("b", "Taran"),
        ("c", "A"),
        ("can", "Canal Eel"),
        ("king", "Rat King"),
        ("r k", "Rat King"),
        ("ing", "Rat King"),
        ("bat 1", "Bat 1"),
        ("b 1", "Bat 1"),
        ("11", "Bat 11"),
    ],
)
def test_a_full_name_comes_first_then_a_tag_then_a_part(names, text, name):
    assert names.one(text)[0].name == name


@pytest.mark.parametrize(
    ("text", "among", "because"),
    [
        ("tar", ANYONE, r"Tara \(a\), Taran \(b\)"),
        ("bat", ANYONE, "and 3 more"),
        ("Rat Kong", MONSTERS, "Did you mean Rat King"),
        ("ng", ANYONE, "Nobody"),
        ("", ANYONE, "Nobody"),
        ("Rat King", PARTY, "not one of the party"),
    ],
)
def test_nothing_is_guessed(names, text, among, because):
    with pytest.raises(Refused, match=because):
        names.one(text, among)


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("PARTY", ["Tara", "Taran", "A"]),
        ("fallen", ["Bat 2"]),
        ("tar*", ["Tara", "Taran"]),
        ("bat*", [f"Bat {number}" for number in (1, *range(3, 12))]),
        ("foes", ["Canal Eel", "Rat King", *(f"Bat {number}" for number in (1, *range(3, 12)))]),
    ],
)
def test_a_group_leaves_out_those_who_are_past_it(names, text, members):
    assert [each.name for each in names.several(text)[0]] == members


def test_a_group_leaves_out_the_benched(gathered):
    gathered.do("pc Taran warlord hp=9", "bench Taran", "damage party 1", "damage tar* 1")
    assert (gathered["Tara"]["hp"], gathered["Taran"]["hp"]) == (18, 9)


@pytest.mark.parametrize("line", ["remove fallen", "damage wolf* 1"])
def test_an_empty_group_is_refused(gathered, line):
    gathered.refuses(line, "matches nobody")


def test_someone_removed_has_no_name_or_tag(gathered):
    gathered.do("remove Gor")
    gathered.refuses("heal Gor 1", "nobody")
    gathered.refuses("heal b 1", "nobody")


def test_a_group_in_place_of_one_name_says_to_name_one(gathered):
    gathered.refuses("sell party rope", "name one of the characters")


@pytest.mark.parametrize("group", ["party", "Foes", "fallen"])
def test_nobody_is_renamed_for_a_group(table, group):
    table.do("add Ox hd=1")
    table.refuses(f"rename Ox {group}", "Choose another name")
    table.refuses(f"set Ox name={group}", "Choose another name")
    table.do(f'rename Ox "{group} Ox"')

"""What a half-typed line could become."""

import pytest

from pf_tracker.commands.language.completion import complete


def lines(table, typed):
    return [each.line for each in complete(table.session, table.session.fight, typed)]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("dam", "damage "),
        ("dammage", "damage "),
        ("damage ta", "damage Tara "),
        (" DAMAGE   ta", "damage Tara "),
        ("damage Tarra", "damage Tara "),
        ("damage rat 2", 'damage "Rat 2" '),
        ("damage Tara,go", "damage Tara,Gor "),
        ("damage Tara 3 pi", "damage Tara 3 pierce "),
        ("damage Tara 3 by=go", "damage Tara 3 by=Gor "),
        ("attack Rat 1 ad", "attack Rat 1 adv "),
        ("add 3 jump", "add 3 Jumping Bean "),
        ("pc Ann warl", "pc Ann warlord "),
        ("pc Ann warlord mig", "pc Ann warlord might="),
        ("pc Ann warlord gear=bow,lea", "pc Ann warlord gear=bow,leather"),
        ("set Tara status=de", "set Tara status=dead "),
        ("house dice=t", "house dice=table "),
    ],
)
def test_the_likeliest_comes_first(running, typed, first):
    assert lines(running, typed)[0] == first


def test_a_command_for_characters_offers_no_foe(running):
    assert lines(running, "bench ") == ["bench Tara ", "bench Gor "]


def test_clear_offers_the_conditions_that_they_bear(running):
    running.do("condition Gor dazed", 'condition Tara "on fire"')
    assert lines(running, "clear Tara ") == ['clear Tara "on fire" ']


def test_a_key_already_given_is_not_offered(running):
    offered = lines(running, "set Tara hp=3 ")
    assert "set Tara hp=3 ap=" in offered
    assert "set Tara hp=3 hp=" not in offered


def test_a_name_comes_with_its_tag_and_hp(running):
    assert complete(running.session, running.session.fight, "heal go")[0].hint.split() == ["b", "24/24", "HP"]


@pytest.mark.parametrize("typed", ["nonsense ", "roll d6 @ ", "damage zzzz", "damage Tara 3 zz", "pack d c zz"])
def test_nothing_is_offered_where_nothing_fits(running, typed):
    assert lines(running, typed) == []

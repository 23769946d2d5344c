"""How a line is read."""

import pytest

from pf_tracker.commands.language.command import usage
from pf_tracker.commands.language.grammar import Incomplete
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.game.tokens import faces_in
from tests.fights import names


def arguments(table, line):
    return table.session.parser(line).parse().arguments


@pytest.mark.parametrize(
    "line", ["damage rat 2 5", "DAMAGE RAT 2 5", "  damage   Rat  2   5 ", 'damage "Rat 2" 5', ":damage d 2 + 3"]
)
def test_case_spacing_and_needless_quotes_do_not_matter(gathered, line):
    gathered.do(line)
    assert (gathered["Rat 1"]["hp"], gathered["Rat 2"]["hp"]) == (6, 1)


@pytest.mark.parametrize("name", ["Zo'ra", "a[/]b", "Old Tom", "龍", "Émile", "R2-D2", "{other}"])
def test_ordinary_names_need_no_quotes(table, name):
    table.do(f"pc {name} warlord hp=9", f"damage {name} 2")
    assert table[name]["hp"] == 7


@pytest.mark.parametrize("name", ["Tom, Jr.", "x=y", "me @ home", "party", "rat*"])
def test_quotes_make_anything_a_name(gathered, name):
    gathered.do(f'pc "{name}" warlord hp=9', f'damage "{name}" 2')
    assert (gathered[name]["hp"], gathered["Tara"]["hp"]) == (7, 20)


def test_a_line_with_two_readings_is_refused_with_both(table):
    table.do("pc Rat warlord", 'pc "Rat 2" warlord')
    table.refuses("condition Rat 2 3", 'target "Rat", name 2, rounds 3')
    table.refuses("condition Rat 2 3", 'target "Rat 2", name 3')
    table.do('condition "Rat 2" 3')
    assert table["Rat 2"]["conditions"] == ["3"]


def test_the_actor_defaults_to_whoever_is_acting(running):
    assert arguments(running, "attack Rat 1")["actor"].name == "Tara"
    assert arguments(running, "attack Gor Rat 1")["actor"].name == "Gor"


def test_an_attacks_word_wins_over_a_partial_name(running):
    running.do("pc Advik warlord")
    given = arguments(running, "attack Rat 1 adv")
    assert (given["actor"].name, given["words"]) == ("Tara", ("adv",))


def test_a_list_of_targets_names_each_once(gathered):
    targets = arguments(gathered, "damage Rat 2,Tara , rat 2, foes 1")["target"]
    assert [each.name for each in targets] == ["Rat 2", "Tara", "Rat 1"]


@pytest.mark.parametrize(
    ("text", "dice"), [("d6 + d8", Expression((6, 8))), ("2d6 + -1", Expression((6, 6), -1)), ("d4 +1", ((4,), 1))]
)
def test_dice_may_have_spaces(gathered, text, dice):
    assert arguments(gathered, f"damage Tara {text} pierce")["amount"] == dice


def test_a_monsters_name_runs_up_to_the_first_key(table):
    table.do("add 2 Big Bad Wolf hd = 2 hp=7 notes=huffs and puffs")
    assert names(table) == ["Big Bad Wolf 1", "Big Bad Wolf 2"]
    assert table.combatant("Big Bad Wolf 1").sheet.notes == "huffs and puffs"


@pytest.mark.parametrize("line", ["buy Tara,Gor rope for 5", "sell Tara, Gor axe", "drop Tara, gor, Kel rope"])
def test_a_second_name_is_not_taken_for_a_part_of_a_thing(gathered, line):
    with pytest.raises(Refused, match="is for one at a time"):
        arguments(gathered, line)


def test_a_thing_may_begin_with_a_foes_name(gathered):
    assert arguments(gathered, "drop Tara, Rat 1 pelt")["things"].endswith("Rat 1 pelt")


def test_a_choice_may_be_cut_short_where_one_must_come(running):
    assert arguments(running, "band Gor bef")["band"] == "before"


def test_a_known_condition_may_be_spelt_with_spaces(gathered):
    gathered.do("condition Tara Poison A 2")
    assert gathered["Tara"]["rounds_left"] == {"poison-a": 2}


@pytest.mark.parametrize("name", ["on fire", "!!!", "🔥", "on-fire", "one two three four five six"])
def test_any_condition_that_can_be_applied_can_be_cleared(gathered, name):
    gathered.do('condition Tara "on_fire"', f'condition Tara "{name}"', f"clear Tara {name}")
    assert gathered["Tara"]["conditions"] == ["on_fire"]


def test_a_note_is_taken_word_for_word(gathered):
    gathered.do('note Tara: owes "Gor" 5, see me @ 3, hp=1')
    assert gathered.combatant("Tara").notes == ('owes "Gor" 5, see me @ 3, hp=1',)


@pytest.mark.parametrize("text", ["11 5", "@ 11 5", "@11, 5"])
def test_faces_are_numbers_after_an_at_sign(text):
    assert faces_in(text) == [11, 5]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("dammage Tara 3", "Did you mean damage"),
        ("damage Tarra 3", "Did you mean Tara"),
        ("damage Tara 3 peirce", "Did you mean pierce"),
        ("damage Tara lots", "not a number or dice"),
        ("damage Tara 3 from=Gor", "Unknown key 'from'"),
        ("damage Tara 3 by=Gor by=Gor", "twice"),
        ("damage Tara,,Gor 3", "comma"),
        ("heal Tara 3 4", "'4' is not expected. Usage: heal"),
        ("roll d6 @ x", "not a die face"),
        ("roll d6 @ 5 fire", "Words go before the @"),
        ("roll d6 @ 0", "not a die face"),
        ("condition Tara dazed 0", "whole number"),
        ("set = 3", "'='"),
        ("house =3", "not expected"),
    ],
)
def test_a_mistake_is_explained(gathered, line, because):
    gathered.refuses(line, because)


@pytest.mark.parametrize("line", ["damage", "damage Tara", "damage Tara,", "set Tara", "attack Tara"])
def test_a_line_that_only_lacks_its_end_is_told_apart(gathered, line):
    with pytest.raises(Incomplete):
        arguments(gathered, line)


@pytest.mark.parametrize(
    ("verb", "spelt"),
    [
        ("damage", "damage TARGET,… AMOUNT [WORDS…] [by=WHO] [save=SCORE] [type=WORD]"),
        ("attack", "attack [ACTOR] TARGET,… [WORDS…] [type=WORD]"),
        ("add", "add [COUNT] MONSTER [KEY=VALUE…]"),
    ],
)
def test_usage_comes_from_the_declaration(table, verb, spelt):
    assert usage(table.session.verbs[verb]) == spelt

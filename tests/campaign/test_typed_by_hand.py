"""Files as GMs type them: each reads as it was meant, or the message names the cause."""

import pytest

from pf_tracker.campaign.plan import Interlude, PlannedFight, read_plan
from tests.campaign.test_library import write
from tests.table import Table, shell


def ooze(home, campaign, line):
    write(home, "ooze.toml", f'[[monster]]\nname = "Ooze"\nhd = 1\nhp = 30\n{line}\n')
    return campaign.library().monster("ooze")


def test_commas_part_the_types_in_one_entry(home, campaign):
    assert ooze(home, campaign, 'immune = ["Cold, Charmed", "acid"]').immune == ("cold", "charmed", "acid")


@pytest.mark.parametrize("word", ["non-magic", "non-magical", "Nonmagical", "nonmagic"])
def test_only_magic_gets_past_a_resistance_to_the_rest(home, campaign, word):
    ooze(home, campaign, f'resists = ["{word}"]')
    table = Table(campaign)
    table.do("add Ooze", "damage Ooze 8", "damage Ooze 10 magic")
    assert table["Ooze"]["hp"] == 30 - 4 - 10


@pytest.mark.parametrize("written", ["magic", "magical"])
@pytest.mark.parametrize("typed", ["magic", "type=magical", "type=+1"])
def test_magical_is_magic(home, campaign, written, typed):
    ooze(home, campaign, f'hurt_only_by = ["{written}"]')
    table = Table(campaign)
    table.do("add Ooze", "damage Ooze 8", f"damage Ooze 10 {typed}")
    assert table["Ooze"]["hp"] == 30 - 10


def test_a_monster_that_is_hurt_only_by_nothing_is_never_hurt(home, campaign):
    ooze(home, campaign, 'hurt_only_by = ["nothing"]')
    table = Table(campaign)
    table.do("add Ooze", "damage Ooze 8", "damage Ooze 10 magic")
    assert table["Ooze"]["hp"] == 30


def test_a_step_of_the_plan_may_have_the_colon_that_is_typed_before_a_command(campaign):
    (path := campaign.plan_path("rbf")).parent.mkdir(parents=True)
    path.write_text('steps = [":rest", " : encounter Ford"]', encoding="utf-8")
    assert read_plan(campaign, "rbf", {"rest", "encounter"}) == (Interlude("rest"), PlannedFight("Ford"))


@pytest.mark.parametrize(
    ("words", "rounds", "targets"),
    [("3 targets", "None", "3"), ("d4+2 targets", "None", "d4+2"), ("d6 d4+2 targets", "d6", "d4+2")],
)
def test_targets_may_follow_an_effect(home, campaign, words, rounds, targets):
    (gaze,) = ooze(home, campaign, f'attacks = ["gaze save might or paralyzed {words}"]').attacks
    assert (gaze.effect, str(gaze.rounds), str(gaze.targets)) == ("paralyzed", rounds, targets)


@pytest.mark.parametrize("entry", ["weapons.great", "armor.leather"])
def test_a_price_below_zero_is_reported(home, campaign, entry):
    write(home, "gear.toml", f"[{entry}]\nprice = -5\n")
    library = campaign.library()
    assert library.game.rules.book.weapons["great"].price == 50
    (problem,) = library.problems
    assert "price must be from 0 to 1,000,000, not -5" in problem


@pytest.mark.parametrize("command", ["buy Tara harpoon", "add Wumpus"])
def test_a_script_that_stops_names_an_unread_file_once(home, command):
    write(home, "gear.toml", '[weapons.harpoon]\nprice = "1,200"\n')
    result = shell("do", "f.toml", "pc Tara warlord", command)
    assert (result.returncode, result.stderr.count("price: expected a whole number, not '1,200'")) == (1, 1)


def test_a_script_with_curly_quotes_is_told_so():
    result = shell("do", "f.toml", stdin="add Hag hd=4 attacks=“2 claws d6”\n")
    assert (result.returncode, "type straight ones" in result.stderr) == (1, True)


def test_wear_is_read_in_any_letter_case(home, table):
    write(home, "heroes.toml", '[[character]]\nname = "Oda"\nclass = "warlord"\ngear = ["leather [D4]"]\n')
    table.do("party heroes")
    assert table["Oda"]["ap"] == 1
    table.do("drop Oda leather [D4]")
    assert table["Oda"]["ap"] == 0


def test_a_misspelt_step_of_the_plan_is_taken_for_an_encounter(campaign):
    path = campaign.plan_path("planet-fantasy")
    path.parent.mkdir(parents=True)
    path.write_text('steps = ["Bean Swram"]', encoding="utf-8")
    assert "Did you mean Bean Swarm?" in shell("plan").stderr

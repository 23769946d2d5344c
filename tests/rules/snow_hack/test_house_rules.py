"""The house rules that every game shares, with this game's numbers."""

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.storage.fight_file import FightFile
from tests.table import Table


@pytest.mark.parametrize(("face", "hp"), [(10, 16), (9, 20)])
def test_an_ally_rolls_to_hit_with_its_dc_less_10(table, face, hp):
    table.do("add Dog dc=12 hp=5 damage=4 side=party", f"attack Dog Wolf @ {face}")
    assert table["Wolf"]["hp"] == hp


@pytest.mark.parametrize(("face", "hp"), [(9, 4), (8, 8)])
def test_a_charmed_character_is_hit_on_10_plus_their_better_stat(table, face, hp):
    table.do("side Wren foes", f"attack Bram Wren @ {face} 4")
    assert table["Wren"]["hp"] == hp


def test_an_attack_that_is_sure_to_hit_is_so_when_named(table):
    table.do('set Wolf attacks="claw 1,bite 3 sure against grappled" damage=3', "condition Wren grappled")
    table.do("attack Wolf Wren bite @ 20")
    assert table["Wren"]["hp"] == 5


def test_the_unconscious_get_no_save_for_half(table):
    table.do("damage Wren 8", "damage Wren 16 save=ref @ 20")
    assert table["Wren"]["status"] == "dead"


@pytest.mark.parametrize(("face", "status"), [(10, "up"), (9, "dead")])
@pytest.mark.parametrize("lines", [("damage Dog 9", "end"), ("end", "damage Dog 9")])
def test_a_fallen_ally_makes_one_save_once_the_fight_is_over(table, lines, face, status):
    table.do("add Dog dc=12 hp=5 side=party", lines[0], f"{lines[1]} @ {face}")
    assert table["Dog"]["status"] == status


@pytest.mark.parametrize("condition", ["poisoned", "poisoned 3", "burning damage=d4 save=phy"])
def test_no_condition_outlasts_a_days_rest(table, condition):
    table.do(f"condition Wren {condition}", "rest")
    assert table["Wren"]["conditions"] == []


def test_delaying_does_not_roll_the_save_that_ends_a_turn(table):
    table.do("condition Wren prone", "start", "delay @ 20", "next", "next")
    assert (table.json()["active"], table["Wren"]["conditions"]) == ("Wren", ["prone"])
    table.do("next @ 10")
    assert table["Wren"]["conditions"] == []


def test_a_surprised_party_lets_the_foes_go_first(table):
    table.do("start surprised=party")
    assert (table.json()["active"], table.json()["round"]) == ("Wolf", 1)


def test_amending_the_book_leaves_a_sheet_in_an_old_fight_as_it_was(table, home):
    def sheet(played):
        return {fact.label: fact.text for fact in played.session.game.presentation.facts(played.combatant("Bram"))}

    before = sheet(table)
    assert (before["Items"], "Lore" in before["Languages"]) == ("0/12", True)
    (home / "content" / "snow-hack").mkdir(parents=True)
    amendment = "[numbers]\nbase_inventory = 2\nlore_for_a_language = 5\n"
    (home / "content" / "snow-hack" / "rules.toml").write_text(amendment, "utf-8")
    later = Table(Campaign(home), file=FightFile.open(table.path))
    assert later.session.game.rules.book.numbers.base_inventory == 2
    assert sheet(later) == before


@pytest.mark.parametrize(("face", "hp"), [(5, 7), (4, 4)])
def test_a_monsters_best_natural_rolls_are_the_defenders_lowest(table, face, hp):
    table.do('set Wolf attacks="claw 1 on 17+ 3"', f"attack Wolf Wren @ {face}")
    assert table["Wren"]["hp"] == hp

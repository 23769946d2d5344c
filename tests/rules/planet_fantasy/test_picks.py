"""What there is to choose, and what the book allows."""

import pytest

SPENT = "pc Ann gladiator race=shou training=bow skills=riding,riding,stealth,survival"


@pytest.mark.parametrize(
    ("who", "left"),
    [
        ("assassin", {"skills": 8}),
        ("warlord race=pertorian moves=cleave", {"skills": 6, "moves": 2}),
        ("scientist race=quai", {"skills": 7, "recipes": 3}),
        ("mystic race=samsar level=2", {"skills": 7, "technicks": 4}),
        ("gladiator race=shou level=3 skills=athletics", {"skills": 6, "training": 2}),
        ("berserker race=sylvoi skills=riding,riding,stealth,stealth,tactics", {}),
    ],
)
def test_the_counts(table, who, left):
    table.do(f"pc Ann {who}")
    assert table["Ann"]["picks"] == left


def test_nobody_specializes_at_the_first_level(table):
    table.do("pc Ann assassin", "pick Ann stealth")
    table.refuses("pick Ann stealth", "does not allow stealth")


def test_specializing_takes_both_of_a_levels_ranks(table):
    table.do(SPENT, "level Ann", "pick Ann riding")
    table.refuses("pick Ann stealth", "nothing left")
    table.do("undo", "pick Ann stealth")
    table.refuses("pick Ann riding", "does not allow riding")


def test_a_skill_rises_one_rank_a_level(table):
    table.do(SPENT, "level Ann", "pick Ann thievery")
    table.refuses("pick Ann thievery", "does not allow thievery")
    table.do("level Ann", "pick Ann thievery")


def test_picks_kept_for_certain_skills_pay_for_no_others(table):
    table.do("pc Ann warlord race=quai", "pick Ann riding riding stealth survival acrobatics")
    table.refuses("pick Ann thievery", "does not allow thievery")
    table.do("pick Ann athletics")
    assert table["Ann"]["picks"] == {"moves": 3}


def test_a_move_is_picked_once_and_only_by_a_warlord(table):
    table.do("pc Ann warlord moves=cleave", "pc Bex assassin")
    table.refuses("pick Ann cleave", "does not allow cleave")
    table.refuses("pick Bex jab", "does not allow jab")


def test_the_sample_party_has_spent_its_picks_within_the_books_limits(table):
    table.do("party sample")
    sheets = table.session.game.sheets
    for character in table.fight.characters():
        values = sheets.character_values(character)
        assert all(picks.spent == picks.allowed for picks in sheets.picks(values)), character.name
        assert max(map(values["skills"].count, values["skills"])) <= 2

"""Racial talents. Determination is with the reactions, and score adjustments with rolling up."""

import pytest

from tests.rules.planet_fantasy.arena import LUCKY, PLAIN


class TestExtraordinaryLuck:
    @pytest.fixture(autouse=True)
    def _quai(self, table):
        table.duel(race="quai", level=4)

    @pytest.mark.parametrize("line", ["attack Tara Brute", "attack Brute Tara", "save Tara might", "check Tara might"])
    def test_it_adds_a_d20_and_keeps_the_best(self, table, line):
        assert table.needs(f"{line} luck") == (11, "lowest of 2")
        assert table.needs(f"{line} luck adv") == table.needs(f"{line} luck dis") == (11, LUCKY)

    def test_three_uses_last_the_evening(self, table):
        table.do(*["save Tara might luck"] * 3, "night")
        table.refuses("save Tara might luck", "left")
        table.do("evening")
        assert table.uses("Tara") == {"extraordinary-luck": 3}

    def test_it_can_be_readied_for_a_roll_that_takes_no_words(self, table):
        table.do("use Tara extraordinary-luck", "start @ 19 2")
        assert (table["Tara"]["band"], table.uses("Tara")) == ("before", {"extraordinary-luck": 2})
        assert table.needs("save Tara might") == (11, PLAIN)

    def test_a_readied_use_is_not_carried_into_a_new_evening(self, table):
        table.do("use Tara extraordinary-luck", "evening")
        assert table.needs("save Tara might") == (11, PLAIN)

    def test_it_goes_on_the_first_of_two_attacks(self, table):
        table.do("add rogue scorpion")
        assert table.needs("attack Rogue Tara luck @ 5 5") == (11, PLAIN)


class TestCollectedWisdom:
    @pytest.fixture(autouse=True)
    def _samsar(self, table):
        table.duel(race="samsar", reason=16)

    def test_a_task_uses_reason_three_times_an_evening(self, table):
        assert table.needs("check Tara tactics wisdom") == (15, PLAIN)
        table.do(*["check Tara tactics wisdom"] * 3)
        table.refuses("check Tara tactics wisdom", "left")

    @pytest.mark.parametrize("line", ["attack Tara Brute", "save Tara might"])
    def test_attacks_and_saves_are_not_tasks(self, table, line):
        table.refuses(f"{line} wisdom", "wisdom")

    def test_a_readied_use_waits_for_a_task_that_it_changes(self, table):
        table.do("use Tara collected-wisdom", "attack Tara Brute", "check Tara alchemy")
        assert table.needs("check Tara might") == (15, PLAIN)


def test_a_shou_has_one_more_hp_a_level(table):
    table.do("pc Gor berserker race=shou level=3 @ 5 6 7")
    assert table["Gor"]["max_hp"] == 18 + 4 + 3
    table.do("level Gor @ 8")
    assert table["Gor"]["max_hp"] == 25 + 8 + 1


@pytest.mark.parametrize("gear", ["", "harness", "harness,bracers,shield"])
def test_a_sylvoi_takes_off_and_lands(table, gear):
    table.pc("Sable", race="sylvoi", gear=gear)
    table.do("use Sable flight")
    assert table.conditions("Sable") == ["flying"]
    table.do("use Sable flight")
    assert table.conditions("Sable") == []


def test_a_sylvoi_cannot_fly_in_leather(table):
    table.pc("Sable", race="sylvoi", gear="leather")
    table.refuses("use Sable flight", "leather")


def test_a_sylvoi_who_is_down_is_not_flying(table):
    table.pc("Sable", race="sylvoi")
    table.do("use Sable flight", "damage Sable 99")
    assert table.conditions("Sable") == []


@pytest.mark.parametrize("talent", ["determination", "extraordinary-luck", "collected-wisdom", "flight"])
def test_a_human_has_no_racial_talent(table, talent):
    table.pc("Tara")
    table.do("check Tara might @ 15")
    table.refuses(f"use Tara {talent}", talent)

"""The assassin, the berserker and the gladiator."""

import pytest

from tests.rules.planet_fantasy.arena import ADVANTAGE, DISADVANTAGE, PLAIN


class TestAssassin:
    def test_sneak_attack_adds_d6_and_the_level_but_no_advantage(self, table):
        table.duel("assassin", level=4, gear="light")
        assert table.needs("attack Tara Brute sneak") == (11, PLAIN)
        assert table.rolls("attack Tara Brute sneak @ 5") == "d4+d6"
        assert table.loss("Brute", "attack Tara Brute sneak @ 5 2 6") == 12

    def test_nobody_else_sneak_attacks(self, table):
        table.duel()
        table.refuses("attack Tara Brute sneak", "sneak")

    @pytest.mark.parametrize("talent", ["contacts", "alternate-identity"])
    def test_her_talents_are_presence_checks(self, table, talent):
        table.pc("Tara", "assassin", presence=15)
        assert table.needs(f"use Tara {talent}") == (14, PLAIN)

    @pytest.mark.parametrize("face", [5, 15])
    def test_contacts_roll_their_die_pass_or_fail_once_a_day(self, table, face):
        table.pc("Tara", "assassin")
        table.do(f"use Tara contacts @ {face} 2")
        assert table.dice("Tara") == {"contacts": "d4"}
        table.refuses("use Tara contacts", "today")
        table.do("night", "use Tara contacts @ 5 1", "night")
        table.refuses("use Tara contacts", "cannot reach")

    def test_contacts_can_give_4d6_tals(self, table):
        table.pc("Tara", "assassin")
        assert table.rolls("use Tara contacts-for-tals @ 5") == "4d6"
        assert table.rolls("use Tara contacts-for-tals @ 15") == "d6"

    def test_paying_contacts_raises_their_die_as_far_as_d12(self, table):
        table.pc("Tara", "assassin")
        table.do("set Tara contacts=spent")
        for die in ("d4", "d6", "d8", "d10", "d12"):
            assert "30 tals" in table.do("use Tara pay-contacts @ 3")
            assert table.dice("Tara") == {"contacts": die}
        table.refuses("use Tara pay-contacts", "d12")

    def test_a_level_raises_the_contacts_die(self, table):
        table.pc("Tara", "assassin")
        table.do("level Tara")
        assert table.dice("Tara") == {"contacts": "d8"}


class TestBerserker:
    @pytest.fixture
    def raging(self, table):
        table.duel("berserker", gear="one-handed,great,light,thrown,bow,pistol")
        table.do("start @ 5", "use Tara rage")
        return table

    @pytest.mark.parametrize(
        ("line", "rolled"),
        [
            ("attack Tara Brute", ADVANTAGE),
            ("attack Tara Brute unarmed", ADVANTAGE),
            ("attack Tara Brute thrown", PLAIN),
            ("attack Brute Tara", DISADVANTAGE),
            ("attack Brute Tara ranged", DISADVANTAGE),
            ("save Tara might", ADVANTAGE),
            ("save Tara finesse", PLAIN),
            ("check Tara might", PLAIN),
        ],
    )
    def test_the_rolls_that_rage_touches(self, raging, line, rolled):
        assert raging.needs(line) == (11, rolled)

    def test_rage_deals_d12_with_melee_and_thrown_weapons(self, raging):
        melee = {"one-handed": "d12", "great": "d12", "light": "d10", "unarmed": "d6"}
        assert {weapon: raging.rolls(f"attack Brute {weapon} @ 5 5") for weapon in melee} == melee
        ranged = {"thrown": "d12", "bow": "d8", "pistol": "d8"}
        assert {weapon: raging.rolls(f"attack Brute {weapon} @ 5") for weapon in ranged} == ranged

    @pytest.mark.parametrize(("level", "die"), [(2, "d6"), (3, "d8"), (5, "d8"), (6, "d10"), (8, "d10"), (9, "d12")])
    def test_the_rage_die_by_level(self, table, level, die):
        table.pc("Tara", "berserker", level=level)
        assert table.dice("Tara") == {"rage": die}

    def test_the_rage_die_is_rolled_only_after_a_raging_turn(self, raging):
        raging.do("next @ 3")
        assert (raging.dice("Tara")["rage"], raging.conditions("Tara")) == ("d6", ["raging"])
        assert raging.rolls_nothing_more("next")

    def test_calming_down_is_a_reason_check_and_that_turn_still_rolls_the_die(self, raging):
        raging.do("set Tara reason=8", "use Tara calm @ 8")
        assert raging.conditions("Tara") == ["raging"]
        raging.do("use Tara calm @ 7", "next @ 1", "next")
        assert (raging.dice("Tara")["rage"], raging.conditions("Tara")) == ("d4", ["exhausted"])
        assert raging.rolls_nothing_more("next")

    def test_calming_and_raging_again_in_one_turn_rolls_the_die_once(self, raging):
        raging.do("use Tara calm @ 2", "use Tara rage")
        assert raging.rolls_nothing_more("next @ 3")

    @pytest.mark.parametrize(
        "lines",
        [["use Tara calm @ 2"], ["clear Tara raging"], ["set Tara rage=spent"], ["set Tara hp=0", "heal Tara 5"]],
    )
    def test_any_end_of_rage_exhausts_until_the_fight_ends(self, raging, lines):
        raging.do(*lines)
        assert raging.needs("attack Tara Brute") == raging.needs("attack Brute Tara") == (11, DISADVANTAGE)
        assert raging.needs("save Tara might") == (11, PLAIN)
        raging.do("end")
        assert raging.conditions("Tara") == []

    def test_a_rage_whose_rounds_run_out_exhausts_too(self, table):
        table.duel("berserker")
        table.do("condition Tara raging 1", "start @ 2", "next @ 6")
        assert table.conditions("Tara") == ["exhausted"]

    @pytest.mark.parametrize("rounds", [1, 2])
    def test_an_older_timer_does_not_cut_that_exhaustion_short(self, table, rounds):
        table.duel("berserker")
        table.do("condition Tara raging 1", f"condition Tara exhausted {rounds}", "start @ 2", "next @ 6")
        assert [(each.name, each.rounds) for each in table.combatant("Tara").conditions] == [("exhausted", None)]

    def test_clearing_rage_from_several_exhausts_only_those_who_raged(self, raging):
        raging.pc("Kel")
        raging.do("clear Tara,Kel raging")
        assert raging.conditions("Kel") == []

    def test_a_night_restores_the_rage_die(self, raging):
        raging.do("next @ 1", "end", "rest")
        assert raging.dice("Tara")["rage"] == "d4"
        raging.do("night")
        assert raging.dice("Tara")["rage"] == "d6"

    @pytest.mark.parametrize(("most", "now", "dice"), [(20, 10, "d12"), (20, 9, "d12+d6"), (21, 10, "d12")])
    def test_blood_rage_needs_less_than_half_rounded_down(self, raging, most, now, dice):
        raging.do(f"set Tara max_hp={most} hp={now}")
        assert raging.rolls("attack Brute @ 5 5") == dice

    def test_blood_rage_needs_rage(self, table):
        table.duel("berserker")
        table.do("set Tara hp=1")
        assert table.rolls("attack Tara Brute @ 5") == "d8"

    def test_undefeatable_is_a_plain_might_check_even_in_a_rage(self, raging):
        raging.do("next @ 6", "damage Tara 99")
        assert (raging["Tara"]["hp"], raging["Tara"]["status"]) == (0, "up")
        assert raging.needs("next") == (11, PLAIN)
        raging.do("next @ 12")
        assert (raging["Tara"]["status"], raging.conditions("Tara")) == ("down", ["exhausted"])

    def test_healing_ends_the_undefeatable_checks(self, raging):
        raging.do("next @ 6", "damage Tara 99", "heal Tara 1")
        assert raging.rolls_nothing_more("next")

    @pytest.mark.parametrize(("faces", "state"), [("11 3", (3, "up")), ("12", (0, "dead"))])
    def test_ending_the_fight_at_0_hp_takes_the_out_of_action_check(self, raging, faces, state):
        raging.do("damage Tara 99", f"end @ 6 {faces}")
        assert (raging["Tara"]["hp"], raging["Tara"]["status"]) == state

    def test_ending_the_fight_at_1_hp_takes_none(self, raging):
        raging.do("next @ 6", "damage Tara 99", "next @ 5")
        assert raging.rolls_nothing_more("end @ 6")

    @pytest.mark.parametrize("line", ["end", "flee Tara"])
    def test_undefeatable_needs_him_to_be_in_the_fight(self, raging, line):
        assert "Tara is down" in raging.do(line, "damage Tara 99")

    def test_scorpion_venom_bypasses_undefeatable(self, table):
        table.pc("Tara", "berserker", level=4)
        table.do("add rogue scorpion", "attack Rogue Tara sting @ 15 1 15")
        assert table["Tara"]["status"] == "down"


class TestGladiator:
    @pytest.mark.parametrize(("level", "ap"), [(1, 2), (3, 2), (4, 3), (6, 3), (7, 4), (10, 4)])
    def test_minimal_armor_by_level(self, table, level, ap):
        table.pc("Tara", "gladiator", level=level, gear="harness")
        assert table["Tara"]["ap"] == ap

    def test_minimal_armor_goes_with_the_harness(self, table):
        table.pc("Tara", "gladiator", level=7, gear="harness,bracers")
        table.do("add Rat hd=1", "end @ 1 4")
        assert table["Tara"]["ap"] == 1

    def test_a_stance_lasts_until_changed(self, table):
        table.duel("gladiator")
        table.do("start @ 5")
        for stance, attack, defense in [
            ("aggressive", ADVANTAGE, DISADVANTAGE),
            ("defensive", DISADVANTAGE, ADVANTAGE),
            ("neutral", PLAIN, PLAIN),
        ]:
            table.do(f"use Tara {stance}", "next", "next")
            assert (table.needs("attack Tara Brute")[1], table.needs("attack Brute Tara")[1]) == (attack, defense)

    @pytest.mark.parametrize("picks", [1, 2, 3])
    def test_weapon_training_helps_only_its_weapon(self, table, picks):
        table.duel("gladiator", level=9, gear="bow", training=",".join(["unarmed"] * picks))
        assert table.needs("attack Tara Brute unarmed")[0] == 11 + picks
        assert table.loss("Brute", "attack Tara Brute unarmed @ 5 4") == 4 + picks
        assert table.needs("attack Tara Brute")[0] == table.needs("attack Brute Tara")[0] == 11

    def test_three_picks_of_one_weapon_are_the_most(self, table):
        table.refuses("pc Tara gladiator training=bow,bow,bow,bow", "at most 3")

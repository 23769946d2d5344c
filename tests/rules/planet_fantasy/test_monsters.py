"""Monster rules, the bestiary, and the pieces that a GM's own monster can use."""

import pytest

from pf_tracker.views.blocks import block_text
from tests.rules.planet_fantasy.arena import PLAIN, Arena

DAMAGE_TABLE = [
    (1, "d4", 2),
    (2, "d6", 3),
    (3, "2d4", 4),
    (4, "d10", 5),
    (5, "d12", 6),
    (6, "d6+d8", 7),
    (7, "2d8", 8),
    (8, "3d6", 9),
    (9, "2d10", 10),
    (10, "d10+d12", 11),
    (11, "2d12", 12),
    (15, "2d12", 12),
]
ESTIMATED = {
    "Airsquid": (2, 0, "d4"),
    "Groundsquid": (4, 2, "d10"),
    "Ammonoid": (2, 4, "d6"),
    "Bushalo": (4, 4, "d10"),
    "Bushrat": (2, 1, "d6"),
    "Canal Worm": (3, 2, "d10"),
    "Cave Worm": (3, 1, "d6"),
    "Creeper": (2, 1, "2d4"),
    "Creeping Cactus": (3, 2, "d10"),
    "Hedgehog": (2, 2, "d10"),
    "Oxyleech": (2, 1, "d4"),
    "Plantelope": (2, 1, "d6"),
    "Planther": (3, 2, "d10"),
    "Pod Devil": (3, 2, "d6"),
    "Proto-Pertorian": (3, 1, "d4"),
    "Rockworm": (4, 4, "d10"),
    "Sandtrapper": (4, 2, "2d4"),
    "Sextelleger": (5, 2, "2d8"),
}
UNNUMBERED = ["Crawler", "Ironscorpio", "Monsterfly", "Myrmidex", "Stocusta", "Titarian"]


def stat_block(table, name):
    return block_text(table.session.game, table.session.library.monster(name))


@pytest.mark.parametrize(("hd", "dice", "flat"), DAMAGE_TABLE)
def test_the_damage_table(table, hd, dice, flat):
    table.duel(hd=hd)
    assert table.rolls("attack Brute Tara @ 19") == dice
    assert table.loss("Tara", "house monster_damage=flat", "attack Brute Tara @ 19") == flat


@pytest.mark.parametrize(("hd", "hp", "ap"), [(1, "d8", 0), (4, "4d8", 3), (11, "11d8", 10), (14, "14d8", 10)])
def test_hp_and_ap_follow_from_hd(table, hd, hp, ap):
    assert table.rolls(f"add Brute hd={hd}") == hp
    table.do(f"add Brute hd={hd}")
    assert table["Brute"]["ap"] == ap


def test_the_bestiary_has_every_entry_of_the_book(table):
    printed = ["Jumping Bean", "Leviath", "Rogue Scorpion"]
    library = table.session.library
    assert {block.name for block in library.monsters} - library.extras == {*printed, *ESTIMATED, *UNNUMBERED}


@pytest.mark.parametrize(("name", "numbers"), ESTIMATED.items())
def test_adjectives_become_estimates(table, name, numbers):
    hd, ap, damage = numbers
    table.pc("Tara")
    assert table.rolls(f"add {name}") == f"{hd}d8"
    table.do(f"add {name}")
    assert table[name]["ap"] == ap
    assert table.rolls(f"attack {name} Tara @ 19") == damage
    assert stat_block(table, name).count("~ estimate") == 3


@pytest.mark.parametrize("name", UNNUMBERED)
def test_a_beast_that_the_book_only_names_has_our_numbers_and_takes_any_hd(table, name):
    assert "our own numbers" in stat_block(table, name)
    table.do(f"add {name} hd=5")
    assert table[name]["ap"] == 4


def test_jumping_beans_come_in_packs_of_2d6_with_a_d4_of_hp(table):
    table.pc("Tara")
    assert table.rolls("add pack jumping bean") == "2d6"
    assert table.rolls("add pack jumping bean @ 1 2") == "d4"
    table.do("add pack jumping bean @ 1 2 4 3 2")
    assert [(each.hp, each.ap) for each in table.fight.present("foes")] == [(4, 0), (3, 0), (2, 0)]
    assert table.rolls("attack Jumping Bean 1 Tara @ 19") == "d4"
    assert "estimate" not in stat_block(table, "Jumping Bean")


class TestRogueScorpion:
    @pytest.fixture(autouse=True)
    def _scorpion(self, table):
        table.pc("Tara", level=2)
        table.do("add rogue scorpion @ 1 2 3 4")

    def test_its_numbers(self, table):
        assert (table["Rogue Scorpion"]["hp"], table["Rogue Scorpion"]["ap"]) == (10, 3)

    def test_it_pinches_then_stings_and_the_sting_forces_a_might_save(self, table):
        assert table.rolls("attack Rogue Tara @ 15") == "2d4"
        assert table.rolls("attack Rogue Tara @ 15 1 2 15") == "d6"
        assert table.needs("attack Rogue Tara @ 15 1 2 15 6") == (9, PLAIN)
        assert table.loss("Tara", "attack Rogue Tara @ 15 1 2 15 6 9") == 9

    def test_a_named_attack_comes_alone(self, table):
        assert table.rolls_nothing_more("attack Rogue Tara pincers @ 15 1 2")
        assert table.rolls_nothing_more("attack Rogue Tara sting @ 5")

    def test_it_does_not_sting_someone_whom_the_pincers_dropped(self, table):
        assert table.rolls_nothing_more("attack Rogue Tara @ 20 4 4")

    def test_flat_damage_is_4_and_3(self, table):
        assert table.loss("Tara", "house monster_damage=flat", "attack Rogue Tara @ 15 15 2") == 7


class TestLeviath:
    GRAB = "attack Tentacle 1 Tara @ 19 1 1 19"

    @pytest.fixture(autouse=True)
    def _leviath(self, table):
        table.pc("Tara", finesse=16, hp=40, gear="one-handed,leather")
        table.pc("Kel", hp=40)
        table.do("add leviath hp=60")

    def test_it_is_eleven_targets_each_with_its_own_hd(self, table):
        foes = [(each.name, each.ap) for each in table.fight.present("foes")]
        assert foes == [("Leviath", 10), *((f"Tentacle {number}", 2) for number in range(1, 11))]
        assert table.needs("attack Tara Leviath")[0] == 1
        assert table.needs("attack Tara Tentacle 4")[0] == 9

    def test_a_slam_deals_2d4_and_takes_a_finesse_save(self, table):
        assert table.rolls("attack Tentacle 1 Tara @ 19") == "2d4"
        table.do("attack Tentacle 1 Tara @ 19 1 1 13")
        assert table.conditions("Tara") == []
        table.do("attack Tentacle 1 Tara @ 19 1 1 14")
        assert table.conditions("Tara") == ["grabbed"]

    def test_escaping_is_a_finesse_check_offered_on_the_victims_turn(self, table):
        table.do(self.GRAB, "start @ 2 2")
        assert table.offers() == ["use Tara escape"]
        table.do("use Tara escape @ 14")
        assert table.conditions("Tara") == ["grabbed"]
        table.do("use Tara escape @ 13")
        table.refuses("use Tara escape", "not grabbed")

    def test_it_bites_one_of_those_it_holds_each_round_without_a_roll(self, table):
        table.do(self.GRAB, "attack Tentacle 2 Kel @ 19 1 1 19", "start @ 19 19")
        assert table.offers() == ["attack Leviath Tara bite", "attack Leviath Kel bite"]
        assert table.loss("Tara", "attack Leviath Tara bite @ 12 11") == 21
        assert table.offers() == []
        table.refuses("attack Leviath Kel", "once a round")
        table.do("skip", "skip")
        assert table.loss("Kel", "attack Leviath Kel @ 1 2") == 3

    def test_someone_free_defends_against_the_bite(self, table):
        assert table.needs("attack Leviath Tara") == (1, PLAIN)

    @pytest.mark.parametrize("line", ["damage Tentacle 1 99", "remove Tentacle 1"])
    def test_losing_a_tentacle_frees_its_own_victim_and_costs_1_ap(self, table, line):
        table.do(self.GRAB, "attack Tentacle 2 Kel @ 19 1 1 19", line)
        assert (table.conditions("Tara"), table.conditions("Kel"), table["Leviath"]["ap"]) == ([], ["grabbed"], 9)

    def test_with_no_tentacles_it_has_no_ap(self, table):
        table.do("damage Tentacle* 99")
        assert (table["Leviath"]["ap"], table["Leviath"]["status"]) == (0, "up")

    def test_a_second_leviath_keeps_its_own_tentacles(self, table):
        table.do("add leviath hp=60", "damage Leviath 1 99")
        assert len(table.fight.standing("foes")) == 11
        assert table["Leviath 2"]["ap"] == 10


def test_a_gms_monster_can_have_parts_and_saves(campaign, home):
    folder = home / "content" / "planet-fantasy"
    folder.mkdir(parents=True)
    (folder / "hydra.toml").write_text(
        """
        [[monster]]
        name = "Hydra"
        hd = 6
        attacks = ["spit d6 (5) ranged save might or paralytic-c 2"]
        parts = [{ name = "Head", hd = 1, count = 3, guards = 2, attacks = ["bite causes poison-a"] }]
        """
    )
    table = Arena(campaign)
    table.pc("Tara", level=6, finesse=16)
    table.do("add hydra", "damage Head 1 99", "house monster_damage=flat")
    assert table["Hydra"]["ap"] == 3
    assert table.needs("attack Hydra Tara")[0] == 15
    assert table.needs("attack Hydra Tara @ 19")[0] == 9
    assert table.loss("Tara", "attack Head 2 Tara @ 19", "attack Hydra Tara @ 19 10") == 2 + 5
    assert (table.conditions("Tara"), table["Tara"]["rounds_left"]) == (["poison-a", "paralytic-c"], {"paralytic-c": 2})


@pytest.mark.parametrize(
    ("attack", "because"),
    [("d6 bite", "not an attack"), ("bite save might", "something to avoid"), ("x save luck or y", "might")],
)
def test_a_wrong_attack_is_refused(table, attack, because):
    table.refuses(f'add Brute hd=1 attacks="{attack}"', because)

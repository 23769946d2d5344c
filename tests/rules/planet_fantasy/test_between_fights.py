"""Rest, repairs, restocking, and the party's way from one fight to the next."""

import pytest

from tests.rules.planet_fantasy.arena import PLAIN


@pytest.mark.parametrize("line", ["rest", "night", "wait 1", "repair Tara"])
def test_there_is_no_time_mid_fight(table, line):
    table.duel(gear="leather")
    table.do("set Tara leather=d4", "start")
    table.refuses(line, "mid-fight")


class TestRest:
    @pytest.fixture(autouse=True)
    def _hurt(self, table):
        table.pc("Tara")
        table.pc("Ila", "mystic", level=3, cunning=15, gear="chirurgeons-kit")
        table.do("damage Tara 15", "end")

    def test_an_hour_heals_a_hit_die_once_a_day(self, table):
        assert table.loss("Tara", "rest @ 6") == -6
        assert table.rolls_nothing_more("rest")
        table.next_fight().refuses("rest Tara", "already rested")
        assert table.loss("Tara", "night", "rest @ 2") == -2

    def test_the_unhurt_keep_their_rest_for_later(self, table):
        table.do("rest", "damage Ila 5")
        assert table.loss("Ila", "rest @ 4") == -4

    @pytest.mark.parametrize(("face", "healed"), [(14, 9), (15, 6)])
    def test_chirurgery_adds_the_chirurgeons_level_and_uses_the_kit(self, table, face, healed):
        assert table.loss("Tara", f"rest by=Ila @ 6 {face} 2") == -healed
        assert table.dice("Ila") == {"chirurgeons-kit": "d6"}

    def test_a_chirurgeon_treats_only_others(self, table):
        table.do("damage Ila 10")
        assert table.rolls_nothing_more("rest Ila by=Ila @ 4")

    def test_a_night_does_not_heal(self, table):
        assert table.loss("Tara", "night") == 0

    def test_an_hour_ends_poison_and_timed_conditions_but_not_others(self, table):
        table.do("condition Tara paralytic-a", "condition Tara prone 2", "condition Tara cursed", "wait 1")
        assert table.conditions("Tara") == ["cursed"]


def test_a_rest_before_start_ends_what_a_skirmish_left(table):
    table.pc("Gor", "berserker")
    table.do("use Gor rage", "damage Gor 99", "rest @ 1 2 5")
    # He passes his check against death, comes round with 2 HP and rests for 5.
    assert (table["Gor"]["hp"], table["Gor"]["status"], table.conditions("Gor")) == (7, "up", [])


class TestRepair:
    @pytest.fixture(autouse=True)
    def _worn(self, table):
        table.pc("Tara", gear="squamata")
        table.pc("Quill", "scientist")
        table.do("set Tara squamata=d6")

    def test_a_smith_charges_the_original_die_times_10_for_each_step(self, table):
        assert table.rolls("repair Tara") == "d10"
        assert "90 tals" in table.do("repair Tara @ 9")
        assert (table["Tara"]["ap"], table.dice("Tara")) == (3, {"squamata": "d8"})
        table.do("repair Tara")
        table.refuses("repair Tara", "no worn")

    @pytest.mark.parametrize(("face", "die"), [(11, "d8"), (12, "d6"), (20, "d4")])
    def test_a_crafter_pays_half_and_rolls(self, table, face, die):
        assert "45 tals" in table.do(f"repair Tara squamata by=Quill @ 9 {face}")
        assert table.dice("Tara") == {"squamata": die}

    def test_resonant_armor_is_a_powerful_opponent(self, table):
        table.do("set Tara gear=squamata+2")
        assert table.needs("repair Tara by=Quill @ 9") == (6, PLAIN)

    def test_spent_armor_is_past_repair(self, table):
        table.do("set Tara squamata=spent")
        table.refuses("repair Tara squamata", "restock")

    def test_a_crafter_must_be_able(self, table):
        table.do("damage Quill 99")
        table.refuses("repair Tara by=Quill", "down")


@pytest.mark.parametrize(
    ("item", "price"),
    [
        ("arrows", 10),
        ("irradium-bolts", 10),
        ("irradium-slugs", 10),
        ("thrown", 25),
        ("ration", 15),
        ("fresh-food", 5),
        ("glow-oil", 2),
        ("torches", 1),
        ("wineskin", 1),
        ("chirurgeons-kit", 10),
        ("harness", 50),
        ("leather", 100),
        ("brigandine", 350),
        ("squamata", 600),
        ("breastplate", 1000),
        ("bracers", 100),
        ("shield", 50),
    ],
)
def test_restocking_renews_a_thing_at_its_price(table, item, price):
    table.pc("Tara", gear=item)
    new = table["Tara"]
    assert f" {price:,} tal{'s' * (price > 1)}." in table.do(f"set Tara {item}=spent", "restock Tara")
    assert table["Tara"] == new


def test_restocking_leaves_worn_armor_and_talents_alone(table):
    table.pc("Gor", "berserker", gear="leather")
    table.do("set Gor leather=d4 rage=d4")
    table.refuses("restock party", "No supplies")


def test_restocked_armor_is_not_resonant(table):
    table.pc("Tara", gear="leather+2")
    table.do("set Tara leather=spent", "restock Tara leather")
    assert table["Tara"]["ap"] == 2


@pytest.mark.parametrize(("face", "trouble"), [(1, True), (2, True), (3, False), (4, False)])
def test_a_random_encounter_comes_on_1_or_2_of_a_d4(table, face, trouble):
    assert table.rolls("wander") == "d4"
    assert ("Trouble" in table.do(f"wander @ {face}")) == trouble


class TestCarryOver:
    def test_the_party_arrives_as_it_left(self, table):
        table.duel("mystic", race="quai", level=2, gear="bow,brigandine", technicks="surge")
        table.pc("Kel", "gladiator")
        table.do("start @ 5 5", "attack Brute luck @ 15 15", "cast Tara surge @ 5 1", "use Tara titian-drop")
        table.do("damage Tara 8", "damage Kel 99", "end @ 1 2 15")
        following = table.next_fight()
        assert [each.name for each in following.fight.present()] == ["Tara", "Kel"]
        assert (following["Tara"]["hp"], following["Tara"]["ap"], following["Kel"]["status"]) == (15, 2, "dead")
        assert following.dice("Tara") == {"brigandine": "d6", "arrows": "d8"}
        assert following.uses("Tara") == {"slots": 1, "extraordinary-luck": 2}
        assert following.conditions("Tara") == ["titian-drop"]
        assert following.rolls_nothing_more("end @ 6")

    @pytest.mark.parametrize("last", [[], ["end"], ["bench Tara", "end"], ["set Tara status=dead", "end"]])
    def test_what_belongs_to_a_fight_stays_in_it(self, table, last):
        table.duel("mystic", level=5, race="sylvoi", gear="crossbow", technicks="dark-rage,battle-strike,surge")
        table.do("start @ 5", "attack Brute @ 19", "use Tara flight", "condition Tara grabbed by=Brute")
        table.do(*(f"cast Tara {technick} @ 2 4" for technick in table.sheet("Tara").technicks), *last)
        following = table.next_fight()
        assert following.conditions("Tara") == []
        assert set(following.dice("Tara")) == {"arrows"}

    def test_exhaustion_does_not_follow_someone_who_died_mid_fight(self, table):
        table.duel("berserker")
        table.do("start @ 5", "use Tara rage", "set Tara status=dead", "end", "revive Tara")
        assert table.conditions("Tara") == []

    def test_without_end_once_a_fight_moves_return_and_use_dice_are_still_owed(self, table):
        table.duel(gear="bow", moves="second-wind")
        table.do("start @ 5", "use Tara second-wind", "attack Brute @ 15")
        following = table.next_fight()
        assert following.uses("Tara") == {"second-wind": 1}
        assert following.rolls("end") == "d10"

    def test_without_end_a_berserker_at_0_hp_arrives_down(self, table):
        table.duel("berserker")
        table.do("start @ 5", "damage Tara 99")
        assert table.next_fight()["Tara"]["status"] == "down"

    def test_someone_who_sits_out_is_kept_and_does_not_wear(self, table):
        table.duel(gear="leather")
        table.do("bench Tara", "end @ 1")
        assert table.next_fight().dice("Tara") == {"leather": "d6"}

    def test_undoing_end_takes_back_its_deaths_and_wear(self, table):
        table.duel(gear="leather")
        table.do("start @ 5", "damage Tara 99", "end @ 15 1", "undo")
        following = table.next_fight()
        assert (following["Tara"]["status"], following.dice("Tara")) == ("down", {"leather": "d6"})

    def test_a_stance_and_a_poison_carry_on(self, table):
        table.duel("gladiator", hd=5)
        table.do("use Tara aggressive", "condition Tara poison-a by=Brute", "end")
        following = table.next_fight()
        assert following.conditions("Tara") == ["aggressive", "poison-a"]
        assert following.needs("start @ 5") == (11 - 4, PLAIN), "the save still counts the Brute's 5 HD"

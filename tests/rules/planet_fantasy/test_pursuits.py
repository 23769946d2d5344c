"""Detox, teachers, glassteel, resonance and kohol."""

import pytest

from pf_tracker.rules.planet_fantasy import gear
from pf_tracker.views.sheet import whole_sheet
from tests.table import Table
from tests.ui.driver import playing, synchronous


def scores(table, name="Tara"):
    sheet = table.combatant(name).sheet
    return sheet.reason, sheet.presence, sheet.might, sheet.finesse


def tals(table, name="Quill"):
    return table[name]["resources"]["tals"]


def menu(table):
    return [option.command for option in table.session.game.presentation.downtime(table.fight)]


def standing(table, name):
    sheet = whole_sheet(table.session.game, table.fight, table.combatant(name))
    sections = (section for section in sheet.sections if section.heading == "Between fights")
    return [entry.text for section in sections for entry in section.entries]


class TestDetox:
    """Tara has 5 points of mind and 4 of body to lose: 9 days down, 7 at the bottom, and 3 back."""

    @pytest.fixture(autouse=True)
    def _addict(self, table):
        table.do("pc Tara class=warlord hp=9 reason=6 presence=5 might=6 finesse=4")
        table.do("condition Tara addicted-to-blue-pollen")

    def test_it_waits_to_be_chosen(self, table):
        table.do("night 3")
        assert scores(table) == (6, 5, 6, 4)
        assert "detox Tara " in menu(table)

    @pytest.mark.parametrize(
        "passing", [lambda days: ["night"] * days, lambda days: [f"night {days}"], lambda days: [f"wait {24 * days}"]]
    )
    def test_the_whole_road(self, table, passing):
        table.do("detox Tara")
        road = [
            (1, (5, 5, 6, 4)),
            (4, (3, 3, 6, 4)),
            (4, (3, 3, 3, 3)),
            (7, (3, 3, 3, 3)),
            (1, (4, 4, 4, 4)),
            (1, (5, 5, 5, 4)),
        ]
        for days, expected in road:
            table.do(*passing(days))
            assert scores(table) == expected
            assert "addicted-to-blue-pollen" in table["Tara"]["conditions"]
        assert "cured in 1 day" in standing(table, "Tara")[0]
        assert "is cured" in table.do(*passing(1))
        assert (scores(table), table["Tara"]["conditions"], table.combatant("Tara").marks) == ((6, 5, 6, 4), [], ())

    def test_the_player_chooses_what_goes_first(self, table):
        table.refuses("detox Tara reason presence", "only one")
        table.do("detox Tara presence finesse", "night 2")
        assert scores(table) == (6, 3, 6, 4)
        table.do("night 4")
        assert scores(table) == (3, 3, 6, 3)

    def test_a_level_is_rolled_against_the_whole_scores(self, table):
        table.do("detox Tara", "night 9", "level Tara @" + " 5" * 8, "clear Tara addicted-to-blue-pollen")
        assert scores(table) == (6, 5, 6, 5)

    def test_a_late_night_is_one_day(self, table):
        table.do("detox Tara", "wait 20", "night")
        assert scores(table) == (5, 5, 6, 4)

    def test_a_day_with_the_drug_does_not_count(self, table):
        table.do("detox Tara", "use Tara blue-pollen", "night 2")
        assert scores(table) == (5, 5, 6, 4)

    def test_a_relapse_starts_the_fall_again(self, table):
        table.do("detox Tara", "night 17", "use Tara blue-pollen", "night 2")
        assert scores(table) == (3, 4, 4, 4)

    def test_clearing_the_addiction_gives_the_points_back(self, table):
        table.do("detox Tara", "night 7", "clear Tara addicted-to-blue-pollen", "night")
        assert scores(table) == (6, 5, 6, 4)
        table.refuses("detox Tara", "not addicted")

    def test_it_goes_on_after_an_export(self, table, campaign, tmp_path):
        table.do("detox Tara", "night 12", f"export {tmp_path}/crew.toml")
        later = Table(campaign)
        later.do(f"party {tmp_path}/crew.toml", "night 6")
        assert scores(later) == (5, 5, 5, 4)


@pytest.fixture
def quill(table):
    """Practiced in Alchemy, so one d20 is rolled."""
    table.do("pc Quill class=scientist race=quai level=2 hp=9 reason=18 gear=great,leather,shield tals=10000")


@pytest.mark.usefixtures("quill")
class TestTeachers:
    def test_the_fee_is_paid_pass_or_fail(self, table):
        assert "learn Quill " in menu(table)
        table.do("learn Quill bomb-a @ 18")
        assert (tals(table), table.sheet("Quill").recipes) == (8000, ())
        table.do("learn Quill bomb-a @ 17")
        assert (tals(table), table.sheet("Quill").recipes) == (6000, ("bomb-a",))

    def test_a_lesson_takes_no_pick(self, table):
        table.do("pc Ila class=mystic hp=5", "learn Ila pyrokinesis @ 2")
        assert (table.sheet("Ila").technicks, table["Ila"]["picks"]["technicks"]) == (("pyrokinesis",), 3)

    def test_refusals(self, table):
        table.refuses("learn Quill pyrokinesis", "no technicks")
        table.do("set Quill recipes=bomb-a tals=1999")
        table.refuses("learn Quill bomb-a", "already")
        table.refuses("learn Quill bomb-b", "costs")


@pytest.mark.usefixtures("quill")
class TestWorks:
    def test_glassteel_is_a_day_and_a_check_for_each_centimetre(self, table):
        table.do("craft Quill glassteel-2 cm=3 @ 2", "craft Quill glassteel-2 @ 19", "craft Quill glassteel-2 @ 2")
        assert standing(table, "Quill") == ["3 cm of +2 glassteel: 2 of 3 stages after 3 days"]
        assert "craft Quill glassteel-2" in menu(table)
        table.refuses("craft Quill glassteel-2 cm=2", "still making")
        assert "after 4 days" in table.do("craft Quill glassteel-2 @ 2")
        assert (tals(table), standing(table, "Quill")) == (8800, [])
        assert table.sheet("Quill").items == ("glassteel +2 (3 cm)",)

    @pytest.mark.parametrize(("bonus", "price"), [(1, 1000), (2, 4000), (3, 9000)])
    def test_resonance_is_a_day_for_each_thousand_tals_and_a_check_for_each_plus(self, table, bonus, price):
        assert f"craft Quill resonance-{bonus} on=leather" in menu(table)
        table.do(f"craft Quill resonance-{bonus} on=leather @ 19")
        for _ in range(bonus):
            assert table["Quill"]["ap"] == 2
            said = table.do(f"craft Quill resonance-{bonus} @ 2")
        assert f"after {price // 1000 + 1} days" in said
        assert (table["Quill"]["ap"], tals(table)) == (2 + bonus, 10000 - price)

    @pytest.mark.parametrize(("given", "label"), [("axe", "axe"), ("Grave Song as=bow", "Grave Song")])
    def test_a_thing_keeps_its_name(self, table, given, label):
        table.do(f"give Quill {given}")
        (command,) = (line for line in menu(table) if "resonance-2" in line and label in line)
        table.do(f"{command} @ 2", "craft Quill resonance-2 @ 2")
        carried = [thing.label for thing in gear.things(table.sheet("Quill"))]
        assert carried == ["great", "leather", "shield", "axe+2" if label == "axe" else f"{label} +2"]

    def test_a_natural_20_loses_the_materials_and_not_the_weapon(self, table):
        before = table.sheet("Quill")
        table.do("craft Quill resonance-2 on=great @ 2", "craft Quill resonance-2 @ 20")
        assert (table.sheet("Quill"), tals(table), table.combatant("Quill").marks) == (before, 6000, ())

    def test_work_stays_with_the_thing_that_it_was_begun_on(self, table):
        table.do("give Quill axe, one-handed", "craft Quill resonance-2 on=axe @ 2")
        table.refuses("craft Quill resonance-2 on=leather", "still making")
        table.do("drop Quill axe")
        table.refuses("craft Quill resonance-2", "no longer carries the axe")
        assert "gives up" in table.do("craft Quill resonance-2 on=leather @ 2")
        assert (table["Quill"]["ap"], tals(table)) == (2, 10000 - 2 * 4000)

    def test_refusals(self, table):
        table.refuses("craft Quill resonance-1 on=shield", "shield")
        table.refuses("craft Quill resonance-1 cm=2", "for glassteel")
        table.refuses("craft Quill glassteel-1 on=great", "for resonance")
        table.refuses("craft Quill glassteel-3 cm=12", "costs")
        table.do("craft Quill resonance-1 on=great @ 2")
        table.refuses("craft Quill resonance-1 on=great", "+1 already")
        table.do("craft Quill resonance-2 on=great @ 2")
        table.refuses("craft Quill resonance-1 on=leather", "still making")


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (("b", "make the leather", "<down>", "<enter>"), 6000),
        (("b", "teacher", "<enter>", "bomb-a", "<enter>"), 8000),
        (("b", "make something", "<enter>", "glassteel-1 cm=2", "<enter>"), 9800),
        ((":", "craft Quill resonance-1 on=great", "<enter>"), 9000),
    ],
)
@synchronous
async def test_on_the_screen(table, quill, keys, left):
    async with playing(table) as screen:
        await screen.press(*keys)
    assert tals(table) == left


def test_kohol_is_drunk_from_the_pack_and_then_bought(table):
    table.do("pc Tara class=warlord hp=9 might=12 gear=kohol tals=1", "use Tara kohol @ 11")
    assert (tals(table, "Tara"), table["Tara"]["conditions"], table.sheet("Tara").gear) == (1, [], ())
    table.do("use Tara kohol @ 12")
    assert (tals(table, "Tara"), table["Tara"]["conditions"]) == (0, ["drunk"])
    table.refuses("use Tara kohol", "costs 1 tal")
    table.do("night")
    assert table["Tara"]["conditions"] == []

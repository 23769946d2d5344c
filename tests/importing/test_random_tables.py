import pytest

from pf_tracker.campaign.imports import find_import, take_back
from tests.importing.reading import imported, monsters, problems, reviewed

WEATHER = {"Weather": ("d6", {"1-4": "Sun", "5-6": "Hail"})}


@pytest.fixture
def library(table):
    return table.session.library


def tables(library, source):
    read = (candidate.table for candidate in reviewed(library, source).candidates if candidate.table)
    return {table.name: (str(table.dice), table.rows) for table in read}


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Weather |\n|---|---|\n| 1-4 | Sun |\n| 5–6 | *Hail* |",
        "## Weather\n\nDaily.\n\n| | |\n|-|-|\n| **1D6** | **Sky** |\n| **1—4** | Sun |\n| **5+** | [Hail](hail.md) |",
        "`dice: 1d6` | Weather\n-|-\n4 or less | Sun\n5, 6 | Hail\n^weather",
        "| d6 | Weather | d6 | Weather |\n|-|-|-|-|\n| 1-4 | Sun | 5-6 | Hail |",
        "d6,Spare,Weather\n1-4,,Sun\n5-6,,Hail",
        "Roll,Weather\n1 to 4,Sun\n05-06,Hail",
        "Weather;\n;\nRoll (d6);Result\n1-4;Sun\n\n5-6;Hail\n\nFrom the almanac;",
        "d6\tWeather\t\n1-4\tSun\t\n5-6\tHail\t",
        "d6   Weather\n1-4  Sun\n5-6  Hail",
    ],
)
def test_a_table_is_the_same_however_it_is_written(library, text):
    assert tables(library, text) == WEATHER
    assert problems(library, text) == []


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("d%,Luck\n01-99,Ill\n00,Good", "d100", {"1-99": "Ill", "100": "Good"}),
        ("Roll,Luck\n01-50,Ill\n51-00,Good", "d100", {"1-50": "Ill", "51-100": "Good"}),
        ("d10,Luck\n1-8,Ill\n9-0,Good", "d10", {"1-8": "Ill", "9-10": "Good"}),
        ("Roll,Luck\n2-7,Ill\n8-12,Good", "2d6", {"2-7": "Ill", "8-12": "Good"}),
        ("d2,Luck,Number,Notes\n1,Wolf,2d6,\n2,Pit,-,deep", "d2", {"1": "2d6 Wolf", "2": "Pit: deep"}),
    ],
)
def test_dice_and_rows(library, text, dice, rows):
    assert tables(library, text) == {"Luck": (dice, rows)}


def test_each_column_is_a_table_and_namesakes_are_numbered(library):
    text = "# Folk\n|d2|Name|Trade|\n|-|-|-|\n|1-2|Ada|Smith|\n\n|d2|Name|\n|-|-|\n|1-2|Bo|"
    rows = {name: rows["1-2"] for name, (_, rows) in tables(library, text).items()}
    assert rows == {"Name": "Ada", "Trade": "Smith", "Name 2": "Bo"}


def test_only_a_link_to_a_table_stays_a_link(library):
    text = "# Find\n|d2|Result|\n|-|-|\n|1|[[Wares]] of [[Ada]]|\n|2|`dice: [[Wares^list]]`|\n"
    text += "# Wares\n|d2|Item|\n|-|-|\n|1-2|Oil|"
    assert tables(library, text)["Find"] == ("d2", {"1": "[[Wares]] of Ada", "2": "[[Wares]]"})
    assert "[[Ada]] is no table" in imported(library, text)


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("1-2,Sun\n4-6,Hail", "gap before row 4-6"),
        ("1-4,Sun\n4-6,Hail", "row 4-6 overlaps row 1-4"),
        ("1-6,Sun\n1-6,Hail", "line 3: row 1-6 overlaps"),
        ("4-Jan,Sun\n5-6,Hail", "line 2: '4-Jan' is not a total or a range, such as 5, 1-4 or 11+. A spreadsheet"),
        ("1-4,Sun, then rain\n5-6,Hail", "line 2: more cells than there are headings"),
    ],
)
def test_an_unsound_table_is_left_out_with_its_row(library, rows, problem):
    (found,) = problems(library, f"d6,Weather\n{rows}")
    assert found.startswith("line 1 (Weather): ")
    assert problem in found


def test_a_circle_is_left_out_even_if_it_runs_through_the_campaign(library):
    imported(library, "d2,Egg,Hen\n1-2,[[Hen]],Corn")
    text = "d2,Hen,Fox\n1,Corn,[[Hen]]\n2,[[Egg]],Mice"
    assert problems(library, text) == ["line 1 (Hen): row 2 goes round in a circle: Hen → Egg → Hen."]


def test_a_link_to_a_table_that_is_left_out_is_pointed_out(library):
    assert "row 1 rolls on Hen, which is left out" in imported(library, "d2,Egg,Hen\n1,[[Hen]],Corn\n2,Shell,")


@pytest.mark.parametrize("text", ["Sky,d2\nSun,1\nHail,2", "Number,Night,d2\nd4,Wolf,1\n1-4,Rat,2"])
def test_dice_that_are_not_in_the_first_column_are_pointed_out(library, text):
    assert problems(library, text) == ["line 1: if this is a random table, make d2 its first column."]


def test_monsters_that_are_numbered_for_a_die_stay_monsters(library):
    text = "d2,Name,HD\n1,Moth,1\n2,Newt,2"
    assert list(monsters(library, text)) == ["Moth", "Newt"]
    assert tables(library, text) == {}


def test_tables_are_imported_once_replaced_and_taken_back(library):
    before = set(library.tables)
    assert "Imported 1 monster and 1 table" in imported(library, "Moth: 1 HD\n\n|d2|Sky|\n|-|-|\n|1-2|Sun|")
    assert "1 already in the campaign: Sky." in imported(library, "d2,Sky\n1-2,Sun")
    assert "with other values" in imported(library, "d2,Sky\n1-2,Hail")
    assert library.tables["sky"].rows == {"1-2": "Sun"}
    imported(library, "d2,Sky\n1-2,Hail", replace=True)
    assert library.tables["sky"].rows == {"1-2": "Hail"}
    assert "(1 table: Sky)" in take_back(library, find_import(library, "pasted-2"))
    assert library.tables["sky"].rows == {"1-2": "Sun"}
    take_back(library, find_import(library, "pasted"))
    assert set(library.tables) == before
    assert library.problems == []


@pytest.mark.parametrize(
    ("written", "kept"),
    [(r"[[Wares\|goods]]", "[[Wares]]"), ("[[Market#Wares]]", "[[Wares]]"), (r"[[Beasts/Rat\|Rat]]", "Rat")],
)
def test_a_link_rolls_on_its_table_whatever_it_is_shown_as(library, written, kept):
    text = f"| d2 | Road |\n|-|-|\n| 1-2 | {written} |\n\n| d2 | Wares |\n|-|-|\n| 1-2 | salt |"
    assert tables(library, text)["Road"] == ("d2", {"1-2": kept})


def test_a_count_may_come_before_what_it_counts(library):
    assert tables(library, "d2,Number,Trouble\n1,2d4,Wolf\n2,1,Bear") == {
        "Trouble": ("d2", {"1": "2d4 Wolf", "2": "1 Bear"})
    }

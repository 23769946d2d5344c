"""Random tables: reading them, rolling on them, and the foes that their rows name."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.library import Library
from pf_tracker.errors import Refused
from pf_tracker.game.tables import RandomTable
from pf_tracker.records import structure
from pf_tracker.rules import GAME_IDS, game_type
from tests.table import Table, shell
from tests.ui.driver import SMALL, playing, synchronous


def written(name, dice, rows):
    cells = ", ".join(f'"{totals}" = {json.dumps(text)}' for totals, text in rows.items())
    return f'[[table]]\nname = "{name}"\ndice = "{dice}"\nrows = {{ {cells} }}\n'


def always(name, text):
    return written(name, "d2", {"1-2": text})


def with_tables(campaign, *tables, rules="planet-fantasy"):
    folder = campaign.library(rules).folder / rules
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mine.toml").write_text("\n".join(tables), "utf-8")
    campaign.library(rules).reread()
    return Table(campaign, rules)


FLOTSAM = written("Flotsam", "d6", {"1-4": "Weed", "5-6": "A crate of [[wares]]"})
WARES = written("Wares", "2d4", {"2-5": "kohol", "6+": "glow oil"})


@pytest.mark.parametrize(
    ("faces", "result"), [("4", "Weed"), ("5 1 4", "A crate of kohol"), ("6 3 3", "A crate of glow oil")]
)
def test_a_row_may_roll_on_another_table(campaign, faces, result):
    assert f"Flotsam: {result}" in with_tables(campaign, FLOTSAM, WARES).do(f"roll flot @ {faces}").splitlines()


def test_a_name_may_begin_as_dice_do_and_00_is_100(campaign):
    table = with_tables(campaign, written("d100 Things", "d%", {"01–99": "Dust", "00": "Gold"}))
    assert "d100 Things: Gold" in table.do("roll d100 Things @ 100")
    assert "d100[@7]" in table.do("roll d100 @ 7")
    table.refuses("roll", "Name some dice")
    table.refuses("roll Jetsam", "No table is called 'Jetsam'")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 2)), max_size=3, unique=True))
def test_a_table_is_sound_just_when_each_total_has_one_row(spans):
    rows = {f"{low}-{low + more}": f"{low}+{more}" for low, more in spans}
    covered = sorted((total, f"{low}+{more}") for low, more in spans for total in range(low, low + more + 1))
    entry = {"name": "Any", "dice": "2d2", "rows": rows}
    if [total for total, _ in covered] == [2, 3, 4]:
        assert [(total, structure(entry, RandomTable).row_for(total).text) for total in (2, 3, 4)] == covered
    else:
        with pytest.raises(Refused):
            structure(entry, RandomTable)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ({"1-2": "a", "5-6": "b"}, "there is a gap before row 5-6: no row has 3 to 4."),
        ({"1-5": "a"}, "there is a gap after row 1-5: no row has 6."),
        ({"1-4": "a", "4-6": "b"}, "row 4-6 overlaps row 1-4: both have 4."),
        ({"1-7": "a"}, "row 1-7: d6 rolls only 1 to 6."),
        ({"6-1": "a"}, "row 6-1: write the lower total first."),
        ({"low": "a"}, "row 'low' needs a total or a range"),
        ({"1-5": "a", "6": "[[Bad]]"}, "row 6 goes round in a circle: Bad → Bad."),
        ({"1": "[[Back]]", "2-6": "a"}, "row 1 goes round in a circle: Bad → Back → Bad."),
    ],
)
def test_a_fault_is_reported_with_its_file_and_row_and_the_rest_loads(campaign, rows, fault):
    table = with_tables(campaign, written("Bad", "d6", rows), always("Back", "[[Bad]]"), WARES)
    table.refuses("roll Bad", f"mine.toml: table 1 (Bad): {fault}")
    table.refuses("roll Back", "mine.toml")
    assert any(f"mine.toml: table 1 (Bad): {fault}" in problem for problem in table.session.library.problems)
    assert "Wares: kohol" in table.do("roll Wares @ 1 1")


def test_a_row_that_names_no_table_is_reported(campaign):
    table = with_tables(campaign, FLOTSAM)
    table.refuses("roll Flotsam @ 5", "Flotsam, row 5-6: No table is called 'wares'")
    assert "mine.toml: table 1 (Flotsam): row 5-6: no table is called" in table.session.library.problems[0]


def test_a_roll_that_grows_past_the_limits_is_refused(campaign):
    table = with_tables(
        campaign, always("One", "x"), always("Most", "[[One]]" * 99), always("More", "[[One]]" * 100),
        always("Long", "y" * 5_001), always("Longer", "[[Long]][[Long]]"),
    )  # fmt: skip
    assert f"Most: {'x' * 99}" in table.do("roll Most")
    table.refuses("roll More", "limit of 100 rolls")
    table.refuses("roll Longer", "limit of 10,000 characters")


@pytest.mark.parametrize(
    ("row", "faces", "foes"),
    [
        ("Jumping Bean", "", 1),
        ("d4 jumping bean", "@ 3", 3),
        ("2 Jumping Beans.", "", 2),
        ("Jumping Bean (1d4 + 1)", "@ 3", 4),
        ("2 [[Bean]]", "", 2),
        ("Tracks, then [[Bean]]", "", 1),
        ("Bean Feast", "", 5),
    ],
)
def test_a_row_that_names_foes_waits_as_a_cue(campaign, row, faces, foes):
    feast = '[[encounter]]\nname = "Bean Feast"\nfoes = ["5 Jumping Bean"]'
    table = with_tables(campaign, always("Path", row), always("Bean", "Jumping Bean"), feast)
    table.do("roll Path")
    assert (len(table.fight.due), table.fight.present()) == (1, [])
    table.do(f"cue {faces}")
    assert [foe.kind for foe in table.fight.present()] == ["Jumping Bean"] * foes
    assert not table.fight.cues


@pytest.mark.parametrize("row", ["Jumping", "A dead Jumping Bean", "0 Jumping Bean", "3 traders", ""])
def test_other_rows_are_only_read_out(campaign, row):
    table = with_tables(campaign, always("Path", row))
    table.do("roll Path")
    assert not table.fight.cues


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_game_rolls_foes_and_a_fix_reads_no_file(campaign, rules):
    name = campaign.library(rules).monsters[0].name
    table = with_tables(campaign, always("Path", f"2 {name}"), rules=rules)
    table.do("note before", "roll Path", "cue")
    with_tables(campaign, always("Path", "Nothing"), rules=rules)
    table.session.library.reread()
    table.do("strike 1")
    assert [foe.kind for foe in table.fight.present() if not foe.part_of] == [name, name]


def test_a_game_may_ship_tables_which_the_gms_replace(campaign, tmp_path):
    with_tables(campaign, always("Wares", "mine"))
    library = Library(game_type("planet-fantasy"), campaign.library().folder, "planet-fantasy")
    library.built_in = shutil.copytree(library.built_in, tmp_path / "shipped")
    (library.built_in / "random_tables.toml").write_text(FLOTSAM + WARES)
    assert {table.name: table.source for table in library.tables.values()} == {
        "Flotsam": "built-in",
        "Wares": "own: mine",
    }
    assert library.monsters
    assert not library.problems


def test_the_shell_prints_a_table(campaign):
    with_tables(campaign, FLOTSAM, WARES)
    assert shell("rule", "wares").stdout.startswith("Wares (2d4 table):\n2-5: kohol\n6+: glow oil\n")


@synchronous
async def test_look_up_rolls_a_table_and_one_key_brings_its_foes(campaign):
    async with playing(with_tables(campaign, always("Towpath", "2 Jumping Bean")), SMALL) as screen:
        await screen.press("/towp")
        assert "1-2: 2 Jumping Bean" in screen.panel("page")
        assert "roll" in screen.panel("foot")
        await screen.press("<enter>")
        assert "Towpath: 2 Jumping Bean" in screen.text
        await screen.press("g")
        assert [foe.name for foe in screen.session.fight.present()] == ["Jumping Bean 1", "Jumping Bean 2"]


def test_the_players_are_told_nothing_of_a_roll(campaign):
    table = with_tables(campaign, always("Path", "d4 Jumping Bean"))
    table.do("pc Ann warlord", "add Imp hd=1", "start", "roll Path")
    events = table.session.history.last.events
    assert {event.audience for event in events} == {"gm"}
    table.do("end")
    recap = shell("recap").stdout
    assert "Ann" in recap or "Imp" in recap
    assert "Bean" not in recap
    assert "Path" not in recap

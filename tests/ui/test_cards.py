"""What the cards and the order show, at any size."""

import re

import pytest

from tests.ui.driver import LARGE, SMALL, USUAL, playing, synchronous

SIZES = [(60, 20), SMALL, (100, 30), (110, 30), USUAL, LARGE]


def row_of(screen, name, panel):
    region = screen.app.screen.query_one(f"#{panel}").content_region
    return next(
        row for line in screen.lines[region.y : region.bottom] if name in (row := line[region.x : region.right])
    )


@pytest.mark.parametrize("size", SIZES, ids=str)
@synchronous
async def test_no_word_is_shortened(table, size):
    long_name = "The Exceedingly Venerable Terror of the Southern Canals"
    table.do("party sample", f'add "{long_name}" hd=9', "add 4 Jumping Bean", "start", "set Kel harness=spent")
    table.do("condition Kel paralyzed 2", "condition Gor frightened")
    everything = f"{table.json()} {[one.sheet for one in table.fight.present()]}"
    known = set(re.findall(r"[a-z]+", everything.lower())) | {"before", "after", "next", "wisdom"}
    async with playing(table, size) as screen:
        panels = ("party", "foes", "order" if size[0] >= 110 else "ribbon")
        shown = set(re.findall(r"[a-z]{3,}", " ".join(map(screen.panel, panels)).lower()))
        assert shown > {"exceedingly", "canals", "tara"}
        assert shown <= known


@synchronous
async def test_a_pack_gets_aligned_rows_when_there_is_room(running):
    running.do("add 8 Rat hd=1 hp=12")
    async with playing(running) as screen:
        rows = [row_of(screen, f"Rat {number} ", "foes") for number in range(1, 11)]
        assert len({row.index("■") for row in rows}) == len({row.index("AP") for row in rows}) == 1


@pytest.mark.parametrize("size", [SMALL, USUAL])
@synchronous
async def test_who_was_hit_and_who_is_next_show_without_colour(running, size):
    async with playing(running, size) as screen:
        await screen.press("db6", "<enter>")
        assert re.search(r"-6 ■+□+ +18/24", row_of(screen, "Gor", "party"))
        assert (row_of(screen, "Tara", "party")[0], row_of(screen, "Rat 1", "foes")[0]) == ("▶", "▷")
        await screen.press("dc9", "<enter>")
        assert "□" not in screen.panel("party")
        assert row_of(screen, "Rat 2", "foes")[0] == "▷"


@synchronous
async def test_pinned_cues_leave_every_number_to_roll_in_sight(table):
    foes = [f"{kind} of the Old Marsh" for kind in ("Witch", "Troll", "Stalker", "Giant")]
    table.do("pc Ann warlord hp=20 gear=one-handed,bow,shield", *(f'add "{foe}" hd=2' for foe in foes))
    table.do("note The bridge is rotten.", *(f"when round {number} say It sways." for number in (7, 8, 9)))
    table.do("start", "turn Ann")
    async with playing(table, SMALL) as screen:
        shown = screen.panel("detail")
        assert [text for text in (*foes, "» The bridge") if text not in shown] == []

"""A verdict beside every encounter in the workbench."""

import asyncio

import pytest

from pf_tracker.commands.planning.workbench import Workbench
from tests.prepared import written
from tests.ui.driver import SMALL, playing, synchronous


@pytest.fixture
def workbench_without_the_lists_verdicts(monkeypatch):
    """Here they are worked out, but not for the built-in encounters."""
    every = Workbench.encounters
    monkeypatch.setattr(Workbench, "encounters", lambda bench: every(bench)[: len(bench.library.own_encounters())])


def jet(name, dice):
    return written(name, (f'Trap hd=1 hp=1 attacks="jet {dice} no defense once a fight"',), setup=("band Ana after",))


A_SCENE = written("A Talk", (), "Nobody fights.")


@pytest.fixture
def library(table):
    table.do("pc Ana warlord hp=20 gear=one-handed")
    return table.session.library


def verdicts(screen):
    """Names begin with a capital."""
    return [word for word in screen.panel("encounters").split() if word.islower()]


async def until_they_are(screen, *expected):
    async with asyncio.timeout(20):
        while verdicts(screen) != list(expected):
            await screen.pilot.pause(0.05)


@synchronous
async def test_every_encounter_gets_its_verdict_though_one_cannot_be_played(table, library):
    library.keep(A_SCENE, written("Broken", ("2 Wumpus",)), jet("Drip", 1), jet("Flood", 30))
    async with playing(table, SMALL) as screen:
        await screen.press("W")
        await until_they_are(screen, "faulty", "easy", "hopeless")


@synchronous
async def test_a_close_call_is_marked_in_the_list_and_explained_in_the_forecast(table, library):
    library.keep(jet("Edge", "d20"))  # It fells her once in 20, which is the very limit of a fair fight.
    async with playing(table, SMALL) as screen:
        await screen.press("W")
        await screen.until("Too close to call")
        assert verdicts(screen)[0] in ("easy?", "hard?")


@synchronous
async def test_a_change_to_an_encounter_takes_away_its_verdict_and_that_of_one_that_brings_it(table, library):
    ambush = written("Ambush", ("Dummy hd=1 hp=1 damage=0",), cues=("round 1 do encounter Jets",))
    library.keep(A_SCENE, ambush, jet("Jets", 12))
    async with playing(table, SMALL) as screen:
        await screen.press("W", "<down>", "<down>")
        await until_they_are(screen, "easy", "easy")
        await screen.press("+")
        assert "easy" not in verdicts(screen)
        await until_they_are(screen, "hopeless", "hopeless")


@synchronous
async def test_the_verdicts_follow_the_party_and_the_bestiary(table, library):
    trap = library.folder / "planet-fantasy" / "traps.toml"
    trap.parent.mkdir(parents=True, exist_ok=True)
    monster = '[[monster]]\nname = "Spout"\nhd = 1\nhp = 1\nattacks = ["jet {} no defense once a fight"]\n'
    trap.write_text(monster.format(12))
    library.keep(A_SCENE, written("Jets", ("Spout",), setup=("band Ana after",)))
    async with playing(table, SMALL) as screen:
        await screen.press("W")
        await until_they_are(screen, "easy")
        with screen.session.saving():  # As for a phone.
            screen.session.run("damage Ana 10")
        await until_they_are(screen, "hopeless")
        trap.write_text(monster.format(2))
        library.refresh()  # As look-up does, before the workbench has noticed.
        await until_they_are(screen, "easy")


def test_a_monster_written_into_a_kept_encounters_file_is_a_change_to_the_bestiary(table, library):
    bench = Workbench(table.session.campaign)
    path = bench.library.keep(written("Jets", ("Spout",)))
    assert not bench.catch_up()
    path.write_text(path.read_text() + '\n[[monster]]\nname = "Spout"\nhd = 1\n')
    assert bench.catch_up()


@synchronous
async def test_a_count_found_for_an_encounter_is_not_saved_over_a_later_change_to_its_file(table, library):
    library.keep(jet("Jets", 30))
    async with playing(table, SMALL) as screen:
        await screen.press("W", "h")
        await screen.until("One is already too much")
        library.keep(changed := written("Jets", ("2 Rat hd=1",), "Rewritten."))
        await screen.until("Rewritten.")
        await screen.until("Forecast, against")
        await screen.press("1")
        assert library.encounters["jets"] == changed


@synchronous
async def test_a_line_being_changed_does_not_replace_another_that_its_file_has_put_there(table, library):
    library.keep(jet("Jets", 30))
    async with playing(table, SMALL) as screen:
        await screen.press("W", "<enter>", "<enter>")
        library.keep(changed := written("Jets", ("2 Rat hd=1",), "Rewritten."))
        await screen.until("Rewritten.")
        await screen.press("<enter>")
        assert library.encounters["jets"] == changed
        await screen.until("changed in its file")


@synchronous
async def test_deleting_an_encounter_leaves_the_verdicts_of_those_that_do_not_bring_it(table, library):
    library.keep(A_SCENE, jet("Drip", 1), jet("Flood", 30))
    async with playing(table, SMALL) as screen:
        await screen.press("W")
        await until_they_are(screen, "easy", "hopeless")
        await screen.press("x")
        assert "A Talk" not in screen.panel("encounters")
        assert verdicts(screen)[1:] == ["hopeless"]

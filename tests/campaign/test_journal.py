"""Notes across a campaign: kept, pinned, crossed off, printed and found."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.journal import Journal
from pf_tracker.commands.session.opening import new_fight
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.screens.lookup_journal import next_move
from tests.table import Table, shell
from tests.ui.driver import playing, synchronous


def fight_called(campaign, name, rules="planet-fantasy"):
    return Table(campaign, file=new_fight(campaign, rules, name).file)


def on_disk(campaign):
    return Journal(Campaign(campaign.home).saved)


def pinned(campaign, rules="planet-fantasy"):
    return [entry.text for entry in on_disk(campaign).pinned(rules)]


@pytest.fixture
def mill(campaign):
    table = fight_called(campaign, "The Mill")
    table.do("party sample", "add Grask hd=3", "note Grask: wears the signet", "note party: We owe Orla a favour")
    table.do("start", "note The wheel is jammed", "damage Grask 99", "remove Grask", "end")
    return table


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_pin_lasts_until_it_is_crossed_off_and_undo_brings_it_back(campaign, rules):
    fight_called(campaign, "One", rules).do("party sample", "note party: Owe Orla", "note Party: Find Bo", "end")
    later = fight_called(campaign, "Two", rules)
    later.refuses("cross-off dragon", "No pinned note")
    assert later.do("cross-off orla") == "Crossed off: Owe Orla"
    assert pinned(campaign, rules) == ["Find Bo"]
    later.do("undo")
    assert pinned(campaign, rules) == ["Owe Orla", "Find Bo"]
    later.do("cross-off orla", "note party: Owe Orla")
    assert pinned(campaign, rules) == ["Find Bo", "Owe Orla"]


def test_a_pin_that_is_reworded_stays_crossed_off(table, campaign):
    table.do("note party: Owe Orla", "cross-off orla", "fix 1 note party: Owe Orla dearly")
    assert [(entry.text, entry.crossed_off) for entry in on_disk(campaign).notes] == [("Owe Orla dearly", True)]
    table.do("strike 2")
    assert pinned(campaign) == ["Owe Orla dearly"]


def test_a_cue_can_pin_a_note(running, campaign):
    running.do("when round 1 do note party: The alarm is up", "cue")
    assert pinned(campaign) == ["The alarm is up"]


def test_an_encounter_pins_its_note_when_it_is_brought_in(campaign):
    (campaign.home / "content").mkdir(parents=True, exist_ok=True)
    (campaign.home / "content/toll.toml").write_text(
        '[[encounter]]\nname = "Toll"\nfoes = ["Bushrat"]\nsetup = ["note party: Owe the toll"]\n', encoding="utf-8"
    )
    fight_called(campaign, "One").do("party sample", "encounter Toll")
    assert pinned(campaign) == ["Owe the toll"]


def test_notes_are_in_the_order_written_whichever_fight_has_them(mill, campaign):
    fight_called(campaign, "The Ford").do("note Second", "note Undone", "undo")
    mill.do("note Third")
    assert [entry.text for entry in on_disk(campaign).latest("planet-fantasy", 3)] == [
        "The wheel is jammed",
        "Second",
        "Third",
    ]


def test_the_shell_prints_each_with_its_date_and_fight(mill):
    lead = f"{date.today()}  The Mill  "
    notes = ["Grask: wears the signet", "[pinned] We owe Orla a favour", "The wheel is jammed"]
    assert shell("journal").stdout.splitlines() == [lead + note for note in notes]
    assert shell("journal", "WHEEL").stdout.splitlines() == [lead + notes[2]]
    assert "Orla" not in shell("recap", mill.path).stdout
    assert "No note matches" in shell("journal", "dragon").stderr


def test_the_notes_and_foes_of_an_earlier_release_are_in_it(tmp_path):
    home = shutil.copytree(Path(__file__).parents[1] / "storage/fixtures/campaign-2", tmp_path / "old")
    journal = Journal(Campaign(home).saved)
    notes, met = [entry.text for entry in journal.notes], {name for one in journal.fights for name in one.notebook.met}
    assert {"Raider", "Bog Kraken", "Ferryman"} <= met
    for text in ("Raider 1: wears the signet", "The sarcophagus is trapped.", "Ogre: fears the billygoat"):
        assert notes.count(text) == 1


@synchronous
async def test_look_up_finds_notes_fights_encounters_and_foes(mill, campaign):
    table = fight_called(campaign, "The Ford")
    table.do("add Vexmother hd=5", "prepare Under the Weir", "undo")
    async with playing(table) as screen:
        await screen.press("/grask")
        assert screen.panel("list") == "Grask foe Grask: wears the signet note The Mill fight"
        assert "The Mill" in screen.panel("page")
        await screen.press("<ctrl+u>", "vexmother")
        assert screen.panel("list") == "Vexmother foe Under the Weir encounter"
        await screen.press("<enter>", "<enter>")
        assert screen["Vexmother"].side == "foes"
        await screen.press("/orla", "<enter>", "<enter>", "/jammed", "<enter>", "<enter>")
        assert pinned(campaign) == ["The wheel is jammed"]
        await screen.press("/the mill", "<enter>")
        assert "replay" in screen.text


def standings(campaign):
    return [
        (entry.text, entry.fight.header.name, entry.is_pinned, entry.crossed_off) for entry in on_disk(campaign).notes
    ]


def test_a_note_that_is_pinned_later_stays_one_note(campaign):
    fight_called(campaign, "One").do("party sample", "note Tara: owes Bo", "end")
    later = fight_called(campaign, "Two")
    for line, is_pinned, crossed_off in [
        ("pin owes", True, False),
        ("undo", False, False),
        ("redo", True, False),
        ("cross-off owes", False, True),
        ("pin owes", True, False),
        ("cross-off owes", False, True),
    ]:
        later.do(line)
        assert standings(campaign) == [("Tara: owes Bo", "One", is_pinned, crossed_off)]
        assert on_disk(campaign).latest("planet-fantasy", 3) == [] or line == "undo"


def test_look_up_pins_and_crosses_off_the_very_note_among_those_that_say_the_same(table, campaign):
    table.do("note Rain", "note Rain", "note party: Rain")
    table.do(next_move(on_disk(campaign).notes[1])[1])
    assert [entry.is_pinned for entry in on_disk(campaign).notes] == [False, True, True]
    table.do(next_move(on_disk(campaign).notes[2])[1])
    assert [entry.is_pinned for entry in on_disk(campaign).notes] == [False, True, False]


def test_words_that_two_pins_hold_cross_off_neither(table):
    table.do("note party: We owe Órla a favour", "note party: Orla has the wheel")
    table.refuses("cross-off orla", "could be")


@pytest.mark.parametrize(
    "lines",
    [
        ["note party: Owe Orla", "fix 2 note party: Owe Bo"],
        ["note Owe Orla", "pin orla", "fix 2 note Owe Bo"],
        ["note Owe Orla", "pin orla", "fix 2 note Owe Al", "fix 2 note Owe Bo"],
        ["note Owe Orla", "fix 2 note Owe Al", "pin owe", "fix 2 note Owe Bo", "insert 2 damage Ann 1"],
        ["note Owe Orla", "pin orla", "fix 2 note party: Owe Bo"],
    ],
)
def test_a_pinned_note_that_is_reworded_is_still_one_note(campaign, lines):
    table = fight_called(campaign, "One")
    table.do("pc Ann warlord", *lines)
    assert [entry.text for entry in on_disk(campaign).notes] == pinned(campaign) == ["Owe Bo"]
    table.do("cross-off bo")
    assert pinned(campaign) == []


def test_a_note_pinned_in_a_later_fight_follows_its_rewording(campaign):
    first = fight_called(campaign, "One")
    first.do("pc Ann warlord", "note Owe Orla", "end")
    fight_called(campaign, "Two").do("pin orla")
    first.do("fix 2 note Owe Bo")
    assert [entry.text for entry in on_disk(campaign).notes] == pinned(campaign) == ["Owe Bo"]


@pytest.mark.parametrize(
    "lines", [["undo", "undo", "redo", "redo"], ["strike 2", "undo"], ["undo", "undo", "damage Ann 1", "restore"]]
)
def test_a_note_that_comes_back_keeps_its_time(campaign, lines):
    table = fight_called(campaign, "One")
    table.do("pc Ann warlord", "note Rain", "note party: Owe Bo")
    before = [entry.note for entry in on_disk(campaign).notes]
    for line in lines:
        Table(campaign, file=FightFile.open(table.path)).do(line)
    assert [entry.note for entry in on_disk(campaign).notes] == before


def test_a_note_that_is_written_again_is_a_new_one(table, campaign):
    table.do("note Rain", "undo", "note Sun", "note Rain", "undo", "redo")
    assert [entry.text for entry in on_disk(campaign).notes] == ["Sun", "Rain"]


def test_a_pin_that_is_made_plain_and_pinned_again_stays_crossed_off(table, campaign):
    table.do("note party: Owe Orla", "cross-off orla", "fix 1 note Owe Orla", "fix 1 note Owe Al")
    table.do("fix 1 note party: Owe Bo")
    assert [(entry.text, entry.crossed_off) for entry in on_disk(campaign).notes] == [("Owe Bo", True)]


def test_a_pin_outlasts_its_struck_note_in_the_latest_words(campaign):
    first = fight_called(campaign, "One")
    first.do("pc Ann warlord", "note Owe Orla", "end")
    fight_called(campaign, "Two").do("pin orla")
    first.do("fix 2 note Owe Bo", "strike 2")
    assert pinned(campaign) == ["Owe Bo"]


def test_a_pin_beside_its_struck_note_has_the_latest_words(table, campaign):
    table.do("note Owe Orla", "pin orla", "fix 1 note Owe Bo", "strike 1")
    assert pinned(campaign) == ["Owe Bo"]

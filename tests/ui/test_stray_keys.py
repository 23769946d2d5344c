"""No stray key changes the fight, whatever the terminal."""

import asyncio
import string

import pytest

from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.strays import Strays
from pf_tracker.ui.toolkit.view import Verdict
from tests.ui.driver import playing, synchronous

TARA = "pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed,shield moves=shield-sunder"


@pytest.fixture
def duel(table):
    """Tags: a Tara, b Brute."""
    table.do(TARA, "add Brute hd=1 hp=30 damage=4", "start @ 5")
    return table


async def hit_at_the_prompt(screen):
    await screen.press(":house dice=table", "<enter>", "n", "aa", "<enter>", "15", "<enter>")
    assert "1 Tara: Shield Sunder" in screen.panel("bar")


@pytest.mark.parametrize(("pause", "face"), [(0, ["1"]), (0, ["12", "<enter>"]), (1.1, ["1", "<enter>"])])
@synchronous
async def test_a_face_typed_after_its_prompt_has_closed_takes_no_offer(duel, pause, face):
    async with playing(duel) as screen:
        await hit_at_the_prompt(screen)
        await asyncio.sleep(pause)
        await screen.press(*face)
        assert screen["Tara"].hp == 16
        assert "No die was wanted" in screen.panel("bar")


@synchronous
async def test_an_offer_that_there_was_time_to_read_is_taken_after_a_prompt(duel):
    async with playing(duel) as screen:
        await hit_at_the_prompt(screen)
        await asyncio.sleep(1.1)
        await screen.press("1")
        assert screen["Tara"].hp == 20


@pytest.mark.parametrize(("seconds", "verdict"), [(2, Verdict.TOO_SOON_TO_TELL), (5, Verdict.MEANT)])
def test_a_digit_long_after_a_prompt_does_not_wait_to_see_if_it_is_a_face(monkeypatch, seconds, verdict):
    monkeypatch.setattr("pf_tracker.ui.strays.monotonic", iter([0, seconds]).__next__)
    strays = Strays()
    strays.after_prompt()
    assert strays.judge(["1"], silence=False) is verdict


@pytest.mark.parametrize(
    "text",
    [
        "Dune Stalker: 3 HD, Claws: 2d4\r",
        "undead knight\rhd 3\rsword d8\r",
        "Name\tHD\rEnt\t8\r",
        "Ent\rHit Dice 8\r",
        "| Name | HD |\r|---|---|\r| Nun | 1 |\r",
        "under the bridge lives a troll",
    ],
)
@synchronous
async def test_a_paste_that_the_terminal_does_not_mark_is_still_a_paste(duel, text):
    steps = list(duel.session.history.steps)
    async with playing(duel) as screen:
        await screen.send(text)
        assert (duel.session.history.steps, duel.session.history.position) == (steps, 3)
        assert "Import" in screen.text


@pytest.mark.parametrize("modifier", ["\x1b[57441;2u", "\x1b[57442;5u", "\x1b[57453u", "\x1b[57358u", "\x00"])
@synchronous
async def test_a_lone_modifier_is_no_key(duel, modifier):
    async with playing(duel) as screen:
        await screen.send(f"d{modifier}b{modifier}7\r")
        assert screen["Brute"].hp == 23


@synchronous
async def test_escape_counts_when_a_letter_arrives_with_it(duel):
    async with playing(duel) as screen:
        await screen.send("db7\x1bn")
        assert (screen["Brute"].hp, duel.fight.acting.name) == (30, "Brute")


@synchronous
async def test_altgr_reported_as_alt_types_the_at_sign_and_never_quits(duel):
    async with playing(duel) as screen:
        await screen.send("\x1b[113;3u")
        await screen.send("dbd8 \x1b[113;3u 5\r")
        assert screen["Brute"].hp == 25


@pytest.mark.parametrize(("word", "position"), [("undo", 3), ("next", 5)])
@synchronous
async def test_typing_a_commands_whole_name_does_it_once(duel, word, position):
    duel.do("damage Brute 5")
    async with playing(duel) as screen:
        await screen.press(word, "<enter>")
        history = duel.session.history
        assert (history.position, history.steps[3].command) == (position, "damage Brute 5")
        assert (screen.app.screen, screen.app.tracker.composer.mode) == (screen.app.tracker, "idle")


@pytest.mark.parametrize(
    "lines",
    [
        ["damage Brute 5"],
        ["next"],
        ["damage Brute 5", "damage Brute 1", "undo"],
        ["damage Brute 5", "fix 4 damage Brute 6"],
        ["damage Brute 5", "undo", "damage Brute 2"],
    ],
)
@synchronous
async def test_typing_undo_in_full_leaves_what_its_key_alone_does(duel, lines):
    def kept():
        histories = duel.session.history, FightFile.open(duel.session.file.path).history
        return [(list(history.steps), history.position, history.line, list(history.aside)) for history in histories]

    duel.do(*lines)
    async with playing(duel) as screen:
        await screen.press("u")
        after_the_key = kept()
        await screen.press("U", "undo")
        assert kept() == after_the_key
        assert "played over" not in screen.text


@synchronous
async def test_next_after_undo_is_on_disk_and_a_step_that_follows_it_is_never_erased(duel, monkeypatch):
    monkeypatch.setattr("pf_tracker.ui.strays._BETWEEN_LETTERS", 600)
    duel.do("damage Brute 5")
    async with playing(duel) as screen:
        await screen.press("un")
        assert FightFile.open(duel.session.file.path).history.last.command == "next"
        with duel.session.saving():
            duel.session.run("damage Brute 2", by="Tara")
        await screen.press("do")
        assert (screen["Brute"].hp, duel.fight.acting.name) == (28, "Brute")


@synchronous
async def test_every_printable_character_reaches_the_bar(duel):
    characters = string.punctuation + string.ascii_letters + "é語"
    async with playing(duel) as screen:
        await screen.send(f":note {characters}")
        assert screen.app.tracker.composer.editor.text == f"note {characters}"


@synchronous
async def test_undo_and_then_next_does_not_wait_for_the_rest_of_the_word(duel):
    duel.do("damage Brute 5")
    async with playing(duel) as screen:
        tracker = screen.app.tracker
        tracker.press("u")
        assert tracker.judge(["n"], silence=False) is Verdict.MEANT


@synchronous
async def test_a_key_that_did_nothing_never_reaches_a_screen_opened_after_it(duel):
    async with playing(duel) as screen:
        await screen.press("<enter>", "S")
        assert "Dealt" in screen.text

"""Fixing the past from the log."""

import pytest

from tests.ui.driver import SMALL, playing, synchronous


@pytest.fixture
def later(gathered):
    """Step 6 is Tara's 4 damage to the Ogre, three turns ago. Rat 1 then hit her for 3, and Gor dealt it 4."""
    gathered.do("add Ogre hd=1 hp=30", "start @ 2 19", "attack Ogre @ 9 4", "next", "attack Tara @ 19 3", "next")
    gathered.do("attack Tara @ 2", "turn Gor", "attack Rat 1 @ 3 2")
    return gathered


@synchronous
async def test_a_wrong_die_three_turns_back_takes_at_most_twelve_keys(later):
    async with playing(later, SMALL) as screen:
        needed = await screen.keys_needed(lambda: screen["Ogre"].hp == 30, "L", *["<up>"] * 3, "19")
        assert needed <= 12
        assert (screen["Tara"].hp, screen["Rat 1"].hp, screen.app.tracker.in_front) == (17, 2, True)
        await screen.press("u")
        assert screen["Ogre"].hp == 26


@synchronous
async def test_a_clicked_line_gets_another_target_and_shows_what_falls_away_first(later):
    async with playing(later) as screen:
        await screen.click("Ogre -4", "log")
        await screen.press("<enter>", "<tab>", "8", *["<shift+tab>"] * 2, "c", "<enter>")
        shown = screen.panel("body")
        assert "HIT Rat 1 -6 → DOWN" in shown
        assert "attack Tara" in shown.partition("fall away")[2]
        assert (screen["Ogre"].hp, screen["Tara"].hp) == (26, 17)
        await screen.press("<enter>")
        assert (screen["Ogre"].hp, screen["Tara"].hp, screen["Rat 1"].status) == (30, 20, "down")


@synchronous
async def test_a_step_is_struck_only_once_that_is_confirmed(later):
    async with playing(later, SMALL) as screen:
        await screen.press("L", "<left>", "<left>", "x", "<escape>")
        assert screen["Tara"].hp == 17
        await screen.press("x", "<enter>")
        assert (screen["Tara"].hp, screen["Ogre"].hp) == (20, 26)


@synchronous
async def test_a_face_that_the_die_lacks_is_refused_in_place(later):
    async with playing(later, SMALL) as screen:
        await screen.press("L", "21", "<enter>")
        assert "d20 has no 21" in screen.panel("body")
        await screen.press("<backspace>", "0", "<enter>", "<enter>")
        assert screen["Rat 1"].hp == 6


@synchronous
async def test_a_digit_replaces_the_amount_of_a_step_without_dice(later):
    later.do("damage Ogre 9")
    async with playing(later, SMALL) as screen:
        await screen.press("L", "2", "<enter>", "<enter>")
        assert screen["Ogre"].hp == 24


@synchronous
async def test_a_forgotten_reaction_three_turns_back_takes_at_most_twelve_keys(table):
    table.do("pc Tara warlord might=12 hp=20 gear=one-handed,shield moves=shield-sunder", "pc Gor berserker")
    table.do("add Ogre hd=1 hp=30", "start @ 19 19", "attack Tara @ 19 3", "next", "damage Ogre 2", "next")
    table.do("damage Ogre 3", "next", "damage Gor 1")
    async with playing(table, SMALL) as screen:
        await screen.press("L", *["<up>"] * 3, "i")
        assert "1 Tara: Shield Sunder" in screen.panel("body")
        await screen.press("1")
        assert ("Tara: HP 17 → 20" in screen.panel("body"), screen["Tara"].hp) == (True, 17)
        await screen.press("<enter>")
        assert (screen["Tara"].hp, screen["Ogre"].hp, screen.app.tracker.in_front) == (20, 25, True)


@synchronous
async def test_a_typed_command_goes_before_the_chosen_step(later):
    async with playing(later, SMALL) as screen:
        await screen.press("L", *["<up>"] * 3, "i", "set Nobody ap=3", "<enter>")
        assert "Nobody" in screen.panel("body")
        await screen.press("<escape>", "i", "set Ogre ap=3", "<enter>", "<enter>")
        assert screen["Ogre"].hp == 29

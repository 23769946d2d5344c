"""Wherever text can be typed, pasting it does the same."""

import asyncio

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pf_tracker.ui.toolkit.prompt import Prompt
from tests.ui.driver import playing, synchronous

TARA = "pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed"
PLACES = {
    "the bar": [":note "],
    "the bar, after a refusal": [":damage Nobody ", "<enter>"],
    "a roll sheet": [":attack Tara Brute @", "<enter>"],
    "a menu's filter": ["."],
    "the Fix dialog": ["L", "<enter>"],
    "look-up": ["/"],
    "the shop": [":shop", "<enter>"],
    "the list of fights": [":fights", "<enter>"],
    "a form's text": ["/", "<ctrl+n>"],
    "a form's choice": [":character", "<enter>", "<tab>"],
    "a form that asks before discarding": ["/", "<ctrl+n>", "x", "<escape>"],
    "the workbench": ["W", "n"],
    "the importer": [":import", "<enter>"],
}
WORDS = st.lists(st.text("aeilnrstBéñ語[]'-", min_size=2, max_size=5), min_size=1, max_size=2).map(" ".join)


@pytest.fixture
def duel(table):
    table.do(TARA, "add Brute hd=1 hp=30 damage=4", "start @ 5", "damage Brute 5")
    return table


async def shown(table, way_there, enter):
    """What is on the screen there, before and after the text is entered."""
    async with playing(table) as screen:
        await screen.press(*way_there)
        if way_there[0] == "W":
            await screen.until("Victory")
        before = screen.text
        await enter(screen)
        return before, screen.text


@pytest.mark.parametrize("place", PLACES)
def test_pasting_shows_what_typing_does(duel, place):
    @settings(max_examples=2, derandomize=True, deadline=None, database=None)
    @given(WORDS.filter(lambda text: text[0].isalpha()))
    @example("rat [/]")
    def law(text):
        before, typed = asyncio.run(shown(duel, PLACES[place], lambda screen: screen.press(text)))
        _, pasted = asyncio.run(shown(duel, PLACES[place], lambda screen: screen.paste(f"{text}\n")))
        assert before != typed
        assert pasted == typed

    law()


@synchronous
async def test_a_pasted_answer_is_given_to_a_prompt(duel):
    answers = []
    async with playing(duel) as screen:
        screen.app.open(Prompt("Where?", "", answers.append, "here"))
        await screen.paste("the old mill\n")
        await screen.press("<enter>")
    assert answers == ["the old mill"]


@synchronous
async def test_a_number_pasted_in_the_log_fixes_the_step(duel):
    async with playing(duel) as screen:
        await screen.press("L")
        await screen.paste("12")
        await screen.press("<enter>", "<enter>")
        assert screen["Brute"].hp == 18


@synchronous
async def test_faces_pasted_after_an_attack_get_their_at_sign(duel):
    async with playing(duel) as screen:
        await screen.press(":attack Tara Brute ")
        await screen.paste("11 5")
        assert screen.app.tracker.composer.editor.text == "attack Tara Brute @ 11 5"

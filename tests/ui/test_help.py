"""Help by goal, and its search."""

import pytest

from pf_tracker.ui.goals import GOALS, OWN_WORDS, by_goal, found
from tests.table import Table
from tests.test_docs import GAME_IDS, screen_verbs
from tests.ui.driver import SMALL, playing, synchronous


def verbs_of(campaign, rules):
    session = Table(campaign, rules).session
    return {**session.verbs, **{verb.name: verb for verb in screen_verbs(session)}}


def test_the_goals_and_words_name_only_real_commands(campaign):
    real = {name for rules in GAME_IDS for name in verbs_of(campaign, rules)}
    assert {*" ".join(GOALS.values()).split(), *OWN_WORDS} <= real


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_command_is_listed_once_and_found_in_plain_words(campaign, rules):
    verbs = verbs_of(campaign, rules)
    assert sorted(verb.name for group in by_goal(verbs).values() for verb in group) == sorted(verbs)
    for query, name in {"back": "undo", "how do I go back": "undo", "exit": "quit", "u": "undo"}.items():
        assert found(query, verbs)[0].name == name
    assert ("buy" if "buy" in verbs else "give") in [verb.name for verb in found("shop", verbs)[:3]]


@pytest.mark.parametrize("rules", GAME_IDS)
@synchronous
async def test_help_fits_searches_and_lists_everything(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample", "note hello")
    async with playing(table, size=SMALL) as screen:
        await screen.press("?")
        assert "Now" in screen.text
        assert "Armor comes off by itself." in screen.text
        await screen.press("<tab>")
        assert "Table dice" in screen.text
        await screen.press("back", "<enter>")
        assert table.session.history.last.verb == "party"
        await screen.press("?", "?", "U")
        assert table.session.history.last.verb == "note"


WANTED = {
    "add": "new monster, hireling, reinforcements",
    "attack": "atack, advantage, crit, shooting",
    "bench": "player absent",
    "condition": "poisoned, grapple, stunned",
    "damage": "kill, trap, fireball",
    "delay": "hold action, ready",
    "end": "end combat",
    "fix": "wrong target",
    "flee": "run away, morale",
    "heal": "healing",
    "initiative": "init",
    "level": "xp, level up",
    "night": "long rest",
    "remove": "delete monster",
    "restock": "ammo",
    "save": "saving throw",
    "saveas": "save game, backup",
    "set": "temp hp, max hp",
    "settings": "dark mode, theme",
    "share": "qr code, phone",
    "sheet": "print, inventory",
    "start": "surprise, ambush, start combat",
    "timer": "torch",
    "wander": "random encounter",
}


def test_a_gms_own_words_find_the_command_first(campaign):
    verbs = verbs_of(campaign, "planet-fantasy")
    wanted = {query: name for name, queries in WANTED.items() for query in queries.split(", ")}
    assert {query: found(query, verbs)[0].name for query in wanted} == wanted


@synchronous
async def test_no_description_is_cut_short(running):
    async with playing(running, size=SMALL) as screen:
        await screen.press("?")
        assert "…" not in screen.panel("body")
        await screen.press("damage")
        assert running.session.verbs["damage"].help in screen.panel("body")

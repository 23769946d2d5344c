"""Help by goal, and its search."""

import re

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
    asked = {"back": "undo", "how do I go back": "undo", "exit": "quit", "u": "undo", "will they win": "forecast"}
    for query, name in asked.items():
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
    "attack": "atack, advantage, crit, shooting, sneak, sneak attack",
    "bench": "player absent",
    "character": "new player, new character",
    "condition": "poisoned, grapple, stunned",
    "damage": "kill, trap, fireball",
    "delay": "hold action, ready",
    "end": "end combat",
    "fights": "delete fight",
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
    "use": "reload",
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


def test_dead_finds_the_ways_to_kill_as_well_as_the_way_back(campaign):
    assert {"damage", "set", "revive"} <= {verb.name for verb in found("dead", verbs_of(campaign, "rbf"))}


@pytest.mark.parametrize("rules", GAME_IDS)
def test_help_speaks_of_money_and_bands_only_where_the_game_has_them(campaign, rules):
    said = " ".join(verb.help for verb in verbs_of(campaign, rules).values()).lower()
    words = {"buy", "sell", "money", "repair", "band"}
    assert words & {*re.findall(r"\w+", said)} == (words if rules == "planet-fantasy" else set())


@pytest.mark.parametrize("rules", GAME_IDS)
@synchronous
async def test_the_examples_can_be_typed_in_every_game(campaign, rules):
    table = Table(campaign, rules)
    rating = table.session.game.sheets.monster_fields[0].name
    table.do("party sample", f"add Brute {rating}=10 hp=900", "set Brute ap=2", "start", "turn a")
    async with playing(table, size=SMALL) as screen:
        await screen.press("?")
        faces, results = re.search(r"their faces, (.*), or a result: (.*)\.", screen.text).groups()
        total, attack = re.search(r"a, tag, (.*), Enter\. Armor", screen.text)[1], "a" + screen["Brute"].tag
        await screen.press("<escape>", attack + total, "<enter>")
        assert screen["Brute"].hp == 900 - (6 - 2)
        for words in (faces, *results.split(", "), ""):
            position = table.session.history.position
            await screen.press(attack + words, "<enter>")
            assert table.session.history.position == position + 1, screen.text

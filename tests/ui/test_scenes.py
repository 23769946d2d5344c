import pytest

from pf_tracker.fight.cues import read_cue
from pf_tracker.game.cue_words import in_words, read_either_way
from tests.table import Table
from tests.ui.driver import SMALL, playing, synchronous
from tests.ui.test_forms import ENTER, SAVE, TAB, fill

GAMES = pytest.mark.parametrize("rules", ["planet-fantasy", "rbf", "snow-hack"])
WORDS = {
    "below half do flee self": "Below half HP: It flees",
    "first down do surrender foes": "When the first foe is down: The foes surrender",
    'down say "Not yet." do become self Ash Cinderling': "When down: “Not yet.” It becomes Ash Cinderling",
    "round 3 do add 2 Rat": "In round 3: Bring in 2 Rat",
    "below 5 do heal self 2d6": "Below 5 HP: It regains 2d6 HP",
    "below half do condition self raging": "Below half HP: It is now raging",
    "round 2 do condition foes stunned 2": "In round 2: The foes are now stunned for 2 rounds",
    "round 3 do clear self prone": "In round 3: It is no longer prone",
    "each round do roll d6": "Each round: Do: roll d6",
    "half down say What do they do: run?": "When half the foes are down: What do they do: run?",
    "below half say It flees": "Below half HP: Say: It flees",
    "round 2 say Bring in the dancers": "In round 2: Say: Bring in the dancers",
    "down say do not loot": "When down: Say: do not loot",
    "down say He looks down: a pit": "When down: He looks down: a pit",
    "Ogre down do flee self": "Ogre down: It flees",
    "Ogre King below 5 say Run!": "Ogre King below 5 HP: Run!",
    "round 2 do flee rat*": "In round 2: rat* flee",
}


def arena(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample")
    return table, table.session.game.sheets.monster_fields[0].name


@pytest.mark.parametrize(("written", "words"), WORDS.items())
def test_a_cue_is_shown_in_words_that_read_back(written, words):
    assert in_words(read_cue(written)) == words
    assert read_either_way(words) == read_either_way(written) == read_cue(written)


@GAMES
@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("surrender foes", "victory"),
        ("flee party", "retreat"),
        ("surrender party", "defeat"),
        ("side Ox party", "victory"),
    ],
)
def test_how_a_fight_ends(campaign, rules, command, result):
    table, rating = arena(campaign, rules)
    for line in (f"add Ox {rating}=10", "start", command, "end"):
        table.do(line)
    assert table.json()["result"] == result


@GAMES
def test_a_monster_that_is_down_rises_with_the_new_blocks_hp_and_cues(campaign, rules):
    table, rating = arena(campaign, rules)
    table.do(f'add Cinderling {rating}=10 hp=7 cues="below 3 say It fades."')
    for line in ("remove Cinderling", f"add Ox {rating}=10 hp=20", "set Ox hp=0", "become Ox Cinderling"):
        table.do(line)
    ox = table.combatant("Ox")
    assert (ox.status, ox.hp, ox.max_hp, ox.sheet.name) == ("up", 7, 7, "Cinderling")
    table.do("set Ox hp=2")
    assert table.json()["cues"] == ["It fades."]


@GAMES
@synchronous
async def test_a_second_phase_is_made_in_the_form_and_taken_by_one_key(campaign, rules):
    table, _ = arena(campaign, rules)
    async with playing(table, SMALL) as screen:
        await screen.press("/", "<ctrl+n>", "Queen", TAB, "10", TAB, "20")
        await fill(screen, Cues=[ENTER, "below half", TAB, "become", TAB, "Glass Fury", TAB, "It cracks.", SAVE])
        await screen.press(TAB, "12", SAVE)
        await screen.press("When down: The foes flee", SAVE, SAVE)
    assert table.session.library.monster("Queen").cues == (
        'below half say "It cracks." do become self Glass Fury',
        "down do flee foes",
    )
    for line in ("add Queen", "start", "set Queen hp=9"):
        table.do(line)
    async with playing(table, SMALL) as screen:
        assert "“It cracks.” Queen becomes Glass Fury" in screen.panel("bar")
        await screen.press("g")
    queen = table.combatant("Queen")
    assert (queen.hp, queen.max_hp, queen.sheet.rating) == (9, 20, 12)


@GAMES
@synchronous
async def test_the_encounters_notes_and_cues_stay_in_sight_on_a_small_screen(campaign, rules):
    table, rating = arena(campaign, rules)
    for line in (f"add Ox {rating}=10", "note The bridge is rotten.", "when round 9 say It falls.", "start"):
        table.do(line)
    async with playing(table, SMALL) as screen:
        for _ in table.session.fight.order:
            assert "» The bridge is rotten." in screen.panel("detail")
            assert "◇ In round 9: It falls." in screen.panel("detail")
            await screen.press("n")


@GAMES
def test_a_fix_keeps_the_stat_block_that_a_monster_became(campaign, rules):
    table, rating = arena(campaign, rules)
    library = table.session.library
    library.keep(library.game.sheets.stat_block(name="Cinderling", **{rating: 11}))
    table.do(f"add Ox {rating}=10 hp=20", "set Ox hp=15")
    wounding = table.session.history.position
    table.do("become Ox Cinderling")
    library.keep(library.game.sheets.stat_block(name="Cinderling", **{rating: 12}))
    table.do(f"fix {wounding} set Ox hp=14")
    assert (table.combatant("Ox").hp, table.combatant("Ox").sheet.rating) == (14, 11)

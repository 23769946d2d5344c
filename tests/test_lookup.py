"""Look-up gives the right rule or none, and stat blocks in sentences."""

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.records import structure
from pf_tracker.rules import GAME_IDS
from pf_tracker.text import slug
from pf_tracker.views.blocks import block_facts
from pf_tracker.views.search import Index, ranked
from tests.table import shell

FANTASY = "planet-fantasy"


def index_of(library):
    return Index(library.game, library.monsters, library.game.presentation.topics())


def first(campaign, rules, query):
    return index_of(campaign.library(rules)).find(query)[0]


ANSWERS = {
    FANTASY: {
        "morale": "Fleeing and Morale", "flee": "Fleeing and Morale", "dying": "Out of Action",
        "what happens at 0 hp?": "Out of Action", "crits": "Killing Blows", "XP": "Experience", "hd": "Hit Dice",
        "grappling": "Grabbed", "how does resting work": "Resting", "armour": "Armor Points", "move": "Ranges",
        "dagger": "Light", "climbing": "Athletics", "rage": "Rage", "glassteel": "Glassteel", "initative": "Initiative",
        "scorpon": "Rogue Scorpion", "rouge scorpion": "Rogue Scorpion", "levaith": "Leviath", "squid": "Airsquid",
    },
    "rbf": {
        "morale": "Fleeing and Morale", "dying": "Dying", "death": "Down", "grappling": "Grapple", "mana":
        "Health and Energy", "falling": "Hazards", "ram": "Vehicles and Mounts", "subdue": "Nonlethal Damage",
    },
    "snow-hack": {
        "flee": "Fleeing and Morale", "dying": "Dying", "initative": "Turn Order", "encumbrance": "Inventory",
        "rats": "Giant Rat", "saving throws": "Saves",
    },
}  # fmt: skip


@pytest.mark.parametrize("rules", ANSWERS)
def test_a_gms_word_finds_the_right_entry_first(campaign, rules):
    index = index_of(campaign.library(rules))
    assert {query: index.find(query)[0].name for query in ANSWERS[rules]} == ANSWERS[rules]


@pytest.mark.parametrize("rules", GAME_IDS)
def test_what_the_game_lacks_finds_nothing(campaign, rules):
    index = index_of(campaign.library(rules))
    queries = ["flanking", "opportunity attack", "darkness", "alignment", "[qz(", "\\", "x" * 200]
    assert {query: index.find(query) for query in queries} == {query: [] for query in queries}


def test_a_word_is_not_found_inside_another(campaign):
    names = [entry.name for entry in index_of(campaign.library(FANTASY)).find("mounted")]
    assert "Creeper" not in names  # It lives in the mountains.
    assert ranked("rage", ["Mean", "Fury"], ["the average", "begins a rage"]) == [1]
    assert ranked("light", ["End the fight"], [""]) == []


def test_a_word_is_found_in_a_text_before_it_is_finished():
    assert [ranked(typed, ["Sting"], ["a poison"]) for typed in ("poi", "pois", "poisons")] == [[0]] * 3


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_game_labels_the_common_house_rules(campaign, rules):
    index = index_of(campaign.library(rules))
    for query in (
        "allies",
        "areas",
        "recharge",
        "regeneration",
        "damage types",
        "surprised",
        "delay",
        "cues",
        "temp hp",
    ):
        topic = index.find(query)[0]
        assert (topic.kind, topic.text[:11]) == ("house rule", "House rule."), query


@pytest.mark.parametrize(
    ("rules", "numbers"), [(FANTASY, "10 + HD"), ("rbf", "TN less 9"), ("snow-hack", "DC less 10")]
)
def test_a_common_house_rule_has_the_games_own_numbers(campaign, rules, numbers):
    assert numbers in first(campaign, rules, "allies").text


@pytest.mark.parametrize("rules", GAME_IDS)
def test_other_words_are_listed_only_for_topics_that_exist(campaign, rules):
    game = campaign.library(rules).game
    assert game.rules.book.other_words.keys() - {slug(topic.name) for topic in game.presentation.topics()} == set()


def test_every_skill_says_what_it_is_for(campaign):
    book = campaign.library(FANTASY).game.rules.book
    assert book.skill_uses.keys() == book.skills.keys()
    assert first(campaign, FANTASY, "athletics").text == "Climb, leap, swim and go without air. Rolled with Might."


def test_rbfs_skills_have_examples_wherever_the_text_has(campaign):
    book = campaign.library("rbf").game.rules.book
    assert book.skills.keys() - book.examples.keys() == {"stealth", "brawl", "dodge", "meditation", "melee", "shoot"}
    assert "TN 18: scale a tower unroped; shift 750 lb" in first(campaign, "rbf", "athletics").text


@pytest.mark.parametrize(
    ("query", "fact"),
    [("glassteel", "+2: 400 tals, a 6 HD task"), ("hit dice", "Berserker d12"), ("resonance", "+3: 9,000 tals")],
)
def test_tables_are_given_with_their_rules(campaign, query, fact):
    assert fact in first(campaign, FANTASY, query).text


def facts(campaign, block):
    library = campaign.library(FANTASY)
    block = library.monster(block) if isinstance(block, str) else structure(block, library.game.sheets.stat_block)
    return {fact.label: fact.text for fact in block_facts(library.game, block)}


def test_the_scorpions_sting_is_a_sentence(campaign):
    assert facts(campaign, "Rogue Scorpion")["Sting"] == "d6 (3). On a hit, save with Might or fall to 0 HP."


def test_the_leviath_says_how_to_escape_and_what_killing_it_does(campaign):
    leviath = facts(campaign, "Leviath")
    assert leviath["Tentacle slam"] == "2d4 (4). On a hit, save with Finesse or be grabbed."
    assert "Escaping is an action and a Finesse check" in leviath["Grabbed"]
    assert "costs the body 1 AP and frees whoever it holds. Killing the body kills them all." in leviath["Tentacle ×10"]


def test_abilities_and_cues_are_in_words(campaign):
    troll = {"name": "Troll", "hd": 6, "regenerates": 3, "stopped_by": ["fire", "acid"], "resists": ["non-magic"]}
    troll = facts(campaign, troll | {"attacks": ["bite d6 causes poison-a"], "cues": ["below 5 do flee self"]})
    assert troll["Regenerates"] == "3 HP as its turn begins, unless fire or acid has hurt it since its last turn."
    assert (troll["Half from"], troll["Cue"]) == ("all but magic", "Below 5 HP: It flees")
    assert "Might save" in troll["Poison A"]


AMENDMENTS = [
    (FANTASY, "combat.toml", '[skills]\njuggling = "finesse"\n[topics]\nmorale = "Roll 2d6."', "morale", "Roll 2d6."),
    (FANTASY, "combat.toml", '[skills]\njuggling = "finesse"', "juggling", "Rolled with Finesse."),
    (
        FANTASY,
        "lookup.toml",
        '[house_rules]\ncover = "Duck."\n[other_words]\ncover = ["Wall"]',
        "wall",
        "House rule. Duck.",
    ),
    ("rbf", "topics.toml", '[house_rules]\ninitiative = "Draw cards."', "initiative", "House rule. Draw cards."),
    ("rbf", "skills.toml", '[skills.plants]\ntext = "Grow things."', "plants", "Grow things."),
    ("snow-hack", "rules.toml", '[topics]\nluck = "Reroll once."', "luck", "Reroll once."),
]


@pytest.mark.parametrize(("rules", "file", "amendment", "query", "text"), AMENDMENTS)
def test_a_campaigns_amendments_are_found(home, rules, file, amendment, query, text):
    (home / "content" / rules).mkdir(parents=True)
    (home / "content" / rules / file).write_text(amendment, "utf-8")
    library = Campaign(home).library(rules)
    assert (index_of(library).find(query)[0].text, library.problems) == (text, [])


def test_the_shell_tells_a_rule_from_a_mention_of_it():
    assert shell("rule", "dying").stdout.startswith("Out of Action (rule): ")
    assert shell("rule", "morale").stdout.startswith("Fleeing and Morale (house rule): ")
    assert shell("rule", "skyship").stdout.startswith("No rule is called 'skyship'. These mention it:\nSky Sailing")
    assert "No rule matches" in shell("rule", "flanking").stderr

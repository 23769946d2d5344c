"""The built-in monsters: all can be played, and more of them never change what a GM's words mean."""

import pytest

from pf_tracker.campaign.library import Library
from pf_tracker.commands.verbs.content_verbs import find_monster, pick
from pf_tracker.errors import Refused
from pf_tracker.rules import GAME_IDS, game_type
from pf_tracker.storage.disk import shipped
from pf_tracker.views.blocks import block_text
from pf_tracker.views.search import Index
from tests.forecasting import forecast
from tests.table import Table

IN_RELEASE_2 = {
    "planet-fantasy": (
        "Jumping Bean, Leviath, Rogue Scorpion, Airsquid, Ammonoid, Bushalo, Bushrat, "
        "Canal Worm, Cave Worm, Creeper, Creeping Cactus, Groundsquid, Hedgehog, Oxyleech, "
        "Plantelope, Planther, Pod Devil, Proto-Pertorian, Rockworm, Sandtrapper, Sextelleger, "
        "Crawler, Ironscorpio, Monsterfly, Myrmidex, Stocusta, Titarian"
    ),
    "rbf": (
        "Dock Thug, Patrol Drone, Security Trooper, Rogue Psychic, War Robot, Acid Crawler, Void Serpent, Siege Walker"
    ),
    "snow-hack": ("Giant Rat, Cultist, Bandit, Wolf, Ghoul, Wraith, Ogre, Thing Below"),
}


def built_in(rules):
    return Library(game_type(rules), shipped("content") / "no-campaign", rules)


def an_extra(table):
    library = table.session.library
    return next(block for block in library.monsters if block.name in library.extras and block.attacks)


def found(table, query):
    return [block.name for block in Index(table.session.game, table.session.library.monsters).find(query)]


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_foe_says_how_it_fights_where_and_by_whose_numbers(rules):
    library = built_in(rules)
    for block in library.monsters:
        assert block.fights, block.name
        assert block.found, block.name
        assert block.numbers in ("book", "estimate", "ours"), block.name
    assert not library.problems


@pytest.mark.parametrize(("rules", "name"), [(id, block.name) for id in GAME_IDS for block in built_in(id).monsters])
def test_every_foe_is_added_played_and_forecast(campaign, rules, name):
    table = Table(campaign, rules)
    table.do("party sample", f'add "{name}"', "start")
    assert name in {foe.kind for foe in table.fight.standing("foes")}
    table.do(f'attack "{name}" "{table.fight.standing("party")[0].name}"', "next")
    assert forecast(table, 2).fights == 2


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_part_of_a_name_finds_what_it_did_in_release_2(rules):
    library, names = built_in(rules), sorted(IN_RELEASE_2[rules].split(", "))
    topics = list(library.game.presentation.topics())
    then = Index(library.game, [library.monster(name) for name in names], topics)
    now = Index(library.game, library.monsters, topics, library.extras)
    words = {word.lower() for name in names for word in (name, *name.split())}
    for part in sorted({word[:length].strip() for word in words for length in range(1, len(word) + 1)}):
        assert now.find(part)[0].name == then.find(part)[0].name, part
        try:
            meant = names[pick("monster", part, names)]
        except Refused:
            continue
        assert find_monster(library, part).name == meant, part


def test_with_its_hd_a_new_name_makes_a_plain_monster_and_then_more_of_it(table):
    name = an_extra(table).name
    table.do(f'add "{name}" hd=13', f'add "{name}"', f'keep "{name} 1"')
    assert [(foe.sheet.hd, foe.sheet.attacks) for foe in table.fight.present()] == [(13, ())] * 2
    assert (table.session.library.monster(name).hd, table.session.library.monster(name).numbers) == (13, "")


def test_a_new_foe_whose_hd_was_changed_is_prepared_with_its_attacks(campaign, table):
    block = an_extra(table)
    table.do(f'add "{block.name}"', f'set "{block.name}" hd=13', "prepare Trial")
    later = Table(campaign)
    later.do("encounter Trial")
    assert (later.fight.present()[0].sheet.hd, later.fight.present()[0].sheet.attacks) == (13, block.attacks)


def test_a_part_of_a_name_means_the_gms_own_monster_first(table):
    name = an_extra(table).name
    table.do(f'add "{name}ling" hd=2', f'keep "{name}ling"')
    assert find_monster(table.session.library, name[:-1]).name == f"{name}ling"


@pytest.mark.parametrize(
    ("values", "word", "is_found"),
    [
        ('attacks="kiss drains a level"', "drain", True),
        ('attacks="kiss save might or lose d4 might"', "drain", True),
        ('attacks="coils causes grappled"', "grab", True),
        ('attacks="coils causes grabbed"', "grapple", True),
        ("immune=grabbed", "grab", False),
        ("vulnerable=fire", "fire", False),
        ("immune=fire", "immune", True),
    ],
)
def test_does_goes_by_what_a_monster_does_and_not_by_what_is_done_to_it(table, values, word, is_found):
    table.do(f"add Lurker hd=1 {values}", "keep Lurker")
    assert found(table, f"source:own does:{word}") == ["Lurker"] * is_found


def test_filters_and_labels(table):
    assert found(table, "source:book") == ["Jumping Bean", "Leviath", "Rogue Scorpion"]
    assert found(table, "source:book found:canal") == found(table, "source:book does:grab") == ["Leviath"]
    table.do("add Mugger hd=1 found=cities fights=Trips", "keep Mugger")
    assert found(table, "source:own found:city does:trip") == ["Mugger"]
    game, library = table.session.game, table.session.library
    assert "the book's numbers" in block_text(game, library.monster("Leviath"))
    assert "numbers" not in block_text(game, library.monster("Mugger"))

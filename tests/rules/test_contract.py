"""What the tracker relies on from every game. A new game is tested here by being in rules/."""

from contextlib import suppress

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.commands.session.offers import on_offer, options_of
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.fields import read_fields
from pf_tracker.fight import events as e
from pf_tracker.fight.model import opposite
from pf_tracker.forecast import odds
from pf_tracker.game import editing, turns
from pf_tracker.game.carrying import GiveVerb
from pf_tracker.records import structure, unstructure
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import quoted
from pf_tracker.views.blocks import block_facts
from tests import forecasting
from tests.random_commands import filled
from tests.table import Table

pytestmark = pytest.mark.parametrize("rules", GAME_IDS)


@pytest.fixture
def table(campaign, rules):
    """The sample party, alone."""
    table = Table(campaign, rules)
    table.do("party sample")
    return table


@pytest.fixture
def demo(campaign, rules):
    return Table(campaign, file=opening.demo(campaign, rules).file)


@pytest.fixture
def game(campaign, rules):
    return campaign.library(rules).game


@pytest.fixture
def others(campaign, rules):
    return [campaign.library(each) for each in GAME_IDS if each != rules]


def attack(actor, target):
    return f"attack {quoted(actor.name)} {quoted(target.name)}"


def decided(table, line):
    """The step that a line would be, without taking it."""
    return table.session.decide(table.session.parser(line).parse(), table.session.dice)[0]


def play_out(table):
    """Plain attacks until one side is beaten, stopping after each command."""
    for _ in range(600):
        if not (table.fight.standing("party") and table.fight.standing("foes")):
            return
        acting = table.fight.acting
        with suppress(Refused):
            table.session.run(attack(acting, table.fight.standing(opposite(acting.side))[0]))
        yield
        table.session.run("next")
        yield


def fought(table):
    for _ in play_out(table):
        pass
    table.do("end")
    return table


def lasting_state(table):
    keys = ("name", "status", "hp", "max_hp", "use_dice", "resources", "notes")
    return [{key: table[each.name][key] for key in keys} for each in table.fight.present("party")]


def assert_parses(table, option, actor=None):
    """A target that is left open must suit someone, and an unfinished command must be sound so far."""
    assert option.label
    candidates = [each for each in table.fight.present() if each != actor]
    parsers = [table.session.parser(filled(option.command, quoted(each.name))) for each in candidates]
    if option.command.endswith(" "):
        assert any(each.readings() or each.visits[-1].position == len(each.line.words) for each in parsers), option
    else:
        assert any(len(each.readings()) == 1 and each.parse() for each in parsers), option


def test_the_game_is_named_for_its_folder(game, rules):
    assert game.id == rules
    assert game.title
    assert game.sheets.rating_name


def test_the_built_in_content_has_no_problems(table):
    library = table.session.library
    assert library.monsters
    assert library.encounters
    assert library.problems == []


def test_the_sample_party_is_fresh(table):
    party = table.fight.present()
    assert len(party) >= 3
    assert all(each.side == "party" and each.up and each.hp == each.max_hp for each in party)


def test_the_demo_opens_on_the_first_round(demo):
    assert (demo.fight.phase, demo.fight.round) == ("running", 1)
    assert demo.fight.standing("party")
    assert demo.fight.standing("foes")


def test_every_rated_monster_joins_attacks_and_is_attacked(table, game):
    character = table.fight.present()[0]
    for block in table.session.library.monsters:
        if block.rating is None:
            table.refuses(f'add "{block.name}"', game.sheets.rating_name)
            continue
        table.session.run(f'add "{block.name}"')
        foe = table.fight.present("foes")[0]
        assert (foe.name, foe.status) == (block.name, "up")
        assert decided(table, attack(character, foe)).events
        assert decided(table, attack(foe, character)).events
        table.session.run("undo")


def test_every_monster_is_described_and_can_be_written_down(table, game):
    for block in table.session.library.monsters:
        assert block_facts(game, block)
        assert game.sheets.block_numbers(block)[game.sheets.monster_fields[0].name] == block.rating
        assert structure(unstructure(block), game.sheets.stat_block) == block


def test_the_first_monster_field_is_enough_to_make_one_up(table, game):
    table.do(f"add Whatsit {game.sheets.monster_fields[0].name}=10")
    foe = table.combatant("Whatsit")
    assert (foe.side, foe.sheet.rating, foe.status) == ("foes", 10, "up")
    assert decided(table, attack(foe, table.fight.present()[0])).events


def test_every_encounter_loads(table):
    for encounter in table.session.library.encounters.values():
        table.session.run(f"encounter {encounter.name}")
        assert len(table.fight.standing("foes")) >= len(encounter.foes)
        table.session.run("undo")


def test_everyone_is_described(demo, game):
    for each in demo.fight.present():
        assert 0 < len(game.presentation.caption(each)) <= 20
        assert game.presentation.facts(each)
        assert game.presentation.status_word(each)


def test_look_up_has_topics_with_names_of_their_own(game):
    topics = list(game.presentation.topics())
    assert topics
    assert all(each.name and each.kind and each.text for each in topics)
    assert len({(each.name, each.kind) for each in topics}) == len(topics)


def test_the_games_commands_take_no_shared_name_or_key(table, game, monkeypatch):
    own = [verb for verb in game.rules.verbs() if not isinstance(verb, GiveVerb)]
    gives = [verb for verb in game.rules.verbs() if isinstance(verb, GiveVerb)]
    monkeypatch.setattr(game.rules, "verbs", lambda: gives)  # The shared commands for treasure are built on it.
    shared = list(Session(table.session.campaign, table.session.file).verbs.values())
    names, keys = [verb.name for verb in own + shared], [verb.key for verb in own + shared if verb.key]
    assert own
    assert sorted(names) == sorted(set(names))
    assert sorted(keys) == sorted(set(keys))


def test_the_settings_include_dice_and_have_defaults(game):
    defaults = read_fields(game.rules.settings, {})
    assert defaults["dice"] == "app"
    assert len(defaults) == len(game.rules.settings)


@pytest.mark.parametrize(("side", "kind"), [("party", "attack"), ("foes", "defense")])
def test_an_attack_is_the_characters_roll_whoever_makes_it(demo, side, kind):
    actor, target = demo.fight.standing(side)[0], demo.fight.standing(opposite(side))[0]
    check = next(each for each in decided(demo, attack(actor, target)).events if isinstance(each, e.Checked))
    assert (check.kind, demo.fight[check.who].side) == (kind, "party")
    assert {check.who, check.other} == {actor.id, target.id}


@pytest.mark.parametrize("side", ["party", "foes"])
def test_the_preview_of_an_attack_says_what_to_roll(demo, side):
    assert " needs " in demo.preview(attack(demo.fight.standing(side)[0], demo.fight.standing(opposite(side))[0]))


def test_the_chances_of_an_attacks_outcomes_add_up_to_one(demo):
    command = demo.session.parser(attack(demo.fight.standing("party")[0], demo.fight.standing("foes")[0])).parse()
    outcomes = odds.every_outcome(lambda dice: demo.session.decide(command, dice)[1])
    assert sum(chance for chance, _, _ in outcomes) == pytest.approx(1)


def test_with_table_dice_the_player_is_asked_for_an_attack(demo):
    demo.do("house dice=table")
    demo.refuses(attack(demo.fight.standing("party")[0], demo.fight.standing("foes")[0]), "@")


def test_every_option_parses(demo):
    offered = [(each, option) for each in demo.fight.present() for option in options_of(demo.session, each)]
    assert offered
    for combatant, option in offered:
        assert_parses(demo, option, combatant)


def test_every_follow_up_and_every_downtime_option_parses(demo, game):
    for _ in play_out(demo):
        for option in on_offer(demo.session):
            assert_parses(demo, option)
    demo.do("end")
    assert list(game.presentation.downtime(demo.fight))
    for option in [*on_offer(demo.session), *game.presentation.downtime(demo.fight)]:
        assert_parses(demo, option)


def test_every_listed_condition_can_be_applied_and_cleared(demo, game):
    applied = 0
    for name in game.presentation.conditions():
        with suppress(Refused):
            demo.session.run(f"condition a {quoted(name)}")
        if demo.fight[1].has(name):
            applied += 1
            demo.session.run(f"clear a {quoted(name)}")
            assert not demo.fight[1].has(name)
    assert applied


def test_a_whole_fight_has_a_result_and_reloads(demo):
    fought(demo)
    assert demo.fight.result in ("victory", "defeat")
    saved = FightFile.open(demo.path).history
    assert (saved.fight, saved.steps) == (demo.fight, demo.session.history.steps)


def test_the_tactics_finish_a_fight(demo, game):
    play = demo.session.play(demo.session.dice)
    while play.fight.standing("party") and play.fight.standing("foes") and play.fight.round < 100:
        if play.fight.acting.up and game.rules.is_able(play.fight.acting):
            forecasting.act(game, play, play.fight.acting)
            play.settle()
        turns.next_turn(play)
    assert turns.result(play.fight) in ("victory", "defeat")


def test_the_party_carries_over_with_its_wounds(campaign, demo, rules):
    fought(demo)
    following = Table(campaign, rules)
    following.session.bring_party(demo.session.file)
    wounds = [[(each.name, each.hp, each.sheet) for each in one.fight.present("party")] for one in (demo, following)]
    assert wounds[0] == wounds[1]
    assert (following.fight.phase, following.fight.present("foes")) == ("setup", [])


def test_an_exported_party_loads_as_it_would_carry_over(campaign, demo, rules):
    fought(demo).do("export party.toml")
    carried, loaded = Table(campaign, rules), Table(campaign, rules)
    carried.session.bring_party(demo.session.file)
    loaded.do("party party.toml")
    assert lasting_state(loaded) == lasting_state(carried)
    assert [each.sheet for each in loaded.fight.present()] == [each.sheet for each in carried.fight.present()]


def test_a_form_saved_unchanged_changes_nothing(demo, game):
    for each in demo.fight.present():
        play = demo.session.play()
        editing.edit(play, each, editing.editable_values(game.sheets, each))
        play.settle()
        assert play.fight == demo.fight


def test_another_games_command_is_refused_by_name(table, others, game):
    foreign = {verb.name for other in others for verb in other.game.rules.verbs()} - table.session.verbs.keys()
    assert foreign
    for name in foreign:
        table.refuses(f"{name} a", f"this fight is {game.title}")


def test_another_games_monster_is_refused_by_name(table, others, game):
    for other in others:
        name = max((block.name for block in other.monsters if not table.session.library.monster(block.name)), key=len)
        table.refuses(f"add {name}", f"{other.game.title}, and this fight is {game.title}")


def test_another_games_party_is_refused_by_name(campaign, table, others, game):
    table.do("export party.toml")
    for other in others:
        elsewhere = Table(campaign, other.game.id)
        elsewhere.refuses("party party.toml", game.title)
        with pytest.raises(Refused, match=game.title):
            elsewhere.session.bring_party(table.session.file)

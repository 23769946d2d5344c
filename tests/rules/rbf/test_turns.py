from random import Random

import pytest

from pf_tracker.dice import RandomDice
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Condition
from pf_tracker.game import conditions, turns
from tests import forecasting


def actions(table, name="Vega"):
    return table[name]["resources"]["actions"]


@pytest.mark.parametrize("skill", ["brawl", "dodge", "perception"])
def test_initiative_adds_the_best_of_three_skills_and_characters_win_ties(empty, skill):
    empty.do("add Guard tn=12", "pc Slow melee=6", "pc Kit brawl=1 dodge=1", f"set Kit {skill}=3", "start @ 6 5 4 5")
    assert empty.json()["order"] == ["Kit", "Guard", "Slow"]
    assert [empty[name]["initiative"] for name in ("Kit", "Guard", "Slow")] == [12, 12, 11]


def test_two_actions_are_counted_and_a_third_is_only_noted(running):
    running.do("use Vega move", "attack Guard @ 5 5")
    assert actions(running) == 0
    assert "no action left" in running.do("attack Guard @ 5 5")
    assert running["Guard"]["hp"] == 86
    running.do("next", "next", "next")
    assert actions(running) == 2


def test_checks_defenses_and_acting_out_of_turn_are_free(running):
    running.do("check Vega talk @ 8 8", "attack Guard Vega @ 8 8", "cast Mage illusion @ 8 8")
    assert (actions(running), actions(running, "Mage")) == (2, 2)


def test_a_spell_takes_an_action_and_the_slowed_have_only_one(running):
    running.do("condition Mage slowed", "next", "next")
    assert actions(running, "Mage") == 1
    running.do("cast Mage illusion @ 8 8")
    assert actions(running, "Mage") == 0


def test_the_end_clears_only_what_belongs_to_the_fight(running):
    running.do("condition Vega prone", "condition Vega frozen", "condition Vega weapon-broken", "end")
    assert running["Vega"]["conditions"] == ["weapon-broken"]


def test_the_forecast_attacks_the_weakest_with_each_action(running):
    running.do("add Dog tn=1 hp=50")
    play = running.session.play()
    forecasting.act(running.session.game, play, running.combatant("Vega"))
    targets = [play.fight[each.other].name for each in play.events if isinstance(each, e.Checked)]
    assert targets == ["Dog", "Dog"]


def test_the_forecast_puts_out_a_fire_first(running):
    running.do("condition Vega ignited")
    play = running.session.play()
    forecasting.act(running.session.game, play, running.combatant("Vega"))
    assert not play.now(running.combatant("Vega")).has("ignited")


def test_the_tactics_attack_under_any_condition_that_leaves_them_able(running):
    game = running.session.game
    for seed, condition in enumerate(game.presentation.conditions()):
        play = running.session.play(RandomDice(Random(seed)))
        for each in play.fight.present():
            conditions.apply(play, each, Condition(condition))
        while play.fight.round < 10 and play.fight.standing("party") and play.fight.standing("foes"):
            if play.fight.acting.up and game.rules.is_able(play.fight.acting):
                forecasting.act(game, play, play.fight.acting)
            turns.next_turn(play)
        attacked = any(isinstance(event, e.Checked) and event.kind == "attack" for event in play.events)
        unable = ("asleep", "encased", "overwhelmed", "paralyzed", "petrified", "stunned")
        assert attacked == (condition not in unable), condition

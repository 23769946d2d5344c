"""What each side chooses to do in the forecast. The expected moves are those that docs/forecast.md lists."""

import pytest

from pf_tracker.forecast.fights import Trial, narrate
from tests import forecasting
from tests.table import Table

ANA, BO = "pc Ana warlord hp=20 gear=one-handed", "pc Bo scientist hp=9 gear=light"
OGRE = "add Ogre hd=3 hp=40"


def turn(table, name, style="focus"):
    return forecasting.act(table.session.game, table.session.play(), table.combatant(name), style)


@pytest.mark.parametrize(
    ("sheet", "lines", "moves"),
    [
        ("scientist gear=light,warriors-salve", ["set Bo hp=0"], ["drop Cy warriors-salve", "use Bo warriors-salve"]),
        ("scientist gear=light,warriors-salve", ["set Cy hp=2"], ["attack Cy Ogre light"]),
        ("scientist gear=light,warriors-salve,warriors-salve", ["set Cy hp=2"], ["use Cy warriors-salve"]),
        ("scientist gear=light,bomb-a", ["add Imp hd=1 hp=3"], ["attack Cy Imp,Ogre bomb-a"]),
        ("scientist gear=light,bomb-a", ["add Imp hd=1 hp=3", "set Ogre hp=9"], ["attack Cy Imp light"]),
        ("scientist gear=light,endurium-slurry", [], ["use Cy endurium-slurry"]),
        ("assassin gear=light,poison-b", [], ["use Cy poison-b"]),
        ("assassin gear=pistol,poison-b", ["band Cy after"], ["attack Cy Ogre pistol"]),
        ("berserker gear=great", [], ["use Cy rage", "attack Cy Ogre great"]),
        ("gladiator gear=great", [], ["use Cy aggressive", "attack Cy Ogre great"]),
        ("gladiator gear=great", ["set Cy hp=3"], ["use Cy defensive", "attack Cy Ogre great"]),
        ("scientist race=quai gear=light", ["set Cy hp=4"], ["attack Cy Ogre light", "use Cy extraordinary-luck"]),
        ("mystic technicks=force-grip", [], ["cast Cy force-grip Ogre"]),
        ("mystic technicks=force-grip,force-stun", [], ["cast Cy force-stun Ogre"]),
        ("mystic technicks=force-grip,psychic-surgery", [], ["attack Cy Ogre unarmed"]),
        ("mystic technicks=psychic-surgery", ["set Bo hp=0"], ["cast Cy psychic-surgery Bo"]),
        ("warlord gear=bow moves=spray-and-slay", [], ["attack Cy Ogre bow spray-and-slay"]),
        ("warlord gear=great moves=second-wind", ["set Cy hp=5"], ["use Cy second-wind"]),
        ("warlord gear=great moves=power-attack", ["set Ogre ap=4"], ["attack Cy Ogre great power-attack"]),
        ("warlord gear=great moves=destruct-o-spin", ["add Imp hd=1"], ["attack Cy Imp,Ogre great destruct-o-spin"]),
    ],
)
def test_a_character_uses_what_they_have(table, sheet, lines, moves):
    table.do(ANA, BO, f"pc Cy {sheet} hp=10", OGRE, *lines)
    assert turn(table, "Cy") == moves


def test_a_bomb_is_thrown_at_a_crowd_however_weak(table):
    table.do("pc Cy scientist gear=light,bomb-a hp=30", "add 2 Imp hd=1 hp=1")
    assert turn(table, "Cy")[0].endswith("bomb-a")


def test_a_breath_is_used_when_ready_on_half_the_party(table):
    table.do("party sample", 'add Drake hd=5 attacks="bite d8,breath 3d6 save finesse for half recharge 6"')
    (breath,) = turn(table, "Drake")
    assert (breath.split()[-1], breath.count(",")) == ("breath", 2)
    table.do("attack Drake Tara breath")
    assert len(turn(table, "Drake")[0].split()) == 3


def test_a_monster_takes_its_better_routine(table):
    table.do(ANA, 'add Bear hd=3 attacks="bite d4,or 2 claws d6,hug d4"')
    assert turn(table, "Bear") == ["attack Bear Ana routine-2"]


@pytest.mark.parametrize(("plus", "choice"), [("", "attack Wasp Ana"), ("plus 2d6 fire", "attack Wasp Ana sting")])
def test_a_monster_counts_plus_damage_beside_a_save(table, plus, choice):
    table.do(ANA, f'add Wasp hd=3 attacks="bite d10,or sting d4 {plus} save might or 1 cold"')
    assert turn(table, "Wasp") == [choice]


def test_foes_who_focus_pass_over_a_berserker_who_cannot_be_hurt_further(table):
    table.do(ANA, "pc Gor berserker hp=9", OGRE, "start", "damage Gor 20")
    assert turn(table, "Ogre") == ["attack Ogre Ana"]


def test_foes_who_spread_attack_everyone_before_anyone_twice(table):
    table.do(ANA, BO, "pc Cy mystic hp=9", "add 3 Rat hd=1 hp=99 damage=0", "when round 5 do flee foes")
    steps = narrate(table.session.game, forecasting.setup(table), Trial(1, "spread"))
    targets = [step.command.split()[-1] for step in steps if step.command.startswith('attack "Rat')]
    assert [sorted(targets[start : start + 3]) for start in (0, 3, 6, 9)] == [["Ana", "Bo", "Cy"]] * 4


def test_an_ally_fights_for_the_party(table):
    table.do(BO, OGRE, "add Imp hd=1 hp=2", "add Hound hd=2 side=party")
    assert turn(table, "Hound", "spread") == ["attack Hound Imp"]


@pytest.mark.parametrize(("race", "dies"), [("human", 0.55), ("quai", 0.55**2), ("pertorian", 0.55**2)])
def test_luck_and_determination_go_on_the_check_against_death(table, race, dies):
    table.do(f"pc Cy scientist race={race} might=10 hp=5", OGRE, "set Cy hp=0")
    figures = forecasting.forecast(table, 1500).overall
    assert figures.share(figures.dead["Cy"]) == pytest.approx(dies, abs=0.035)


def test_the_medic_gives_first_aid_between_fights(campaign):
    table = Table(campaign, "rbf")
    table.do("party sample", "set Juno hp=3")
    assert [move.command for move in table.session.game.tactics.between_fights(table.session.play())] == [
        "aid Sable Juno"
    ]


@pytest.mark.parametrize("attacks", ["bite d6,or claw d6", "claw d6,or bite d6"])
def test_a_tie_between_attacks_does_not_go_by_their_order(table, attacks):
    table.do(ANA, f'add Bear hd=3 attacks="{attacks}"')
    play, bear = table.session.play(), table.combatant("Bear")
    _, blows = table.session.game.tactics.choice(play, bear, [table.combatant("Ana")])
    assert [blow.name for blow in blows] == ["bite"]

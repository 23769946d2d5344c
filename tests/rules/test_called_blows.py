"""What a called result or total stands for, and what is left of a blow that lands only in part."""

import pytest

from pf_tracker.storage.fight_file import FightFile
from tests.table import Table


@pytest.fixture
def pf(table):
    table.do("pc Tara warlord hp=50 gear=one-handed", "add Og hd=1 hp=90")
    return table


@pytest.fixture
def rbf(campaign):
    table = Table(campaign, "rbf")
    table.do("pc Vega hp=40 weapon=5 melee=3 pyromancy=2", "add Og tn=12 hp=90")
    table.do('add Imp tn=12 attacks="bite d6 plus d6 fire"')
    return table


def totals(table):
    return [roll.total for step in table.session.history.steps for roll in step.rolls.values() if roll.is_total]


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("attack Og Tara hit for 25", "attack Tara Og hit", []),
        ("attack Og Tara @ hit for 25", "attack Tara Og", []),
        ("attack Tara Og hit for 25", "attack Tara Og crit", []),
        ("attack Tara Og hit for 25", "attack Tara Og hit", [25]),
        ("attack Tara Og hit for 25", "attack Tara Og hit fire", [25]),
        ("attack Tara Og hit for 25", "attack Tara Og hit for 9", [9]),
        ("attack Tara Og hit for 25", "attack Tara Og hit @ 4", []),
        ("attack Tara Og @ 2 for 25", "attack Tara Og unarmed", []),
        ("attack Tara Og @ hit for 25", "@ crit", []),
        ("attack Tara Og @ 1 for 25", "@ 3", []),
        ("attack Tara Og @ 2 for 25", "@ 3", [25]),
        ("attack Tara Og @ 2 for 25", "attack Tara Og fire", [25]),
    ],
)
def test_a_fix_keeps_a_total_only_for_the_same_blow(pf, old, new, kept):
    pf.do(old)
    pf.do(f"fix {pf.session.history.position} {new}")
    assert totals(pf) == kept


def test_a_later_total_goes_when_its_blow_becomes_a_critical(rbf):
    rbf.do("set Og tn=12 hp=80")
    changed = rbf.session.history.position
    rbf.do("attack Vega Og melee @ 5 5 for 7", f"fix {changed} set Og tn=2 hp=80")
    assert totals(rbf) == []


@pytest.mark.parametrize(("said", "lost"), [("hit for 6", 12), ("@ hit for 6", 12), ("crit for 6", 6)])
def test_doom_doubles_the_total_of_a_plain_hit(rbf, said, lost):
    rbf.do("condition Og,Vega doomed", f"attack Vega Og {said}", f"attack Og Vega dodge {said}")
    assert (90 - rbf["Og"]["hp"], 40 - rbf["Vega"]["hp"]) == (lost, lost)


@pytest.mark.parametrize(("said", "lost"), [("hit for 6", 12), ("crit for 6", 6)])
def test_doom_doubles_a_plain_total_on_the_helpless(rbf, said, lost):
    rbf.do("condition Vega doomed", "condition Vega paralyzed", f"attack Og Vega {said}")
    assert 40 - rbf["Vega"]["hp"] == lost


@pytest.mark.parametrize("said", ["miss", "@ miss"])
def test_a_called_miss_leaves_the_doom(rbf, said):
    rbf.do("condition Og,Vega doomed", f"attack Vega Og {said}", f"attack Og Vega {said}")
    assert rbf["Og"]["conditions"] == rbf["Vega"]["conditions"] == ["doomed"]


@pytest.mark.parametrize(
    ("said", "lost"),
    [("dodge @ 7 7 6 6", 6), ("dodge @ 7 7 3 3", 3), ("resilience @ 7 7 6 6", 12), ("resilience @ 1 1 1 1", 24)],
)
def test_plus_is_halved_and_maximised_with_the_blow(rbf, said, lost):
    rbf.do(f"attack Imp Vega {said}")
    assert 40 - rbf["Vega"]["hp"] == lost


def test_an_allys_graze_keeps_its_plus(rbf):
    rbf.do("side Imp party", "attack Imp Og @ fail 6 6")
    assert rbf["Og"]["hp"] == 90 - 6


def test_a_total_makes_one_of_two_claws_and_stays_so(pf):
    pf.do('add Bear hd=1 attacks="2 claws d6"', "set Tara ap=0 hp=49")
    changed = pf.session.history.position
    pf.do("attack Bear Tara claws hit for 5", f"fix {changed} set Tara ap=0 hp=40")
    assert pf["Tara"]["hp"] == 35
    assert FightFile.open(pf.path).history.steps == pf.session.history.steps
    pf.do("attack Bear Tara claws hit @ for 3 for 4")
    assert pf["Tara"]["hp"] == 28


def test_one_total_does_not_serve_several_hits(rbf):
    rbf.refuses("attack Vega Og,Imp hit for 6", "one hit")
    rbf.do("add 2 Bat tn=10")
    rbf.refuses("pack Bat 1 Vega hit for 1", "one hit")
    rbf.do("pack Bat 1 Vega dodge hit @ for 1 for 2", "attack Vega Og,Imp slash hit for 6")
    assert (rbf["Vega"]["hp"], rbf["Og"]["hp"]) == (37, 84)


def test_words_that_would_do_nothing_are_refused(pf):
    pf.do('add Dr hd=1 attacks="breath 2d6 save finesse for half,gaze save might or paralyzed"')
    pf.refuses("attack Dr Tara breath crit", "cannot be a critical")
    pf.refuses("attack Dr Tara gaze fire", "deals no damage")


@pytest.mark.parametrize("word", ["fire", "nonlethal"])
def test_a_trip_has_no_damage_to_describe(rbf, word):
    rbf.refuses(f"attack Vega Og trip {word}", "deals no damage")


def test_sentinel_keeps_the_damage_of_a_failed_save(pf):
    pf.do("pc Kel warlord might=12 hp=200 moves=sentinel")
    pf.do('add Asp hd=1 attacks="bite 1 save might or d100 poison"')
    pf.do("attack Asp Tara hit @ 19 37", "use Kel sentinel @ 19")
    assert pf["Kel"]["hp"] == 200 - 38


@pytest.fixture
def sample(table):
    table.do("party sample", "add Orc hd=1 hp=90 ap=0")
    return table


@pytest.mark.parametrize(
    ("said", "again", "kept"),
    [
        ("crit for 12", "19", []),
        ("hit for 7", "20", []),
        ("hit for 7", "19", [7]),
        ("@ 20 for 12", "20", [12]),
        ("@ 20 for 12", "19 for 4", [4]),
    ],
)
def test_a_reaction_keeps_a_total_only_for_the_same_blow(sample, said, again, kept):
    sample.do(f"attack Orc Tara {said}", f"use Tara determination @ {again}")
    assert [roll.total for roll in sample.session.history.last.rolls.values() if roll.is_total] == kept


@pytest.mark.parametrize("damage", ["d6", "3"])
def test_a_reactions_total_is_dealt_and_outlasts_a_fix(sample, damage):
    sample.do(f'add Elk hd=1 attacks="horn {damage}"', "set Tara ap=0 hp=5")
    changed = sample.session.history.position
    sample.do("attack Elk Tara @ 20 for 12", "use Tara determination @ 19 for 4", f"fix {changed} set Tara ap=0 hp=6")
    assert sample["Tara"]["hp"] == 2


def test_a_reaction_refuses_a_total_while_the_old_one_stands(sample):
    sample.do("attack Orc Tara hit for 7")
    sample.refuses("use Tara determination @ 19 for 4", "7 still stands")


def test_a_reworded_pack_keeps_its_totals(sample):
    sample.do("add 2 Rat hd=1 hp=9", "pack Rat 1 Tara,Gor hit @ for 7 for 15")
    sample.do(f"fix {sample.session.history.position} pack Rat 1 Tara,Kel hit")
    assert totals(sample) == [7, 15]


@pytest.mark.parametrize(
    ("who", "line", "lost"),
    [
        ("Vega", "hazard Vega d10 fail @ for 6", 12),
        ("Vega", "hazard Vega d10 @ 5 5 for 6", 12),
        ("Vega", "hazard Vega d10 @ 1 1 for 6", 6),
        ("Vega", "attack Og Vega dodge @ 8 8 for 10", 20),
        ("Vega", "attack Og Vega dodge @ 1 1 for 10", 10),
        ("Og", "attack Vega Og melee @ 5 5 for 6", 12),
        ("Og", "attack Vega Og melee @ 8 8 for 6", 6),
        ("Og", "cast Vega pyromancy Og damage=d6 @ 6 6 for 6", 12),
    ],
)
def test_doom_doubles_a_total_unless_the_roll_showed_a_critical(rbf, who, line, lost):
    hp = rbf[who]["hp"]
    rbf.do(f"condition {who} doomed", line)
    assert hp - rbf[who]["hp"] == lost


def test_a_total_outlasts_the_doom_that_doubled_it(rbf):
    rbf.do("condition Og doomed")
    doomed = rbf.session.history.position
    rbf.do("attack Vega Og melee @ 5 5 for 6", f"fix {doomed} condition Imp doomed")
    assert rbf["Og"]["hp"] == 90 - 6


@pytest.mark.parametrize(
    ("rider", "blow", "faces", "hp"),
    [
        ("save might or 2d6 cold", "hit for 12 @ 20 3 3", "2", 50 - 12),
        ("save might or 2d6 cold", "@ 19 for 12 20 3 3", "19 2", 50 - 12),
        ("plus d6 fire", "hit for 10 @ 2", "5", 50 - 10 - 5),
    ],
)
def test_faces_in_a_fix_pass_over_a_total_to_the_dice_after_it(pf, rider, blow, faces, hp):
    pf.do(f'add Orc hd=1 attacks="bite d6 {rider}"', f"attack Orc Tara {blow}", f"fix 4 @ {faces}")
    assert pf["Tara"]["hp"] == hp


@pytest.mark.parametrize(
    ("line", "taken", "left"),
    [("hazard Vega 10 pass", 2 * 5, []), ("damage Vega 10 pierce save=dodge @ pass", 5, ["doomed"])],
)
def test_a_doom_is_spent_only_if_it_does_something(rbf, line, taken, left):
    rbf.do("condition Vega doomed", line)
    assert (rbf["Vega"]["hp"], rbf["Vega"]["conditions"]) == (40 - taken, left)


@pytest.mark.parametrize(("save", "taken"), [("pass", 5), ("fail", 10)])
def test_half_and_a_save_each_halve(pf, save, taken):
    pf.do(f"damage Tara 20 half save=might @ {save}")
    assert pf["Tara"]["hp"] == 50 - taken


@pytest.mark.parametrize(("call", "taken"), [("hit for 10", 10), ("miss", 0), ("hit @ 3", 3)])
def test_a_called_result_goes_with_the_blow_to_another_target(pf, call, taken):
    pf.do("pc Gor warlord hp=50", f"attack Og Tara {call}", "house dice=table", "fix 4 attack Og Gor")
    assert (pf["Tara"]["hp"], pf["Gor"]["hp"]) == (50, 50 - taken)

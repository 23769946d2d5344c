from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from attrs import evolve

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.steps import PARTY_ARRIVES, Step
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.log import Log, entries, scroll, step_text, what_changed
from tests.random_commands import any_line
from tests.table import Table, log_lines

TARA = "pc Tara warlord level=3 might=12 hp=20 gear=great+1,leather"
GHOUL = 'add Ghoul hd=1 hp=9 immune=cold attacks="claw d4 save might or paralyzed"'


@pytest.fixture
def duel(table):
    table.do(TARA, "add Brute hd=5 hp=30")
    return table


def test_a_roll_shows_its_faces_each_modifier_the_score_and_the_damage(duel):
    assert duel.do("attack Tara Brute adv @ 15 8 6").splitlines() == [
        "Tara attacks Brute (great): 2d20[(@15) @8] (adv: GM) +2 Powerful Opponents +2 great = 12"
        " vs Might 12 +1 resonance. Hit.",
        "Brute takes d8[@6] +2 great +1 resonance = 9, -4 AP = 5 (great). 30 → 25 HP.",
    ]


def test_a_face_that_the_app_rolled_is_not_marked_as_typed(duel):
    check, damage = duel.do("attack Brute Tara @ 19").splitlines()
    assert ("d20[@19]" in check, "@" in damage) == (True, False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("damage Tara,Brute 6", "Tara -4 → 16/20 · Brute -2 → 28/30"),
        ("damage Brute 3", "Brute no damage, 30/30"),
        ("damage Brute 99", "Brute -30 → DOWN"),
        ("attack Ghoul Tara @ 19 1 19", "Tara no damage, 20/20, paralyzed"),
        ("damage Ghoul 5 cold", "Ghoul immune, 9/9"),
        ("side Tara foes", "Tara now with the foes"),
        ("condition Tara,Brute cursed 2 secret", "Tara, Brute cursed 2r (secret)"),
        ("set Tara max_hp=+4 might=13", "Tara max HP 20 → 24, might 12 → 13"),
        ("add 30 Rat hd=1", "Rat ×30 join"),
        ("add Dog hd=1 side=party", "Dog joins the party"),
        ("attack Tara Brute @ 19", "Miss."),
        ("start @ 19", ""),
        ("give Tara rope, 30 tals", "Tara now carries rope. Tara gains 30 tals."),
    ],
)
def test_the_line_under_the_log_names_everything_that_changed(duel, line, said):
    duel.do(GHOUL, line)
    assert what_changed(duel.session.game, duel.fight, duel.session.history.last) == said


def test_the_end_of_a_fight_is_not_called_a_failure_for_one_roll(duel):
    duel.do("start @ 1", "damage Tara 99", "damage Brute 99", "end @ 20")
    assert what_changed(duel.session.game, duel.fight, duel.session.history.last).startswith("Tara DEAD")


def test_harm_to_a_charmed_character_is_bad_news(duel):
    duel.do("side Tara foes", "damage Tara 9")
    assert [entry.tone for entry in last_entries(duel)] == ["bad"]


def test_an_extra_die_names_its_source(table):
    table.do("pc Oda warlord might=12 hp=9 gear=one-handed moves=power-attack", "add Brute hd=1 hp=40")
    assert "d8[@4] d6[@6] (d6 from Power Attack) ×3 = 30" in table.do("attack Oda Brute power-attack @ 1 1 4 6")


def last_entries(table):
    return entries(table.session.game, table.fight, table.session.history.last)


def columns(table, *lines):
    table.do(*lines)
    return [(entry.outcome, entry.result, entry.remarks, entry.brief) for entry in last_entries(table)]


def whole_log(table, log=None):
    return [entry for _, entry in (log or Log()).backwards(table.session.game, table.session.history)][::-1]


def test_an_attack_is_one_entry_that_leads_with_its_result(duel):
    assert columns(duel, "start @ 1", "attack Brute @ 8 6") == [
        ("HIT", "Brute -5 → 25/30", "great", "8 +4 vs Might 13 · d8 6 +3 - AP 4")
    ]
    assert columns(duel, "attack Brute @ 1 6") == [
        ("CRIT", "Brute -23 → 2/30", "great", "natural 1 · d8 6 +3 ×3 - AP 4")
    ]
    assert columns(duel, "attack Brute miss") == [("MISS", "Brute", "great", "as called")]


def test_a_defense_is_told_as_the_blow_and_names_an_attacker_out_of_turn(duel):
    assert columns(duel, GHOUL, "set Tara temp_hp=1", "attack Ghoul Tara @ 15 4 19") == [
        ("HIT", "Tara -1 and -1 temp → 19/20", "claw by Ghoul", "15 vs Might 12 · d4 4 - AP 2"),
        ("FAILED", "Tara paralyzed", "the claw", "19 vs Might 12"),
    ]
    assert "-2 AP = 2, 1 of it off temp HP" in last_entries(duel)[0].working[1].text


def test_each_save_for_half_is_joined_to_its_own_damage(duel):
    duel.do("pc Oda warlord might=12 hp=20")
    assert [row[:2] for row in columns(duel, "damage Tara,Oda 10 pierce save=might @ 19 2")] == [
        ("FAILED", "Tara -10 → 10/20"),
        ("SAVED", "Oda -5 → 15/20"),
    ]


def test_a_roll_that_a_reaction_replaced_is_only_in_the_working(table):
    table.do("pc Tara warlord race=pertorian might=12 hp=20 gear=one-handed", "add Brute hd=1 hp=20")
    (entry,) = table.do("attack Tara Brute @ 19", "use Tara determination @ 5 4") and last_entries(table)
    assert (entry.outcome, entry.result) == ("HIT", "Brute -4 → 16/20")
    assert "d20[@19]" in entry.working[0].text


def test_a_crowd_joins_in_one_entry_that_keeps_every_roll(table):
    table.do("add 30 Rat hd=1")
    (entry,) = last_entries(table)
    assert (entry.kind, entry.result, len(entry.working)) == ("setup", "Rat ×30 join", 60)


def test_what_is_secret_is_marked_for_the_gm(duel):
    duel.do("condition Tara cursed damage=2 secret", "start @ 1")
    harm = last_entries(duel)[-1]
    assert (harm.text, harm.working[0].text[-8:]) == ("DAMAGE Tara -2 → 18/20 · cursed · secret", "(secret)")


def test_the_shell_leads_with_the_result_then_the_dice_and_the_traits(duel):
    duel.do('add Ooze hd=1 hp=20 traits="Acid (when hurt): it splashes"', "attack Tara Ooze @ 2 3")
    step = evolve(duel.session.history.last, by="Ann")
    result, check, damage, trait = step_text(duel.session.game, duel.fight, step)
    assert result == "HIT Ooze -6 → 14/20 · great by Tara · entered by Ann"
    assert (check.startswith("    Tara attacks"), "d20[@2]" in check, "d8[@3]" in damage) == (True, True, True)
    assert trait == "TRAIT Ooze: Acid — it splashes"


def test_empty_turns_fold_away_round_by_round(duel):
    duel.do("start @ 1", "next", "next", "damage Brute 9", "next")
    assert [entry.result for entry in whole_log(duel) if entry.kind != "setup"] == [
        "Round 1 · Tara, Brute: no action",
        "Round 2 · Tara",
        "Brute -5 → 25/30",
        "Round 2 · Brute",
    ]


def test_an_old_entry_keeps_the_maximum_and_the_side_of_its_time(duel):
    duel.do("damage Tara 6", "set Tara max_hp=50", "side Tara foes")
    (blow,) = (entry for entry in whole_log(duel) if entry.outcome)
    assert (blow.result, blow.tone) == ("Tara -4 → 16/20", "bad")


def test_the_last_screenful_reads_only_the_last_steps(duel, monkeypatch):
    duel.do("start @ 1")
    with duel.session.saving():
        for _ in range(400):
            duel.session.run("next")
    read = []
    monkeypatch.setattr(scroll, "entries", lambda *step: read.append(step) or entries(*step))
    assert len(list(islice(Log().backwards(duel.session.game, duel.session.history), 10))) == 10
    assert len(read) < 40


@pytest.mark.parametrize("rules", GAME_IDS)
def test_entries_hold_the_whole_working_and_are_never_stale(campaign, rules):
    table, chance, log = Table(campaign, rules), Random(rules), Log()
    table.do("party sample")
    for _ in range(120):
        with suppress(Refused):
            table.do(any_line(chance, table.session))
        if step := table.session.history.last:
            held = [line for entry in last_entries(table) for line in entry.working]
            assert sorted(held) == sorted(log_lines(table.session.game, table.fight, step))
        kept = whole_log(table, log)
    assert kept == whole_log(table)


def test_a_member_who_arrives_afresh_is_not_said_to_have_left(duel):
    tara = duel.combatant("Tara")
    step = Step("(the party)", (e.Left(tara.id), e.Joined(tara)), verb=PARTY_ARRIVES)
    assert step_text(duel.session.game, duel.fight, step) == ["Tara joins", "    Tara joins: Warlord 3, 20 HP."]


def test_a_roll_that_comes_of_a_turn_passing_says_whose_it_was(duel):
    duel.do("start @ 19", "condition Tara cursed save=might", "next @ 19")
    assert what_changed(duel.session.game, duel.fight, duel.session.history.last) == "Tara (cursed): Failure."


def test_what_the_rules_put_into_words_is_not_logged_again_as_a_count(duel):
    duel.do('add Drake hd=1 attacks="breath 8 save finesse for half recharge 5"')
    assert [row[1] for row in columns(duel, "attack Drake Tara breath @ 19")] == [
        "Drake uses its breath.",
        "Tara -6 → 14/20",
    ]
    assert [row[1] for row in columns(duel, "give Tara 30 tals")] == ["Tara gains 30 tals."]


@pytest.mark.parametrize(("face", "news"), [(4, "does not get its breath back yet"), (5, "has its breath again")])
def test_a_roll_to_recharge_says_what_came_of_it(duel, face, news):
    duel.do('add Drake hd=1 attacks="breath 8 save finesse for half recharge 5"', "start @ 1", "use Drake breath")
    _, (_, result, _, brief) = columns(duel, f"turn Drake @ {face}")
    assert (result, brief) == (f"Drake {news}. (secret)", f"d6 {face}")


def test_a_mystic_rolls_their_own_healing_and_the_check_shows_its_modifier(duel):
    duel.do("pc Ila mystic reason=15 hp=9 technicks=psychic-surgery", "set Tara hp=1")
    sheet = RollSheet(duel.session, duel.session.parser("cast Ila psychic-surgery Tara @ 5").parse())
    assert {duel.fight[ask.who].name for ask in sheet.asks} == {"Ila"}
    check, *_ = columns(duel, "cast Ila psychic-surgery Tara @ 5 4 4")
    assert (check[1], check[3]) == ("Ila -2 → 7/9", "5 +1 vs Reason 15")


def test_a_preview_of_several_entries_reads_as_one_sentence(duel):
    assert duel.preview("give Tara rope, 30 tals") == "Tara now carries rope; Tara gains 30 tals."


@pytest.mark.parametrize(
    ("words", "named"),
    [("fire magic", "magic fire"), ("fire", "fire"), ("magic", "magic"), ("magic type=magic", "magic")],
)
def test_magic_is_named_beside_another_type(duel, words, named):
    assert f"Brute takes 5 {named}. 30 → 25 HP." in duel.do(f"damage Brute 5 pierce {words}")


def latest_entries(table):
    return [entry.text for entry in entries(table.session.game, table.fight, table.session.history.last)]


def test_a_save_against_plain_damage_names_no_means(duel):
    duel.do("damage Tara 2 save=might @ 2")
    assert latest_entries(duel) == ["SAVED Tara no damage, 20/20"]


def test_a_second_phase_is_told_as_one(duel):
    assert "Brute becomes Sluicewarden Unbound." in duel.do("become Brute Sluicewarden Unbound")
    assert latest_entries(duel)[0].startswith("Brute becomes Sluicewarden Unbound")

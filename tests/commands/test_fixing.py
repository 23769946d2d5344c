"""Fixing the past."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from pf_tracker.commands.session.fixing import correct
from pf_tracker.dice import FacesNeeded
from pf_tracker.errors import Refused
from pf_tracker.fight.steps import PARTY_ARRIVES
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.disk import shipped
from pf_tracker.storage.fight_file import FightFile
from tests.fights import next_turns, turn
from tests.random_commands import REWRITING, any_line
from tests.table import Table


def number_of(table, command):
    return next(number for number, step in enumerate(table.session.history.steps, 1) if step.command == command)


class NoNewDice:
    def roll(self, ask):
        raise AssertionError(f"{ask.key} was rolled afresh")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", GAME_IDS)
def test_fixing_a_step_to_itself_changes_nothing(campaign, rules, seed):
    table, random = Table(campaign, rules, seed), Random(seed)
    session = table.session
    table.do(*session.library.demo().commands)
    for _ in range(150):
        if not (line := any_line(random, session)).startswith((*REWRITING, "keep", "prepare")):
            with suppress(Refused):
                session.run(line, ask_table=False)
    history = session.history
    for number in (1, *random.sample(range(2, history.position + 1), 6)):
        correction = correct(session, history, number, "@", NoNewDice())
        assert correction.dropped == []
        assert correction.steps == history.steps[number - 1 : history.position]
        assert correction.after == history.fight


def test_later_steps_keep_the_dice_that_the_app_rolled(running):
    running.do("set Rat 1 max_hp=500 hp=500", "damage Gor 1", *["attack Tara Rat 1", "attack Rat 2 Gor"] * 4)
    rat, gor = running["Rat 1"]["hp"], running["Gor"]["hp"]
    running.do("fix 6 damage Gor 2")
    assert (running["Rat 1"]["hp"], running["Gor"]["hp"]) == (rat, max(0, gor - 1))


def test_another_target_takes_the_same_dice_and_faces_alone_keep_the_command(running):
    running.do("attack Rat 1 @ 5 4", "next", "fix 5 attack Rat 2")
    assert (running["Rat 1"]["hp"], running["Rat 2"]["hp"]) == (6, 2)
    running.do("fix 5 @ 1")
    assert running["Rat 2"]["status"] == "down", "the d8 still shows 4, and is tripled"


def test_a_foe_who_did_not_fall_after_all_does_not_take_a_turn_back(running):
    running.do("damage Rat 1 6", "next", "attack Rat 2 Tara @ 19 2", "next", "fix 5 damage Rat 1 5")
    assert (turn(running), running["Tara"]["hp"]) == ((1, "Gor"), 18)
    assert next_turns(running, 2) == ["Tara", "Rat 1"]


def test_the_turn_moves_on_if_whoever_has_it_is_now_down(running):
    said = running.do("damage Rat 1 5", "next", "attack Tara @ 19 2", "fix 5 damage Rat 1 6")
    assert (turn(running), running["Tara"]["hp"]) == ((1, "Rat 2"), 20)
    assert "Step 7 falls away: attack Tara. Rat 1 is down" in said


def test_another_initiative_leaves_the_turns_with_those_who_took_them(running):
    running.do("next", "fix 4 start @ 19 19")
    assert (turn(running), running["Tara"]["band"]) == ((1, "Rat 1"), "after")
    assert next_turns(running, 3) == ["Rat 2", "Gor", "Rat 1"]


def test_a_pack_that_lost_a_member_keeps_each_others_dice(running):
    running.do("add Rat", "damage Rat 1 5", "next", "pack Tara,Gor", "next")
    rolls = running.session.history.steps[-2].rolls
    running.do("fix 6 damage Rat 1 6")
    again = running.session.history.steps[-2].rolls
    assert turn(running) == (1, "Gor")
    assert all(not key.startswith("3>") for key in again)
    assert any(key.startswith("3>") for key in rolls)


def test_a_reaction_is_kept_or_falls_away_with_its_cause(table):
    table.do("pc Ann warlord race=pertorian might=12 hp=20 gear=one-handed", "add Rat hd=1 hp=30", "damage Rat 1")
    table.do("attack Ann Rat @ 15", "use Ann determination @ 5 6", "fix 3 damage Rat 2")
    assert (table["Rat"]["hp"], table["Ann"]["resources"]["determination"]) == (22, 2)
    assert "Step 5 falls away" in table.do("fix 4 @ 5 1")
    assert (table["Rat"]["hp"], table["Ann"]["resources"]["determination"]) == (27, 3)


def test_whoever_joined_later_keeps_their_sheet_and_no_file_is_read_again(running, home):
    (home / "content").mkdir()
    (home / "content" / "own.toml").write_text('[[monster]]\nname = "Wisp"\nhd = 3\n', "utf-8")
    running.do("damage Gor 1", "add 2 Wisp", "damage Wisp 2 1 pierce")
    before = running.combatant("Wisp 2")
    (home / "content" / "own.toml").unlink()
    running.do("strike 5")
    assert (running.combatant("Wisp 2"), running["Gor"]["hp"], running.json()["steps"]) == (before, 24, 6)


def test_more_foes_than_were_first_added_take_no_later_joiners_place(gathered):
    gathered.do("add Ogre hd=1 hp=9", "add Rat", "damage Ogre 2", "fix 3 add 3 Rat hd=1 hp=6")
    everyone = gathered.fight.present()
    assert sorted(each.name for each in everyone) == ["Gor", "Ogre", "Rat 1", "Rat 2", "Rat 3", "Rat 4", "Tara"]
    assert (len({each.tag for each in everyone}), gathered["Ogre"]["hp"]) == (7, 7)


def test_striking_a_joiner_drops_what_they_did(running):
    said = running.do("add Ogre hd=1 damage=3", "attack Ogre Tara @ 19", "damage Gor 2", "strike 5")
    assert (running["Tara"]["hp"], running["Gor"]["hp"]) == (20, 22)
    assert "Step 6 falls away" in said


def test_names_are_read_as_they_stood(running):
    running.do("damage Gor 2", "rename Gor Ulf", "fix 5 damage Gor 3")
    assert running["Ulf"]["hp"] == 21


def test_dice_that_are_newly_needed_are_asked_of_the_table(running):
    running.do("house dice=table", "attack Rat 1 @ 19")
    with pytest.raises(FacesNeeded) as needed:
        running.do("fix 6 @ 5")
    running.session.run("fix 6 @ 5", needed.value.answered([4], running.session.dice))
    assert running["Rat 1"]["hp"] == 2


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("fix 9 next", "no step 9"),
        ("fix 4 undo", "not a step"),
        ("fix 4 @ 2 19", "change nothing"),
        ("fix 1 next", "Step 1"),
    ],
)
def test_what_cannot_be_fixed_is_refused(running, line, because):
    running.refuses(line, because)


def test_a_fix_is_saved_and_is_one_undo_after_reopening(running, campaign):
    running.do("damage Gor 2", "next", "fix 5 damage Gor 7")
    reopened = Table(campaign, file=FightFile.open(running.path))
    assert reopened["Gor"]["hp"] == 17
    reopened.do("undo")
    assert (reopened["Gor"]["hp"], turn(reopened)) == (22, (1, "Rat 1"))


@pytest.mark.parametrize(
    "name", ["archive/the-deep.toml", *(f"saves/2027-01-02-the-{each}.toml" for each in ("cellar", "docks", "ford"))]
)
def test_the_steps_of_format_1_keep_their_dice_too(campaign, tmp_path, name):
    old = shutil.copy(Path(__file__).parents[1] / "storage" / "fixtures" / "campaign-1" / name, tmp_path)
    session = Table(campaign, file=FightFile.open(Path(old))).session
    history = session.history
    last_pass = max(
        index for index, step in enumerate(history.steps[: history.position]) if step.verb in ("next", "start")
    )
    assert history.steps[last_pass].verb != PARTY_ARRIVES
    correction = correct(session, history, last_pass + 1, "@", NoNewDice())
    assert [(each.name, each.hp) for each in correction.after.present()] == [
        (each.name, each.hp) for each in history.fight.present()
    ]


def test_a_die_that_is_not_given_again_keeps_its_face(running):
    running.do("set Rat 1 max_hp=500 hp=500", "damage Rat 1 4d100 @ 1 20 30 40", "fix 6 @ 10")
    assert running["Rat 1"]["hp"] == 400


def test_a_blow_that_now_hits_does_not_take_the_next_blows_dice(running):
    running.do('add Bear hd=1 attacks="2 claws d6"', "attack Bear Tara @ 2 19 3")
    running.do("house dice=table", "fix 6 @ 19 1")
    assert running["Tara"]["hp"] == 20 - 1 - 3
    running.do('add Asp hd=1 attacks="2 bites 1 save might or dazed"', "attack Asp Gor @ 2 3")
    with pytest.raises(FacesNeeded) as needed:
        running.do("fix 9 @ 19")
    assert needed.value.ask.kind == "save"


def test_one_who_is_named_in_anothers_place_takes_their_dice_and_no_others(running):
    running.do("damage Rat 1,Gor 4 save=might @ 19 2", "fix 5 damage Gor,Tara 4 save=might")
    assert (running["Tara"]["hp"], running["Gor"]["hp"], running["Rat 1"]["hp"]) == (16, 22, 6)


def test_the_rest_of_a_pack_keep_their_targets_when_one_is_lost(running):
    running.do("add Rat", "set Rat 3 damage=5", "set Rat 2 damage=3", "damage Rat 1 5", "next")
    running.do("pack Tara,Gor @ 2 19 19", "fix 8 damage Rat 1 6")
    assert (running["Tara"]["hp"], running["Gor"]["hp"]) == (15, 21)


def test_each_who_burns_keeps_their_own_die(running):
    running.do("condition Rat 1 burning damage=d4", "condition Rat 2 burning damage=d4", "add Imp hd=1")
    running.do("move Imp before Rat 1", "next", "skip @ 1 4", "strike 5")
    assert (running["Rat 1"]["hp"], running["Rat 2"]["hp"]) == (6, 2)


def test_a_reaction_does_not_pass_to_the_step_before_one_that_is_struck(table):
    table.do("pc Ann warlord race=pertorian might=12 hp=20 gear=one-handed", "add Rat hd=1 hp=30")
    table.do("attack Ann Rat @ 15", "attack Ann Rat @ 16", "use Ann determination @ 5 6")
    assert "Step 5 falls away" in table.do("strike 4")
    assert (table["Rat"]["hp"], table["Ann"]["resources"]["determination"]) == (30, 3)


def test_surprise_can_be_added_to_the_start_and_taken_off_it(running):
    running.do("fix 4 start surprised=foes")
    assert next_turns(running, 1) == ["Gor"]
    running.do("undo", "fix 4 start")
    assert next_turns(running, 1) == ["Rat 1"]


@pytest.mark.parametrize(("earlier", "hp", "status"), [(2, 13, "up"), (16, 0, "down")])
def test_an_encounters_trap_hurts_from_the_hp_that_the_fix_leaves(running, home, earlier, hp, status):
    (home / "content").mkdir()
    trap = '[[encounter]]\nname = "Pit"\nfoes = ["Imp hd=1"]\nsetup = ["damage Tara 5"]\n'
    (home / "content" / "own.toml").write_text(trap, "utf-8")
    running.do("damage Tara 1", "encounter Pit", f"fix 5 damage Tara {earlier}")
    assert (running["Tara"]["hp"], running["Tara"]["status"]) == (hp, status)


def test_striking_the_start_says_that_nobody_has_a_band(running):
    assert "Tara: band before → none." in running.do("strike 4")


def test_those_passed_over_after_a_delay_keep_their_order_through_a_fix(running):
    running.do("heal Tara 1")
    history = running.session.history
    step = history.position
    running.do("delay", "delay", "damage Tara,Gor 99", "next")
    passing = history.last.events
    running.do(f"fix {step} heal Tara 2")
    assert history.last.events == passing


def write_content(home, text):
    (home / "content").mkdir(exist_ok=True, parents=True)
    (home / "content" / "own.toml").write_text(text, "utf-8")


def test_an_attack_of_a_pack_whose_target_has_fallen_is_listed(running):
    running.do("damage Gor 1", "next", "pack Tara,Gor @ 2 19")
    assert "Rat 2's attack in pack Tara,Gor. Gor is down." in running.do("fix 5 damage Gor 99")
    assert running["Tara"]["hp"] == 20


@pytest.mark.parametrize("line", ["fix 4 @ 3 4", "fix 4 add 2 Wisp hp=7"])
def test_fixing_an_add_does_not_read_the_bestiary_again(gathered, home, line):
    write_content(home, '[[monster]]\nname = "Wisp"\nhd = 2\n')
    gathered.do("add Wisp @ 1 1")
    write_content(home, '[[monster]]\nname = "Wisp"\nhd = 6\n\n')
    gathered.do(line)
    wisp = next(foe for foe in gathered.fight.present() if foe.kind == "Wisp")
    assert (wisp.sheet.hd, wisp.hp) == (2, 7)


def test_an_encounter_and_a_party_file_are_not_read_again(table, home):
    pit = '[[encounter]]\nname = "Pit"\nfoes = ["d4 Imp hd=1", "Chief hd=2"]\nsetup = ["set Ann hp=-3"]\n'
    write_content(home, f'{pit}[[character]]\nname = "Bob"\nclass = "mystic"\nhp = 9\n')
    table.do("pc Ann warlord hp=20", "damage Ann 5", "party own", "encounter Pit @ 1 2 3 4")
    (home / "content" / "own.toml").unlink()
    table.do("strike 2", "fix 3 @ 2")
    assert [table[name]["hp"] for name in ("Ann", "Bob", "Imp 1", "Chief")] == [17, 9, 2, 7]


def test_another_monster_named_in_a_fix_takes_the_later_wounds(gathered):
    gathered.do("add Ogre hd=1 hp=9", "damage Ogre 2", "fix 4 add Troll hd=1 hp=20")
    assert gathered["Troll"]["hp"] == 18


def test_a_forgotten_rage_changes_the_blow_that_followed(table):
    table.do("pc Gor berserker might=15 gear=one-handed", "add Ox hd=1 hp=40", "attack Gor Ox @ 3 4")
    table.do("house dice=table")
    with pytest.raises(FacesNeeded) as needed:
        table.do("insert 3 use Gor rage")
    assert needed.value.dice[-1] in (12, 20)


OLD_FIGHTS = sorted((Path(__file__).parents[1] / "storage" / "fixtures").glob("campaign-[12]/saves/*.toml"))


@pytest.mark.parametrize("old", [*OLD_FIGHTS, *sorted(shipped("saves").glob("*.toml"))], ids=lambda path: path.stem)
def test_an_old_step_is_repeated_faithfully_or_the_fix_is_refused(campaign, tmp_path, old):
    session = Table(campaign, file=FightFile.open(Path(shutil.copy(old, tmp_path)))).session
    history = session.history

    def standing(fight):
        return [(one.name, one.hp, one.ap, one.status, one.use_dice) for one in fight.present()]

    for number in range(2, history.position + 1, max(1, history.position // 8)):
        for line, inserting in (("@", False), ("house dice=table", True)):
            try:
                correction = correct(session, history, number, line, NoNewDice(), inserting)
            except Refused as refusal:
                assert re.search("earlier version|party arrived|its reaction", str(refusal))  # noqa: PT017
            else:
                assert correction.dropped or standing(correction.after) == standing(history.fight)


@pytest.mark.parametrize("change", ["fix 3 add 3 Rat hd=1 hp=8", "insert 3 add Imp hd=1", "insert 5 rename Bat Bob"])
@pytest.mark.parametrize("called", ["Bat", "e"])
def test_a_note_and_a_cue_stay_with_whom_they_named(gathered, change, called):
    gathered.do(
        "add Bat hd=1 hp=9", f"note {called}: key", f"when round 1 do damage {called} 4", "start", "cue", change
    )
    bat = next(foe for foe in gathered.fight.present() if foe.kind == "Bat")
    assert (bat.hp, bat.notes) == (5, ("key",))


def test_a_cue_that_was_taken_is_not_another_encounters(gathered, home):
    encounter = '[[encounter]]\nname = "{}"\nfoes = ["Imp hd=1"]\ncues = ["round 1 do damage Tara {}"]\n'
    write_content(home, encounter.format("Ford", 1) + encounter.format("Camp", 5))
    assert "Step 6 falls away" in gathered.do("encounter Ford", "start", "cue", "fix 4 encounter Camp")
    assert (gathered["Tara"]["hp"], gathered.json()["cues"]) == (20, ["damage Tara 5"])


def test_nothing_is_inserted_between_a_step_and_its_reaction(table):
    table.do("pc Ann warlord race=pertorian might=12", "add Rat hd=1", "attack Ann Rat @ 15", "use Ann determination")
    table.refuses("insert 4 note late", "between a step and its reaction")


@pytest.mark.parametrize(("faces", "hidden"), [("1", ["Rat 3"]), ("2", ["Rat 3"]), ("3", ["Rat 3", "Rat 5"])])
def test_an_encounters_numbers_mean_its_own_foes_however_many_come(gathered, home, faces, hidden):
    write_content(home, '[[encounter]]\nname = "Den"\nfoes = ["d4 Rat hd=1"]\nsetup = ["hide Rat 1", "hide Rat 3"]\n')
    gathered.do("encounter Den @ 4", f"fix 4 @ {faces}")
    assert [foe.name for foe in gathered.fight.present() if foe.hidden] == hidden


def test_prepare_keeps_armor_set_by_hand_and_no_cue_about_the_fallen(gathered):
    gathered.do(
        "add Rat", "when round 2 do damage Rat 1 2", "damage Rat 1 99", "set Rat 2 ap=4", "condition Rat 2 marked"
    )
    assert "less 1 cue" in gathered.do("prepare Den")
    (fresh := Table(gathered.session.campaign)).do("encounter Den")
    assert (fresh["Rat 1"]["ap"], fresh.fight.cues) == (4, {})


def test_damage_on_someones_turn_stands_without_them_unless_it_named_them(running):
    running.do("next", "damage Gor 3", "damage Tara 3 by=Rat 1", "insert 5 remove Rat 1")
    assert (running["Gor"]["hp"], running["Tara"]["hp"]) == (21, 20)


def test_a_name_that_a_set_up_gives_means_its_own_foe_even_if_it_is_taken(table, home):
    lines = '["rename Thug Bob", "hide Bob", "set Bob hp=-2"]'
    write_content(home, f'[[encounter]]\nname = "Den"\nfoes = ["Thug hd=1 hp=6"]\nsetup = {lines}\n')
    table.do("encounter Den", "reveal Bob", "encounter Den")
    assert [(foe.hp, foe.hidden) for foe in table.fight.present()] == [(4, False), (4, True)]
    table.do("strike 1")
    assert [(foe.name, foe.hp, foe.hidden) for foe in table.fight.present()] == [("Bob", 4, True)]


def test_prepare_takes_a_fallen_parts_armor_off_once(table):
    table.do("add Leviath", "set Leviath ap=3", "damage tentacle 1 99", "prepare Deep")
    (fresh := Table(table.session.campaign)).do("encounter Deep")
    assert fresh["Leviath"]["ap"] == 2


def test_a_character_in_a_foes_place_takes_none_of_its_wounds(gathered):
    assert "falls away" in gathered.do("add Orc hd=1 hp=8", "damage Orc 3", "fix 4 pc Kel gladiator hp=9")
    assert gathered["Kel"]["hp"] == 9


def test_only_the_names_of_foes_who_did_not_come_are_left_out(table, home):
    setup = '["damage Rat 3", "hide Rat 1,Rat 2,Rat 3", "note Rat: owes Rat 3 gold"]'
    write_content(home, f'[[encounter]]\nname = "Den"\nfoes = ["d4 Rat hd=1 hp=5"]\nsetup = {setup}\n')
    table.do("encounter Den @ 1")
    assert (table["Rat"]["hp"], table["Rat"]["hidden"], table["Rat"]["notes"]) == (2, True, ("owes Rat 3 gold",))


def test_a_made_up_foe_that_was_prepared_is_not_one_that_is_kept_later(table):
    table.do("add Ogre hd=2 hp=9", "prepare Den", "set Ogre hd=8 immune=fire", "keep Ogre")
    (fresh := Table(table.session.campaign)).do("encounter Den", "damage Ogre 5 fire")
    assert fresh["Ogre"]["hp"] == 5


@pytest.mark.parametrize("change", ["remove Rat 2", "fix 3 add Rat hd=1 hp=6"])
def test_a_cue_stands_for_those_of_its_list_who_are_left(gathered, change):
    gathered.do("when round 1 do flee Rat 1,Rat 2", "when round 1 do damage Rat 2 4", change, "start", "cue")
    assert [(foe.status, foe.hp) for foe in gathered.fight.present("foes")] == [("fled", 6)]
    gathered.refuses("cue", "No cue is due")


@pytest.mark.parametrize(("gone", "routines"), [("spit", [["claw"], ["sting"]]), ("claw", [["spit", "sting"]])])
def test_taking_an_attack_away_leaves_the_other_routines(table, gone, routines):
    table.do('add Ooze hd=2 attacks="claw d6, or spit d4, sting d4"', f"set Ooze attacks=-{gone}")
    block = table.combatant("Ooze").sheet
    assert [[attack.name for attack in routine] for routine in block.routines] == routines
    assert not block.attacks[0].alternative


def test_prepare_leaves_out_a_cue_that_could_not_be_loaded(table):
    table.do("add Zork hd=2", "add Boss hd=3", "when round 2 do add 2 Zork", "damage Zork 99")
    assert "less 1 cue" in table.do("prepare Den")
    assert "Boss joins" in Table(table.session.campaign).do("encounter Den")


def test_a_save_that_becomes_a_death_save_keeps_its_face(campaign):
    (table := Table(campaign, "snow-hack")).do("pc Wren hp=8", "damage Wren 1", "save Wren @ 17", "house dice=table")
    table.do("fix 2 damage Wren 8")
    assert (table["Wren"]["status"], table["Wren"]["resources"]["death_boxes"]) == ("down", 0)


def test_a_note_about_nobody_is_not_pinned_to_someone_inserted(table):
    table.do("note Bob: owes money", "insert 1 add Bob hd=1")
    assert table["Bob"]["notes"] == ()


@pytest.mark.parametrize("setup", ['"add Rat hp=5", "hide Rat 2"', '"rename Rat Nib", "add Rat hp=5", "hide Rat 2"'])
def test_a_foe_that_a_set_up_brings_is_one_of_the_encounters_own(gathered, home, setup):
    write_content(home, f'[[encounter]]\nname = "Den"\nfoes = ["Rat hd=1 hp=8"]\nsetup = [{setup}]\n')
    gathered.do("encounter Den")
    assert [foe.hp for foe in gathered.fight.present() if foe.hidden] == [5]


def test_one_of_two_attacks_that_share_a_name_is_given_in_full(table):
    table.do('add Ogre hd=2 attacks="claw d6, claw d8"')
    table.refuses("set Ogre attacks=-claw", "claw d6, claw d8")
    table.do('set Ogre attacks="-claw d6"')
    assert list(map(str, table.combatant("Ogre").sheet.attacks)) == ["claw d8"]


@pytest.mark.parametrize(("first", "then"), [(2, 1), (1, 2)])
def test_a_cue_that_was_taken_stays_the_same_one_when_others_come_or_go(table, home, first, then):
    cues = '["Rat 2 down say Squeak", "round 1 do damage Tara 1", "round 1 do damage Tara 7"]'
    write_content(home, f'[[encounter]]\nname = "Den"\nfoes = ["d4 Rat hd=1"]\ncues = {cues}\n')
    table.do("pc Tara warlord hp=20", f"encounter Den @ {first}", "start", "cue", f"fix 2 @ {then}")
    assert (table["Tara"]["hp"], table.json()["cues"]) == (19, ["damage Tara 7"])


def test_a_cue_that_is_reworded_is_still_taken(gathered):
    gathered.do("when round 1 do damage Tara 1", "start", "cue", "fix 4 when round 1 do damage Tara 2")
    assert gathered["Tara"]["hp"] == 18


def test_a_note_in_the_middle_of_an_attack_is_refused(table):
    table.refuses('add Bob hd=2 attacks="tail [spiked] 2d6"', "must come last")


@pytest.mark.parametrize(("first", "then", "hurt"), [(3, 2, ["Rat 1"]), (2, 3, ["Rat 1", "Rat 3"])])
def test_a_cue_that_was_taken_stays_so_when_its_list_changes(table, home, first, then, hurt):
    cues = '["round 1 do damage Rat 1,Rat 3 5"]'
    write_content(home, f'[[encounter]]\nname = "Den"\nfoes = ["d4 Rat hd=1 hp=8"]\ncues = {cues}\n')
    table.do("pc Tara warlord", f"encounter Den @ {first}", "start", "cue", f"fix 2 @ {then}")
    assert [foe.name for foe in table.fight.present("foes") if foe.hp == 3] == hurt


def test_a_note_is_pinned_by_a_whole_word_of_a_name(table):
    table.do("add Bog Hag hd=2", "note Hag: key", "note Ha: ha")
    assert table["Bog Hag"]["notes"] == ("key",)


def test_prepare_saves_the_changes_to_a_part_and_keep_says_that_it_cannot(table):
    table.do("add Leviath", 'set Tentacle 2 max_hp=90 hp=90 hd=5 attacks="sting d10" immune=fire', "prepare Deep")
    assert "less the changes to its parts" in table.do("keep Leviath replace")
    (fresh := Table(table.session.campaign)).do("encounter Deep")
    part = fresh.combatant("Tentacle 2")
    assert (part.hp, part.sheet.hd, part.sheet.immune, str(part.sheet.attacks[0])) == (90, 5, ("fire",), "sting d10")


def test_a_note_is_pinned_to_a_name_with_a_colon(table):
    table.do('add Ogre hd=4 name="Ogre: Chief"', "note Ogre: Chief: hi")
    assert table["Ogre: Chief"]["notes"] == ("hi",)


def test_prepare_keeps_a_cue_for_those_of_its_list_who_are_up(gathered):
    gathered.do("when round 1 do damage Rat 1, Rat 2 1", "damage Rat 1 9", "prepare Den")
    (fresh := Table(gathered.session.campaign)).do("pc Ann warlord", "encounter Den", "start", "cue")
    assert fresh["Rat"]["hp"] == 5

"""Conditions that change rolls, stop turns or turn their bearer, in every game."""

import pytest

from pf_tracker.fight import events as e
from pf_tracker.game.endings import ways_to_finish
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from tests.table import Table

FOES = {"planet-fantasy": "hd=1", "rbf": "tn=10", "snow-hack": "dc=10"}


@pytest.fixture(params=GAME_IDS)
def duel(request, campaign):
    table = Table(campaign, request.param)
    table.do("party sample", "rename a Ann", f"add Brute {FOES[request.param]} hp=500 damage=1")
    return table


def edge(table, line):
    """What the condition `net`, or one with a house rule, gave the first roll."""
    table.do(line)
    check = next(event for event in table.session.history.last.events if isinstance(event, e.Checked))
    names = {"net", "prone", "restrained", "blinded", "frightened"}
    return len(names.intersection(check.advantages)) - len(names.intersection(check.disadvantages))


@pytest.mark.parametrize(
    ("ruling", "attack", "defense"),
    [
        ("Ann net hindered", -1, -1), ("Ann net helped", 1, 1), ("Brute net hindered", 1, 1),
        ("Brute net helped", -1, -1), ("Ann net adv", 1, 1), ("Brute net dis", -1, -1),
        ("Ann net dis=attack", -1, 0), ("Brute net adv=defense,save", 0, 1), ("Ann net adv=attack dis=defense", 1, -1),
        ("Ann prone", -1, -1), ("Brute restrained", 1, 1), ("Brute blinded", 1, 1), ("Ann frightened", -1, 0),
        ("Brute frightened", 0, 1), ("Brute prone reminder", 0, 0), ("Brute net hindered once", 1, 0),
        ("Ann net adv=defense once", 0, 1),
    ],
)  # fmt: skip
def test_what_the_player_rolls_with(duel, ruling, attack, defense):
    duel.do(f"condition {ruling}")
    assert (edge(duel, "attack Ann Brute"), edge(duel, "attack Brute Ann")) == (attack, defense)


def test_the_stunned_cannot_act_but_defend(duel):
    duel.do("condition Ann stunned")
    duel.refuses("attack Ann Brute", "cannot act")
    assert edge(duel, "attack Brute Ann") == 0


def test_only_blindness_outlasts_the_fight(duel):
    duel.do("start", *(f"condition Ann {name}" for name in ("stunned", "prone", "restrained", "frightened", "blinded")))
    duel.do("condition Ann charmed by=Brute", "end")
    saves_end_it = duel.session.game.id == "snow-hack"
    assert duel["Ann"]["conditions"] == ([] if saves_end_it else ["blinded"])
    assert duel["Ann"]["side"] == "party"


def test_a_charmed_foe_goes_back_even_after_a_second_dose_and_never_joins_the_party(duel):
    duel.do("condition Brute charmed by=Ann", "condition Brute charmed 3 by=Ann")
    assert duel["Brute"]["side"] == "party"
    assert not duel.combatant("Brute").stays
    duel.do("clear Brute charmed")
    assert duel["Brute"]["side"] == "foes"


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("burning d4", "damage=d4"), ("net once", "Add hindered"), ("net hindered helped", "cancel"),
        ("net adv adv=save", "not both"), ("net reminder", "has none"), ("net adv=attack,juggling", "juggling"),
    ],
)  # fmt: skip
def test_what_would_do_nothing_is_refused(duel, words, because):
    duel.refuses(f"condition Ann {words}", because)


def test_temporary_hp_take_dice(duel):
    duel.do("set Ann temp_hp=d6+1 @ 4", "set Ann temp_hp=+d4 @ 2")
    assert duel["Ann"]["temp_hp"] == 7


def test_a_wait_for_someone_removed_after_their_turn_lasts_into_the_next_round(table):
    table.do("pc Ann warlord finesse=12", "add 3 Rat hd=1", "start @ 5", "next", "condition Ann dazed until=Rat 1")
    table.do("remove Rat 1", "remove Rat 2", "next")
    assert (table.fight.round, table["Ann"]["conditions"]) == (2, ["dazed"])
    table.do("next")
    assert table["Ann"]["conditions"] == []


def test_a_kept_encounter_has_its_rulings_and_its_reminders(duel):
    duel.do(
        "condition Brute net 2 helped adv=attack,save once", "condition Brute prone", "condition Brute stunned reminder"
    )
    before = duel.combatant("Brute").conditions
    duel.do("prepare Den", "remove Brute", "encounter Den")
    assert duel.fight.present("foes")[0].conditions == before


def test_an_encounter_that_an_older_release_kept_has_reminders(campaign, home):
    kept = home / "content" / "planet-fantasy" / "kept"
    kept.mkdir(parents=True)
    (kept / "encounter-den.toml").write_text(
        """[[encounter]]\nname = "Den"\nfoes = ["2 Rat hd=1"]
        setup = ['condition "Rat 1" stunned 2 secret by="Rat 2"', 'condition Rat 1, Rat 2 prone',
                 'condition Rat 1 wet']"""
    )
    table = Table(campaign)
    table.do("encounter Den")
    borne = table.combatant("Rat 1").conditions
    assert [(condition.name, condition.effect) for condition in borne] == [
        ("stunned", None),
        ("prone", None),
        ("wet", None),
    ]


def test_an_exported_party_has_its_rulings_and_its_reminders(duel, campaign, tmp_path):
    duel.do("condition Ann blinded", "condition Ann stunned reminder", "condition Ann hexed dis=save once")
    duel.do(f'export "{tmp_path / "crew.toml"}"')
    other = Table(campaign, duel.session.game.id)
    other.do(*(f'remove "{member.name}"' for member in other.fight.party()), f'party "{tmp_path / "crew.toml"}"')
    assert other.combatant("Ann").conditions == duel.combatant("Ann").conditions


def test_a_step_that_stored_only_a_reminder_keeps_it_through_every_fix(table, campaign):
    table.do("pc Ann warlord", "add Brute hd=1 hp=30", "damage Brute 1", "condition Brute stunned reminder")
    as_once_saved = table.path.read_text().replace(" reminder", "").replace(', words = ["reminder"]', "")
    assert "reminder" not in as_once_saved
    table.path.write_text(as_once_saved)
    older = Table(campaign, file=FightFile.open(table.path))
    older.do("fix 3 damage Brute 2", "fix 3 damage Brute 3")
    assert (older["Brute"]["hp"], older["Brute"]["conditions"]) == (27, ["stunned"])
    assert older.combatant("Brute").stunned_by is None


def test_a_charmed_foe_that_is_prepared_is_a_foe_again_when_the_charm_ends(table):
    table.do("pc Ann warlord", "add Ogre hd=1", "condition Ogre charmed by=Ann", "prepare Den")
    (fresh := Table(table.session.campaign)).do("pc Ann warlord", "encounter Den")
    assert fresh["Ogre"]["side"] == "party"
    fresh.do("clear Ogre charmed")
    assert fresh["Ogre"]["side"] == "foes"


def test_a_new_shape_has_its_own_uses_and_is_prepared_under_the_old_name(table):
    breath = 'attacks="breath 1 save finesse for half once a fight"'
    table.do("pc Ann warlord hp=20", f"add Fury hd=2 {breath}", "keep Fury", "remove Fury")
    table.do(f"add Queen hd=1 hp=50 {breath}", "attack Queen Ann", "become Queen Fury", "prepare Den")
    assert table["Queen"]["resources"] == {"breath": 1}
    (fresh := Table(table.session.campaign)).do("encounter Den")
    assert (fresh["Queen"]["hp"], fresh.combatant("Queen").sheet.hd) == (50, 2)


@pytest.mark.parametrize("name", ["stunned", "force-stunned"])
def test_the_stunned_do_not_step_in_for_another(table, name):
    table.do("pc Ann warlord moves=sentinel", "pc Bo mystic", "add Rat hd=1", f"condition Ann {name}")
    table.do("attack Rat Bo @ 19 3")
    assert "use Ann sentinel" not in table.offers()


def test_a_foe_won_over_while_charmed_stays_when_the_charm_ends(table):
    table.do(
        "pc Ann warlord", "add Ogre hd=1", "condition Ogre charmed by=Ann", "side Ogre party", "clear Ogre charmed"
    )
    assert table["Ogre"]["side"] == "party"


def test_a_body_that_takes_up_the_fight_again_brings_its_parts(table):
    table.do("pc Ann warlord", "add Leviath", "add Rat hd=1", "surrender Leviath")
    assert sum(foe.up for foe in table.fight.present("foes")) == 1
    table.do("revive Leviath")
    assert all(foe.up for foe in table.fight.present("foes"))


@pytest.mark.parametrize(("deed", "state"), [("flee", "has fled"), ("surrender", "has surrendered")])
def test_whoever_has_withdrawn_cannot_attack(duel, deed, state):
    duel.do(f"{deed} Brute")
    duel.refuses("attack Brute Ann", f"Brute {state}")


def test_a_side_that_surrenders_frees_its_charmed(duel):
    duel.do("start", "condition Ann charmed by=Brute secret", "surrender foes", "end")
    assert (duel["Ann"]["status"], duel["Brute"]["status"], duel.fight.result) == ("up", "surrendered", "victory")


@pytest.mark.parametrize(
    ("charm", "felled", "result"),
    [("Ann charmed by=Ogre", "Ogre", "victory"), ("Ogre charmed by=Ann", "Ann", "defeat")],
)
def test_a_secret_charm_does_not_show_in_the_result(table, charm, felled, result):
    table.do("pc Ann warlord", "add Ogre hd=1", "start", f"condition {charm} secret", f"damage {felled} 40", "end")
    assert table.fight.result == result


def test_a_condition_given_again_with_only_rounds_keeps_the_rest(duel):
    duel.do("condition Ann curse 1 damage=2 dis=attack secret", "condition Ann charmed 1 by=Brute secret")
    duel.do("condition Ann curse 5", "condition Ann charmed 3")
    curse, charm = duel.combatant("Ann").conditions
    assert (curse.rounds, str(curse.damage), curse.dis, curse.secret) == (5, "2", ("attack",), True)
    assert (charm.rounds, charm.secret, duel["Ann"]["side"]) == (3, True, "foes")


def test_a_secret_condition_that_is_replaced_stays_secret(duel):
    duel.do("condition Ann curse damage=2 secret", "condition Ann curse hindered")
    (curse,) = duel.combatant("Ann").conditions
    assert (curse.damage, curse.hindered, curse.secret) == (None, True, True)


def test_a_charmed_character_is_not_the_first_foe_down(table):
    table.do("pc Ann warlord", "pc Bo mystic", "add 2 Imp hd=1", "when first down say morale", "start")
    table.do("condition Ann charmed by=c", "condition d charmed by=Bo", "damage Ann 40")
    assert not table.fight.due
    table.do("damage d 40")
    assert table.fight.due


@pytest.mark.parametrize(("way_out", "result"), [("surrender Ogre", "victory"), ("flee party", "retreat")])
@pytest.mark.parametrize("secrecy", ["", "secret"])
def test_a_charmed_character_does_not_keep_a_fight_from_its_result(table, way_out, result, secrecy):
    table.do("pc Ann warlord", "pc Bo mystic", "add Ogre hd=1", "start", f"condition Bo charmed by=Ogre {secrecy}")
    table.do(way_out, "end")
    assert table.fight.result == result


def test_prepare_says_how_to_save_a_second_phase_that_was_made_up(table):
    table.do("add Ogre hd=4", "add Fury hd=8", "when Ogre below half do become Ogre Fury", "remove Fury")
    assert "`keep` a made-up monster" in table.do("prepare Den")
    table.do("undo", "keep Fury", "remove Fury")
    assert "less" not in table.do("prepare Den replace")


def test_a_side_given_to_the_charmed_is_prepared(table):
    table.do("pc Ann warlord", "add Ogre hd=1", "condition Ogre charmed by=Ann", "side Ogre foes", "prepare Den")
    (fresh := Table(table.session.campaign)).do("pc Ann warlord", "encounter Den")
    assert fresh["Ogre"]["side"] == "foes"


def test_a_new_length_for_a_charm_turns_nobody(table):
    table.do("pc Ann warlord", "add Ogre hd=1", "add Imp hd=1", "condition Imp charmed by=Ann", "side Ann foes")
    table.do("condition Imp charmed 3")
    assert (table["Imp"]["side"], table.combatant("Imp").conditions[0].rounds) == ("party", 3)


def test_a_stun_after_a_delay_costs_one_turn(table):
    table.do("pc Ann warlord", "add Ogre hd=1", "start @ 1", "delay", "condition Ann stunned 1", "next")
    table.refuses("attack Ann Ogre", "stunned")
    table.do("next")
    assert (table.fight.round, table["Ann"]["conditions"]) == (2, [])


def test_groups_and_the_credit_for_damage_do_not_single_out_a_secret_charm(table):
    table.do("pc Ann warlord hp=9", "pc Bo mystic hp=9", "add Ogre hd=1", "start", "turn Ann")
    table.do("condition Bo charmed by=Ogre secret", "damage party 2 pierce", "damage Bo 1 pierce")
    assert (table["Ann"]["hp"], table["Bo"]["hp"]) == (7, 6)
    assert [event.other for event in table.session.history.last.events if isinstance(event, e.Damaged)] == [None]
    table.do("flee party", "end")
    assert (table["Bo"]["status"], table.fight.result) == ("fled", "retreat")


def test_the_stunned_cannot_delay(table):
    table.do("pc Ann warlord", "add Ogre hd=1", "start @ 1", "condition Ann stunned 1")
    table.refuses("delay", "cannot delay")


@pytest.mark.parametrize("lines", [("surrender Witch", "flee Imp"), ("flee Imp", "surrender Witch")])
def test_a_charmer_who_surrenders_frees_the_charmed_whoever_goes_first(table, lines):
    table.do(
        "pc Ann warlord", "pc Bo mystic", "add Witch hd=4", "add Imp hd=1", "start", "condition Bo charmed by=Witch"
    )
    table.do(*lines, "end")
    assert table.fight.result == "victory"


def test_a_reminder_with_a_new_length_is_still_a_reminder(duel):
    duel.do("condition Brute stunned reminder", "condition Brute stunned 2")
    assert (duel.combatant("Brute").stunned_by, duel.combatant("Brute").conditions[0].rounds) == (None, 2)


@pytest.mark.parametrize("bo_does", ["next", "delay"])
def test_the_turn_of_a_delayer_who_falls_still_counts(table, bo_does):
    table.do("pc Ann warlord", "pc Bo mystic", "add Ogre hd=1", "condition Ann prone 1", "start @ 1 1")
    table.do("delay", "damage Ann 99", bo_does)
    while table.fight.round < 2:
        table.do("next")
    assert table["Ann"]["conditions"] == []


@pytest.mark.parametrize("delays", [False, True])
def test_a_turn_that_comes_to_the_stunned_says_that_they_cannot_act(duel, delays):
    table = duel
    table.do("start")
    order = table.fight.order
    first, last = (table.fight[who] for who in (order[0], order[-1]))
    stunned = first if delays else last
    table.do(*["delay"] * delays, f"condition {stunned.tag} stunned 3")
    said = table.do(*["next"] * (len(order) - 1))
    assert table.fight.active == stunned.id
    assert said.count(f"{stunned.name} cannot act: stunned.") == 1


@pytest.mark.parametrize("targets", ["Orc 1,Orc 2", "Orc 2,Orc 1"])
@pytest.mark.parametrize(("rules", "how"), [("planet-fantasy", "bomb-a"), ("rbf", "slash")])
def test_one_roll_at_two_equals_is_against_whoever_is_best_placed(campaign, rules, how, targets):
    table = Table(campaign, rules)
    table.do("party sample", "rename a Ann", f"add 2 Orc {FOES[rules]} hp=500", "condition Orc 1 prone")
    assert edge(table, f"attack Ann {targets} {how} @ 4 4") == 0
    table.do("condition Orc 2 prone")
    assert edge(table, f"attack Ann {targets} {how} @ 4 4") == 1


def test_what_hinders_an_animal_hinders_the_roll_that_commands_it(campaign):
    table = Table(campaign, "rbf")
    table.do("party sample", "rename a Ann", "add Ogre tn=12 hp=500", "add Hound tn=10 side=party")
    table.do("condition Hound net hindered once")
    assert edge(table, "sic Ann Hound Ogre") == -1
    assert table["Hound"]["conditions"] == []


def test_a_stun_on_a_delayer_who_has_acted_costs_their_next_turn(duel):
    duel.do("start", "turn Ann", "attack Ann Brute miss", "delay", "condition Ann stunned 1", "turn Ann", "next")
    assert duel["Ann"]["conditions"] == ["stunned"]


def test_the_dying_cannot_delay(campaign):
    table = Table(campaign, "snow-hack")
    table.do("party sample", "add Brute dc=12 hp=30", "start", "damage Wren 8", "next @ 12")
    table.refuses("delay", "Wren is down, and so cannot delay")


def test_a_delay_falls_away_when_a_fix_stuns_the_delayer_and_the_turn_still_passes(duel):
    duel.do("start", "turn Ann", "delay")
    fight = duel.session.fight
    assert "cannot delay" in duel.do(f"insert {duel.session.history.position} condition Ann stunned")
    assert (duel.session.fight.delayed, duel.session.fight.active) == ((), fight.active)


@pytest.mark.parametrize(("words", "dealt"), [("magic fire", 20), ("magic", 10), ("fire", 0)])
def test_plain_damage_can_be_magic_as_well_as_its_type(table, words, dealt):
    table.do("add Ghost hd=1 hp=50 hurt_only_by=magic vulnerable=fire", f"damage Ghost 10 {words}")
    assert table["Ghost"]["hp"] == 50 - dealt


def finishes(table):
    return [option.command for option in ways_to_finish(table.session.game, table.fight)]


@pytest.mark.parametrize("fate", ["damage Witch 40", "flee Witch", "remove Witch"])
def test_a_charm_outlasts_its_source_and_its_end_is_offered_before_the_fights(table, fate):
    table.do("pc Ann warlord", "add Witch hd=1", "start", "condition Ann charmed by=Witch")
    assert finishes(table) == ["end"]
    table.do(fate)
    assert (table["Ann"]["side"], finishes(table)) == ("foes", ["clear Ann charmed", "end"])
    table.do(*finishes(table))
    assert table.fight.result == "victory"


@pytest.mark.parametrize(("stone", "side", "result"), [("Ogre", "foes", "victory"), ("Ann", "party", "defeat")])
def test_a_side_that_can_never_act_again_is_offered_as_beaten(table, stone, side, result):
    table.do("pc Ann warlord", "add Ogre hd=1", "start", f"condition {stone} petrified 2")
    assert finishes(table) == []
    table.do(f"clear {stone} petrified", f"condition {stone} petrified")
    assert finishes(table) == [f"surrender {side}"]
    table.do(*finishes(table), "end")
    assert table.fight.result == result

"""Cues fall due once, wait for the GM, and change nothing but the fight."""

import pytest

from tests.fights import next_turns
from tests.table import Table, log_lines


def last_logged(table):
    return str(log_lines(table.session.game, table.fight, table.session.history.last))


def due(table):
    return table.json()["cues"]


def test_each_round_comes_once_a_round_and_does_not_pile_up(running):
    running.do("when each round say the ceiling falls", "cue")
    assert due(running) == []
    next_turns(running, 8)
    assert (running.fight.round, due(running)) == (3, ["the ceiling falls"])


@pytest.mark.parametrize(
    ("moment", "not_yet", "now"),
    [
        ("Gor below half", "damage Gor 12", "damage Gor 1"),
        ("Gor below 5", "damage Gor 19", "damage Gor 1"),
        ("Rat 2 down", "flee Rat 1", "damage Rat 2 9"),
        ("half down", "damage Rat 1 5", "flee Rat 1"),
    ],
)
def test_a_cue_falls_due_once_when_its_moment_comes(running, moment, not_yet, now):
    running.do(f"when {moment} say look out", not_yet)
    assert due(running) == []
    running.do(now)
    assert due(running) == ["look out"]
    running.do("cue skip", "heal Gor 30", "damage Gor 23")
    assert due(running) == []


def test_the_one_due_longest_is_taken_first(running):
    running.do("when round 2 do add Ghoul hd=2", "when Gor down do heal Gor 3", "damage Gor 99")
    next_turns(running, 3)
    running.do("cue")
    assert (running["Gor"]["hp"], due(running)) == (3, ["add Ghoul hd=2"])


@pytest.mark.parametrize(
    ("cue", "because"),
    [
        ("round 2 do export party.toml", "more than change the fight"),
        ("round 2 do undo", "more than change the fight"),
        ("round 2 do house dice=table", "more than change the fight"),
        ("round 2 do add Grue", "No monster is called"),
        ("round 2 do damage Gor lots", "not a number"),
        ("round 2 do damage Gor d6 @ 3", "no faces"),
        ("dawn say hello", "not a cue"),
        ("Zed down say hello", "Nobody"),
    ],
)
def test_a_cue_that_could_not_be_taken_is_refused_as_it_is_written(running, cue, because):
    running.refuses(f"when {cue}", because)


def test_a_cue_may_name_someone_yet_to_come_and_follows_a_renumbered_foe(running):
    running.do("when round 9 do flee Ghoul", "add Brute hd=1 hp=10", "when Brute below half do flee Brute", "add Brute")
    running.do("damage Brute 1 6", "cue")
    assert (running["Brute 1"]["status"], running["Brute 2"]["status"]) == ("fled", "up")


def test_a_waiting_cue_can_be_dropped_but_not_taken(running):
    running.do("when round 2 say boo")
    running.refuses("cue", "In round 2: boo (id=5)")
    running.do("cue drop id=5")
    next_turns(running, 4)
    assert due(running) == []


def test_each_of_a_pack_brings_its_own_cue_and_they_share_one_for_morale(running):
    running.do('add 2 Imp hd=1 hp=8 cues="below half do flee self; half down say morale"', "damage Imp 2 5", "cue")
    assert (running["Imp 1"]["status"], running["Imp 2"]["status"]) == ("up", "fled")
    running.do("damage Rat 1 9")
    assert due(running) == ["morale"]


def test_prepare_keeps_everything_that_was_set_up(gathered, campaign):
    gathered.do(
        'add Chief hd=3 hp=20 attacks="2 axes d6" traits="Loud: bellows, often" hidden=yes',
        "add Dog hd=1 hp=4 side=party stays=no",
        "condition Rat 2 burning 3 damage=d4 save=finesse secret by=Chief",
        "set Chief temp_hp=4",
        "damage Rat 1 2",
        "note Chief: has the key",
        "note The floor is wet.",
        "band Chief before",
        "when Rat 2 down do flee Chief",
        "when round 3 do add 2 Ghoul hd=2",
        "prepare Cellar",
    )
    later = Table(campaign)
    later.do("party sample", "encounter Cellar")
    for name in ("Rat 1", "Rat 2", "Chief", "Dog"):
        assert later[name] | {"tag": ""} == gathered[name] | {"tag": ""}
        assert later.combatant(name).sheet.traits == gathered.combatant(name).sheet.traits
    (burning,) = later.combatant("Rat 2").conditions
    assert (str(burning.damage), burning.save, burning.secret) == ("d4", "finesse", True)
    assert later.combatant("Dog").guest
    assert [cue.text for cue in later.fight.cues.values()] == ["flee Chief", "add 2 Ghoul hd=2"]


def test_an_encounters_names_mean_its_own_foes_in_a_fight_that_has_others(gathered):
    gathered.do("condition Rat 2 prone", "note Rat 1: limps", "prepare Cellar", "encounter Cellar")
    assert [gathered[f"Rat {number}"]["conditions"] for number in (3, 4)] == [[], ["prone"]]
    assert gathered["Rat 3"]["notes"] == ("limps",)


def test_editing_a_monsters_cues_changes_those_that_wait(running):
    running.do(
        'set Rat 1 cues="down say squeak"',
        'set Rat 1 cues="below half say ow"',
        "set Rat 1 max_hp=9 hp=1",
        "damage Rat 1 9",
    )
    assert due(running) == ["ow"]


def test_taking_away_a_monsters_cue_keeps_its_twin_of_another_number(running):
    running.do(
        "set Rat 1 max_hp=9 hp=9",
        'set Rat 1 cues="below 2 say ow; below 6 say ow"',
        'set Rat 1 cues="below 6 say ow"',
        "damage Rat 1 5 pierce",
    )
    assert due(running) == ["ow"]


def test_a_cue_means_whom_it_named_when_it_was_written(gathered):
    gathered.do("add Imp hd=1", "when round 1 do flee Imp", "add Imp", "start", "cue")
    assert (gathered["Imp 1"]["status"], gathered["Imp 2"]["status"]) == ("fled", "up")


@pytest.mark.parametrize("named", ["Rat 3", '"rat 3"', "e"])
def test_a_prepared_cue_finds_its_foe_under_any_other_name(gathered, campaign, named):
    gathered.do("add Rat", f"when round 1 do flee {named}", "rename Rat 1 Fang", "move Rat 3 first", "prepare Den")
    table = Table(campaign)
    table.do("add 2 Rat hd=1", "encounter Den", "start", "cue")
    assert [each.name for each in table.fight.present() if not each.up] == ["Rat 4"]
    assert table.json()["order"][-3:] == ["Rat 4", "Fang", "Rat 3"]


def test_a_cue_that_cannot_be_taken_says_how_to_get_past_it(running):
    running.do("when half down do flee foes", "damage foes 9")
    running.refuses("cue", "`cue skip id=5`")


def test_an_ally_brings_its_cues_to_the_next_fight(gathered, campaign):
    gathered.do('add Hound hd=2 hp=10 ap=0 side=party cues="below half do flee self"')
    table = Table(campaign)
    with table.session.saving():
        table.session.bring_party(gathered.session.file)
    table.do("damage Hound 6")
    assert due(table) == []
    table.do("start", "cue")
    assert table["Hound"]["status"] == "fled"


def test_a_cue_shows_people_by_their_present_names(running):
    running.do("when Gor below 9 do damage Gor 5", "when round 9 do heal gor 1", "rename Gor Bob", "set Bob hp=8")
    assert due(running) == ["damage Bob 5"]
    assert "Cue due: Bob takes 5 damage" in last_logged(running)
    running.do("cue")
    assert (running["Bob"]["hp"], "Cue: Bob takes 5 damage" in last_logged(running)) == (3, True)
    running.refuses("cue", "In round 9: Bob regains 1 HP")


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("damage Fire 5 type=fire", "damage Bob 5 type=fire"),
        ('condition Rat 1,"Fire" fire by=Fire secret', "condition Rat 1,Bob fire by=Bob secret"),
        ("Add 2 Fire hd=1", "add 2 Fire hd=1"),
    ],
)
def test_only_the_words_that_name_someone_follow_their_name(running, command, shown):
    running.do("rename Gor Fire", f"when round 1 do {command}", "rename Fire Bob")
    assert due(running) == [shown]


def test_a_prepared_cue_both_says_and_does(table):
    table.do("add Blob hd=2 hp=9", 'when Blob below half say "Run, do run!" do flee Blob', "prepare Den")
    later = Table(table.session.campaign)
    later.do("pc Ann warlord", "encounter Den", "start", "damage Blob 5 pierce")
    assert "Run, do run!" in later.do("cue")
    assert later["Blob"]["status"] == "fled"


def test_a_command_for_someone_who_was_removed_never_falls_due(running):
    running.do("when round 2 do heal Rat 1 1", "when round 2 say Rat 1 is missed", "when round 2 do heal Rat 2 1")
    running.do("remove Rat 1", *["next"] * 3)
    assert due(running) == ["Rat 1 is missed", "heal Rat 2 1"]

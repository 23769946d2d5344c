"""Which fight has the party, and which is resumed."""

import shutil
from pathlib import Path

import pytest

from pf_tracker.campaign import glance
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.commands.session import opening
from pf_tracker.storage import fight_list
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.playing import answer, begin, contents, dated, question, reopen, resume, seated
from tests.table import Table, shell


def hp(table):
    return {each.name: each.hp for each in table.fight.present()}


def test_a_new_fight_has_the_party_as_the_last_left_it(home, second):
    assert begin(home)["Tara"]["hp"] == 12


def test_the_fight_at_hand_gives_the_party_only_if_it_is_the_latest_on_disk(home, first, second):
    at_hand = second.session.file
    assert begin(home, at_hand=at_hand)["Tara"]["hp"] == 12
    assert begin(home, at_hand=first.session.file)["Tara"]["hp"] == 12
    reopen(home, second.path).do("heal Tara 2")
    assert begin(home, at_hand=at_hand)["Tara"]["hp"] == 14


def test_the_dead_and_those_sitting_out_come_along_and_foes_do_not(home, first):
    begin(home).do("pc Gor berserker", "pc Kel gladiator", "add Brute hd=1", "bench Gor", "set Kel status=dead", "end")
    party = [(each.name, each.status) for each in begin(home).fight.present()]
    assert party == [("Tara", "up"), ("Gor", "up"), ("Kel", "dead")]


def test_undoing_end_carries_on_from_there(home, second):
    reopen(home, second.path).do("undo", "damage Tara 1 pierce")
    assert resume(home).path == second.path
    assert begin(home)["Tara"]["hp"] == 11


def test_a_fight_without_the_party_or_of_another_game_is_passed_over(home, campaign, second):
    Table(campaign).do("add Brute hd=1")
    begin(home, rules="snow-hack").do("pc Case")
    assert hp(begin(home)) == {"Tara": 12}


# A fight that was prepared too soon


@pytest.fixture
def prepared(home):
    """The fight before it was left in mid-play."""
    earlier = begin(home, name="Ford")
    earlier.do("pc Tara warlord hp=20", "pc Gor berserker hp=9", "add Rat hd=1", "start")
    later = begin(home, name="Den")
    later.do("add Brute hd=2 hp=9", "hide Brute", "house critical=dice")
    return earlier, later


def go_back_and_finish(earlier):
    earlier.do("damage Tara 7 pierce", "remove Gor", "pc Kel gladiator hp=8", "end", "set Tara level=2")


@pytest.mark.parametrize("way", ["resumed", "reopened", "left open", "from the shell"])
def test_a_fight_that_has_not_started_takes_the_party_as_it_now_is(home, prepared, way):
    earlier, later = prepared
    go_back_and_finish(earlier)
    if way == "from the shell":
        assert shell("do", later.path, "start").returncode == 0
    elif way == "left open":
        later.do("start")
    else:
        (resume(home) if way == "resumed" else reopen(home, later.path)).do("start")
    table = reopen(home, later.path)
    assert hp(table) == {"Tara": 13, "Kel": 8, "Brute": 9}
    assert (table.combatant("Tara").sheet.level, table["Tara"]["tag"]) == (2, "a")
    assert (table["Brute"]["hidden"], table.fight.settings["critical"]) == (True, "dice")
    assert hp(begin(home)) == {"Tara": 13, "Kel": 8}


def test_looking_at_a_prepared_fight_rewrites_nothing(home, prepared):
    go_back_and_finish(prepared[0])
    before = contents(home)
    table = resume(home)
    table.session.keep_up()
    assert table.json()["order"] == ["Tara", "Brute", "Kel"]
    assert (table["Tara"]["hp"], table.session.news) == (13, "The party is here as Ford left it.")
    assert contents(home) == before


def test_a_prepared_cue_still_watches_a_character_who_has_arrived_afresh(home, prepared):
    earlier, later = prepared
    later.do("when Tara down say Run")
    go_back_and_finish(earlier)
    later.do("start", "damage Tara 99")
    assert later.json()["cues"] == ["Run"]


def test_an_ally_arrives_afresh_with_its_parts(home, prepared):
    earlier, later = prepared
    for line in ("add leviath side=party", "damage Tentacle 2 1 pierce"):
        earlier.do(line)
        later.session.keep_up()
        body = later.combatant("Leviath")
        assert [each.part_of for each in later.fight.present() if each.kind == "Tentacle"] == [body.id] * 10
    assert later["Tentacle 2"]["hp"] == earlier["Tentacle 2"]["hp"]


def test_a_step_from_before_the_party_arrived_afresh_can_be_fixed(home, prepared):
    earlier, later = prepared
    go_back_and_finish(earlier)
    later.do("note ready", "fix 2 add Brute hd=2 hp=30", "start")
    assert hp(later) == {"Tara": 13, "Kel": 8, "Brute": 30}
    assert hp(begin(home)) == {"Tara": 13, "Kel": 8}


def test_a_new_character_may_have_a_prepared_foes_name(home, prepared):
    prepared[0].do("pc Brute gladiator hp=5", "end")
    assert hp(resume(home)) == {"Tara": 20, "Gor": 9, "Brute": 5, "Brute (c)": 9}


def test_fights_prepared_together_can_be_played_in_any_order(home, first):
    paths = []
    for name in ("Cave", "Mill", "Tower"):
        (table := begin(home, name=name)).do("add Rat hd=1")
        paths.append(table.path)
    for index in (2, 0, 1):
        reopen(home, paths[index]).do("start", "damage Tara 2 pierce", "end")
    assert begin(home)["Tara"]["hp"] == 9


def test_a_prepared_fight_that_the_party_has_passed_through_takes_it_back(home, first):
    (cave := begin(home, name="Cave")).do("add Rat hd=1", "heal Tara 5")
    begin(home).do("damage Tara 9 pierce", "end")
    reopen(home, cave.path).do("start", "damage Tara 1 pierce")
    assert begin(home)["Tara"]["hp"] == 10


@pytest.mark.parametrize(("choice", "left"), [("Ford", {"Tara": 13, "Kel": 8}), ("Den", {"Tara": 18, "Gor": 9})])
def test_if_both_have_changed_the_party_the_difference_is_shown_and_the_gm_asked(home, prepared, choice, left):
    earlier, later = prepared
    later.do("damage Tara 2 pierce")
    go_back_and_finish(earlier)
    for launch in (begin, resume, lambda home: reopen(home, later.path)):
        asked = question(home, launch)
    assert {"Tara: hp 13 | 18; level 2 | 1", "Kel: there | gone", "Gor: gone | there"} <= set(asked.lines)
    for arguments in (["do", later.path, "start"], ["do", home / "saves" / "next.toml", "--from", earlier.path]):
        refused = shell(*arguments)
        assert (refused.returncode, earlier.path.name in refused.stderr, later.path.name in refused.stderr) == (1, 1, 1)
    answer(asked, choice)
    assert hp(begin(home)) == left
    assert hp(reopen(home, later.path)) == left | {"Brute": 9}


def test_changing_the_party_in_an_old_fight_is_asked_about(home, first, second):
    begin(home).do("damage Tara 1 pierce", "end")
    reopen(home, first.path).do("undo", "undo", "end")
    answer(question(home), "Fight 3")
    assert begin(home)["Tara"]["hp"] == 11
    reopen(home, first.path).do("damage Tara 1 pierce")
    answer(question(home), "Ford")
    assert begin(home)["Tara"]["hp"] == 19


@pytest.mark.parametrize("lines", [["note fun"], ["title Old"], ["undo", "undo", "redo", "redo"]])
def test_going_back_without_changing_the_party_asks_nothing(home, first, second, lines):
    reopen(home, first.path).do(*lines)
    assert begin(home)["Tara"]["hp"] == 12


def test_undo_stops_where_the_party_arrived(home, second):
    second.do("undo", "undo")
    second.refuses("undo", "where the party arrived")
    second.do("add Rat hd=1")
    assert hp(begin(home)) == {"Tara": 15}


def test_restoring_a_line_from_before_the_party_was_taken_afresh_rolls_nothing_back(home, prepared):
    earlier, later = prepared
    later.do("undo", "note instead")
    go_back_and_finish(earlier)
    later.do("note again", "restore", "start")
    assert hp(begin(home)) == {"Tara": 13, "Kel": 8}


def test_unrelated_parties_are_played_freely_in_the_shell_and_asked_about_on_launch(home):
    for name in ("Ann", "Bob"):
        assert shell("do", home / "saves" / f"{name}.toml", f"pc {name} warlord").returncode == 0
    for arguments in (["--from", "Ann"], ["start"]):
        assert shell("do", home / "saves" / "next.toml", *arguments).returncode == 0
    assert "Ann: there | gone" in question(home).lines
    assert shell("choose", "Bob").returncode == 0
    assert list(hp(begin(home))) == ["Bob"]


def test_from_makes_the_next_fight_also_through_one_that_is_only_prepared(home, first):
    shell("do", home / "saves" / "a.toml", "--from", first.path, "add Rat hd=1")
    shell("do", home / "saves" / "b.toml", "--from", "a", "damage Tara 4 pierce")
    assert begin(home)["Tara"]["hp"] == 11


# Clocks


def test_file_times_decide_nothing(home, first, second, tmp_path):
    first.do("undo")
    second.do("undo")
    dated(first.path, 1)
    dated(second.path, -24 * 365)
    copy = shutil.copytree(home, tmp_path / "copy", copy_function=shutil.copyfile)
    for folder in (home, copy):
        assert (resume(folder).path.name, begin(folder)["Tara"]["hp"]) == (second.path.name, 12)


def test_a_fight_from_a_computer_whose_clock_was_ahead_does_not_stay_the_latest(home, first):
    first.do("undo")
    year = str(first.session.file.header.created.year)
    first.path.write_bytes(first.path.read_bytes().replace(f"= {year}-".encode(), b"= 2400-"))
    (later := begin(home)).do("damage Tara 3 pierce")
    assert (resume(home).path, begin(home)["Tara"]["hp"]) == (later.path, 12)


# What-ifs


def test_a_what_if_holds_the_party_only_once_it_is_chosen(home, campaign, second):
    branch = seated(opening.branch(campaign, second.session.file, 1))
    branch.do("damage Tara 14 pierce", "end")
    assert begin(home)["Tara"]["hp"] == 12
    assert "goes on from Den" in shell("choose", branch.path).stdout
    assert begin(home)["Tara"]["hp"] == 1


def test_the_gm_can_go_back_to_any_fight_and_change_their_mind(home, campaign, first, second):
    for table, left in ((first, 15), (second, 12), (first, 15)):
        PartyLine(campaign, "planet-fantasy").choose(table.path)
        assert begin(home)["Tara"]["hp"] == left
    begin(home).do("damage Tara 1 pierce")
    assert begin(home)["Tara"]["hp"] == 14


def test_a_fight_with_no_characters_cannot_be_chosen(home, campaign, first):
    (table := Table(campaign)).do("add Rat hd=1")
    assert "has no characters" in shell("choose", table.path).stderr


# House settings


def test_undo_redo_and_restore_of_a_house_setting_reach_new_fights(home, first):
    for line, value in [
        ("house critical=dice", "dice"),
        ("undo", "total"),
        ("redo", "dice"),
        ("undo", "total"),
        ("note instead", "total"),
        ("restore", "dice"),
    ]:
        first.do(line)
        assert begin(home).fight.settings["critical"] == value


def test_a_scripted_fight_outside_the_campaign_stays_outside(home, first):
    before = contents(home)
    result = shell("do", "trial.toml", "--from", first.path, "damage Tara 9 pierce", "house critical=dice", "undo")
    assert "15 → 6" in result.stdout
    shell("do", shutil.copy(first.path, "scratch.toml"), "damage Tara 9 pierce", "house critical=dice")
    assert contents(home) == before


# Resuming


def test_the_fight_last_played_is_resumed_if_unfinished(home, first, second):
    assert not resume(home).path.exists()
    second.do("undo")
    assert resume(home).path == second.path


def test_a_fight_left_unfinished_for_a_newer_one_is_not_resumed(home, first):
    first.do("undo")
    begin(home).do("end")
    assert not resume(home).path.exists()


def test_each_game_resumes_its_own_fight(home, first):
    first.do("undo")
    (other := begin(home, rules="snow-hack")).do("pc Case")
    assert (resume(home).path, resume(home, "planet-fantasy").path) == (other.path, first.path)


# Listing


def test_500_fights_list_without_their_steps_being_read_and_broken_ones_hide_nothing(campaign, first, monkeypatch):
    data, own_id = first.path.read_bytes(), first.session.file.header.id.encode()
    for number in range(499):
        (campaign.saves / f"copy-{number}.toml").write_bytes(data.replace(own_id, b"%d" % number))
    (campaign.saves / "broken.toml").write_bytes(b"\xff\xfe\n")
    (campaign.saves / "folder.toml").mkdir()
    read_in_full, read_fight = [], fight_list.read_fight
    monkeypatch.setattr(fight_list, "read_fight", lambda data: read_in_full.append(data) or read_fight(data))
    listing = campaign.saved.listing()
    assert [each.header.summary.party for each in listing.fights] == [("Tara",)] * 500
    assert [each.problem[:32] for each in listing.broken] == ["broken.toml: line 1 is not UTF-8"]
    assert read_in_full == [b"\xff\xfe\n"]


def test_a_fight_whose_summary_was_deleted_still_holds_the_party(home, second):
    data = second.path.read_bytes()
    second.path.write_bytes(data[: data.index(b"[summary]")] + data[data.index(b"[[step]]") :])
    assert begin(home)["Tara"]["hp"] == 12


def test_a_save_is_found_by_its_bare_name(campaign, first):
    assert FightFile.open(campaign.find(Path(first.path.stem))).header.name == "Ford"


@pytest.fixture
def long_campaign(home, campaign, first, monkeypatch):
    """Tara is down to 9 HP, six fights after the first."""
    monkeypatch.setattr(glance, "RECENT", 3)
    for _ in range(6):
        begin(home).do("damage Tara 1 pierce", "end")


def launched(home):
    campaign = Campaign(home)
    with campaign.saved.at_a_glance():
        return seated(opening.resume(campaign)), len(campaign.saved.listing().fights)


def test_launching_reads_only_the_latest_fights(home, long_campaign):
    table, read = launched(home)
    assert (table.session.file.header.name, table["Tara"]["hp"], read) == ("Fight 8", 9, 3)


def test_launching_finds_the_party_behind_many_prepared_fights(home, long_campaign):
    for _ in range(4):
        begin(home).do("add Rat hd=1")
    (home / "whereabouts.toml").unlink()
    assert launched(home)[0]["Tara"]["hp"] == 9


def test_a_fork_that_launching_passed_by_is_found_before_the_first_step(home, first, tmp_path, monkeypatch):
    monkeypatch.setattr(glance, "RECENT", 3)
    (other := begin(shutil.copytree(home, tmp_path / "laptop"), name="Other")).do("damage Tara 9 pierce", "end")
    for _ in range(5):
        begin(home).do("damage Tara 1 pierce", "end")
    shutil.copy(other.path, home / "saves")
    launched(home)[0].refuses("add Rat hd=1", other.path.name)

"""The party's line where files come late, twice or from an older release, and where play is taken back."""

import shutil
from pathlib import Path

import pytest

from pf_tracker.campaign.catalogue import catalogue
from pf_tracker.campaign.folder import Campaign
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.playing import answer, begin, contents, question, reopen, resume
from tests.table import shell

FIXTURES = Path(__file__).parents[1] / "storage" / "fixtures"


def hp(table):
    return {member.name: member.hp for member in table.fight.party()}


def holders(home):
    return [listed.path.name[-9:] for listed in catalogue(Campaign(home)) if listed.has_party]


def prepare(home, *lines):
    (table := begin(home, name="Cave")).do("add Rat hd=1", *lines)
    return table


def as_on_another_laptop(home, table, *lines):
    """A conflict copy, in which those lines were played instead."""
    other = shutil.copytree(home, home.parent / "laptop")
    reopen(other, other / "saves" / table.path.name).do(*lines)
    return (other / "saves" / table.path.name).read_bytes()


@pytest.fixture
def two_copies(home, first):
    """Cave was prepared differently on two laptops. Since then, Den has taken Tara to 10 HP."""
    cave = prepare(home)
    theirs = as_on_another_laptop(home, cave, "add Bat hd=1")
    cave.do("add Imp hd=1")
    begin(home, name="Den").do("damage Tara 5 pierce", "end")
    (copy := cave.path.with_stem("cave (conflicted copy)")).write_bytes(theirs)
    return cave.path, copy


@pytest.mark.parametrize("kept", [0, 1])
def test_picking_between_copies_does_not_choose_the_partys_line(home, two_copies, kept):
    answer(question(home, lambda home: reopen(home, two_copies[0])), two_copies[kept].name)
    assert hp(begin(home)) == hp(reopen(home, two_copies[kept])) == {"Tara": 10}
    assert FightFile.open(two_copies[1 - kept]).header.branch_of == two_copies[kept].name


def test_nor_does_it_in_the_shell(home, two_copies):
    assert "Copies of one fight differ" in shell("do", two_copies[0], "start").stderr
    assert "does not take the party from" in shell("choose", two_copies[1]).stdout
    assert "10 → 9" in shell("do", two_copies[1], "start", "damage Tara 1 pierce").stdout


def test_an_undo_on_one_laptop_is_not_lost_to_play_on_the_other(home, second):
    theirs = as_on_another_laptop(home, second, "undo", "undo")
    second.do("note later")
    second.path.with_stem("den (conflicted copy)").write_bytes(theirs)
    assert {"Tara: hp 12 | 15", "Tara: hp 15 | 12"} & set(question(home).lines)


def test_a_fight_prepared_from_half_a_file_takes_the_rest_when_it_arrives(home, second):
    second.do("damage Tara 4 pierce")
    whole = second.path.read_bytes()
    second.path.write_bytes(whole[: whole.index(b"damage Tara 4")])
    cave = prepare(home)
    assert hp(cave) == {"Tara": 12}
    second.path.write_bytes(whole)
    cave.do("start")
    assert hp(cave) == hp(begin(home)) == {"Tara": 8}


def test_an_empty_party_is_a_state_of_the_party(home, first):
    cave = prepare(home)
    begin(home).do("start", "set Tara status=dead", "remove Tara", "end")
    assert hp(begin(home)) == hp(reopen(home, cave.path)) == {}
    begin(home).do("pc Kel gladiator hp=8")
    assert hp(begin(home)) == {"Kel": 8}


def test_a_fight_in_the_middle_can_be_undone_to_before_its_start_and_redone(home, first):
    (den := begin(home, name="Den")).do("start", "damage Tara 3 pierce", "end")
    begin(home).do("damage Tara 1 pierce", "end")
    for line in ("undo", "undo", "undo"):
        assert shell("do", den.path, line).returncode == 0
    assert hp(begin(home)) == {"Tara": 11}
    reopen(home, den.path).do("redo", "redo", "redo")
    assert (hp(reopen(home, den.path)), hp(begin(home))) == ({"Tara": 12}, {"Tara": 11})


def test_a_fork_that_is_undone_is_withdrawn(home, first, second):
    first.do("damage Tara 9 pierce")
    assert len(holders(home)) == 2
    first.do("undo")
    assert (holders(home), hp(begin(home))) == (["-den.toml"], {"Tara": 12})


@pytest.mark.parametrize(
    ("lines", "foes"),
    [
        (["undo"], ["Rat"]),
        (["undo", "redo"], ["Rat", "Bat"]),
        (["undo", "add Imp hd=1", "restore"], ["Rat", "Bat"]),
        (["strike 2"], ["Bat"]),
    ],
)
@pytest.mark.parametrize("together", [True, False])
def test_the_shell_steps_back_in_a_prepared_fight_whose_party_has_moved(home, first, lines, foes, together):
    cave = prepare(home, "add Bat hd=1")
    begin(home).do("damage Tara 5 pierce", "end")
    for batch in [lines] if together else [[line] for line in lines]:
        assert shell("do", cave.path, *batch).returncode == 0
    (table := reopen(home, cave.path)).do("start")
    assert ([foe.name for foe in table.fight.present("foes")], hp(table)) == (foes, {"Tara": 10})


@pytest.mark.parametrize(
    "lines", [["rename Gor Gorm"], ["rename Tara Kel", "rename Gor Tara"], ["remove Tara", "rename Gor Tara"]]
)
def test_a_prepared_cue_follows_a_character_whatever_they_are_called(home, first, lines):
    first.do("pc Gor berserker hp=40")
    cave = prepare(home, "when Gor below half do heal Gor 1")
    begin(home).do(*lines, "end")
    name = lines[-1].split()[-1]
    cave.do("start", f"damage {name} 30 pierce", "cue")
    assert hp(cave)[name] == 11


def test_a_choice_sets_aside_only_what_the_question_named(home, first, tmp_path):
    other = shutil.copytree(home, tmp_path / "laptop")
    begin(home, name="Den").do("damage Tara 3 pierce")
    first.do("damage Tara 1 pierce")
    asked = question(home)
    (late := begin(other, name="Mill")).do("damage Tara 9 pierce")
    shutil.copy(late.path, home / "saves")
    answer(asked, "Den")
    assert [label for label, *_ in question(home).answers] == ["Go on from Den", "Go on from Mill"]


def test_every_rival_is_named(home):
    for number in range(8):
        shell("do", home / "saves" / f"party-{number}.toml", "pc Ann warlord")
    asked = question(home)
    assert (len(asked.answers), all(f"party-{number}.toml" in str(asked) for number in range(8))) == (8, True)


@pytest.fixture(params=[1, 2], ids="format {}".format)
def arrives(request, home):
    """Puts a file from a laptop that has an older release into the folder. Ford leaves Tara with 25 HP."""

    def arrives(name, called=None):
        (home / "saves").mkdir(parents=True, exist_ok=True)
        file = FIXTURES / f"laptop-{request.param}" / f"{name}.toml"
        return Path(shutil.copy(file, home / "saves" / f"{called or name}.toml"))

    arrives("ford")
    return arrives


def test_an_older_release_that_plays_on_beside_this_one_is_asked_about(home, arrives):
    begin(home, name="Mill").do("damage Tara 1 pierce", "end")
    arrives("den")
    assert all(name in str(question(home)) for name in ("den.toml", "mill.toml"))
    answer(question(home), "Mill")
    assert hp(begin(home))["Tara"] == 24


def test_so_is_its_play_in_a_fight_that_this_one_has_gone_on_from(home, arrives):
    begin(home, name="Mill").do("damage Tara 1 pierce", "end")
    arrives("ford-played-on", called="ford")
    answer(question(home), "Ford")
    assert hp(begin(home)) == {"Tara": 18, "Gorm": 20}


def test_so_is_its_undo(home, arrives):
    reopen(home, home / "saves" / "ford.toml").do("note later")
    arrives("ford-undone")
    assert {"Tara: hp 25 | 30", "Tara: hp 30 | 25"} & set(question(home).lines)


def test_its_play_counts_though_it_had_prepared_the_next_fight(home, arrives):
    cave = arrives("cave-prepared")
    arrives("ford-played-on", called="ford")
    assert hp(begin(home)) == hp(table := reopen(home, cave)) == {"Tara": 18, "Gorm": 20}
    assert table["Gorm"]["tag"] == "b"


def test_its_line_is_followed_unasked_and_a_fork_in_it_can_be_undone(home, arrives):
    arrives("den")
    before = contents(home)
    assert (hp(resume(home))["Tara"], contents(home)) == (22, before)
    (ford := reopen(home, home / "saves" / "ford.toml")).do("damage Tara 1 pierce")
    question(home)
    ford.do("undo")
    assert (holders(home), hp(begin(home))["Tara"]) == (["den.toml"], 22)


@pytest.fixture
def ten_of_format_1(home):
    """Each takes 3 HP from Tara, who is left with 1."""
    den = (FIXTURES / "laptop-1" / "den.toml").read_text()
    (home / "saves").mkdir(parents=True, exist_ok=True)
    for number, arrives_with in enumerate(range(31, 1, -3)):
        text = den.replace("12:40:21", f"12:4{number}:21").replace("25, max_hp = 30", f"{arrives_with}, max_hp = 40")
        text = text.replace("before = 25, after = 22", f"before = {arrives_with}, after = {arrives_with - 3}")
        (home / "saves" / f"den-{number}.toml").write_text(text)
    assert holders(home) == ["en-9.toml"]


def test_fights_of_format_1_are_compared_only_once(home, ten_of_format_1, monkeypatch):
    opened, really_open = [], FightFile.open
    monkeypatch.setattr(FightFile, "open", lambda path: opened.append(path.name) or really_open(path))
    assert (hp(begin(home))["Tara"], opened) == (1, ["den-9.toml"])


def test_but_later_play_in_one_of_them_is_still_noticed(home, ten_of_format_1):
    path = home / "saves" / "den-0.toml"
    path.write_text(path.read_text().replace("3, before = 31, after = 28", "4, before = 31, after = 27"))
    assert "Tara: hp 1 | 27" in question(home).lines


@pytest.mark.parametrize("damage", [b"", b"\xff", b"one", b"one two"])
def test_the_record_of_comparing_them_can_be_lost(home, ten_of_format_1, damage):
    (home / ".followers").write_bytes(damage)
    assert hp(begin(home))["Tara"] == 1


def test_a_missing_fight_stops_the_shell_and_a_fight_prepared_before_it(home, first):
    cave = prepare(home)
    (den := begin(home, name="Den")).do("damage Tara 5 pierce", "end")
    den.path.unlink()
    for arguments in ([cave.path, "start"], [home / "saves" / "next.toml", "--from", first.path]):
        assert "The party was last in Den" in shell("do", *arguments).stderr


def test_a_step_in_a_stale_copy_does_not_make_it_the_later_one(home, second, tmp_path):
    other = shutil.copytree(home, tmp_path / "laptop")
    second.do("damage Tara 4 pierce")
    shutil.copy(prepare(home).path, other / "saves")
    reopen(other, other / "saves" / second.path.name).do("note later")
    assert "Tara: hp 12 | 8" in question(other).lines


def test_a_copy_that_went_another_way_and_overwrites_the_fight_is_named(home, second, tmp_path):
    other = shutil.copytree(home, tmp_path / "laptop")
    second.do("damage Tara 4 pierce")
    (theirs := reopen(other, other / "saves" / second.path.name)).do("damage Tara 1 pierce")
    shutil.copy(theirs.path, second.path)
    assert "went another way" in str(question(home))


@pytest.mark.parametrize(("lines", "line"), [([], "redo"), (["note instead"], "restore")])
def test_an_undone_start_does_not_bring_back_an_older_party(home, first, lines, line):
    cave = prepare(home, "start", "undo", *lines)
    begin(home).do("damage Tara 5 pierce", "end")
    assert "`start` begins with it as it is now" in shell("do", cave.path, line).stderr
    cave.do("start")
    assert hp(cave) == {"Tara": 10}


def test_a_prepared_cue_about_someone_who_has_left_falls_on_nobody_else(home, first):
    cave = prepare(home, "add Tarantula hd=1", "when round 1 do damage Tara 3")
    begin(home).do("pc Gor berserker", "remove Tara", "end")
    cave.do("start")
    cave.refuses("cue", "No cue is due")


def test_the_party_cannot_be_fixed_from_before_it_arrived_afresh(home, first):
    cave = prepare(home, "damage Rat 1")
    begin(home).do("damage Tara 5 pierce", "end")
    cave.do("start")
    cave.refuses("fix 3 damage Tara 1", "arrived afresh at step 4")


def test_a_prepared_fight_is_forecast_with_the_party_as_it_now_is(home, first):
    cave = prepare(home)
    begin(home).do("rename Tara Kel", "end")
    assert '"name": "Kel"' in shell("forecast", cave.path, "--json", "--fights", 2).stdout


def test_a_party_from_half_a_file_comes_with_a_warning_in_the_shell(home, first):
    cave = prepare(home)
    (den := begin(home, name="Den")).do("start", "damage Tara 5 pierce")
    den.path.write_bytes(den.path.read_bytes().partition(b"damage Tara")[0])
    assert "has the party, cut off" in shell("list").stdout
    assert f"{den.path.name} is cut off" in shell("do", cave.path, "start").stderr


def test_a_prepared_cue_follows_a_character_whose_name_is_fixed(home, first):
    cave = prepare(home, "when Tara below half say Run")
    first.do("fix 1 pc Tarra warlord hp=22")
    cave.do("start", "set Tarra hp=2")
    assert cave.json()["cues"] == ["Run"]


def test_a_foes_condition_that_awaits_a_character_is_no_change_to_the_party(home, first):
    cave = prepare(home, "condition Rat marked until=Tara")
    begin(home).do("damage Tara 5 pierce", "end")
    cave.do("start @ 1")
    assert (hp(cave), cave["Rat"]["conditions"]) == ({"Tara": 10}, [])


def test_the_question_shows_a_note_that_only_one_party_has(home, first):
    prepare(home, "note Tara: owes")
    first.do("damage Tara 1 pierce")
    assert "notes none | owes" in str(question(home))


def test_a_foe_of_an_allys_kind_is_no_change_to_the_party(home, first):
    first.do("add Wolf hd=1 hp=6 side=party")
    cave = prepare(home, "add Wolf hd=1")
    begin(home).do("damage Wolf 2 pierce", "end")
    cave.do("start")
    assert (hp(cave), hp(begin(home))) == ({"Tara": 15, "Wolf 1": 4}, {"Tara": 15, "Wolf": 4})


def test_the_list_names_a_missing_fight_that_had_the_party(home, second):
    second.path.unlink()
    listed = shell("list").stdout
    assert ("(may have the party)" in listed, "den.toml: it had the party, and is missing" in listed) == (True, True)

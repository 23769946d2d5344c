"""A command means the same on the screen and in the shell, or says where it works."""

import pytest

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.folder import Campaign
from pf_tracker.cli.commands import program
from pf_tracker.commands.language.elsewhere import SCREEN_ONLY, SHELL_ONLY
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.next_fight import begun_by
from pf_tracker.errors import Refused
from pf_tracker.records import structure
from pf_tracker.storage.fight_file import FightFile
from tests.table import shell
from tests.test_docs import screen_verbs

ENDED = ("pc Ann warlord hp=9", "add Rat hd=1", "start", "damage Rat 99", "end")


@pytest.fixture
def ended(home, table):
    (folder := home / "content" / "planet-fantasy").mkdir(parents=True)
    (folder / "towpath.toml").write_text(
        '[[table]]\nname = "Towpath"\ndice = "d6"\nrows = { 1-6 = "Rogue Scorpion" }\n'
    )
    table.session.library.keep(structure({"name": "Ford", "foes": ["Rogue Scorpion"]}, Encounter))
    table.do(*ENDED)
    return table


def foes_in(fight):
    return [foe.name for foe in fight.present("foes")]


def test_every_command_of_one_place_is_known_to_the_other(table):
    of_the_screen = {verb.name for verb in screen_verbs(table.session)}
    assert SCREEN_ONLY.keys() == of_the_screen
    assert SHELL_ONLY.keys() == program.commands.keys() - of_the_screen - table.session.verbs.keys()


def test_a_command_in_the_wrong_place_says_where_it_works(table):
    table.refuses("onward", "`onward` is a command of the fight's screen. In the shell, use `encounter NAME`")
    table.refuses("journal orla", "On the fight's screen, use `lookup`.")
    result = shell("fights")
    assert (result.returncode, "use `pf-tracker list`" in result.stderr) == (1, True)


@pytest.mark.parametrize("lines", [("roll Towpath", "cue"), ("encounter Ford",)])
def test_foes_after_the_end_begin_the_next_fight_and_the_script_goes_on_there(ended, home, lines):
    result = shell("do", ended.path, *lines, "set Ann hp=3")
    following, left = opening.resume(Campaign(home)), FightFile.open(ended.path).history.fight
    assert (result.stderr, str(following.file.path) in result.stdout) == ("", True)
    assert (foes_in(following.fight), following.fight.phase) == (["Rogue Scorpion"], "setup")
    assert (foes_in(left), left.due) == (["Rat"], ())
    assert [fight.characters()[0].hp for fight in (left, following.fight)] == [9, 3]


def test_faces_for_the_next_fight_are_refused_and_begin_nothing(ended, campaign):
    assert "takes no faces" in shell("do", ended.path, "encounter Ford @ 1").stderr
    assert list(campaign.saves.glob("*.toml")) == [ended.path]


def test_outside_the_campaign_a_script_is_told_how_to_go_on(ended, campaign, tmp_path):
    assert "`do NEW --from OLD`" in shell("do", path := tmp_path / "loose.toml", *ENDED, "encounter Ford").stderr
    assert foes_in(FightFile.open(path).history.fight) == ["Rat"]
    assert list(campaign.saves.glob("*.toml")) == [ended.path]


def test_an_ended_fight_takes_whoever_is_added_by_hand_and_no_encounter(ended):
    ended.do("roll Towpath", "add Mule hd=1 side=party", "add Prisoner hd=1")
    assert foes_in(ended.fight) == ["Rat", "Prisoner"]
    for line in ("encounter Ford", "cue"):
        ended.refuses(line, "has ended, so no encounter can join it")


@pytest.fixture
def two_rolled(ended):
    ended.session.library.keep(structure({"name": "Ditch", "foes": ["Canal Worm"]}, Encounter))
    (ended.session.library.folder / "planet-fantasy" / "lane.toml").write_text(
        '[[table]]\nname = "Lane"\ndice = "d6"\nrows = { 1-6 = "Ditch" }\n'
    )
    ended.do("roll Lane", "roll Towpath")
    return ended


def test_any_rolled_cue_begins_the_next_fight_and_the_others_wait_there(two_rolled):
    following = begun_by(two_rolled.session, f"cue id={two_rolled.fight.due[1]}")()
    fight = FightFile.open(following.file.path).history.fight
    assert (foes_in(fight), len(fight.due)) == (["Rogue Scorpion"], 1)
    assert (foes_in(two_rolled.fight), two_rolled.fight.due) == (["Rat"], ())


def test_a_rolled_cue_that_is_refused_begins_no_fight(two_rolled, campaign):
    two_rolled.session.library.keep(structure({"name": "Ditch", "foes": ["Wumpus"]}, Encounter))
    with pytest.raises(Refused, match=f"Wumpus.*`cue skip id={two_rolled.fight.due[0]}`"):
        begun_by(two_rolled.session, "cue")()
    assert (list(campaign.saves.glob("*.toml")), len(two_rolled.fight.due)) == ([two_rolled.path], 2)


def test_a_cue_that_was_not_taken_before_the_end_is_not_said_to_wait(table):
    table.do(*ENDED[:2], "when Rat down say Squeak", *ENDED[2:])
    table.refuses("cue", "No cue is due. Those not taken before the fight ended have lapsed")


@pytest.mark.parametrize("command", [(), ("do",)])
def test_help_is_what_the_option_prints(command):
    assert shell("help", *command).stdout == shell(*command, "--help").stdout != ""


def test_last_time_knows_what_its_own_script_did(campaign):
    told = shell("do", campaign.saves / "mill.toml", "treasure 5 tals", *ENDED, "last-time").stdout
    assert ("Played: Victory: Mill" in told, "Untaken: 5 tals" in told) == (True, True)

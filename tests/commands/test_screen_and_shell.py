"""A command means the same on the screen and in the shell, or says where it works."""

import pytest

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.folder import Campaign
from pf_tracker.cli.commands import program
from pf_tracker.commands.language.elsewhere import SCREEN_ONLY, SHELL_ONLY
from pf_tracker.commands.session import opening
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


def test_outside_the_campaign_a_script_stays_in_its_file(ended, campaign, tmp_path):
    assert shell("do", path := tmp_path / "loose.toml", *ENDED, "encounter Ford").returncode == 0
    assert foes_in(FightFile.open(path).history.fight) == ["Rat", "Rogue Scorpion"]
    assert list(campaign.saves.glob("*.toml")) == [ended.path]

"""Several campaigns in one folder."""

import json

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from tests.campaign.playing import begin, contents, seated
from tests.table import shell


def test_each_has_its_own_party_and_settings_and_all_share_the_monsters(home, campaign, first):
    friday = seated(opening.resume(campaign.create("Friday night")))
    assert friday.fight.present() == []
    friday.do("pc Gor berserker", "house critical=dice", "add Gloom hd=3", "keep Gloom")
    tuesday = begin(home)
    tuesday.do("add Gloom")
    assert ([each.name for each in tuesday.fight.present()], tuesday.fight.settings["critical"]) == (
        ["Tara", "Gloom"],
        "total",
    )
    again = opening.new_fight(Campaign(home).named("friday NIGHT"))
    assert ([each.name for each in again.fight.present()], again.fight.settings["critical"]) == (["Gor"], "dice")


def test_a_file_that_names_no_game_is_for_the_first_campaigns(home, campaign):
    (home / "content").mkdir(parents=True)
    (home / "content" / "ours.toml").write_text('[[monster]]\nname = "Gloom"\nhd = 3\n')
    campaign.create("Friday").remember("rules", "rbf")
    friday = Campaign(home).named("Friday")
    assert (friday.library().monster("gloom"), friday.library().problems) == (None, [])


@pytest.mark.parametrize("name", ["../up", "CON", "龍", "???", "a[/]b"])
def test_any_name_gets_a_plain_folder(home, campaign, name):
    assert campaign.create(name).home.parent == home / "campaigns"
    assert [each.name for each in Campaign(home).campaigns()] == ["Main", name]


def test_names_are_not_shared_and_a_new_one_keeps_the_folder(campaign):
    friday = campaign.create("Friday")
    campaign.rename("Tuesday")
    for clash in (lambda: campaign.create("tuesday"), lambda: friday.rename("Tuesday")):
        with pytest.raises(Refused, match="called Tuesday already"):
            clash()
    friday.rename("Saturday")
    assert (campaign.named("saturday").home, campaign.create("Friday").home != friday.home) == (friday.home, True)


def test_in_the_shell(home, first):
    before = contents(home)
    made = shell("--campaign", "Friday", "do", "den", "pc Gor berserker hp=9", "house critical=dice")
    assert (made.returncode, made.stderr) == (0, "Created the campaign Friday.\n")
    assert shell("--campaign=friday", "do", "cave", "--from", "den", "damage Gor 2 pierce").stderr == ""
    assert json.loads(shell("--campaign", "friday", "show", "cave", "--json").stdout)["combatants"][0]["hp"] == 7
    assert ("Ford" in shell("--campaign", "friday", "list").stdout, "Cave" in shell("list").stdout) == (False, False)
    assert "Did you mean Friday?" in shell("--campaign", "Firday", "list").stderr
    listed = shell("--campaign", "friday", "campaigns", "--rename", "Saturday").stdout
    assert [line.split()[0] for line in listed.splitlines()] == ["Main", "Saturday"]
    shell("do", home / "campaigns" / "friday" / "saves" / "cave.toml", "house dice=table")
    assert Campaign(home).named("Saturday").settings.house == {"critical": "dice", "dice": "table"}
    assert {file: data for file, data in contents(home).items() if not file.startswith("campaigns/")} == before

"""How the screens look after some keys. The manual shows these same pictures."""

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.storage.disk import shipped
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.app import TrackerApp
from pf_tracker.ui.screens.fights import Fights
from pf_tracker.ui.screens.replay import Replay
from pf_tracker.ui.screens.watch import Watch
from tests.table import Table
from tests.ui.driver import LARGE, SMALL, USUAL, Screen, demo_app, tracker_app
from tests.ui.test_last_time import a_week_later

EVENING = (
    "title The Drake's Cistern",
    "party sample",
    "remove Quill",
    'add Fang hd=2 hp=11 side=party attacks="bite d6"',
    'add Ember Drake hd=5 hp=34 immune=fire attacks="bite d10, breath 3d6 fire save finesse for half recharge 5"',
    'add Bog Troll hd=4 hp=26 regenerates=3 stopped_by=fire attacks="2 claws d6"',
    'add 4 Ghoul hd=2 hp=8 attacks="claw d6 save might or paralyzed"',
    "when round 2 do add 2 Ghoul",
    "when Ember Drake below half say It makes for the grate",
    "start @ 3 5 18 4 19 17",
    "attack Bog Troll @ 6 7",
    "next",
    "use Gor rage",
    "attack Ghoul 2 @ 1 9 8",
    "next",
    "attack Ember Drake @ 19",
    "next",
    "attack Tara,Gor,Ila breath @ 4 17 15 3 4 2",
    "condition Ila burning damage=d4",
    "next",
    "attack Kel @ 18 5 3",
    "side Sable foes",
    "condition Sable charmed 3 secret",
    "set Tara temp_hp=5",
    "skip @ 2",
    "attack Ghoul 1 @ 8 5",
    "next",
    "next",
    "attack Bog Troll @ 9 6",
    "next",
)


def evening(campaign, *lines):
    """A pet, a regenerating troll, a breathing drake, a charmed character, and reinforcements on their way."""
    table = Table(campaign)
    with table.session.saving():
        for line in (*EVENING, *lines):
            table.session.run(line)
    return tracker_app(table.session)


def crowd(campaign):
    return evening(campaign, "add 30 Rat hd=1", "condition rat 7 prone", "damage rat 3,rat 4,rat 9 3")


def light(campaign):
    campaign.remember("theme", "parchment")
    return evening(campaign)


def odd_names(campaign):
    table = Table(campaign)
    table.do('pc "竜殺しの戦士 タラ・オブ・ザ・ノース" warlord hp=120 gear=great,breastplate', 'pc "a[/]b" mystic hp=5')
    table.do('add "The Exceedingly Long-Named Terror of the Southern Canals" hd=9', "add 30 鼠 hd=1", "start @ 1 20")
    return tracker_app(table.session)


def town(campaign):
    table = Table(campaign)
    table.do("pc Oda gladiator might=13 hp=9 tals=140 gear=dagger,rope items=idol", "pc Ila mystic hp=6 tals=35")
    return tracker_app(table.session)


def recorded(view, position=None):
    def app(campaign):
        file = FightFile.open(shipped("saves") / "terror-of-the-deep.toml")
        file.history.seek(position or file.history.position)
        return TrackerApp(campaign, lambda: view(campaign, file))

    return app


SCREENS = {
    "first-run-small": (lambda campaign: tracker_app(opening.resume(campaign)), SMALL, []),
    "last-time": (a_week_later, USUAL, []),
    "last-time-small": (a_week_later, SMALL, []),
    "attack": (evening, USUAL, ["ai"]),
    "fight": (evening, USUAL, ["ai1 7", "<enter>"]),
    "roll-sheet-small": (
        lambda campaign: evening(campaign, "turn Bog Troll"),
        SMALL,
        ["aa,c@", "<enter>", "17", "<enter>"],
    ),
    "fix-small": (evening, SMALL, ["L", *["<up>"] * 3, "<enter>", "<tab>", "8", "<enter>"]),
    "crowd-small": (crowd, SMALL, []),
    "offers-small": (evening, SMALL, ["nnnn", "ab19 4 4", "<enter>"]),
    "picking-large": (crowd, LARGE, ["d"]),
    "light": (light, USUAL, ["nnn"]),
    "odd-names-small": (odd_names, SMALL, []),
    "options-small": (evening, SMALL, ["o"]),
    "form-small": (demo_app, SMALL, ["P", "Oda", "<tab>", "gla", "<tab>"]),
    "shop-small": (town, SMALL, ["b", "shop", "<enter>", "axe", "<enter>", "harness", "<enter>"]),
    "help-small": (demo_app, SMALL, ["?"]),
    "help-search-small": (demo_app, SMALL, ["?", "shop", "<down>"]),
    "help-full-small": (demo_app, SMALL, ["?", "<tab>", "<pagedown>"]),
    "lookup": (demo_app, USUAL, ["/rock"]),
    "summary": (evening, USUAL, [":damage foes 99", "<enter>", "E"]),
    "fights-small": (lambda campaign: TrackerApp(campaign, lambda: Fights(campaign)), SMALL, []),
    "replay": (recorded(Replay), USUAL, ["]]]]", "<right>", "<right>"]),
    "watch": (recorded(Watch, 90), USUAL, []),
    "rbf": (lambda campaign: demo_app(campaign, "rbf", "damage Vega 9", "condition Security ignited"), USUAL, ["ae"]),
    "snow-hack-small": (lambda campaign: demo_app(campaign, "snow-hack", "damage Wren 8", "next @ 4"), SMALL, []),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(name, snap_compare, campaign, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    make_app, size, keys = SCREENS[name]
    assert snap_compare(
        make_app(campaign), terminal_size=size, run_before=lambda pilot: Screen(pilot.app, pilot).press(*keys)
    )

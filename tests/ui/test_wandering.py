"""The quiet offer of the random encounter roll."""

import pytest

from pf_tracker.commands.session import opening
from tests.ui.driver import playing, synchronous

TOWPATH = '[[table]]\nname = "Towpath"\ndice = "d6"\nrows = { 1-6 = "Rogue Scorpion" }\n'


@pytest.fixture
def minutes_pass(monkeypatch):
    now = [0]
    monkeypatch.setattr("pf_tracker.ui.features.reminders.monotonic", lambda: now[0])

    async def minutes_pass(screen, minutes):
        now[0] += 60 * minutes
        for feature in screen.app.tracker.features:
            feature.tick()
        await screen.settle()
        return screen.panel("bar")

    return minutes_pass


@pytest.fixture
def towpath(home):
    (folder := home / "content" / "planet-fantasy").mkdir(parents=True)
    (folder / "towpath.toml").write_text(TOWPATH)


@pytest.mark.parametrize("before", [[], ["add Imp hd=1", "start", "damage Imp 99", "end"]])
@synchronous
async def test_two_keys_lead_from_the_offer_to_foes(towpath, table, minutes_pass, monkeypatch, before):
    table.do("pc Ann warlord", "wander Towpath @ 4", *before)
    async with playing(table) as screen:
        steps, quiet = screen.session.history.position, await minutes_pass(screen, 14)
        assert "Random encounter" not in quiet
        offered = await minutes_pass(screen, 1)
        assert offered.replace(" 9 Random encounter (Towpath)", "") == quiet != offered
        assert screen.session.history.position == steps
        monkeypatch.setattr(screen.session.game.rules, "trouble_comes", lambda _: True)
        await screen.press("9")
        await screen.press("g")
        assert "Rogue Scorpion" in screen.panel("foes")
        assert screen.session.fight.phase == "setup"
        assert "Random encounter" not in screen.panel("bar")
        await screen.settle()
        resumed = opening.resume(screen.session.campaign)
        assert not before or resumed.file.path == screen.session.file.path
        assert not opening.open_fight(screen.session.campaign, table.path).fight.due


@pytest.mark.parametrize(
    ("lines", "is_offered"),
    [([], True), (["house wander_every=0"], False), (["house wander_every=21"], False), (["add Imp hd=1"], False)],
)
@synchronous
async def test_it_waits_for_the_house_interval_and_for_quiet(table, minutes_pass, lines, is_offered):
    table.do("pc Ann warlord", *lines)
    async with playing(table) as screen:
        assert ("Random encounter" in await minutes_pass(screen, 20)) == is_offered


def test_foes_rolled_after_the_end_are_still_due_at_the_next_launch(towpath, table, campaign):
    table.do("pc Ann warlord", "add Rat hd=1", "start", "end", "wander Towpath @ 1 1")
    assert opening.resume(campaign).fight.due
    table.do("cue skip")
    assert opening.resume(campaign).fight.phase == "setup"


@synchronous
async def test_one_key_takes_one_roll_and_the_other_stays_due(towpath, table):
    table.do("pc Ann warlord", "add Rat hd=1", "start", "end", "roll Towpath", "roll Towpath")
    async with playing(table) as screen:
        await screen.press("g")
        assert (len(screen.session.fight.present("foes")), len(screen.session.fight.due)) == (1, 1)
        await screen.press("g")
        assert (len(screen.session.fight.present("foes")), screen.session.fight.due) == (2, ())


def test_foes_rolled_before_the_end_are_still_due_after_it(towpath, table):
    table.do("pc Ann warlord", "add Rat hd=1", "start", "roll Towpath", "end")
    assert len(table.fight.due) == 1

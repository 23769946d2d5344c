"""The tutor, played with the keys that it shows."""

import re

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.ui.app import TrackerApp
from pf_tracker.ui.features.tutor import tutor_screen
from tests.ui.driver import SMALL, running, synchronous, tracker_app

NAMED = {"Enter": "<enter>", "Esc": "<escape>", "Space": " "}


@synchronous
async def test_a_first_launch_offers_the_tutor_which_can_be_followed_and_leaves_no_trace(campaign):
    own = opening.resume(campaign)
    async with running(tracker_app(own), SMALL) as screen:
        assert "1 Create a character 2 Sample party 3 Load a party file 4 Tutor" in screen.panel("bar")
        await screen.press("4")
        assert (screen.session.fight.acting.name, screen["Ogre"].tag) == ("Tara", "g")
        for number in range(1, 9):
            shown = re.search(rf"Tutor {number}/8 .*Press (.*?)(  |$)", screen.text, re.MULTILINE)
            assert shown, screen.text
            await screen.press(*(NAMED.get(key, key) for key in shown[1].split()))
            assert screen.app.tracker.news.role != "bad", screen.text
        practice = screen.session
        assert practice.fight.result == "victory"
        assert "9 Leave the tutor" in screen.panel("bar")
        await screen.press("9")
        assert screen.session is own
        assert not screen.app.tracker.demo
        assert not practice.campaign.home.exists()
        assert not list(campaign.saves.glob("*.toml"))
        await screen.press("2")
        assert len(own.fight.party()) == 6


@synchronous
async def test_a_lesson_waits_for_its_own_deed(tmp_path):
    async with running(TrackerApp(Campaign(tmp_path), lambda: tutor_screen(tmp_path)), SMALL) as screen:
        await screen.press("dg1", "<enter>")
        assert "Tutor 1/8" in screen.text
        await screen.press("ag", "<enter>", "ag", "<enter>")
        assert "Tutor 2/8" in screen.text
        await screen.press("ag")
        assert "a g 9 Space 6 Enter" in screen.panel("heading")


@synchronous
async def test_a_campaign_with_a_fight_is_not_offered_the_tutor(campaign):
    earlier = opening.resume(campaign)
    with earlier.saving():
        earlier.run("add Rat hd=1")
    async with running(tracker_app(opening.resume(campaign)), SMALL) as screen:
        assert "Sample party" in screen.panel("bar")
        assert "Tutor" not in screen.text

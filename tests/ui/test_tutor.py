"""The tutor, played with the keys that it shows."""

import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from pf_tracker.ui.app import TrackerApp
from pf_tracker.ui.features.sharing import Sharing
from pf_tracker.ui.features.tutor import practice_fight, tutor_screen
from pf_tracker.ui.lessons import LESSONS, LOOK_UP, Progress
from tests.ui.driver import SMALL, running, synchronous, tracker_app

NAMED = {"Enter": "<enter>", "Esc": "<escape>", "Space": " ", "f2": "<f2>"}


def tutoring(home):
    return running(TrackerApp(Campaign(home), lambda: tutor_screen(home, {})), SMALL)


async def obey(screen, number):
    shown = re.search(rf"Tutor {number}/8 .*Press (.*?)(  |$)", screen.text, re.MULTILINE)
    assert shown, screen.text
    assert "tutor q leaves" in screen.panel("heading")
    await screen.press(*(NAMED.get(key, key) for key in shown[1].split()))
    assert screen.app.tracker.news.role != "bad", screen.text


@synchronous
async def test_a_first_launch_offers_the_tutor_which_can_be_followed_and_leaves_no_trace(campaign):
    own = opening.resume(campaign)
    async with running(tracker_app(own), SMALL) as screen:
        assert "1 Create a character 2 Sample party 3 Load a party file 4 Tutor" in screen.panel("bar")
        await screen.press("4")
        assert (screen.session.fight.acting.name, screen["Ogre"].tag) == ("Tara", "g")
        for number in range(1, 9):
            await obey(screen, number)
        practice = screen.session
        assert practice.fight.result == "victory"
        await screen.press("1")
        assert "The tutor has only this fight" in screen.text
        await screen.press("<escape>")
        assert "q goes back to your own, where ? helps." in screen.panel("bar")
        assert "9 Leave the tutor" in screen.panel("bar")
        await screen.press("9")
        assert screen.session is own
        assert "tutor" not in screen.panel("heading")
        assert not practice.campaign.home.exists()
        assert not list(campaign.saves.glob("*.toml"))
        await screen.press("2")
        assert len(own.fight.party()) == 6


@synchronous
async def test_a_gm_who_strays_is_shown_the_way_back(tmp_path):
    async with tutoring(tmp_path) as screen:
        await screen.press("d")
        assert "Esc steps back" in screen.panel("heading")
        await screen.press("g99", "<enter>")
        assert "The fight is over too soon. Take that back. Press u" in screen.panel("bar")
        await screen.press("u", "ag", "<enter>", "ag")
        assert "a g 9 Space 6 Enter" in screen.panel("heading")
        await screen.press("<enter>")
        assert "Tutor 2/8 The lesson needs another step" in screen.panel("bar")
        await screen.press("uu")
        assert "Tutor 1/8 Tara attacks" in screen.panel("bar")
        await screen.press("u")
        assert "Bring it back. Press U" in screen.panel("bar")
        await screen.press("dg1", "<enter>")
        assert "Begin again" in screen.panel("bar")
        await obey(screen, 1)
        assert ("Tutor 1/8 Tara attacks" in screen.panel("bar"), screen["Ogre"].hp) == (True, 60)


@synchronous
async def test_coaching_goes_on_in_other_screens_and_the_page_must_be_found(tmp_path):
    async with tutoring(tmp_path) as screen:
        await screen.press("ag", "<enter>", "ag9 6", "<enter>", "L")
        await screen.until("Tutor 3/8 Now type 19 Enter Enter")
        await screen.press("19")
        await screen.until("Tutor 3/8 With 19 in its place, Enter previews, then fixes")
        await screen.press("<enter>", "<enter>", "cgprone", "<enter>", "/")
        await screen.until("Tutor 5/8 Now type prone Esc")
        await screen.press("<escape>")
        await obey(screen, 5)
        assert "Tutor 6/8" in screen.text


@synchronous
async def test_the_gms_own_dice_an_offer_and_an_undo_are_taken_calmly(tmp_path):
    async with tutoring(tmp_path) as screen:
        await screen.press("ag", "<enter>", "dg1", "<enter>", "u", "ag4 2", "<enter>")
        assert '"That 4 was a 19!"' in screen.panel("bar")
        assert "played over" not in screen.text
        await obey(screen, 3)
        assert "1 Tara: Determination" in screen.panel("bar")
        for key in "1u1":
            await screen.press(key)
            assert "Tutor 4/8 You rule" in screen.panel("bar")
        for number in range(4, 8):
            await obey(screen, number)
        assert "1 Sable used the arrows" in screen.panel("bar")
        for key in "1u1":
            await screen.press(key)
            assert "Tutor 8/8 End the fight" in screen.panel("bar")
        await obey(screen, 8)
        assert "That is a whole fight" in screen.text


@synchronous
async def test_it_teaches_the_keys_of_the_gms_own_campaign(campaign):
    campaign.remember("rules", "rbf")
    for verb, key in {"attack": "z", "log": "f2", "damage": "", "next": "", "sneak": "Z"}.items():
        campaign.remember(verb, key, "keys")
    async with running(tracker_app(opening.resume(campaign)), SMALL) as screen:
        await screen.press(":tutor", "<enter>")
        assert "Press z g Enter" in screen.panel("bar")
        assert "settings.toml" not in screen.text
        for number in range(1, 7):
            await obey(screen, number)
        assert "Press :damage g 99 Enter" in screen.panel("bar")
        await screen.press(":damage g 99", "<enter>")
        assert "Tutor 8/8" in screen.text


AS_COMMANDS = {
    "attack g": "attack Ogre",
    "attack g @ 9 6": "attack Ogre @ 9 6",
    "log": "fix 5 @ 19",
    "condition g prone": "condition Ogre prone",
    "next": "next",
    "damage g 99": "damage Ogre 99",
    "end": "end",
    "undo": "undo",
    "redo": "redo",
}
STRAYS = [
    *AS_COMMANDS.values(),
    "undo",
    "undo",
    "strike 4",
    "strike 3",
    "fix 4 @ 2 1",
    "note hm",
    "use Tara determination",
    "remove Ogre",
]


@given(st.lists(st.none() | st.sampled_from(STRAYS), max_size=16))
@settings(max_examples=40, derandomize=True, deadline=None)
def test_whatever_was_done_before_the_keys_shown_lead_to_a_victory(tmp_path_factory, moves):
    """None is a move that obeys the tutor."""
    session = practice_fight(tmp_path_factory.mktemp("tutor"), {})
    progress, beginning = Progress(session.history), session.history.bookmark()
    for stray in [*moves, *[None] * (len(moves) + 2 * len(LESSONS))]:
        if not (due := progress.due):
            break
        if stray:
            with suppress(Refused):
                session.run(stray, ask_table=False)
        elif due is LOOK_UP:
            progress.note_look_up(session.history)
        elif due.verb == "tutor":
            session.history.return_to(beginning)
            progress = Progress(session.history)
        else:
            session.run(AS_COMMANDS[f"{due.verb} {due.words}".strip()], ask_table=False)
        progress.follow(session.history)
    assert (progress.due, session.fight.result) == (None, "victory")


@synchronous
async def test_the_tutor_and_the_campaign_never_share_a_link(campaign):
    own = opening.resume(campaign)
    async with running(tracker_app(own), SMALL) as screen:
        await screen.press(":share host=127.0.0.1", "<enter>", "<escape>", ":tutor", "<enter>")
        assert ("stops sharing first" in screen.panel("bar"), screen.session) == (True, own)
        await screen.press("<escape>", ":unshare", "<enter>", ":tutor", "<enter>")
        await screen.press(":share host=127.0.0.1", "<enter>", "<escape>")
        assert screen.app.tracker.feature(Sharing).link
        await screen.press("ag", "<enter>")
        assert "Tutor 2/8" in screen.text
        await screen.press("q")
        assert (screen.session, screen.app.tracker.feature(Sharing).link) == (own, None)


@synchronous
async def test_a_campaign_with_a_fight_is_not_offered_the_tutor(campaign):
    earlier = opening.resume(campaign)
    with earlier.saving():
        earlier.run("add Rat hd=1")
    async with running(tracker_app(opening.resume(campaign)), SMALL) as screen:
        assert "Sample party" in screen.panel("bar")
        assert "Tutor" not in screen.text


@synchronous
async def test_beginning_again_leaves_no_old_step_in_the_log(home):
    async with tutoring(home) as screen:
        await screen.press(":note Old", "<enter>")
        assert "Note: Old" in screen.panel("log")
        await screen.press(":tutor", "<enter>", ":note New", "<enter>")
        assert ("Note: Old" in screen.panel("log"), "Note: New" in screen.panel("log")) == (False, True)

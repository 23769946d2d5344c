"""The GM's side of sharing. The phones here speak to the seats directly; tests/web has the server and the page."""

import socket
import subprocess
import sys

import pytest

from pf_tracker.fight.events import Checked
from pf_tracker.game.verbs import Option
from pf_tracker.ui.features.sharing import Sharing
from pf_tracker.ui.widgets.offer_keys import OfferKeys
from tests.fights import turn
from tests.ui.driver import SMALL, playing, synchronous
from tests.web.seated import Player


def asks_for(screen, character):
    seats = screen.app.tracker.feature(Sharing).seats
    player = Player(seats, seats.phone(character))
    player.phone.pages = 1
    player.claim(character)
    return player


async def seated(screen, character):
    await screen.press("H", "<escape>")
    player = asks_for(screen, character)
    await screen.press("9")
    return player


@synchronous
async def test_one_key_shows_the_link_and_nothing_of_the_fight(running):
    async with playing(running, SMALL) as screen:
        sharing = screen.app.tracker.feature(Sharing)
        assert sharing.link is None
        await screen.press("H")
        link = sharing.link
        assert link.url in screen.text
        assert "Rat" not in screen.text
        await screen.press("<escape>")
        assert "● shared" in screen.lines[0]
        port = link.socket.getsockname()[1]
        await screen.press("H", "x")
        assert "shared" not in screen.lines[0]
        await screen.pilot.pause(0.3)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))


@synchronous
async def test_a_digit_allows_and_revokes_and_w_makes_it_watch_only(running, campaign):
    async with playing(running) as screen:
        await screen.press("H")
        tara, gor = asks_for(screen, "Tara"), asks_for(screen, "Gor")
        await screen.press("1", "2", "1")
        assert (tara.phone.seated, gor.phone.seated) == (False, True)
        await screen.press("<escape>")
        assert "shared Gor +1" in screen.lines[0]
        await screen.press("H", "w")
        assert (campaign.settings.players, list(gor.sees)) == ("watch", ["view"])
        await screen.press("w")
        assert gor.sees["seated"]


@synchronous
async def test_only_a_seated_players_roll_waits_and_the_gm_can_answer_it(running):
    async with playing(running) as screen:
        tara, history = await seated(screen, "Tara"), running.session.history
        start = history.position
        await screen.press(":attack Rat 1 Gor", "<enter>", ":attack Rat 1 Tara @ 2", "<enter>")
        assert history.position == start + 2
        await screen.press(":attack Rat 1 Tara", "<enter>")
        asked = tara.sees["roll"]["id"]
        await screen.press("2", "<enter>")
        assert history.position == start + 3
        tara.is_refused("answered already", do="answer", roll=asked, faces=[20])


@synchronous
async def test_the_gm_can_finish_a_sleeping_phones_attack(running):
    async with playing(running) as screen:
        tara = await seated(screen, "Tara")
        tara.choose("Attack", "Rat 1")
        tara.roll(3)
        await screen.until("Tara rolls d8")
        await screen.press("O", "4", "<enter>")
        assert (running["Rat 1"]["hp"], running.session.history.last.by) == (2, "Tara")
        assert (tara.sees["roll"], tara.sees["notice"]) == (None, "")
        tara.choose("End turn")
        assert turn(running) == (1, "Rat 1")


@synchronous
async def test_a_phones_attack_on_someone_without_a_phone_asks_the_gm_for_their_whole_die(running):
    running.do("house dice=table", "side Tara foes")
    async with playing(running) as screen:
        tara = await seated(screen, "Tara")
        tara.choose("Attack", "Gor")
        await screen.until("Gor needs")
        await screen.press("14", "<enter>")
        tara.roll(5)
        defense = next(event for event in running.session.history.last.events if isinstance(event, Checked))
        assert (defense.kind, defense.roll.total) == ("defense", 14)


@synchronous
async def test_recap_is_shown_and_copied(running):
    running.do("attack Rat 1 @ 5 6")
    async with playing(running) as screen:
        await screen.press(":recap", "<enter>")
        assert "Tara hits Rat 1 for 6." in screen.panel("body")
        assert "Tara hits Rat 1 for 6." in screen.app.clipboard


def test_launching_loads_nothing_of_the_server():
    code = "import sys, pf_tracker.cli, pf_tracker.ui.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "pf_tracker.ui.features.sharing" in loaded
    assert not {"pf_tracker.web", "uvicorn", "starlette", "segno", "ifaddr"} & set(loaded)


def test_the_usual_launch_loads_neither_click_nor_the_tactics():
    code = "import sys, pf_tracker.cli, pf_tracker.ui.launch, pf_tracker.rules.planet_fantasy; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "pf_tracker.cli.opening" in loaded
    assert not {"click", "pf_tracker.game.tactics"} & set(loaded)


@synchronous
async def test_requests_keep_their_digits_and_leave_the_first_to_the_fight(running):
    async with playing(running) as screen:
        tara = await seated(screen, "Tara")
        gor, rival = asks_for(screen, "Gor"), Player(tara.seats, tara.seats.phone("rival"))
        rival.claim("Tara")
        await screen.press(":end", "<enter>", "<escape>", "9")
        assert gor.phone.seated
        assert "1  Next fight" in screen.text
        assert "8  Let phone 3 play Tara in place of phone 1" in screen.text
        await screen.press("9", "0")
        assert "You declined phone 3's request for Tara." in screen.text
        assert (tara.phone.seated, rival.sees["notice"]) == (True, "The GM declined your request for Tara.")


def test_an_offer_keeps_its_digit_while_it_is_on_show():
    keys, (first, second, third) = OfferKeys(), (Option(word, word) for word in ("first", "second", "third"))
    keys.show("running", [first, second], [])
    keys.show("running", [second], [])
    assert keys.offers == {"2": second}
    keys.show("running", [second, third], [])
    assert keys.offers == {"1": third, "2": second}

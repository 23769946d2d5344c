"""The page in a real browser, against the tracker's own screen."""

from playwright.async_api import expect

from pf_tracker.ui.features.sharing import Sharing
from tests.fights import turn
from tests.ui.driver import synchronous
from tests.web.browser import TV, gathering, overflows, shows, tap


@synchronous
async def test_two_players_play_a_round_while_a_tv_follows(gathered):
    async with gathering(gathered) as party:
        gm, tv = party.screen, await party.page(TV)
        await shows(tv, "#turn", "Waiting for a fight")
        tara, gor = await party.player("Tara"), await party.player("Gor")
        await gm.press("s")
        await tap(gor, "19")
        await tap(tara, "2")
        await shows(tara, "#turn", "Your turn")

        await gm.press(":note half a thou")
        await tap(tara, "Rat 1")
        await shows(tara, "#play", "You need 14 or less")
        await tap(tara, "5", twice=True)
        await shows(tara, "#play", "A hit! Roll damage")
        await tap(tara, "6")
        await shows(tv, "#story", "Tara hits Rat 1 for 6. Rat 1 is down.")
        await tap(tara, "End turn", twice=True)
        await shows(tv, "#turn", "Rat 2's turn")
        await gm.press("ght", "<enter>")
        assert gathered.session.history.last.command == "note half a thought"

        await gm.press(":attack Gor", "<enter>")
        await shows(gor, "#play", "Defend against Rat 2")
        await tap(gor, "3")
        await shows(tv, "#story", "Rat 2 misses Gor.")
        await gm.press("n")
        await gor.get_by_label("Weapon").select_option("unarmed")
        await tap(gor, "Rat 2")
        await shows(gor, "#play", "Attack Rat 2 (unarmed)")
        await tap(gor, "19")
        await shows(gor, "#last", "Gor misses Rat 2.")
        await tap(gor, "End turn")
        await shows(tv, "#phase", "Round 2")

        assert turn(gathered) == (2, "Tara")
        assert [step.by for step in gathered.session.history.steps if step.by] == ["Tara", "Tara", "Gor", "Gor"]
        assert not await overflows(tara, "Width")
        assert not await overflows(tv, "Height")


@synchronous
async def test_a_phone_that_drops_out_blocks_nobody_and_comes_back_to_its_seat(running):
    async with gathering(running) as party:
        gm, tara = party.screen, await party.player("Tara")
        await tara.context.set_offline(True)
        await shows(tara, "#connection", "Reconnecting")
        await gm.press("n", ":attack Tara", "<enter>", "3", "<enter>")
        await tara.context.set_offline(False)
        await expect(tara.locator("#connection")).to_be_hidden()
        await expect(tara.locator("#story li")).to_have_text(["Rat 1 misses Tara.", "Round 1 begins."])
        await tara.reload()
        await gm.press(":attack Tara", "<enter>")
        await tap(tara, "Roll for me")
        await shows(tara, "#play", "Rolled for you: ")
        assert gm.app.tracker.rolls is None
        await gm.press("H", "x")
        await shows(tara, "#connection", "The GM has stopped sharing.")


@synchronous
async def test_the_page_is_small_keeps_names_as_text_and_lets_in_nobody_else(running):
    name = "<img src=x onerror=alert(1)>" + "W" * 30
    running.do(f'rename "Rat 1" "{name}"', "add 60 Bat hd=1", *(f"add Thing{number} hd=1" for number in range(20)))
    async with gathering(running) as party:
        tv, phone = await party.page(TV), await party.page()
        await shows(tv, "#foes", name)
        await shows(phone, "#foes", "Bat ×60")
        assert await tv.locator("img").count() == 0
        assert not await overflows(phone, "Width")
        await expect(tv.locator("#foes li").last).to_be_in_viewport()
        sizes = {response.url: int(response.headers.get("content-length", 0)) for response in party.responses}
        assert all(url.startswith(party.url.rpartition("/")[0]) for url in sizes)
        assert 0 < sum(sizes.values()) < 100_000

        stranger = await (await party.browser.new_context()).new_page()
        assert (await stranger.goto(party.url.rpartition("/")[0])).status == 403
        assert await stranger.evaluate("fetch('/events').then((response) => response.status)") == 403
        forged = "fetch('/act', {method: 'POST', body: JSON.stringify({do: 'choose', moment: 1, move: 'End turn'})})"
        assert await phone.evaluate(f"{forged}.then((response) => response.status)") == 409
        assert turn(running) == (1, "Tara")


@synchronous
async def test_a_phone_has_the_attack_ready_or_nothing(table):
    table.do("pc Tara assassin hp=20 gear=light,warriors-salve,warriors-salve", "damage Tara 15", "start @ 1")
    async with gathering(table) as party:
        tara = await party.player("Tara")
        move = tara.get_by_label("Move")
        await expect(move).to_have_value("")
        await expect(tara.get_by_text("Go:")).to_have_count(0)
        await party.screen.press(":add Rat hd=1", "<enter>")
        await expect(move).to_have_value("Attack")


@synchronous
async def test_what_a_player_has_picked_outlasts_the_gms_steps_and_going_back(table):
    table.do("pc Tara assassin hp=20 gear=light", "add Rat hd=1", "start @ 1")
    async with gathering(table) as party:
        tara = await party.player("Tara")
        move = tara.get_by_label("Move")
        await move.select_option("Sneak Attack")
        await party.screen.press(":add Imp hd=1", "<enter>")
        await tap(tara, "Imp")
        await tap(tara, "Back")
        await expect(move).to_have_value("Sneak Attack")


@synchronous
async def test_sharing_again_on_the_same_address_drops_nobody(running):
    async with gathering(running) as party:
        sharing = party.screen.app.tracker.feature(Sharing)
        link = sharing.link
        await party.screen.press(":share host=127.0.0.1", "<enter>", "<escape>")
        assert sharing.link is link

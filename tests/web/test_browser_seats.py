"""Seats and connections, in a real browser."""

from playwright.async_api import expect

from pf_tracker.ui.features.sharing import Sharing
from tests.ui.driver import synchronous
from tests.web.browser import TV, gathering, shows, tap

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@synchronous
async def test_a_page_from_first_scan_to_after_the_end_of_sharing(running):
    running.do("damage Gor 99", "end @ 20")
    async with gathering(running) as party:
        for check in (watching_is_a_choice, a_hidden_tab_is_away, an_old_link_says_so, a_sleeper_learns_of_the_end):
            await check(party)


async def watching_is_a_choice(party):
    phone, tv = await party.page(), await party.page(TV)
    await shows(phone, "#play", "Gordead")
    await tap(phone, "Just watch")
    await phone.reload()
    for page in (phone, tv):
        await shows(page, "#sheet", "Play a character")
        await expect(page.locator("#play")).to_be_hidden()
        await expect(page.locator("#play.settling")).to_have_count(0)
        await page.get_by_text("Play a character").click()
        await shows(page, "#play", "Who are you playing?")
        await page.close()


async def a_hidden_tab_is_away(party):
    tara = await party.player("Tara")
    await tara.evaluate(SET_HIDDEN, True)
    await party.screen.until("shared (Tara)")
    await tara.evaluate(SET_HIDDEN, False)
    await party.screen.until("shared Tara")


async def an_old_link_says_so(party):
    page, old = await party.page(), party.url.rstrip("/").rpartition("/")[0] + "/older"
    await page.goto(old)
    await shows(page, "#party", "Tara")
    await page.context.clear_cookies()
    await page.goto(old)
    await shows(page, "body", "Scan the GM's code again.")
    await expect(page.locator("body")).to_have_css("text-align", "center")


async def a_sleeper_learns_of_the_end(party):
    awake, asleep = await party.page(), await party.page()
    await asleep.clock.install()
    await asleep.evaluate(SET_HIDDEN, True)
    party.screen.app.tracker.feature(Sharing).unshare()
    await shows(awake, "#connection", "The GM has stopped sharing.")
    for page in (awake, asleep):
        await page.evaluate(SET_HIDDEN, False)
    await shows(asleep, "#connection", "Reconnecting")
    await asleep.clock.fast_forward(20_000)
    await shows(asleep, "#connection", "stopped sharing, or is out of reach")
    await expect(awake.locator("#connection")).to_have_text("The GM has stopped sharing.")

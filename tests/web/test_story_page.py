"""What the page tells of a crowded step."""

from playwright.async_api import expect

from tests.ui.driver import synchronous
from tests.web.browser import TV, gathering, shows


@synchronous
async def test_a_fall_is_in_sight_after_a_packs_twenty_attacks(running):
    running.do("add 20 Bat hd=1 damage=30", "condition Tara bleed")
    async with gathering(running) as party:
        tv, phone = await party.page(TV), await party.player("Tara")
        await party.screen.press(":pack Bat 1 Gor @" + " 2" * 19 + " 20", "<enter>")
        for page in (tv, phone):
            await shows(page, "#story", "19 attacks by Bat ×19 miss Gor.")
            await expect(page.get_by_text("Gor is down.").locator("visible=true").first).to_be_in_viewport()

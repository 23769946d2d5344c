from playwright.async_api import expect

from tests.ui.driver import synchronous
from tests.web.browser import gathering, overflows, shows, tap
from tests.web.test_errands import GOR, TARA, purses


@synchronous
async def test_a_player_shops_and_the_gm_undoes_it(table):
    table.do(TARA, GOR)
    price = 25
    async with gathering(table) as party:
        page = await party.player("Tara")
        await tap(page, "Buy")
        await page.get_by_label("What").select_option(label=f"Weapon: One Handed · {price} tals")
        assert await page.get_by_label("What").locator("option", has_text="Pistol").count() == 1
        await page.get_by_label("Name").select_option(label="Sword")
        await tap(page, "Buy Sword", twice=True)
        await shows(page, "#play h3", f"{30 - price} tals")
        await tap(page, "Hand over")
        await page.get_by_label("What").select_option(label="Money")
        await page.get_by_label("Amount").fill("4")
        assert not await overflows(page, "Width")
        await tap(page, "Gor")
        await shows(page, "#notice", "Handed 4 tals to Gor.")
        assert purses(table) == [26 - price, 9]
        await party.screen.press("u", "u")
        await shows(page, "#play h3", "30 tals")


@synchronous
async def test_a_sale_that_was_never_confirmed_does_not_outlast_a_fight(table):
    table.do("pc Tara warlord hp=20 gear=one-handed", "add Rat hd=1")
    async with gathering(table) as party:
        page = await party.player("Tara")
        await tap(page, "Sell")
        await page.get_by_label("What").select_option(index=1)
        await party.screen.press(":start @ 1", "<enter>")
        await expect(page.get_by_label("Move")).to_be_visible()
        await party.screen.press(":end", "<enter>")
        await expect(page.get_by_role("button", name="Sell", exact=True)).to_be_visible()
        await expect(page.get_by_label("What")).to_have_count(0)

"""Entering dice and picking moves, in a real browser."""

from playwright.async_api import expect

from tests.ui.driver import synchronous
from tests.web.at_the_keys import faces_of
from tests.web.browser import gathering, overflows, shows, tap


@synchronous
async def test_several_dice_survive_a_double_tap_and_the_gms_steps_and_can_be_corrected(running):
    running.do("condition Tara dizzy dis=attack")
    async with gathering(running) as party:
        gm, tara = party.screen, await party.player("Tara")
        await tara.get_by_label("Weapon").select_option("unarmed")
        await gm.press(":damage Rat 2 6", "<enter>")
        await expect(tara.locator("#play")).not_to_contain_text("Rat 2")
        await tap(tara, "Rat 1")
        await shows(tara, "#play", "Attack Rat 1 (unarmed)")

        await tap(tara, "20", twice=True)
        await gm.press(":damage Rat 1 1", "<enter>")
        await shows(tara, "#foes", "scratched")
        await expect(tara.locator(".entered span")).to_have_text(["20", "?"])
        await tap(tara, "19")
        await tara.locator("#play:not(.settling) .entered button").first.tap()
        await tap(tara, "18")
        assert not await overflows(tara, "Width")
        await tap(tara, "Send")
        await shows(tara, "#play", "You rolled 18, 19.")
        assert faces_of(running)[2:] == [("Tara", 18), ("Tara", 19)]

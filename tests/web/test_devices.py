"""The page on TVs, tablets and phones on their sides."""

from tests.ui.driver import synchronous
from tests.web.browser import TV, gathering, overflows, shows

KINDS = ("Ghoul", "Cultist", "Giant Bat", "Bog Witch", "Skeleton", "Silt Troll", "Wolf", "Bandit", "Ogre", "Wisp")
SMALLEST_TEXT = {(1920, 1080): 24, (1280, 720): 16, (1024, 768): 14}
HAND_HELD = ((768, 1024), (844, 390), (667, 375), (375, 667))
TEXT_SIZE = "(name) => parseFloat(getComputedStyle(name).fontSize)"
SHOWS_WHOLE = "(part) => part.scrollHeight <= part.clientHeight"


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await page.evaluate("new Promise(requestAnimationFrame)")


@synchronous
async def test_thirty_foes_can_be_read_on_a_tv_and_leave_the_story_in_sight_everywhere(running):
    running.do(*(f'add 3 "{kind}" hd=3 hp=20' for kind in KINDS))
    running.do(*(f'damage "{kind} {number}" {6 * number}' for kind in KINDS for number in (1, 2)))
    async with gathering(running) as party:
        page = await party.page(TV)
        await shows(page, "#foes", "Wisp 3")
        assert await page.locator("#foes li").count() >= 30
        for size in (*SMALLEST_TEXT, *HAND_HELD):
            await resize(page, *size)
            latest = await page.locator("#story li").first.bounding_box()
            assert latest["y"] + latest["height"] <= size[1], size
            assert not await overflows(page, "Width"), size
            assert await page.locator("#foes .name").first.evaluate(TEXT_SIZE) >= SMALLEST_TEXT.get(size, 14), size
            if size in SMALLEST_TEXT:
                assert await page.locator("#foes").evaluate(SHOWS_WHOLE), size
                assert not await overflows(page, "Height"), size

"""Chromium at the GM's table. A test file that imports this is skipped where there is no Chromium."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from pf_tracker.ui.features.sharing import Sharing
from tests.ui.driver import playing

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
ONLY_LOOPBACK = ("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")

if not (BROWSER or os.environ.get("PF_TRACKER_NEEDS_BROWSER")):
    pytest.skip("the players' page was not tried in a browser: Chromium is not installed", allow_module_level=True)

expect.set_options(timeout=30_000)


class Party:
    """The GM's screen, and the pages that have opened its link."""

    def __init__(self, screen, browser):
        self.screen, self.browser = screen, browser
        self.url = screen.app.tracker.feature(Sharing).link.url
        self.errors, self.responses = [], []

    async def page(self, device=PHONE):
        page = await (await self.browser.new_context(**device)).new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and self.errors.append(message))
        page.on("response", lambda response: self.responses.append(response))
        await page.goto(self.url)
        await expect(page.locator("#connection")).to_be_hidden()
        return page

    async def player(self, character):
        page = await self.page()
        await tap(page, character)
        await self.screen.until(f"play {character}")
        await self.screen.press("9")
        await expect(page.locator("#sheet")).to_contain_text(character)
        return page


@asynccontextmanager
async def gathering(table):
    async with async_playwright() as playwright, playing(table) as screen:
        await screen.press(":share host=127.0.0.1 port=0", "<enter>", "<escape>")
        party = Party(screen, await playwright.chromium.launch(executable_path=BROWSER, args=ONLY_LOOPBACK))
        yield party
        await party.browser.close()
        assert party.errors == []


async def tap(page, label, twice=False):
    button = page.locator("#play:not(.settling) button").filter(has=page.get_by_text(label, exact=True))
    await (button.dblclick(delay=60) if twice else button.tap())


async def shows(page, part, text):
    await expect(page.locator(part)).to_contain_text(text)


async def overflows(page, side):
    return await page.evaluate(f"document.documentElement.scroll{side} > document.documentElement.client{side}")

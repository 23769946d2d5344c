"""What reaches the terminal. Other tests read the widgets, and would not notice a frame too many or too few."""

import asyncio

import pyte
import pytest
from rich.console import Console
from textual.geometry import Region
from textual.screen import UPDATE_PERIOD

from pf_tracker.errors import Refused
from tests.ui.driver import SMALL, demo_app, running, synchronous

IN_FULL_COLOUR = Console(color_system="truecolor")


class Painted:
    """A terminal that is sent the application's frames."""

    def __init__(self, app):
        self.frames, self.terminal = 0, pyte.Screen(*SMALL)
        self._app, self._stream = app, pyte.Stream(self.terminal)
        display = app._display

        def paint(screen, update):
            if update is not None and not app._batch_count:
                self.frames += 1
                self._stream.feed(update.render_segments(IN_FULL_COLOUR))
            display(screen, update)

        app._display = paint

    async def frames_after(self, screen, *keys):
        """The terminal must then show what the widgets hold."""
        self.frames = 0
        await screen.press(*keys)
        await asyncio.sleep(3 * UPDATE_PERIOD)
        await screen.settle()
        assert self.terminal.display == screen.lines
        return self.frames

    @property
    def backgrounds(self):
        return {cell.bg for row in self.terminal.buffer.values() for cell in row.values()}


@pytest.mark.parametrize("key", ["?", "S", "L", "l", "/", "i", "P"])
@synchronous
async def test_a_screen_opens_and_closes_in_one_frame_each(campaign, key):
    painted = Painted(app := demo_app(campaign))
    async with running(app, SMALL) as screen:
        await painted.frames_after(screen)
        assert await painted.frames_after(screen, key) == 1
        assert await painted.frames_after(screen, "<escape>") == 1


@synchronous
async def test_the_terminal_keeps_up_with_boxes_that_move_and_screens_that_are_stacked(campaign):
    painted = Painted(app := demo_app(campaign))
    async with running(app, SMALL) as screen:
        for keys in (
            ["o"], ["<escape>"], ["ag@", "<enter>"], ["<escape>"], ["Li"], ["heal a 1", "<enter>"], ["<escape>"] * 2,
            ["P", "<ctrl+r>"], ["<escape>"] * 2, [":shop", "<enter>", "<tab>", "<enter>"], ["<escape>"] * 2,
            [":end", "<enter>"], ["<escape>"],
        ):  # fmt: skip
            await painted.frames_after(screen, *keys)


@synchronous
async def test_a_new_theme_reaches_every_cell_also_of_a_screen_that_was_covered(campaign):
    painted = Painted(app := demo_app(campaign))
    async with running(app, SMALL) as screen:
        midnight = painted.backgrounds
        assert "12141c" in midnight
        await painted.frames_after(screen, "L")
        app.theme = "parchment"
        for keys in ([], ["<escape>"]):
            await painted.frames_after(screen, *keys)
            assert not midnight & painted.backgrounds


@synchronous
async def test_a_change_behind_a_dialog_is_painted_and_then_left_alone(campaign):
    painted = Painted(app := demo_app(campaign))
    async with running(app, SMALL) as screen:
        await painted.frames_after(screen, "S")
        app.tracker.run("title Elsewhere")
        app.tracker.redraw()
        await painted.frames_after(screen)
        assert "Elsewhere" in painted.terminal.display[0]
        app.tracker.call_later(lambda: None)
        assert await painted.frames_after(screen) == 0


@synchronous
async def test_a_change_in_front_is_not_lost_to_one_behind(campaign):
    painted = Painted(app := demo_app(campaign))
    async with running(app, SMALL) as screen:
        await painted.frames_after(screen, "L")
        app.screen.action_step(-1)
        app.screen.redraw()
        app.screen.refresh(Region(0, 0, 1, 1))  # As the screen behind it does, when a phone changes that.
        await painted.frames_after(screen)


@synchronous
async def test_a_resize_under_two_dialogs_leaves_nothing_stale(campaign):
    painted = Painted(app := demo_app(campaign))
    async with running(app, (120, 40)) as screen:
        await screen.press("?")
        app.report(Refused("No."))
        for width, height in (SMALL, (130, 44), (100, 30)):
            painted.terminal.resize(height, width)
            await screen.pilot.resize_terminal(width, height)
            await asyncio.sleep(0.3)
            await screen.settle()
            shown = painted.terminal.display
            for view in app.screen_stack:
                view.refresh()
            await painted.frames_after(screen)
            assert shown == painted.terminal.display

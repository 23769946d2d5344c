"""The keys that the recording presses in the demo, and the frames that they give."""

from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.ui.app import TrackerApp
from tests.recording.animation import Frame
from tests.ui.driver import running

SIZE, _SEED = (100, 28), 1
NAMED = {"Enter": "<enter>", "Esc": "<escape>", "Space": " "}
_A_KEY, _A_LETTER, _A_PREVIEW, _A_RESULT = 0.3, 0.1, 1.2, 2.0
"""Seconds."""
_CAPTION, _PRESSED = Style(color="white", bgcolor="black"), Style(color="#ffaf5f", bgcolor="black", bold=True)


class Beat(NamedTuple):
    caption: str
    keys: str
    shows: str
    """What the screen must say afterwards, for the caption to be true."""


BEATS = (
    Beat("Three keys attack, and the app rolls.", "a g Enter", "HIT Ember Drake"),
    Beat("Or a player calls out her own dice.", "n a i 19 Enter", "MISS Raider 1"),
    Beat('"Sorry, that was a 9." Fix it in the log.', "L 9 Enter Enter", "HIT Raider 1"),
    Beat("Make a ruling.", "c h prone Enter", "Silt Troll prone"),
    Beat("The drake breathes on three of them.", "t g Enter a a , b , c breath Enter", "Ember Drake uses its breath"),
    Beat("Look anything up.", "/ silt", "Regenerates"),
)


async def play(campaign):
    frames = []
    session = Session(campaign, opening.demo(campaign).file, _SEED)
    async with running(TrackerApp.playing(session, demo=True), SIZE) as screen:

        def keep(caption, pressed, seconds):
            words = Strip([Segment(f" {caption}  ", _CAPTION), Segment(pressed, _PRESSED)])
            rows = [*screen.app.screen._compositor.render_strips(), words.adjust_cell_length(SIZE[0], _CAPTION)]
            for line_filter in screen.app.get_line_filters():
                rows = [row.apply_filter(line_filter, screen.app.screen.styles.background) for row in rows]
            frames.append(Frame(rows, seconds))

        keep("pf-tracker demo", "", _A_RESULT)
        for beat in BEATS:
            pressed = ""
            for word in beat.keys.split():
                if word == "Enter" and not pressed.endswith(" Enter "):
                    frames[-1] = frames[-1]._replace(seconds=_A_PREVIEW)
                for key in [word] if word in NAMED else word:
                    await screen.press(NAMED.get(key, key))
                    assert screen.app.tracker.news.role != "bad", screen.text
                    keep(beat.caption, pressed := pressed + key, _A_KEY if key == word else _A_LETTER)
                pressed += " "
            assert beat.shows in " ".join(screen.text.split()), screen.text
            frames[-1] = frames[-1]._replace(seconds=_A_RESULT)
    return frames

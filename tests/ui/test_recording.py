"""The README's recording can still be made."""

from xml.etree import ElementTree

from tests.recording.animation import animated_svg
from tests.recording.script import BEATS, play
from tests.ui.driver import synchronous


@synchronous
async def test_the_keys_still_do_what_the_captions_say(campaign):
    """`play` checks what each beat shows."""
    frames = await play(campaign)
    assert 20 <= sum(frame.seconds for frame in frames) <= 30
    words = "".join(ElementTree.fromstring(animated_svg(frames)).itertext())
    assert all(beat.caption in words for beat in BEATS)

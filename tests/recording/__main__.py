import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from pf_tracker.campaign.folder import Campaign
from tests.recording.animation import animated_svg
from tests.recording.script import play

with TemporaryDirectory() as home:
    frames = asyncio.run(play(Campaign(Path(home))))
(Path(__file__).parents[2] / "docs" / "play.svg").write_text(animated_svg(frames), "utf-8", newline="\n")

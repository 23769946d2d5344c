"""The page without the tracker: it follows the campaign's files, and nobody can act."""

import asyncio

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.live import LiveFight
from pf_tracker.commands.session.on_show import view_of
from pf_tracker.web.addresses import Link
from pf_tracker.web.room import Room
from pf_tracker.web.server import Server

_LOOK_EVERY = 0.1


async def serve_for_watching(campaign: Campaign, live: LiveFight, link: Link) -> None:
    room = Room()
    room.show(view_of(campaign, live.file))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(Server(room, link).run_until_stopped())
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if live.poll() and room.show(view_of(campaign, live.file)):
                room.wake()

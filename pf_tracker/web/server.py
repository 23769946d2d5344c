"""The page's files, its stream of snapshots, and the one address that takes a request."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.resources import files

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from uvicorn.protocols.http.h11_impl import H11Protocol

from pf_tracker.errors import Refused
from pf_tracker.web.addresses import Link
from pf_tracker.web.guard import Guard, wants_a_page
from pf_tracker.web.listener import accept_for_ever
from pf_tracker.web.requests import read_request
from pf_tracker.web.room import MOST_PAGES, Room

_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/watch.js": ("watch.js", "text/javascript"),
    "/errands.js": ("errands.js", "text/javascript"),
    "/play.js": ("play.js", "text/javascript"),
    "/seat.js": ("seat.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}


def _file(path: str, name: str, media_type: str) -> Route:
    content = (files("pf_tracker.web") / "page" / name).read_bytes()

    async def send(_: Request) -> Response:
        return Response(content, media_type=media_type)

    return Route(path, send)


def application(room: Room) -> Starlette:
    """Its handlers are coroutines, so each runs between two of the GM's keys and never beside one."""

    async def events(request: Request) -> Response:
        if room.is_full:
            return PlainTextResponse(f"At most {MOST_PAGES} pages can be open.", 503)
        return StreamingResponse(room.events(request.scope["phone"]), media_type="text/event-stream")

    async def act(request: Request) -> Response:
        if (wanted := read_request(await request.body())) is None:
            return PlainTextResponse("That is not something that a player can do.", 400)
        phone = room.phone(request.scope["phone"])
        try:
            room.act(phone, wanted)
        except Refused as refusal:
            return PlainTextResponse(str(refusal), 409)
        finally:
            room.wake()
            room.phones_changed()
        return JSONResponse({})

    async def elsewhere(request: Request, _: Exception) -> Response:
        """A browser that has been let in may still open an older link, from a chat or a tab."""
        return RedirectResponse("/") if wants_a_page(request) else PlainTextResponse("There is no such file.", 404)

    page = [_file(path, *source) for path, source in _FILES.items()]
    return Starlette(
        routes=[*page, Route("/events", events), Route("/act", act, methods=["POST"])],
        exception_handlers={404: elsewhere},
    )


class Server(uvicorn.Server):
    """It shares the running event loop with its owner, and leaves the signals to them."""

    def __init__(self, room: Room, link: Link) -> None:
        config = uvicorn.Config(
            Guard(application(room), link), http="h11", ws="none", lifespan="off", log_config=None, access_log=False,
            proxy_headers=False, server_header=False, date_header=False, limit_concurrency=4 * MOST_PAGES,
            timeout_graceful_shutdown=1,
        )  # fmt: skip
        super().__init__(config)
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)  # A stranger's garbled request is no news.
        self.room, self.link = room, link
        self._stopping = asyncio.Event()

    async def run_until_stopped(self) -> None:
        await self.serve(sockets=[])

    def stop(self) -> None:
        self.room.close()
        self._stopping.set()

    async def main_loop(self) -> None:
        """Uvicorn's own wakes ten times a second. If this is cancelled, the pages are still told that it is over."""
        protocol = partial(H11Protocol, self.config, self.server_state, {})
        try:
            async with asyncio.TaskGroup() as tasks:
                accepting = tasks.create_task(accept_for_ever(self.link.socket, protocol))
                await self._stopping.wait()
                accepting.cancel()
        except asyncio.CancelledError:
            self.stop()
            await self.shutdown([self.link.socket])
            raise
        self.link.socket.close()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

"""The server and its guards, on this computer's loopback address."""

import asyncio
import json
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from pf_tracker.errors import Refused
from pf_tracker.web import addresses, guard
from pf_tracker.web.server import Server
from tests.ui.driver import synchronous
from tests.web.client import Client
from tests.web.seated import Desk

CLAIM = json.dumps({"do": "claim", "character": ""})
"""To watch, which any phone may ask."""


@asynccontextmanager
async def served(table):
    link, desk = addresses.listen("127.0.0.1", 0), Desk(table.session)
    server = Server(desk.seats, link)
    serving = asyncio.create_task(server.run_until_stopped())
    try:
        yield Client(link.url), desk.seats
    finally:
        server.stop()
        await serving


@synchronous
async def test_nothing_is_served_without_the_links_secret(running):
    async with served(running) as (client, seats):
        for path in (
            "/",
            "/events",
            "/watch.js",
            client.secret[:-1],
            f"{client.secret}x",
            "/%C3%A9",
            f"/x{client.secret}",
        ):
            assert await client.status(path) == 403
        assert await client.status("/act", CLAIM) == 403
        assert await client.status(client.secret.upper()) == 200
        name, _, value = client.cookie.partition("=")
        for forged in (f"{name}=x{value}", f"{name}=.", f"{name}=é.é"):
            assert await client.status("/events", Cookie=forged) == 403
        assert not seats.phones
        assert (await client.status("/watch.js"), await client.status("/act", CLAIM)) == (200, 200)
        assert await client.status("/../server.py") == 404


@synchronous
async def test_a_foreign_host_or_origin_is_refused_even_with_the_secret(running):
    async with served(running) as (client, seats):
        assert await client.status(client.secret) == 200
        assert await client.status(client.secret, Host="elsewhere.invalid") == 403
        assert await client.status("/events", Origin="http://elsewhere.invalid") == 403
        for origin in ("http://elsewhere.invalid", "null", "", "http://127.0.0.1"):
            assert await client.status("/act", CLAIM, Origin=origin) == 403
        assert not seats.phones


@synchronous
async def test_oversized_and_malformed_requests_are_refused(running):
    async with served(running) as (client, seats):
        await client.status(client.secret)
        assert await client.status("/act", "{}", **{"Content-Length": str(guard.LARGEST_BODY + 1)}) == 413
        assert await client.status("/act", "0\r\n\r\n", **{"Transfer-Encoding": "chunked"}) == 413
        junk = [
            "next",
            "[" * 5_000,
            "[]",
            "7",
            "null",
            '"do"',
            b"\xff\xfe\xfd",
            '{"do": "run", "line": "next"}',
            '{"do": []}',
        ]
        junk += ['{"do": "claim"}', '{"do": "back", "line": "next"}', '{"do": "answer", "roll": 1e999}']
        for body in junk:
            assert await client.status("/act", body) == 400, body
        assert not seats.claimants()


@synchronous
async def test_one_phones_flood_is_refused_and_holds_up_no_other(running, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_A_SECOND", 0)
    monkeypatch.setattr(guard, "BURST", 4)
    async with served(running) as (client, _):
        other = Client(f"http://{client.host}{client.secret}")
        await client.status(client.secret)
        await other.status(other.secret)
        assert [await client.status("/act", CLAIM) for _ in range(5)] == [200, 200, 200, 200, 429]
        assert await other.status("/act", CLAIM) == 200


def test_the_limit_on_requests_lifts_with_time():
    now = 0
    limit = guard.RateLimit(lambda: now)
    assert sum(limit.allows("phone") for _ in range(1_000)) == guard.BURST
    now = 1
    assert sum(limit.allows("phone") for _ in range(1_000)) == guard.REQUESTS_A_SECOND


def test_share_prints_its_link_first_and_follows_the_fight(running):
    command = [sys.executable, "-m", "pf_tracker", "share", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as process:
        try:
            client = Client(process.stdout.readline().strip())
            with client.open(client.secret) as page:
                assert "default-src 'self'" in page.getheader("Content-Security-Policy")
            with client.open("/events") as stream:
                snapshots = (json.loads(line[5:]) for line in stream if line.startswith(b"data: {"))
                assert next(snapshots)["view"]["acting"] == "Tara"
                running.do("next")
                assert next(snapshots)["view"]["acting"] == "Rat 1"
            with client.open("/act", CLAIM) as refusal:
                assert (refusal.status, refusal.read()) == (409, b"This page is for watching only.")
        finally:
            process.kill()


def test_a_port_in_use_is_refused_if_it_was_named_and_passed_over_if_not(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(addresses, "USUAL_PORT", port := taken.getsockname()[1])
        with pytest.raises(Refused, match=f"Cannot share on 127.0.0.1:{port}"):
            addresses.listen("127.0.0.1", port)
        with addresses.listen("127.0.0.1").socket as other:
            assert other.getsockname()[1] != port


@synchronous
async def test_a_caller_who_hangs_up_too_soon_does_not_close_the_listener(running, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, failures = loop.sock_accept, [OSError(22, "The network name is no longer available")] * 2

    async def accept_as_windows_does(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", accept_as_windows_does)
    async with served(running) as (client, _):
        assert await client.status(client.secret) == 200
    assert failures == []

"""Takes in connections, and outlives one that fails."""

import asyncio
import socket
from collections.abc import Callable
from typing import NoReturn

_PAUSE_AFTER_FAILURE = 0.05
"""Seconds. A failure that lasts, such as having too many files open, must not starve the GM's screen."""


async def accept_for_ever(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> NoReturn:
    """On Windows, asyncio's own server closes the listener if a caller hangs up too soon (python/cpython#93821)."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)

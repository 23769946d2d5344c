"""Who is let in. Every request passes here first."""

import hmac
import secrets
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from html import escape
from time import monotonic

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pf_tracker.web.addresses import Link

LARGEST_BODY = 8_192
BURST, REQUESTS_A_SECOND = 60, 10

_MOST_SENDERS = 4_096
_COOKIE_SECONDS = 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_STYLE = "body{background:#12151c;color:#eef1f6;font:1.4rem/1.4 system-ui,sans-serif;margin:25vh 8vw;text-align:center}"
_ONLY_THAT_STYLE = f"style-src 'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"


def wants_a_page(request: HTTPConnection) -> bool:
    """Whether someone has opened this address, as opposed to the page's script asking for it."""
    return "text/html" in request.headers.get("accept", "")


def _turned_away(request: HTTPConnection, why: str, status: int) -> Response:
    """The page holds its own style, since whoever is refused cannot fetch the style sheet either."""
    headers = {**_HEADERS, "Connection": "close"}
    if not wants_a_page(request):
        return PlainTextResponse(why, status, headers)
    page = (
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>The fight</title><style>{_STYLE}</style><p>{escape(why)}</p>"
    )
    headers["Content-Security-Policy"] += f"; {_ONLY_THAT_STYLE}"
    return HTMLResponse(page, status, headers)


class RateLimit:
    """A bucket of requests for each sender, which refills steadily."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, sender: str) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(sender, (BURST, now))
        left = min(BURST, left + (now - then) * REQUESTS_A_SECOND)
        self._buckets[sender] = left - (left >= 1), now
        if len(self._buckets) > _MOST_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1


class Guard:
    """Opening the link gives a browser a signed cookie, which lets it in from then on and says which phone it is.

    The application finds that under `phone` in the scope, and sees the link as `/`.
    """

    def __init__(self, app: ASGIApp, link: Link) -> None:
        self._app, self._host, self._secret = app, link.host, link.secret.encode()
        self._key, self._limit = secrets.token_bytes(), RateLimit()
        self._cookie = f"pf-tracker-{link.socket.getsockname()[1]}"  # Browsers share cookies between ports.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        phone = self._signed_in(request.cookies.get(self._cookie, ""))
        has_link = hmac.compare_digest(scope["path"].strip("/").lower().encode(errors="replace"), self._secret)
        if refusal := self._refusal(request, phone, has_link):
            await _turned_away(request, *refusal)(scope, receive, send)
            return
        phone = phone or secrets.token_hex()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if has_link:
                    # Under Strict, opening the link again from a chat would lose the cookie, and with it the seat.
                    terms = f"HttpOnly; Max-Age={_COOKIE_SECONDS}; Path=/; SameSite=Lax"
                    headers["Set-Cookie"] = f"{self._cookie}={phone}.{self._signature(phone)}; {terms}"
            await send(message)

        await self._app(
            {**scope, "phone": phone, "path": "/" if has_link else scope["path"]}, receive, send_with_headers
        )

    def _refusal(self, request: HTTPConnection, phone: str, has_link: bool) -> tuple[str, int] | None:
        headers, own, is_read = request.headers, f"http://{self._host}", request.scope["method"] in ("GET", "HEAD")
        if not self._limit.allows(phone or (request.client.host if request.client else "")):
            return "Too many taps at once. Wait a moment.", 429
        if headers.get("host") != self._host or headers.get("origin", own if is_read else None) != own:
            return "This page is served only at its own address.", 403
        if not (phone or (has_link and is_read)):
            return "This link is wrong or old. Scan the GM's code again.", 403
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_BODY:
            return f"A request holds at most {LARGEST_BODY:,} bytes, and says how many.", 413
        return None

    def _signature(self, phone: str) -> str:
        return hmac.new(self._key, phone.encode(), "sha256").hexdigest()

    def _signed_in(self, cookie: str) -> str:
        phone, _, signature = cookie.partition(".")
        return phone if cookie.isascii() and hmac.compare_digest(signature, self._signature(phone)) else ""

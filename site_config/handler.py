"""Serves each HTTP request on one thread of a bounded pool, from its first middleware to its clean-up.

Django's own ASGI handler starts a thread for every request, and drops a request whose client has gone. That
can lose a half-saved session, and leave a database connection out of its pool for good.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from functools import partial
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse, parse_cookie
from django.utils import translation

from accounts.limits.throttle import Client
from games.consumers.reader import language_of
from site_config import errors, request_pools, screening
from site_config.admission import Refusal, Shares
from site_config.static_files import StaticFiles

# Behind a proxy, no limit on connections bounds these.
MOST_REQUESTS_OF_AN_ADDRESS = 1000
# Before each new try at a page that a job has still to make. No thread waits meanwhile.
PAUSES_FOR_A_JOB = (0.25, 0.25, 0.5, 1, 1, 2, *[5] * 10)


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._static_files = StaticFiles()
        self._unanswered = Shares()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
        scope = scope | {"cookies": cookies}
        client = Client.identify(cookies, (scope.get("client") or [""])[0])
        if scope["method"] == "HEAD":
            send = partial(_send_without_body, send)
        unanswered = self._unanswered.of_network[client.network]
        if settings.RATE_LIMITS and unanswered >= MOST_REQUESTS_OF_AN_ADDRESS:
            with translation.override(language_of(scope)):
                await self.send_response(errors.not_admitted(Refusal.REQUESTS), send)
            return
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        answering = asyncio.create_task(self._answer(scope, body, client, send))
        leaving = asyncio.create_task(receive())  # After the body, the only message is a disconnection.
        self._unanswered.take(answering, client.network)
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            if answering.done():
                answering.result()
        finally:
            self._unanswered.release(answering)
            answering.cancel()
            leaving.cancel()

    async def _answer(self, scope: Any, body: IO[bytes], client: Client, send: Any) -> None:
        pool = request_pools.pool_for(scope["method"], scope["path"])
        future = pool.submit(client, partial(self._respond, scope, body))
        future.add_done_callback(lambda _: body.close())
        response = await asyncio.wrap_future(future)
        for pause in PAUSES_FOR_A_JOB if scope["method"] in ("GET", "HEAD") else ():
            if not (response.status_code == 404 and response.has_header("Retry-After")):
                break
            await asyncio.sleep(pause)
            response = await pool.run(client, partial(self._respond, scope, BytesIO()))
        if isinstance(response, StreamingHttpResponse):
            pieces = () if scope["method"] == "HEAD" else response
            response.streaming_content = _stream(iter(pieces), client, language_of(scope))
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = ASGIRequest(scope, body)
        except screening.PARSER_ERRORS:
            with translation.override(language_of(scope)):
                return errors.unreadable()
        try:
            return self._static_files.response_for(request) or self.get_response(request)
        finally:
            request.close()
            signals.request_finished.send(sender=type(self))


async def _send_without_body(send: Any, message: dict[str, Any]) -> None:
    """daphne would write it, and the client would read it as the start of its next response."""
    await send(message | {"body": b""} if "body" in message else message)


async def _stream(pieces: Iterator[bytes], client: Client, language: str) -> AsyncIterator[bytes]:
    """The next piece is made only when the client has read the last, and no thread waits for that."""
    make = partial(_next_piece, pieces, language)
    while (piece := await request_pools.DOWNLOADS.run(client, make)) is not None:
        yield piece


def _next_piece(pieces: Iterator[bytes], language: str) -> bytes | None:
    try:
        with translation.override(language):
            return next(pieces, None)
    finally:
        close_old_connections()

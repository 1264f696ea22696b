"""Limits a request's size and time as it arrives. daphne would first take all of it, however slowly."""

import asyncio
from collections.abc import Callable
from functools import cache
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from twisted.web.http import HTTPChannel

from accounts.preferences import languages
from site_config import errors, proxies
from site_config.daphne_patches.backpressure import Backpressure

IDLE_SECONDS = 75
# From a request's first byte to its last.
REQUEST_SECONDS = 30
IMPORT_SECONDS = 300
# A browser reads a refusal only once it has sent everything, so the rest is thrown away for a while.
_LINGER_SECONDS = 5


class BoundedRequest(WebRequest):
    _received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form as well, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """`length` is None for a body that comes in chunks."""
        self._is_import = languages.neutral(self.channel._path.decode("latin-1")).startswith(
            settings.PDN_PATHS
        )
        self._limit = settings.PDN_MAX_BYTES if self._is_import else settings.FORM_MAX_BYTES
        size = self._limit if length is None else length
        if size > self._limit:
            self.channel.refuse(errors.too_large, self._is_import)
        elif size and (refusal := self.server.admission.start_upload(self, self._address(), size)):
            self.channel.refuse(errors.not_admitted, refusal)
        elif size and self._is_import:
            self.channel.setTimeout(IMPORT_SECONDS)
        super().gotLength(0 if self.channel.is_refused else length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > self._limit:
            self.channel.refuse(errors.too_large, self._is_import)
        if not self.channel.is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.channel.is_refused:
            super().process()

    def handle_exception(self, exception: Exception) -> None:
        # daphne would start a second response. A download that fails half way must not look whole.
        if not self._response_started:
            super().handle_exception(exception)
        elif channel := getattr(self, "channel", None):
            channel.transport.abortConnection()

    def scope(self) -> dict[str, Any]:
        """As much as is known before the body."""
        given = self.requestHeaders.getAllRawHeaders()
        headers = [(name.lower(), value) for name, values in given for value in values]
        return {"type": "http", "client": [self.client.host, 0], "headers": headers}

    def _address(self) -> str:
        return str(proxies.as_the_visitor_sent_it(self.scope())["client"][0])


class BoundedChannel(HTTPChannel):
    is_refused = False
    _is_receiving = False

    def connectionMade(self) -> None:  # noqa: N802
        self.backpressure = Backpressure(self.transport)
        self.requestFactory, self.timeOut = BoundedRequest, IDLE_SECONDS
        super().connectionMade()
        if refusal := self.factory.server.admission.connect(self.transport, self.getPeer().host):
            self.refuse(errors.not_admitted, refusal)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self.factory.server.admission.disconnect(self.transport)
        self.backpressure.stop()
        super().connectionLost(reason)

    def refuse(self, page: Callable[..., HttpResponse], *arguments: object) -> None:
        if not self.is_refused:
            self.is_refused = True
            self.setTimeout(None)
            # Before the first line has arrived, there is no address to name a language.
            language = languages.of_path(getattr(self, "_path", b"/").decode("latin-1"))
            self.transport.write(_last_reply(language, page, *arguments))
            asyncio.get_event_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self.is_refused:
            return
        if not (self._is_receiving or self._handlingRequest):
            self._is_receiving = True
            self.setTimeout(REQUEST_SECONDS)
        super().dataReceived(data)

    def resetTimeout(self) -> None:  # noqa: N802
        """Twisted would start the time again at each byte."""

    def allContentReceived(self) -> None:  # noqa: N802
        self._is_receiving = False
        self.timeOut = IDLE_SECONDS  # Twisted saves it here, for after the response.
        super().allContentReceived()

    def timeoutConnection(self) -> None:  # noqa: N802
        if self._is_receiving:
            self.refuse(errors.too_slow, REQUEST_SECONDS, IMPORT_SECONDS)
        else:
            super().timeoutConnection()

    def loseConnection(self) -> None:  # noqa: N802
        self.backpressure.start()  # Twisted would wait for ever for the last bytes to be read.
        super().loseConnection()

    def pauseProducing(self) -> None:  # noqa: N802
        self.backpressure.start()
        super().pauseProducing()

    def resumeProducing(self) -> None:  # noqa: N802
        self.backpressure.stop()
        super().resumeProducing()


@cache
def _last_reply(language: str, page: Callable[..., HttpResponse], *arguments: object) -> bytes:
    with translation.override(language):
        response = page(*arguments)
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    return f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n".encode() + response.serialize()

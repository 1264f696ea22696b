"""Refuses a request that is too large as it arrives. daphne would first take all of it."""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

from site_config import errors

# A browser reads the answer only once it has sent everything, so the rest is thrown away for a while.
_LINGER_SECONDS = 5


class CappedRequest(WebRequest):
    _received = 0
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form as well, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self._is_import = self.channel._path.startswith(b"/import/")
        self._limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if self._is_import else settings.FORM_MAX_BYTES
        if length and length > self._limit:
            self._refuse()
        super().gotLength(0 if self._is_refused else length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > self._limit and not self._is_refused:
            self._refuse()
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().process()

    def _refuse(self) -> None:
        self._is_refused = True
        response = errors.too_large(is_import=self._is_import)
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        self.channel.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        asyncio.get_event_loop().call_later(_LINGER_SECONDS, self.channel.transport.abortConnection)

"""The language and colours in which a socket's messages are worded."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest
from django.utils import translation

from accounts.preferences import colours, languages


@dataclass(frozen=True)
class Reader:
    language: str
    prefers_white: bool = False

    @contextmanager
    def active(self) -> Iterator[None]:
        """Does what the middleware does for a request, on any task or thread."""
        with translation.override(self.language), colours.override(lambda: self.prefers_white):
            yield


def language_of(scope: Any) -> str:
    """A page's address names it, and so does the page's socket. Otherwise the cookie or the browser does."""
    if scope["type"] == "http":
        return languages.of_path(scope["path"])
    asked: str | None = dict(parse_qsl(scope.get("query_string", b"").decode("latin-1"))).get("language")
    if asked and asked in languages.codes():
        return asked
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["HTTP_ACCEPT_LANGUAGE"] = (
        dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    )
    return translation.get_language_from_request(request)

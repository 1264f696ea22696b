"""A request that Django cannot parse is the sender's fault: a 400, not a 500."""

import codecs
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from site_config import errors

# What Python's parser of header parameters and its codecs raise.
PARSER_ERRORS = (LookupError, TypeError, ValueError)
# Django would use any of Python's codecs. Some fail on everything, and some give text that cannot be stored.
_CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}


class MalformedRequestMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name not in _CHARSETS:
            return errors.unreadable()
        try:
            request.POST  # noqa: B018
        except PARSER_ERRORS:
            return errors.unreadable()
        return self.get_response(request)

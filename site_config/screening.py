"""Refuses a request that is unreadable or overlong, before any view works on it.

One that Django cannot parse is the sender's fault: a 400, not a 500.

Unicode normalisation takes quadratic time in a run of combining marks, and holds the interpreter's lock.
Django and allauth apply it to names and addresses, in places before they look at the length.
"""

import codecs

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from site_config import errors

# What Python's parser of header parameters and its codecs raise.
PARSER_ERRORS = (LookupError, TypeError, ValueError)
# Django would use any of Python's codecs. Some fail on everything, and some give text that cannot be stored.
_CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}
LONGEST = 1000
# These may be longer, or have a better refusal of their own. Whatever reads one checks its length first.
LONG_FIELDS = frozenset(
    {"fen", "message", "moves", "next", "nickname", "pdn", "replaces", "seen_moves", "text"}
)


class ScreeningMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.encoding and codecs.lookup(request.encoding).name not in _CHARSETS:
            return errors.unreadable()
        try:
            posted = request.POST
        except PARSER_ERRORS:
            return errors.unreadable()
        if len(request.path) > LONGEST:
            return errors.address_too_long(LONGEST)
        for name, values in (*request.GET.lists(), *posted.lists()):
            if name not in LONG_FIELDS and any(len(value) > LONGEST for value in values):
                return errors.field_too_long(name[:40], LONGEST)
        return None

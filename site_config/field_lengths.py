"""Refuses an overlong path or field before any view works on it.

Unicode normalisation takes quadratic time in a run of combining marks, and holds the interpreter's lock.
Django and allauth apply it to names and addresses, in places before they look at the length.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from site_config import errors

LONGEST = 1000
# These may be longer, or have a better refusal of their own. Whatever reads one checks its length first.
LONG_FIELDS = frozenset({"fen", "message", "moves", "next", "nickname", "pdn", "replaces", "text"})


class FieldLengthMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if len(request.path) > LONGEST:
            return errors.address_too_long(LONGEST)
        for name, values in (*request.GET.lists(), *request.POST.lists()):
            if name not in LONG_FIELDS and any(len(value) > LONGEST for value in values):
                return errors.field_too_long(name[:40], LONGEST)
        return self.get_response(request)

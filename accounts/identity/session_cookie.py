"""Each site's session cookie has a name of its own, because all the sites on a host share its cookies.

A browser may still hold this site's session under an earlier name: the `sessionid` of the first release, or
the name from before the site's database moved. It stays signed in, and is given the present name.
"""

from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

_MOST_CANDIDATES = 20


def session_key(cookies: Mapping[str, str]) -> str | None:
    """Queries the database only if the browser lacks this site's cookie, and has several others."""
    if key := cookies.get(settings.SESSION_COOKIE_NAME):
        return key
    keys = [key for name, key in cookies.items() if name.startswith("sessionid") and key.isalnum()]
    if len(keys) > 1:
        known = Session.objects.filter(pk__in=keys[:_MOST_CANDIDATES]).order_by("-expire_date")
        with suppress(OperationalError):  # Whatever then reads the session will report it.
            return known.values_list("pk", flat=True).first()
    return keys[0] if keys else None


def save_now(request: HttpRequest) -> None:
    """Inside a transaction that must not succeed without the session. The reply then writes nothing."""
    request.session.save()
    request.session.modified = False


class SiteSessionMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django sets the cookie only if it has just saved the session."""
        response = super().process_response(request, response)
        name, key = settings.SESSION_COOKIE_NAME, request.session.session_key
        # Until the session has been read, its key may be another site's.
        is_ours = request.session.accessed and response.status_code < 500
        if key and is_ours and key != request.COOKIES.get(name) and name not in response.cookies:
            age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
            response.set_cookie(name, key, max_age=age, secure=secure, httponly=True, samesite="Lax")
        return response

"""Each site's session cookie has a name of its own, because all the sites on a host share its cookies.

A browser may hold this site's session under another name: the plain `sessionid`, or the name from before the
site's database moved. It stays signed in, and is given the present name.
"""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

PLAIN_NAME = "sessionid"
_MOST_CANDIDATES = 20


def session_key(cookies: Mapping[str, str]) -> str | None:
    """Queries the database only if the browser lacks this site's cookie, and has another."""
    if key := cookies.get(settings.SESSION_COOKIE_NAME):
        return key
    keys = [key for name, key in cookies.items() if name.startswith(PLAIN_NAME) and key.isalnum()]
    known = Session.objects.filter(pk__in=keys[:_MOST_CANDIDATES]).order_by("-expire_date")
    return known.values_list("pk", flat=True).first() if keys else None


def save_now(request: HttpRequest) -> None:
    """Inside a transaction that must not succeed without the session. The reply then writes nothing."""
    request.session.save()
    request.session.modified = False


class SiteSessionMiddleware(SessionMiddleware):
    async_capable = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            key = session_key(request.COOKIES)
        except OperationalError:
            key = request.COOKIES.get(PLAIN_NAME)  # A view that needs the database will report it.
        request.session = self.SessionStore(key)
        response: HttpResponse = self.get_response(request)  # type: ignore[assignment]
        response = self.process_response(request, response)
        name = settings.SESSION_COOKIE_NAME
        # Django sets the cookie only if it has just saved the session.
        current = request.session.session_key
        is_sent = name in response.cookies or request.COOKIES.get(name) == current
        if current and not is_sent and response.status_code < 500:
            _set_cookie(response, name, current, settings.SESSION_COOKIE_AGE)
        # Programs look for the plain name. It is kept in step, unless another site is using it.
        if name in response.cookies and request.COOKIES.get(PLAIN_NAME) in (None, key):
            own = response.cookies[name]
            _set_cookie(response, PLAIN_NAME, own.value, None if own["max-age"] == "" else own["max-age"])
        return response


def _set_cookie(response: HttpResponse, name: str, key: str, max_age: int | None) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, key, max_age=max_age, secure=secure, httponly=True, samesite="Lax")
    patch_vary_headers(response, ["Cookie"])

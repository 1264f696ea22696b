"""Makes every form safe to send twice.

A second press of a button cancels the first request, so the browser never sees that reply or its cookies.
The first request runs to its end all the same, and here the second is given its reply.
"""

import hashlib
import time
from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.core.cache import caches
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from accounts.identity import tokens
from accounts.identity.visitors import player_of, reserved_guest
from accounts.limits import receipts
from accounts.models import Receipt

# The hidden field that is different each time a form is drawn. A request without it is never a repeat.
FIELD = "form_id"
REPLY_KEPT_SECONDS = 10 * 60
# A copy waits this long for the first request, which may have died with its server.
PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.05
_IN_PROGRESS = "in progress"


class ResubmissionMiddleware:
    """It stands outside the session, CSRF and message middleware, whose cookies are part of the reply."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A bot has its token in that cookie's place.
        is_bot = tokens.bearer_in(authorization := request.headers.get("Authorization", "")) is not None
        csrf_cookie = authorization if is_bot else request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (request.method == "POST" and csrf_cookie and request.POST.get(FIELD)):
            return self.get_response(request)
        replies, key = caches["replies"], _key(request, csrf_cookie)
        request.form_key = key  # type: ignore[attr-defined]
        while not replies.add(key, _IN_PROGRESS, PATIENCE_SECONDS):
            if isinstance(earlier := replies.get(key), HttpResponseRedirect):
                return earlier
            time.sleep(_POLL_SECONDS)

        response = self.get_response(request)
        # A form that was carried out redirects. Any other has changed nothing, and may be tried again.
        if not isinstance(response, HttpResponseRedirect):
            replies.delete(key)
            return response
        replies.set(key, response, REPLY_KEPT_SECONDS)
        # Signing in replaces the CSRF cookie, and the second press may come with either.
        if replaced := response.cookies.get(settings.CSRF_COOKIE_NAME):
            replies.set(_key(request, replaced.value), response, REPLY_KEPT_SECONDS)
        return response

    def process_view(self, request: HttpRequest, *args: object) -> HttpResponse | None:
        """The cache forgets at a restart. A form that made something has also left a receipt."""
        return _reply_from_receipt(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """Of two copies that ran at once, the second fails to store its receipt."""
        return _reply_from_receipt(request) if isinstance(exception, IntegrityError) else None


def _reply_from_receipt(request: HttpRequest) -> HttpResponse | None:
    key = receipts.form_key(request)
    if not (key and (receipt := Receipt.objects.filter(key=key).first())):
        return None
    if receipt.message:
        messages.success(request, receipt.message)
    if reserved_guest(request).key:
        player_of(request)  # The lost reply was to make them that guest.
    return HttpResponseRedirect(receipt.location)


def _key(request: HttpRequest, csrf_cookie: str) -> str:
    """The same only for the same browser, form and values."""
    files = []
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            files.append((name, file.name, hashlib.sha256(file.read()).hexdigest()))
            file.seek(0)
    # The page renews its CSRF token from the cookie, which the first press may have replaced.
    values = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return receipts.key_for(csrf_cookie, request.get_full_path(), values, files)

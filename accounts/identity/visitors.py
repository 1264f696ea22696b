"""Who is asking: an account, or a guest known by a random token in the session's data."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from accounts.limits.throttle import client_of

# Not the session's key, which signing in replaces.
GUEST_TOKEN = "guest_token"
_RESERVED_COOKIE = f"guest_{settings.COOKIE_SUFFIX}"
_RESERVED_FOR = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Visitor:
    user_id: int | None = None
    guest: str = ""

    @property
    def key(self) -> str:
        """One string for either kind; empty for a passer-by, who owns nothing."""
        if self.user_id is not None:
            return f"user:{self.user_id}"
        return f"guest:{self.guest}" if self.guest else ""

    @property
    def as_owner(self) -> dict[str, Any]:
        """The fields of a row that they own, to make one or to find one."""
        return {"user_id": self.user_id, "guest": self.guest}


def any_of(visitors: Collection[Visitor], user_field: str = "user", guest_field: str = "guest") -> Q:
    """Finds the rows whose two fields name one of these visitors."""
    users = Q((f"{user_field}__in", [one.user_id for one in visitors if one.user_id]))
    return users | Q((f"{guest_field}__in", [one.guest for one in visitors if one.guest]))


def visitor_of(request: HttpRequest) -> Visitor:
    """Stores nothing, so that reading a page leaves no trace."""
    if request.user.is_authenticated:
        return Visitor(user_id=request.user.pk)
    return Visitor(guest=request.session.get(GUEST_TOKEN, ""))


def asker_of(request: HttpRequest) -> str:
    """One name for whoever is asking, even a passer-by."""
    client = client_of(request)
    return visitor_of(request).key or client.browser or client.network


def player_of(request: HttpRequest) -> Visitor:
    """A visitor who can own things: a passer-by becomes a guest."""
    if not request.user.is_authenticated:
        request.session.setdefault(GUEST_TOKEN, reserved_guest(request).guest or _new_token())
        request.session.modified = True  # Each game renews the cookie.
    return visitor_of(request)


def reserved_guest(request: HttpRequest) -> Visitor:
    """The guest that this passer-by will be, or already is if the reply that said so was lost."""
    return Visitor(guest=request.get_signed_cookie(_RESERVED_COOKIE, "", max_age=_RESERVED_FOR) or "")


def reserves_guest(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page whose form takes a seat. The token waits in a cookie, so the server still stores nothing."""

    @wraps(view)
    def reserving(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        if not (visitor_of(request).key or reserved_guest(request).key):
            response.set_signed_cookie(
                _RESERVED_COOKIE,
                _new_token(),
                max_age=_RESERVED_FOR,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return reserving


def _new_token() -> str:
    return secrets.token_urlsafe(18)

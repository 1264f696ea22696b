"""Who is asking: an account, or a guest known by a random token in the session's data."""

import secrets
from dataclasses import dataclass

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

# Not the session's key, which signing in replaces.
GUEST_TOKEN = "guest_token"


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


def visitor_of(request: HttpRequest) -> Visitor:
    """Stores nothing, so that reading a page leaves no trace."""
    if request.user.is_authenticated:
        return Visitor(user_id=request.user.pk)
    return Visitor(guest=request.session.get(GUEST_TOKEN, ""))


def player_of(request: HttpRequest) -> Visitor:
    """A visitor who can own things: a passer-by becomes a guest."""
    if not request.user.is_authenticated:
        request.session.setdefault(GUEST_TOKEN, secrets.token_urlsafe(18))
        request.session.modified = True  # Each game renews the cookie.
    return visitor_of(request)


def visitor_in(session: SessionBase) -> Visitor:
    """The visitor behind a socket, which has a session but no request."""
    request = HttpRequest()
    request.session = session
    request.user = auth.get_user(request)
    return visitor_of(request)

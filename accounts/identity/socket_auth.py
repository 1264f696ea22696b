"""Who opened a socket. A socket stays open for long, so an account is checked again before each command."""

from dataclasses import dataclass, field
from typing import Any, Self

from channels.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.identity.session_cookie import session_key
from accounts.identity.visitors import GUEST_TOKEN, Visitor
from accounts.models import User
from accounts.preferences import colours


@dataclass(frozen=True)
class SocketAuth:
    visitor: Visitor = field(default_factory=Visitor)
    session: SessionStore | None = None
    password_hash: str = ""
    session_epoch: int = 0
    prefers_white: bool = False

    @classmethod
    def from_scope(cls, scope: Any) -> Self:
        """Queries the database."""
        session = SessionStore(session_key(scope["cookies"]))
        # The function inside Channels' wrapper, which would run it on the thread that all sockets share.
        user = get_user.func({"session": session})  # type: ignore[attr-defined]
        prefers_white = colours.is_white_chosen(user, session)
        if user.is_authenticated:
            return cls(Visitor(user_id=user.pk), session, user.password, user.session_epoch, prefers_white)
        return cls(Visitor(guest=session.get(GUEST_TOKEN, "")), prefers_white=prefers_white)

    def is_current(self) -> bool:
        """False once the session has ended, or the account has changed its password or been banned."""
        if self.session is None or self.visitor.user_id is None:
            return True
        unchanged = {"password": self.password_hash, "session_epoch": self.session_epoch, "is_active": True}
        account = User.objects.filter(pk=self.visitor.user_id, **unchanged)
        session = Session.objects.filter(pk=self.session.session_key, expire_date__gt=timezone.now())
        return session.exists() and account.exists()

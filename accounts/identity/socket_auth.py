"""Who opened a socket. A socket stays open for long, so an account is checked again before each command."""

from dataclasses import dataclass, field
from typing import Any, Self

from channels.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.identity import tokens
from accounts.identity.session_cookie import session_key
from accounts.identity.visitors import GUEST_TOKEN, Visitor
from accounts.models import BotToken, User
from accounts.preferences import colours


def token_of(scope: Any) -> str | None:
    return tokens.bearer_in(dict(scope["headers"]).get(b"authorization", b"").decode("latin-1"))


@dataclass(frozen=True)
class SocketAuth:
    visitor: Visitor = field(default_factory=Visitor)
    session: SessionStore | None = None
    password_hash: str = ""
    session_epoch: int = 0
    prefers_white: bool = False
    is_bot: bool = False
    token_id: int | None = None

    @classmethod
    def from_scope(cls, scope: Any) -> Self:
        """Queries the database."""
        session = SessionStore(session_key(scope["cookies"]))
        # The function inside Channels' wrapper, which would run it on the thread that all sockets share.
        user = get_user.func({"session": session})  # type: ignore[attr-defined]
        prefers_white = colours.is_white_chosen(user, session)
        if user.is_authenticated:
            return cls(
                Visitor(user_id=user.pk),
                session,
                user.password,
                user.session_epoch,
                prefers_white,
                user.is_bot,
            )
        return cls(Visitor(guest=session.get(GUEST_TOKEN, "")), prefers_white=prefers_white)

    @classmethod
    def from_token(cls, token: str) -> Self | None:
        found = tokens.find(token)
        return cls(Visitor(found.user_id), is_bot=True, token_id=found.pk) if found else None

    def is_current(self) -> bool:
        """False once the session or the token has ended, or the account has a new password or is banned."""
        if self.token_id is not None:
            return BotToken.objects.filter(pk=self.token_id, user__is_active=True).exists()
        if self.session is None or self.visitor.user_id is None:
            return True
        unchanged = {"password": self.password_hash, "session_epoch": self.session_epoch, "is_active": True}
        account = User.objects.filter(pk=self.visitor.user_id, **unchanged)
        session = Session.objects.filter(pk=self.session.session_key, expire_date__gt=timezone.now())
        return session.exists() and account.exists()

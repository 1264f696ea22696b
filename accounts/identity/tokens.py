"""A bot's tokens. One stands in for the cookie, CSRF and `Origin`, and only where games are played."""

import hashlib
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import BotToken, User
from accounts.ratings import ladder
from accounts.signals import tokens_revoked

View = TypeVar("View", bound=Callable[..., Any])

MOST_TOKENS = 5
# So that a scanner can spot one that was published by mistake.
_PREFIX = "crownhead_"
UNKNOWN = gettext_noop("That token is wrong, or has been revoked. Make a new one in the bot’s account.")
ONLY_PLAY = gettext_noop("A token is only for playing. Leave it out to read a public page.")


@transaction.atomic
def make(bot: User, form_key: str = "") -> str:
    """A second press of one button never sees the first one's token, and so replaces it."""
    ladder.lock_players([bot.pk])
    if form_key:
        revoke(bot, form_key=form_key)
    if bot.tokens.count() >= MOST_TOKENS:
        raise ValidationError(_("A bot can have {count} tokens. Revoke one first.").format(count=MOST_TOKENS))
    token = _PREFIX + secrets.token_hex(24)
    bot.tokens.create(digest=_digest(token), ending=token[-4:], form_key=form_key)
    return token


def revoke(bot: User, **which: Any) -> None:
    """All of them, unless some are named. Sockets that were opened with one stop working too."""
    if bot.tokens.filter(**which).delete()[0]:
        tokens_revoked.send(User, user=bot)


def bearer_in(authorization: str) -> str | None:
    """None for any other kind of header, which may be meant for a proxy."""
    scheme, _space, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def find(token: str) -> BotToken | None:
    return BotToken.objects.filter(digest=_digest(token), user__is_active=True).select_related("user").first()


def _digest(token: str) -> str:
    """A token is long and random, so a quick hash is as safe as a slow one."""
    return hashlib.sha256(token.encode()).hexdigest()


def takes_token(view: View) -> View:
    """Marks a view that a bot needs in order to play."""
    view.takes_token = True  # type: ignore[attr-defined]
    return view


class TokenMiddleware(MiddlewareMixin):
    """A request with a token is that bot's. It has no session, and leaves none behind."""

    def process_request(self, request: Any) -> HttpResponse | None:
        if (token := bearer_in(request.headers.get("Authorization", ""))) is None:
            return None
        if not (found := find(token)):
            return _refusal("bad_token", UNKNOWN, 401, headers={"WWW-Authenticate": "Bearer"})
        request.user = request.bot = found.user
        request.unused_session, request.session = request.session, type(request.session)()
        # No other site can make a browser send this header.
        request.csrf_processing_done = True
        return None

    def process_view(self, request: HttpRequest, view: Any, *args: object) -> HttpResponse | None:
        if hasattr(request, "bot") and not getattr(view, "takes_token", False):
            return _refusal("not_allowed", ONLY_PLAY, 403)
        return None

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        if hasattr(request, "bot"):
            request.session = request.unused_session
        return response


def _refusal(code: str, words: str, status: int, **options: Any) -> HttpResponse:
    return JsonResponse({"code": code, "message": _(words)}, status=status, **options)

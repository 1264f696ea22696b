"""The site's sockets."""

from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from accounts.identity.socket_auth import token_of
from games.bots.consumer import BotConsumer
from games.consumers.match import MatchConsumer
from games.consumers.pairing import PairingConsumer
from games.consumers.visitor import VisitorConsumer
from games.tournaments.consumer import TournamentConsumer
from games.tournaments.urls import TOURNAMENT

_deny = WebsocketDenier.as_asgi()
_routes: list[Any] = [
    re_path(r"^ws/games/(?P<match_id>[0-9A-Za-z]{1,32})/$", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/find/$", PairingConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/visitor/$", VisitorConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/bot/$", BotConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(f"^ws/{TOURNAMENT}$", TournamentConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", _deny),  # type: ignore[arg-type]
]
_sockets = CookieMiddleware(URLRouter(_routes))


async def application(scope: Any, receive: Any, send: Any) -> None:
    headers = dict(scope["headers"])
    host = headers.get(b"host", b"").decode("latin-1").lower()
    is_known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    # A socket with a token is known by that alone, and no page of another site can send one.
    is_allowed = is_known_host and (token_of(scope) is not None or _is_origin(host, headers))
    handler: Any = _sockets if is_allowed else _deny
    await handler(scope, receive, send)


def _is_origin(host: str, headers: dict[bytes, bytes]) -> bool:
    """Channels' own validator ignores the port, which would let in any other site on this host."""
    try:
        origin = urlsplit(headers.get(b"origin", b"").decode("latin-1").lower())
    except ValueError:
        return False
    return origin.scheme in {"http", "https"} and origin.netloc == host

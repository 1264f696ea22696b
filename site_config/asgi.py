import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_config.settings")
_pages = get_asgi_application()

# These import models, so Django must be set up first.
from games import routing  # noqa: E402
from games.workers import scheduler  # noqa: E402
from site_config import proxies, resubmission, static_files  # noqa: E402

_http = static_files.serving(resubmission.finishing_posts(_pages))
_router = ProtocolTypeRouter({"http": _http, "websocket": routing.application})


async def application(scope: Any, receive: Any, send: Any) -> None:
    scheduler.ensure_started()  # daphne sends no lifespan event to start it from.
    await _router(proxies.as_the_visitor_sent_it(scope), receive, send)

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_config.settings")
django.setup()

# These import models, so Django must be set up first.
from games.upkeep.backups import locks  # noqa: E402
from games.workers import scheduler  # noqa: E402
from site_config import proxies, routing  # noqa: E402
from site_config.handler import PooledHandler  # noqa: E402

locks.keep_restores_out()
_router = ProtocolTypeRouter({"http": PooledHandler(), "websocket": routing.application})


async def application(scope: Any, receive: Any, send: Any) -> None:
    scheduler.ensure_started()  # daphne sends no lifespan event to start it from.
    await _router(proxies.as_the_visitor_sent_it(scope), receive, send)

from typing import Any

from daphne.management.commands.runserver import Command as DaphneRunserver
from django.conf import settings

from site_config import network, startup
from site_config.daphne_patches.server import SiteServer


class Command(DaphneRunserver):
    help = "Like serve, but restarts when the code changes."
    server_cls = SiteServer

    def inner_run(self, *args: Any, **options: Any) -> None:
        settings.ALLOWED_HOSTS += network.allowed_hosts(self.addr)
        startup.prepare()
        super().inner_run(*args, **options)

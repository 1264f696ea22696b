import gc
import socket
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from games.desk.figures import recording
from site_config import network, startup
from site_config.daphne_patches.server import SiteServer

_WHY_ALONE = (
    "Without REDIS_URL, two servers would not hear of each other's moves. "
    "Stop the other, set REDIS_URL for both, or give this one its own CROWNHEAD_DATA_DIR."
)


class Command(BaseCommand):
    help = "Migrate the database, prepare the static files and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in the local network")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}.")
        try:
            address = host if ":" in host else socket.gethostbyname(host)
        except (OSError, UnicodeError) as error:
            raise CommandError(f"--host {host} is not an address of this machine.") from error
        settings.ALLOWED_HOSTS += network.allowed_hosts(host)
        with nullcontext() if settings.REDIS_URL else startup.sole_use_of_folder(_WHY_ALONE):
            startup.prepare()
            self.serve(host, address, port)

    def serve(self, host: str, address: str, port: int) -> None:
        interface = address.replace(":", r"\:")
        server: SiteServer = SiteServer(
            get_default_application(),
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            ready_callable=lambda: self.announce(host, server.listening_addresses[0][1]),
        )
        # With thousands of sockets, a full collection stalls every game, so make those rare and smaller.
        gc.freeze()
        gc.set_threshold(10_000)
        # The event loop waits this long for the GIL after each of its system calls, if a view is busy.
        sys.setswitchinterval(0.0005)
        server.run()
        recording.save_at_exit()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()
        if server.listen_failure:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {server.listen_failure}. "
                "Try another --port or --host."
            )

    def announce(self, host: str, port: int) -> None:
        local_origin = f"http://{network.local_host(host)}:{port}"
        self.stdout.write(f"{settings.SITE_NAME} is at {local_origin}/")
        if others := network.network_hosts(host):
            settings.NETWORK_ORIGIN = f"http://{others[0]}:{port}"
            self.stdout.write(f"A friend on your network can open {settings.NETWORK_ORIGIN}/")
        if settings.MAIL_IS_SET_UP and not settings.SITE_URL:
            settings.SITE_URL = settings.NETWORK_ORIGIN or local_origin
            self.stdout.write(f"Links in mail lead to {settings.SITE_URL}/. CROWNHEAD_SITE_URL changes that.")
        if settings.REDIS_URL and settings.SECRET_KEY_IS_GENERATED:
            self.stdout.write("Servers with different data folders must share a CROWNHEAD_SECRET_KEY.")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}\nStop with Ctrl+C.")
        self.stdout.flush()

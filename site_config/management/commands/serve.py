import socket
from argparse import ArgumentParser
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from site_config import network, startup
from site_config.server import SiteServer, endpoint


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
        startup.prepare()
        server: SiteServer = SiteServer(
            get_default_application(),
            endpoints=[endpoint(address, port)],
            ready_callable=lambda: self.announce(host, server.listening_addresses[0][1]),
        )
        server.run()
        if server.listen_failure:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {server.listen_failure}. "
                "Try another --port or --host."
            )

    def announce(self, host: str, port: int) -> None:
        self.stdout.write(f"{settings.SITE_NAME} is at http://{network.local_host(host)}:{port}/")
        if others := network.network_hosts(host):
            settings.NETWORK_ORIGIN = f"http://{others[0]}:{port}"
            self.stdout.write(f"A friend on your network can open {settings.NETWORK_ORIGIN}/")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}\nStop with Ctrl+C.")
        self.stdout.flush()

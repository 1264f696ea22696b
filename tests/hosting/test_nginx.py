"""The nginx configuration that the manual gives, with only its paths and ports changed."""

import resource
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

import pytest

from tests.hosting.conftest import started
from tests.hosting.test_front_door import BEHIND_HTTPS
from tests.support import certificates, manual, services
from tests.support.clients import Visitor, friend_game, play
from tests.support.positions import random_game
from tests.support.servers import Server

pytestmark = pytest.mark.slow


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


class Nginx:
    def __init__(self, folder):
        self.program = services.find_program("nginx", "nginx-light")
        self.folder, self.port, self.plain_port = folder, services.free_port(), services.free_port()
        self.certificate, _ = certificates.make(folder)
        self.tls = ssl.create_default_context(cafile=self.certificate)
        self.url = f"https://127.0.0.1:{self.port}"

    def configuration(self, upstream):
        folder = self.folder
        site = manual.block(
            "upstream crownhead",
            {
                "/etc/letsencrypt/live/checkers.example": str(folder),
                "/var/log/nginx": str(folder),
                "127.0.0.1:8000": f"127.0.0.1:{upstream}",
                "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
                "listen [::]:80;": f"listen [::1]:{self.plain_port};" if has_ipv6() else "",
                "listen [::]:443 ssl;": f"listen [::1]:{self.port} ssl;" if has_ipv6() else "",
                "listen 443": f"listen 127.0.0.1:{self.port}",
            },
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        process = f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections 8192; }}"
        # Both logs are on, as in Debian's nginx.conf.
        http = f"access_log {folder}/access.log; {scratch} {site}"
        return f"{process} error_log {folder}/error.log; http {{ {http} }}"

    @contextmanager
    def before(self, upstream):
        (self.folder / "nginx.conf").write_text(self.configuration(upstream))
        with subprocess.Popen([self.program, "-e", "stderr", "-c", self.folder / "nginx.conf"]) as process:
            try:
                wait_for(self.port)
                yield
            finally:
                process.terminate()

    def send(self, request, *headers, body=b"", plain=False):
        connection = socket.create_connection(("127.0.0.1", self.plain_port if plain else self.port), 60)
        if not plain:
            connection = self.tls.wrap_socket(connection, server_hostname="127.0.0.1")
        connection.sendall(
            "\r\n".join([f"{request} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode() + body
        )
        return connection

    def ask(self, *request, **options):
        with self.send(*request, **options) as connection, HTTPResponse(connection) as response:
            response.begin()
            return response.status, response.read().decode()


def wait_for(port):
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


@pytest.fixture
def nginx(tmp_path):
    return started(lambda: Nginx(tmp_path))


@pytest.fixture
def silent_site():
    """A listener that never answers, and enough file descriptors to crowd it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        yield listener


async def test_a_whole_game_over_tls(nginx, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
    game = random_game(0, 300)
    with Server(tmp_path / "data", **BEHIND_HTTPS) as server, nginx.before(server.port):
        _, red, black = await friend_game(Visitor(nginx.url), Visitor(nginx.url))
        await play([red, black], game.moves)
    assert black.state["outcome"]["reason"] == game.outcome.reason


def test_no_log_keeps_a_key_while_the_site_is_down(nginx, tmp_path):
    reset, invitation = "/accounts/password/reset/key/1-hush/", "/join/hush/"
    with nginx.before(services.free_port()):
        for path in (reset, invitation):
            assert nginx.ask(f"GET {path}")[0] == 502
            assert nginx.ask("GET /", f"Referer: {nginx.url}{path}")[0] == 502
            assert nginx.ask(f"GET {path}", plain=True)[0] == 301
            for plain in (False, True):
                assert nginx.ask(f"POST {path}", "Content-Length: 99999999", plain=plain)[0] == 413
    assert [log.name for log in tmp_path.glob("*.log") if "hush" in log.read_text()] == []
    assert (tmp_path / "crownhead.log").read_text().count(" 502 ") == 4


def test_an_address_gets_a_thousand_connections(nginx, silent_site):
    with nginx.before(silent_site.getsockname()[1]), ExitStack() as held:
        for _ in range(1000):
            held.enter_context(nginx.send("GET /"))
            held.enter_context(silent_site.accept()[0])
        assert nginx.ask("GET /")[0] == 429


@pytest.mark.parametrize("length", ["Content-Length: 2000000", "Transfer-Encoding: chunked"])
def test_an_unfinished_upload_goes_to_the_site_and_not_to_disk(nginx, silent_site, length):
    body = (b"1e8480\r\n" if "chunked" in length else b"") + b"x" * 50_000 + b"!"
    with nginx.before(silent_site.getsockname()[1]), nginx.send("POST /import/", length, body=body):
        passed_on, _ = silent_site.accept()
        with passed_on:
            passed_on.settimeout(60)
            assert any(b"!" in part for part in iter(lambda: passed_on.recv(65536), b""))


def test_the_site_explains_its_own_limit_on_uploads(nginx, tmp_path):
    with Server(tmp_path / "data", **BEHIND_HTTPS) as server, nginx.before(server.port):
        status, page = nginx.ask("POST /import/", "Content-Length: 54000000", body=b"x" * 54_000_000)
    assert (status, "50 MB" in page) == (413, True)

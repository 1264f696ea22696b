"""A game through the nginx configuration that the manual gives, with only its names and ports changed."""

import re
import socket
import subprocess
import time

import pytest

from tests.hosting.conftest import started
from tests.hosting.test_front_door import BEHIND_HTTPS
from tests.support import services
from tests.support.clients import Visitor, friend_game, play
from tests.support.positions import random_game
from tests.support.servers import ROOT, Server


def configuration(folder, upstream, port):
    manual = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.DOTALL)[1]
    for theirs, ours in {
        "/etc/letsencrypt/live/checkers.example": str(folder),
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{services.free_port()};",
        "listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        assert theirs in manual
        manual = manual.replace(theirs, ours)
    scratch = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    process = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{process} http {{ access_log off; {scratch} {manual} }}"


def wait_for(port):
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


@pytest.mark.slow
async def test_a_whole_game_over_tls(tmp_path, monkeypatch):
    nginx = started(lambda: services.find_program("nginx", "nginx-light"))
    openssl = started(lambda: services.find_program("openssl", "openssl"))
    certify = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext"
    )
    subprocess.run([openssl, *certify.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    port, game = services.free_port(), random_game(0, 300)
    with Server(tmp_path / "data", **BEHIND_HTTPS) as server:
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, server.port, port))
        with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
            try:
                wait_for(port)
                url = f"https://127.0.0.1:{port}"
                _, red, black = await friend_game(Visitor(url), Visitor(url))
                await play([red, black], game.moves)
            finally:
                proxy.terminate()
    assert black.state["outcome"]["reason"] == game.outcome.reason

import re
import socket
import stat
import subprocess
import sys
import time
from types import SimpleNamespace
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import pytest

from site_config import network
from tests.support.servers import MANAGE, ROOT, NewServer, Server, environment, manage


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers), timeout=30) as response:
        return response.read().decode(), response.headers


def assert_serves_the_site(url):
    page, _ = fetch(url)
    script = re.search(r'src="(/static/js/setup/front\.[0-9a-f]{12}\.js)"', page)[1]
    source, headers = fetch(url + script)
    assert re.search(r"packs/front\.[0-9a-f]{12}\.js", source)
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "immutable" in headers["Cache-Control"]


@pytest.mark.slow
def test_a_first_start_needs_nothing(tmp_path):
    with NewServer(tmp_path) as server:
        assert_serves_the_site(server.url)
        assert str(tmp_path) in server.log
        assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
        with pytest.raises(HTTPError) as refused:
            fetch(server.url, Host="elsewhere.example")
        assert (refused.value.code, b"Traceback" in refused.value.read()) == (400, False)


@pytest.mark.slow
def test_sigterm_just_after_a_new_connection_exits_cleanly(tmp_path):
    with Server(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n")
        fetch(server.url)
        assert server.stop() == 0
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = manage(Server(tmp_path).data_dir, "serve", "--port", port)
    assert result.returncode == 1
    assert f"port {port}" in result.stderr


@pytest.mark.slow
def test_runserver_works_with_no_other_step(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(
        [*MANAGE, "runserver", "--noreload", str(port)], env=environment(tmp_path)
    ) as process:
        try:
            for _ in range(300):
                try:
                    fetch(f"http://127.0.0.1:{port}")
                    break
                except URLError:
                    time.sleep(0.2)
            assert_serves_the_site(f"http://127.0.0.1:{port}")
        finally:
            process.kill()


def test_a_friend_is_given_the_home_networks_address(monkeypatch):
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth1", "169.254.3.3"),
        ("wlan0", "192.168.1.5"),
    ]
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    assert network.network_hosts("0.0.0.0") == ["192.168.1.5", "172.17.0.1"]
    assert "192.168.1.5" in network.allowed_hosts("0.0.0.0")
    assert network.network_hosts("127.0.0.1") == []


@pytest.mark.slow
def test_an_installed_wheel_serves_from_any_folder(tmp_path):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin" / "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    subprocess.run(
        [*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl")], check=True
    )
    with NewServer(tmp_path / "data", (venv / "bin" / "crownhead", "serve")) as server:
        assert_serves_the_site(server.url)
        with urlopen(f"{server.url}/ru/faq/", timeout=60) as page:
            assert "шашки" in page.read().decode()
    assert not list(venv.glob("lib/*/site-packages/site_config/**/*.po"))
    play = (
        "from games.ai import choose_move; from games.engine import Game; "
        "choose_move(Game(), 4); choose_move(Game(fen='B:W22-32:B1-11'), 4); "
        "choose_move(Game(fen='B:WK28,K32:BK1,K3,K4'), 4)"
    )
    subprocess.run([venv / "bin" / "python", "-c", play], cwd=tmp_path, check=True)

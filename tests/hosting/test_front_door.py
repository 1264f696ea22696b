import re
import socket
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.support.clients import Visitor
from tests.support.servers import Server, manage

pytestmark = pytest.mark.slow

BEHIND_HTTPS = {"CROWNHEAD_HTTPS": "on", "CROWNHEAD_TRUSTED_PROXIES": "127.0.0.1"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running
        assert "Traceback" not in running.log, running.log


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(
        "GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    return connection.getresponse()


@pytest.mark.parametrize(
    ("path", "head", "body", "words"),
    [
        ("/contact/", "Content-Length: 100000000", b"", b"at most 128 KB"),
        ("/import/", "Content-Length: 54000000", b"", b"50 MB, or 10 MB for a guest"),
        (
            "/contact/",
            "Transfer-Encoding: chunked",
            (b"10000\r\n" + b"x" * 65536 + b"\r\n") * 3,
            b"at most 128 KB",
        ),
    ],
    ids=["sized", "import", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_arrived(server, path, head, body, words):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{head}\r\n\r\n".encode() + body)
        answer = b""
        while b"</html>" not in answer:
            answer += connection.recv(65536) or pytest.fail(f"Closed after {answer!r}")
    assert answer.startswith(b"HTTP/1.1 413")
    assert words in answer


def test_an_import_may_be_larger_than_other_forms(server):
    assert len(Visitor(server.url).post("/import/", text="1. 11-15 {" + "x" * 500_000 + "} *")) == 12


async def test_a_huge_message_closes_its_socket(server):
    visitor = Visitor(server.url)
    opened = await visitor.open(await visitor.create())
    await opened.connection.send("x" * 70_000)
    with pytest.raises(ConnectionClosedError):
        await opened.receive()


def test_health_and_headers(server):
    assert get(server, "/healthz").status == 200
    page = get(server, "/", X_Forwarded_Proto="https")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert (page.headers["X-Frame-Options"], page.headers["Referrer-Policy"]) == ("DENY", "same-origin")
    assert b'href="http://127.0.0.1' in page.read()


def test_behind_https(tmp_path):
    checked = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **BEHIND_HTTPS)
    # Those two ask for HSTS on every subdomain.
    assert "no issues (2 silenced)" in checked.stdout, checked.stderr
    with Server(tmp_path, **BEHIND_HTTPS) as server:
        assert [get(server, path).status for path in ("/", "/healthz")] == [301, 200]
        headers = get(server, "/", X_Forwarded_Proto="https").headers
    assert headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hush@127.0.0.1/site"),
        ("DATABASE_URL", "postgresql://ada:hush@127.0.0.1:{port}"),
        ("DATABASE_URL", "postgresql://ada:hush@127.0.0.1:{port}/site"),
        ("REDIS_URL", "127.0.0.1:{port}"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:{port}/0"),
        ("CROWNHEAD_HTTPS", "on"),
        ("CROWNHEAD_TRUSTED_PROXIES", "nginx"),
        ("CROWNHEAD_ALLOWED_HOSTS", "https://checkers.example"),
        ("CROWNHEAD_RATE_LIMITS", "maybe"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(tmp_path, name, value):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held but not listening, so that it refuses.
        result = manage(tmp_path, "serve", "--port", "0", **{name: value.format(port=ours.getsockname()[1])})
    assert (result.returncode, name in result.stderr) == (1, True)
    assert not re.search("hush|Traceback", result.stderr)

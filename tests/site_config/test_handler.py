"""The site's ASGI handler, which Django's test client does not use."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.signals import request_finished
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.utils.translation import gettext

from games.errors import NotFoundYet
from site_config import handler, urls

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls(__name__)]
seen = SimpleNamespace()


def slow(request):
    seen.threads.append(threading.get_ident())
    seen.go.wait(60)
    return HttpResponse()


def pieces(request):
    return StreamingHttpResponse(seen.threads.append(n) or "piece" for n in range(100))


def words(request):
    return StreamingHttpResponse(gettext("White") for _ in range(1))


def third_time(request):
    seen.threads.append(threading.get_ident())
    if len(seen.threads) < 3:
        raise NotFoundYet
    return HttpResponse()


handler404 = urls.handler404
urlpatterns = [
    path("third-time", third_time),
    path("slow", slow),
    path("en-xa/words", words),
    path("pieces", pieces),
    *urls.urlpatterns,
]


@pytest.fixture
def site():
    seen.threads, seen.go = [], threading.Event()
    yield handler.PooledHandler()
    seen.go.set()


async def send(site, path, method="GET", content_type="", body=b"", address="127.0.0.1"):
    path, _, query = path.partition("?")
    headers = [(b"host", b"testserver"), (b"content-type", content_type.encode("latin-1"))]
    headers.append((b"content-length", b"%d" % len(body)))
    scope = {"type": "http", "method": method, "path": path, "query_string": query, "headers": headers}
    request = ApplicationCommunicator(site, scope | {"client": [address, 1]})
    await request.send_input({"type": "http.request", "body": body})
    return request


async def status(request):
    return (await request.receive_output(60))["status"]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_crowd_of_pages_gets_four_threads_and_holds_up_no_form(site):
    crowd = [await send(site, "/slow") for _ in range(30)]
    await until(lambda: len(seen.threads) == 4)
    assert await status(await send(site, "/games/new/", "POST")) == 403
    assert len(seen.threads) == 4
    seen.go.set()
    assert [await status(request) for request in crowd] == [200] * 30
    assert len(set(seen.threads)) == 4


async def test_a_request_whose_client_has_gone_is_cleaned_up_on_its_own_thread(site):
    def note(**kwargs):
        finished.append(threading.get_ident())

    finished = []
    request_finished.connect(note)
    crowd = [await send(site, "/slow") for _ in range(6)]
    await until(lambda: len(seen.threads) == 4)
    for request in crowd:
        await request.send_input({"type": "http.disconnect"})
        await request.wait(60)
    await asyncio.sleep(0.01)
    seen.go.set()
    await until(lambda: len(finished) == 4)
    assert await status(await send(site, "/ping")) == 204
    # The two that had not begun never ran.
    assert sorted(seen.threads) == sorted(finished[:4])


async def test_the_waiting_requests_of_an_address_are_limited(site, monkeypatch):
    monkeypatch.setattr(handler, "MOST_REQUESTS_OF_AN_ADDRESS", 2)
    waiting = [await send(site, "/slow") for _ in range(2)]
    await until(lambda: len(seen.threads) == 2)
    assert await status(await send(site, "/ping")) == 429
    assert await status(await send(site, "/ping", address="127.0.0.2")) == 204
    seen.go.set()
    await asyncio.gather(*(request.wait(60) for request in waiting))
    assert await status(await send(site, "/ping")) == 204


async def test_a_download_is_made_no_faster_than_it_is_read(site):
    async def stuck_after_two_pieces(message):
        sent.append(message)
        if len(sent) == 3:
            await asyncio.Future()

    sent, inbox = [], asyncio.Queue()
    inbox.put_nowait({"type": "http.request"})
    scope = {"type": "http", "method": "GET", "path": "/pieces", "headers": [(b"host", b"testserver")]}
    serving = asyncio.create_task(site(scope, inbox.get, stuck_after_two_pieces))
    await until(lambda: len(sent) == 3)
    await asyncio.sleep(0.1)
    inbox.put_nowait({"type": "http.disconnect"})
    await serving
    assert seen.threads == [0, 1]


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "content_type",
    [
        "text/plain; a*=bogus''%41",
        "text/plain; a*=idna''%ff",
        "text/plain; a*=x; a*0=y",
        "text/plain; charset=hex",
        "text/plain; charset=undefined",
        "text/plain; charset*=utf-8''%00",
        "multipart/form-data; boundary=b; charset=unicode_escape",
    ],
)
async def test_a_content_type_that_cannot_be_read_is_a_400(site, method, content_type):
    assert await status(await send(site, "/?level=%ff", method, content_type)) == 400


async def test_a_part_whose_header_cannot_be_read_is_a_400(site):
    body = b'--b\r\nContent-Disposition: form-data; name="a"; a*=x; a*0=y\r\n\r\ntext\r\n--b--\r\n'
    assert await status(await send(site, "/contact/", "POST", "multipart/form-data; boundary=b", body)) == 400


@pytest.mark.parametrize("charset", ["UTF8", "ISO-8859-1", "windows-1252", "no-such-thing"])
async def test_an_ordinary_charset_is_served(site, charset):
    assert await status(await send(site, "/ping", content_type=f"text/plain; charset={charset}")) == 204


@pytest.mark.parametrize("address", ["/rules/", "/nowhere/", "/pieces"])
async def test_head_gets_the_headers_and_no_body(site, address):
    request = await send(site, address, "HEAD")
    assert b"Content-Type" in dict((await request.receive_output(60))["headers"])
    while True:
        message = await request.receive_output(60)
        assert not message.get("body")
        if not message.get("more_body"):
            break
    assert seen.threads == []


@pytest.mark.parametrize(("pauses", "answer", "tries"), [(5, 200, 3), (1, 404, 2)])
async def test_a_page_that_a_job_has_still_to_make_is_tried_again(site, monkeypatch, pauses, answer, tries):
    monkeypatch.setattr(handler, "PAUSES_FOR_A_JOB", [0] * pauses)
    assert (await status(await send(site, "/third-time")), len(seen.threads)) == (answer, tries)


async def test_a_download_is_in_the_readers_language(site, pseudo):
    headers = [(b"host", b"testserver")]
    request = ApplicationCommunicator(
        site, {"type": "http", "method": "GET", "path": "/en-xa/words", "headers": headers}
    )
    await request.send_input({"type": "http.request"})
    assert await status(request) == 200
    assert (await request.receive_output(60))["body"].decode() == "⟦White⟧"

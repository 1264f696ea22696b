"""What the server gives a service worker."""

import gzip
import json
import re

import pytest
from django.templatetags.static import static

from accounts.models import User
from games.offline import bundle, pages, release
from tests.support.markup import Page

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _uncollected_files(settings):
    settings.STATIC_ROOT = settings.ASSETS_DIR / "static"
    yield
    bundle.compressed.cache_clear()


def test_cached_pages_hold_nothing_of_the_visitor_but_their_colours(client):
    client.force_login(User.objects.create_user("private_person", prefers_white=True))
    game = client.post("/games/new/").url
    content = json.loads(
        gzip.decompress(client.get("/offline/bundle/", headers={"accept-encoding": "gzip"}).content)
    )
    assert (content["release"], content["edition"]) == (release.name(), "en white")
    text = "".join(content["responses"][address]["text"] for address in pages.cached())
    assert "private_person" not in text
    assert game not in text
    assert "//localhost" not in text
    assert set(re.findall(r'name="csrfmiddlewaretoken"([^>]*)>', text)) == {""}
    assert 'data-side-name="black">White<' in content["responses"]["/"]["text"]


@pytest.mark.one_database
def test_every_file_that_a_cached_page_loads_is_cached(client):
    responses = client.get("/offline/bundle/").json()["responses"]
    needed = {
        address
        for page in pages.cached()
        for address in re.findall(r'(?:src|href)="(/static/[^"#]+)', responses[page]["text"])
    }
    assert needed - responses.keys() == {static("img/icon-192.png")}


def test_no_cached_page_reads_the_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        bundle.copies()


def test_the_worker_and_the_pages_name_one_release(client):
    worker = client.get("/service-worker.js")
    assert f'"release": "{release.name()}"' in worker.text
    assert "no-cache" in worker["Cache-Control"]
    assert Page(client.get("/rules/")).values("data-release") == [release.name()]


def test_with_debug_there_is_no_worker(client, settings):
    assert "data-service-worker" in client.get("/rules/").text
    settings.DEBUG = True
    assert "data-service-worker" not in client.get("/rules/").text


def test_signing_out_clears_the_browsers_cache(client):
    client.force_login(User.objects.create_user("leaver"))
    assert not client.get("/accounts/").has_header("Clear-Site-Data")
    assert client.post("/accounts/logout/")["Clear-Site-Data"] == '"cache"'


def test_the_manifest_is_fit_to_install(client):
    manifest = client.get("/site.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {"192x192", "512x512"} == {
        icon["sizes"] for icon in manifest["icons"] if icon["purpose"] == "maskable"
    }
    assert manifest["start_url"] in pages.cached()

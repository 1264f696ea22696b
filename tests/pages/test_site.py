import gzip
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from accounts.preferences import languages
from games.engine import Ruleset
from pages import articles, views
from site_config import packs
from tests.support.markup import Page

pytestmark = pytest.mark.django_db

PATHS = [path for path in views.PagesSitemap().items() if not re.fullmatch("/learn/.+", path)]


def static_file(url):
    found = finders.find(url.removeprefix("/static/"))
    assert found, url
    return Path(found)


@pytest.mark.slow
@pytest.mark.one_database
def test_a_crawl_finds_no_broken_link_or_anchor_and_no_other_host(client):
    pages, wanted = {}, ["/"]
    while wanted:
        url, _, anchor = wanted.pop().partition("#")
        url = url.partition("?next=")[0]  # Or signing in would be crawled once for every page.
        if url.startswith("/?mode=screen&"):
            url = url.partition("&fen=")[0]  # The diagrams' own tests give each position to the form.
        if url.startswith("/static/"):
            static_file(url)
            continue
        if url not in pages:
            response = client.get(url, follow=True)
            assert response.status_code == 200, url
            pages[url] = page = Page(response)
            if "html" in response["Content-Type"]:
                assert page.count("h1") == 1, url
                assert len(set(page.values("id"))) == len(page.values("id")), url
            for link in page.values("href") + page.values("src"):
                assert urlsplit(link).netloc in {"", "testserver"}, link
                target = urljoin(url, link.removeprefix("http://testserver"))
                # The other languages have the same links and anchors, and a crawl of their own.
                if languages.of_path(target) == "en":
                    wanted.append(target)
        assert not anchor or anchor in pages[url].values("id"), f"{url}#{anchor}"
    assert set(PATHS) <= set(pages)


def test_each_page_describes_itself(client):
    pages = [Page(client.get(path)) for path in PATHS]
    for key in ("description", "og:title", "og:description", "og:url"):
        assert len({page.meta(key) for page in pages} - {""}) == len(PATHS)
    static_file(urlsplit(pages[0].meta("og:image")).path)


@pytest.mark.parametrize(
    "path",
    [
        "/rules/",
        "/rulesets/",
        "/strategy/",
        "/strategy/tempo/",
        "/openings/",
        "/faq/",
        "/guide/",
        "/privacy/",
    ],
)
def test_reading_stores_nothing(client, path, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert not client.get(path).cookies
    assert not Session.objects.exists()


NEEDED = re.compile(r'(?:from |import |url\()"([^"]+\.\w+)"')


@cache
def joined_files():
    """What collectstatic puts in place of the sources."""
    root = static_file("js/site.js").parents[1]
    sheets, scripts = (
        {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in root.rglob(pattern)}
        for pattern in ("*.css", "*.js")
    )
    joined = packs.join_style_sheets(sheets) | packs.join_modules(scripts)
    return {(root / name).resolve(): text.encode() for name, text in joined.items()}


def files_loaded(urls):
    """The contents of these static files, and of all that they import at once or draw."""
    found, waiting = {}, [static_file(url) for url in urls if url.startswith("/static/")]
    while waiting:
        if (file := waiting.pop().resolve()) not in found:
            found[file] = joined_files().get(file) or file.read_bytes()
            if file.suffix in (".js", ".css"):
                waiting += [file.parent / name for name in NEEDED.findall(found[file].decode())]
    return found


@pytest.mark.one_database
def test_each_page_is_under_150_kb_with_all_that_it_loads(client):
    game = client.post("/games/new/").url
    collection = client.post("/import/", {"text": "1. 11-15 23-19 *"}).url
    for path in [*PATHS, game, collection, f"{collection}1/", "/analysis/"]:
        page = Page(client.get(path))
        files = files_loaded(page.values("src") + page.values("href", "link"))
        assert static_file("img/pieces/wood.svg").resolve() in files  # Only a style sheet names it.
        response = client.get(path, headers={"accept-encoding": "gzip"})
        assert response["Content-Encoding"] == "gzip"
        weight = len(response.content) + sum(len(gzip.compress(body)) for body in files.values())
        assert weight < 150_000, path


def test_the_guide_holds_every_figure(client):
    parts = sum(Page(client.get(reverse(name))).count("figure") for name in articles.GUIDE)
    assert Page(client.get("/guide/")).count("figure") == parts > 30


def test_the_faq_has_structured_data_and_names_stay_text(client, settings):
    settings.AI_NAME = "</script><b>*Robo*"
    html = client.get("/faq/").content.decode()
    assert "<b>" not in html
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', html)[1])
    assert len(data["mainEntity"]) == html.count("<h2")
    assert all(question["name"].endswith("?") for question in data["mainEntity"])
    assert settings.AI_NAME in data["mainEntity"][0]["acceptedAnswer"]["text"]


def test_the_faqs_groups_hold_every_question_once():
    faq = articles.load("faq")
    assert [section for group in faq.groups.values() for section in group] == faq.sections
    anchors = [section.anchor for section in faq.groups["Tournaments"]]
    assert anchors == ["tournaments", "tournament-games", "tie-breaks"]


def test_the_files_for_programs(client):
    assertContains(client.get("/sitemap.xml"), "<loc>http://testserver/strategy/tempo/</loc>")
    assertContains(client.get("/robots.txt"), "Sitemap: http://testserver/sitemap.xml")
    static_file(client.get("/favicon.ico").url)
    for icon in client.get("/site.webmanifest").json()["icons"]:
        static_file(icon["src"])


def test_error_pages_wear_the_sites_shell(monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr(articles, "load", lambda name: 1 / 0)
    for status, response in [
        (400, client.get("/", headers={"host": "elsewhere.example"})),
        (403, client.post("/games/new/")),
        (404, client.get("/nowhere/")),
        (500, client.get("/rules/")),
    ]:
        assertContains(response, "site-header", status_code=status)
        assertContains(response, f"Error {status}", status_code=status)


def test_each_ballot_of_the_deck_presets_the_panel(client):
    links = [link for link in Page(client.get("/openings/")).values("href") if re.search(r"opening=\d", link)]
    assert [tuple(link.split("opening=")[1].split(",")) for link in links[:156]] == list(
        Ruleset.AMERICAN.ballots
    )
    assertContains(client.get(links[0]), 'value="9-13,21-17,5-9" checked')

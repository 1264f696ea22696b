"""Which language a visitor gets, and how the choice is offered and remembered."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils import translation

from accounts.models import User
from accounts.preferences import languages
from games.consumers.reader import language_of
from games.models import Match, PageCode
from site_config import request_pools
from tests.support import cast
from tests.support.events import Event, client_of
from tests.support.markup import embedded
from tests.support.pseudo_language import speaking

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

CODES = ["en", "es", "fr", "it", "nl", "pt-br", "ru"]


def choose(client, language, page="/", **headers):
    headers = {"Referer": f"http://testserver{page}"} | headers
    return client.post("/language/", {"language": language}, headers=headers)


def language_shown(page):
    return re.search('<html lang="(.*?)"', page.text)[1]


def offer_on(page):
    found = re.search('class="language-offer"[^>]* lang="(.*?)"', page.text)
    return found and found[1]


def test_a_page_names_itself_and_its_translations(client):
    page = client.get("/pt-br/rules/?from=chat")
    assert (language_shown(page), page["Content-Language"]) == ("pt-br", "pt-br")
    assert '<link rel="canonical" href="http://testserver/pt-br/rules/">' in page.text
    assert dict(re.findall('hreflang="(.*?)" href="http://testserver(.*?)"', page.text)) == {
        **{code: f"/{code}/rules/" for code in CODES},
        "en": "/rules/",
        "x-default": "/rules/",
    }


def test_the_sitemap_and_robots_know_every_language(client):
    entries = ElementTree.fromstring(client.get("/sitemap.xml").content)
    found = {entry[0].text: [link.get("hreflang") for link in entry[1:]] for entry in entries}
    for path in ("/", "/ru/", "/nl/rules/international-10/", "/fr/learn/moving/"):
        assert found[f"http://testserver{path}"] == [*CODES, "x-default"]
    assert "Disallow: /it/games/\n" in client.get("/robots.txt").text


def test_no_address_could_be_taken_for_a_prefix():
    """The scripts know a prefix by its shape."""
    shape = re.compile("[a-z]{2}(-[a-z]{2})?")
    routes = get_resolver().reverse_dict
    starts = {way[0][0][0].split("/")[0] for name in routes for way in routes.getlist(name)}
    assert "rules" in starts
    assert [start for start in starts if shape.fullmatch(start)] == []
    assert all(map(shape.fullmatch, languages.codes()))


@pytest.mark.parametrize(
    ("path", "browser", "shown", "offered"),
    [
        ("/faq/", "pt-PT,pt;q=0.9,en;q=0.8", "en", "pt-br"),
        ("/faq/", "de,nl;q=0.8", "en", "nl"),
        ("/faq/", "en-GB,ru;q=0.8", "en", None),
        ("/faq/", "de,ru;q=0", "en", None),
        ("/it/faq/", "ru", "it", "ru"),
        ("/it/faq/", "it-CH", "it", None),
    ],
)
def test_a_first_visit_is_offered_its_language_and_not_sent_there(client, path, browser, shown, offered):
    page = client.get(path, headers={"Accept-Language": browser})
    assert (page.status_code, language_shown(page), offer_on(page)) == (200, shown, offered)
    assert "Accept-Language" in page["Vary"]
    assert not page.cookies


def test_a_choice_is_remembered_but_a_link_that_names_a_language_keeps_it(client):
    assert choose(client, "ru", "/it/leaderboard/?page=1").url == "/ru/leaderboard/?page=1"
    assert client.get("/faq/?from=chat").url == "/ru/faq/?from=chat"
    page = client.get("/nl/faq/")
    assert (language_shown(page), offer_on(page)) == ("nl", "ru")
    assert [client.get(path).status_code for path in ("/robots.txt", "/nowhere/")] == [200, 404]
    assert choose(client, "en", "/ru/faq/").url == "/faq/"
    page = client.get("/faq/", headers={"Accept-Language": "ru"})
    assert (language_shown(page), offer_on(page)) == ("en", None)


def test_only_the_site_itself_can_choose_and_only_a_language_that_it_has(client):
    for origin in ("https://other.example", "null"):
        assert choose(client, "ru", Origin=origin).status_code == 403
    assert choose(client, "klingon").status_code == 400
    assert "language" not in client.cookies
    for referrer in (
        "https://other.example/faq/",
        "http://testserver//other.example/",
        "/ru//other.example/",
        "http://[",
        "",
    ):
        assert choose(client, "en", Referer=referrer).url == "/"


def test_the_desk_stays_in_english():
    owner = cast.account("owner")
    User.objects.update(is_staff=True)
    client = client_of(owner)
    assert choose(client, "ru", "/desk/").url == "/ru/"
    page = client.get("/desk/")
    assert (language_shown(page), offer_on(page), "hreflang" in page.text) == ("en", None, False)
    assert client.get("/ru/desk/").status_code == 404


def test_an_account_keeps_its_language_on_another_device(client):
    form = {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    client.post("/nl/accounts/signup/", form)
    assert User.objects.get().language == "nl"
    choose(client, "fr")
    other = Client()
    page = other.post("/accounts/login/", {"login": "ada", "password": cast.PASSWORD}, follow=True)
    assert (language_shown(page), User.objects.get().language) == ("fr", "fr")


def test_a_friends_link_does_not_change_an_accounts_language(client):
    cast.sign_in(client, cast.account("ada"))
    client.get("/ru/faq/", headers={"Accept-Language": "en"})
    assert User.objects.get().language == "en"
    client.get("/ru/faq/", headers={"Accept-Language": "ru"})
    client.get("/it/faq/", headers={"Accept-Language": "it"})
    assert User.objects.get().language == "ru"


@pytest.mark.parametrize(
    ("language", "ruleset"),
    [
        ("en", "american"),
        ("es", "spanish"),
        ("fr", "international-10"),
        ("it", "italian"),
        ("nl", "international-10"),
        ("pt-br", "brazilian"),
        ("ru", "russian"),
    ],
)
def test_the_front_page_is_that_countrys_game(client, language, ruleset):
    page = speaking(client, language).get("/")
    assert re.findall('name="ruleset" value="(.*?)" checked', page.text) == [ruleset]
    rules = "/rules/" if language == "en" else f"/{language}/rules/{ruleset}/"
    assert re.search('href="([^"]*/rules/[^"]*)"', page.text)[1] == rules
    assert speaking(client, language).get("/leaderboard/").context["ruleset"] == ruleset
    pictures = speaking(client, language).get("/faq/").text
    assert re.findall('name="ruleset" value="(.*?)" checked', pictures) == [ruleset] * 2


def test_a_program_that_names_no_ruleset_gets_american_in_any_language(client):
    client.post("/ru/games/new/")
    assert Match.objects.get().ruleset == "american"


def test_an_invitation_leads_a_friend_to_the_game_in_their_own_language(client):
    page = speaking(client, "pt-br").post("/games/new/", {"mode": "friend", "clock": "0,5+1"}, follow=True)
    code, match = embedded(page, "state")["code"], Match.objects.get()
    assert f"http://testserver/pt-br/join/{code}/" in page.text
    assert (match.time_control, "0,5+1" in page.text) == ("0.5+1", True)
    friend = Client()
    choose(friend, "ru")
    link = f"http://testserver/pt-br/join/{code}/"
    assert friend.post("/pt-br/join/", {"code": link}).url == f"/ru/games/{match.id}/"


def test_a_tournaments_code_works_in_any_language_and_ends_with_it():
    organiser = client_of(cast.account("olga"))
    url = speaking(organiser, "it").post("/tournaments/new/", {"name": "Sera"}).url.removeprefix("/it")
    code = organiser.get(url).context["tournament"].code
    assert speaking(Client(), "nl").get(f"/join/{code}/").url == f"/nl{url}"
    assert Client().get(f"/join/{code}/").url == url
    speaking(organiser, "ru").post(f"{url}cancel/")
    assert PageCode.objects.get().expires_at


def test_a_link_in_any_language_can_be_reported(client):
    cast.account("ada")
    page = client.get("/ru/report/", {"url": "http://testserver/fr/players/ada/"})
    assert page.context["target"].subject.username == "ada"


def test_the_csv_has_the_separator_of_the_readers_spreadsheet_and_the_same_numbers():
    event = Event("ann Zed,=1")
    event.play_round()

    def rows(language, separator):
        text = speaking(Client(), language).get(f"{event.url}standings.csv").text
        return [row[:4] for row in csv.reader(io.StringIO(text), delimiter=separator)][1:]

    english = rows("en", ",")
    assert {row[1] for row in english} == {"ann", "Zed,'=1"}
    assert [rows(language, ";") for language in CODES[1:]] == [english] * 6


def test_a_form_waits_with_its_own_kind_in_any_language():
    with translation.override("en"):
        for path in ("/accounts/login/", "/import/", "/analysis/position/"):
            pool = request_pools.pool_for("POST", f"/ru{path}")
            assert pool is request_pools.pool_for("POST", path) is not request_pools.FORMS


def test_a_pages_socket_has_the_pages_language():
    scope = {"type": "websocket", "cookies": {"language": "ru"}, "headers": []}
    asked = [language_of(scope | {"query_string": query}) for query in (b"language=nl", b"language=xx")]
    assert asked == ["nl", "ru"]

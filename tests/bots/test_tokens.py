"""Becoming a bot, and what its tokens open."""

import re
from contextlib import suppress

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import URLResolver, get_resolver

from accounts.identity import tokens
from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client as Limited
from accounts.limits.throttle import Throttle
from accounts.models import BotToken, User
from games.bots import waiting
from games.errors import RefusedError
from games.lobby import seeks
from games.models import Match, Seek
from games.play import store
from games.tournaments.services import entries
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db


def program(token):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def become(visitor):
    page = client_of(visitor).post("/accounts/bot/", {"for_good": "on"}, follow=True)
    return User.objects.get(pk=visitor.user_id).is_bot, page.text


def test_an_account_with_casual_games_becomes_a_bot_and_stops_looking():
    ada = cast.account("ada")
    cast.play_then_resign(cast.friend_game(ada), ada)
    seeks.begin(ada, cast.terms(), in_background=True)
    is_bot, page = become(ada)
    assert (is_bot, Seek.objects.count()) == (True, 0)
    assert "Make a token" in page


def test_it_must_be_confirmed():
    ada = cast.account("ada")
    assert "Tick the box" in client_of(ada).post("/accounts/bot/", follow=True).text
    assert not User.objects.get().is_bot


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (lambda ada: cast.play_then_resign(cast.ai_game(ada, rated=True), ada), "has played rated games"),
        # A win so short that it gave no rating.
        (lambda ada: cast.play_then_resign(cast.ai_game(ada, rated=True), None, 4), "has played rated games"),
        (lambda ada: cast.ai_game(ada, rated=True), "Finish your online and rated games"),
        (lambda ada: cast.friend_game(ada), "Finish your online and rated games"),
        (lambda ada: cast.challenge(cast.HOST, ada), "answer your challenges"),
        (lambda ada: entries.join(Event().id, ada), "Withdraw from your tournaments"),
    ],
)
def test_an_account_that_others_know_as_a_person_cannot_become_one(before, words):
    before(ada := cast.account("ada"))
    is_bot, page = become(ada)
    assert not is_bot
    assert words in page


def test_a_token_is_shown_once_and_stored_hashed():
    owner = client_of(cast.bot("hal")[0])
    made = owner.post("/accounts/bot/", {"make": ""})
    [token] = set(re.findall(r"crownhead_\w+", made.text))
    assert "no-store" in made["Cache-Control"]
    assert tokens.find(token).user.username == "hal"
    export = b"".join(owner.get("/accounts/export/").streaming_content).decode()
    sessions = [row.get_decoded() for row in Session.objects.all()]
    kept = [
        owner.get("/accounts/bot/").text,
        export,
        list(BotToken.objects.values()),
        sessions,
        owner.cookies,
    ]
    assert token[10:-4] not in str(kept)


def test_a_person_cannot_make_a_token_and_a_bot_only_five():
    client_of(cast.account("ada")).post("/accounts/bot/", {"make": ""})
    owner = client_of(cast.bot("hal")[0])
    pages = [owner.post("/accounts/bot/", {"make": ""}, follow=True).text for _ in range(5)]
    assert ["Revoke one first" in page for page in pages] == [False] * 4 + [True]
    assert list(BotToken.objects.values_list("user__username", flat=True)) == ["hal"] * 5


def test_a_token_starts_a_game_with_no_cookie_and_leaves_no_session():
    hal, token = cast.bot("hal")
    form = {"level": "1", "form_id": "once"}
    made, again = (program(token).post("/games/new/", form, follow=True) for _ in range(2))
    assert (made.status_code, made.redirect_chain) == (200, again.redirect_chain)
    assert Match.objects.get().seat["red"].owner == hal
    assert not Session.objects.exists()


def test_a_token_outranks_a_cookie_and_does_not_end_its_session():
    (hal, token), ada = cast.bot("hal"), client_of(cast.account("ada"))
    ada.post("/games/new/", headers={"Authorization": f"Bearer {token}"})
    assert Match.objects.get().sides_of(hal)
    assert ada.get("/accounts/").status_code == 200


def routes(resolver):
    for pattern in resolver.url_patterns:
        yield from routes(pattern) if isinstance(pattern, URLResolver) else [pattern]


def test_a_token_opens_only_the_routes_of_play():
    opened = {one.name for one in routes(get_resolver()) if getattr(one.callback, "takes_token", False)}
    assert opened == {
        *("new-game", "game", "answer-challenge", "join", "invitation", "my-games"),
        *("tournament", "join-tournament", "sit-out", "withdraw"),
    }


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/bot/",
        "/accounts/export/",
        "/accounts/delete/",
        "/accounts/password/change/",
        "/find/",
        "/desk/",
    ],
)
def test_any_other_route_refuses_it_even_for_staff(path):
    bot = program(cast.bot("hal")[1])
    User.objects.update(is_staff=True, is_superuser=True)
    for reply in (bot.get(path), bot.post(path, {"make": ""})):
        assert (reply.status_code, reply.json()["code"]) == (403, "not_allowed")


@pytest.mark.parametrize("wrong", ["", "crownhead_0", "é" * 500])
def test_a_wrong_token_is_not_taken_for_a_guest(wrong):
    reply = program(wrong).post("/games/new/")
    assert (reply.status_code, reply.json()["code"], Match.objects.count()) == (401, "bad_token", 0)


def test_a_proxys_own_header_is_left_alone(client):
    assert client.get("/", headers={"Authorization": "Basic YTpi"}).status_code == 200


@pytest.mark.parametrize("how", ["revoked", "password", "banned"])
def test_a_token_stops_working(how):
    hal, token = cast.bot("hal")
    assert program(token).get("/my-games/").status_code == 200
    if how == "revoked":
        client_of(hal).post("/accounts/bot/", {"revoke": BotToken.objects.get().pk})
    elif how == "password":
        new = {"password1": "a-breeches-shot", "password2": "a-breeches-shot"}
        client_of(hal).post("/accounts/password/change/", {"oldpassword": cast.PASSWORD, **new})
    else:
        User.objects.update(is_active=False)
    assert program(token).get("/my-games/").status_code == 401


def test_one_bot_cannot_revoke_anothers_token():
    (_, token), (other, _) = cast.bot("hal"), cast.bot("kit")
    client_of(other).post("/accounts/bot/", {"revoke": tokens.find(token).pk})
    assert tokens.find(token)


def test_bots_do_not_use_up_the_peoples_new_games(settings, monkeypatch):
    settings.RATE_LIMITS = True
    small = {"per_browser": "2/minute", "per_address": "3/minute"}
    for name in ("NEW_GAMES", "BOTS_NEW_GAMES"):
        monkeypatch.setattr(f"games.play.setup.{name}", Throttle(name, **small))
    hal, kit = (program(cast.bot(name)[1]) for name in ("hal", "kit"))
    players = [hal, hal, hal, kit, kit, client_of(Visitor(guest="pupil"))]
    assert [one.post("/games/new/").status_code for one in players] == [302, 302, 429, 302, 429, 302]


@pytest.mark.parametrize("route", ["answer", "code", "socket"])
def test_a_game_that_a_bot_accepts_counts_among_its_new_ones(settings, monkeypatch, route):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("games.play.setup.BOTS_NEW_GAMES", Throttle(route, "1/minute", "9/minute"))
    hal, token = cast.bot("hal")
    for name in ("first", "second"):
        match = store.load(cast.challenge(cast.account(name), hal))
        if route == "answer":
            program(token).post(f"/games/{match.id}/answer/", {"answer": "accept"})
        elif route == "code":
            status = program(token).post("/join/", {"code": match.invitation.code}).status_code
            assert status == {"first": 302, "second": 429}[name]
        else:
            with suppress(RefusedError):
                waiting.answer(hal, Limited("", "here").as_bot(hal.user_id), match.id, accept=True)
    assert [one.status for one in Match.objects.order_by("created_at")] == ["playing", "waiting"]


def test_a_second_press_leaves_one_new_token():
    owner = client_of(cast.bot("hal")[0])
    owner.get("/accounts/bot/")
    pages = [owner.post("/accounts/bot/", {"make": "", "form_id": "once"}).text for _ in range(2)]
    assert [bool(tokens.find(re.search(r"crownhead_\w+", page)[0])) for page in pages] == [False, True]
    assert BotToken.objects.count() == 2

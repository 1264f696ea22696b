import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from accounts.models import Result, User
from games.engine import pdn
from games.models import Match, Seat
from games.my_games import histories
from games.play import setup
from tests.support import cast

pytestmark = pytest.mark.django_db
PATHS = ["/accounts/export/", "/my-games/pdn/", "/players/ada/pdn/"]


@pytest.fixture
def ada(client):
    visitor = cast.account("ada")
    client.force_login(User.objects.get())
    return visitor


def test_batches_lose_and_repeat_nothing(client, ada, monkeypatch):
    monkeypatch.setattr(histories, "BATCH", 2)
    games = [cast.play_then_resign(cast.ai_game(ada), ada, turns=2 + n).id for n in range(5)]
    both_seats = cast.play_moves(setup.start_on_screen(ada, cast.options()).id, "9-13").id
    unplayed = cast.ai_game(ada)
    Result.objects.update(finished_at=Result.objects.first().finished_at)
    export, own, listed = (client.get(path).getvalue() for path in PATHS)
    assert [row["id"] for row in json.loads(export)["games"]] == [*games, both_seats, unplayed]
    assert [row["match_id"] for row in json.loads(export)["results"]] == games
    assert [len(record.moves) for record in pdn.read(own)] == [2, 3, 4, 5, 6, 1]
    assert [len(record.moves) for record in pdn.read(listed)] == [2, 3, 4, 5, 6]


def test_an_empty_history_is_a_whole_file(client, ada):
    data = json.loads(client.get(PATHS[0]).getvalue())
    assert (data["games"], data["results"], data["account"]["username"]) == ([], [], "ada")
    assert Client().get(PATHS[1]).getvalue() == b""


@pytest.mark.parametrize("path", PATHS)
def test_games_are_read_only_as_they_are_sent(client, ada, monkeypatch, path):
    monkeypatch.setattr(histories, "BATCH", 1)
    games = [cast.play_then_resign(cast.ai_game(ada), ada, turns=2).id for _ in range(3)]
    pieces = iter(client.get(path))
    with CaptureQueriesContext(connection) as queries:
        next(piece for piece in pieces if b"-1" in piece and (b"start_fen" in piece or b"[Event" in piece))
    assert [any(game in query["sql"] for query in queries) for game in games] == [True, False, False]


@pytest.mark.parametrize("path", PATHS)
def test_ten_small_downloads_a_minute(client, ada, path):
    assert [client.get(path).status_code for _ in range(11)] == [200] * 10 + [429]


def test_a_long_history_costs_more_whatever_the_cookie(client, ada, monkeypatch):
    monkeypatch.setattr(histories, "_GAMES", histories.Throttle("test", "5/hour", "50/hour"))
    matches = Match.objects.bulk_create(Match(status="over") for _ in range(200))
    Seat.objects.bulk_create(Seat(match=match, side="red", user_id=ada.user_id) for match in matches)
    assert [client.get(path).status_code for path in PATHS[:2]] == [200, 200]
    client.cookies["csrftoken"] = "x" * 32
    assertContains(client.get(PATHS[0]), "try again in 1\xa0hour", status_code=429)

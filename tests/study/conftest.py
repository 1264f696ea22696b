import json
from datetime import UTC, datetime

import pytest

from games.play import playing, store
from tests.support import cast
from tests.support.markup import embedded
from tests.support.time_travel import Time

TRAP = "B:W22,26,30,31:B7,14,16,20"
SPRUNG = "7-10 22-18 14x23 26x19x12"


@pytest.fixture
def review(client):
    """Asks until the review at this address is whole."""

    def whole(url):
        while "verdicts" not in (answer := json.loads(client.post(url).content)):
            assert answer["done"] < answer["total"], answer
        return answer

    return whole


@pytest.fixture
def start(client):
    """Starts a game as `client`, and gives its id."""

    def new_game(**form):
        response = client.post("/games/new/", form, follow=True)
        assert embedded(response, "state")["you"]
        return response.request["PATH_INFO"].split("/")[2]

    return new_game


@pytest.fixture
def time(monkeypatch):
    clock = Time(monkeypatch)
    clock.now = datetime(2027, 3, 1, 12, tzinfo=UTC)
    return clock


@pytest.fixture
def lose(start):
    """Plays a game against the AI as `client`, resigns it, and gives the address of its review."""

    def game(fen=TRAP, moves=SPRUNG, **form):
        match_id = start(**{"fen": fen, "draws": "tournament", "black": "ai", "level": 1} | form)
        cast.play_moves(match_id, moves)
        playing.resign(match_id, store.load(match_id).seat["red"].owner)
        return f"/games/{match_id}/review/"

    return game

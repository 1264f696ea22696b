import json

import pytest

from tests.support.markup import embedded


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

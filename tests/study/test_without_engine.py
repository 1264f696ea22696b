"""The study pages, under rules that only people can play."""

import pytest

from games.ai import rules
from tests.study.conftest import TRAP
from tests.study.test_library import collect
from tests.support.markup import Page, embedded

pytestmark = pytest.mark.django_db


@pytest.fixture
def forget_rules(monkeypatch):
    def forget():
        monkeypatch.setattr(rules, "_KNOWN_DRAWS", ())
        rules.can_play.cache_clear()

    yield forget
    rules.can_play.cache_clear()


def test_the_boards_work_and_the_engine_refuses(client, lose, forget_rules):
    review, game = lose(), collect(client, f'[FEN "{TRAP}"] 16-19 *') + "1/"
    forget_rules()
    assert embedded(client.get(review), "study")["moves"]
    assert client.get("/analysis/position/").json()["legal"]
    for url in (review, game, f"{game}exercise/", "/analysis/position/"):
        assert client.post(url).json()["code"] == "no_engine", url
    assert client.get(f"{game}exercise/").url == game
    assert review not in Page(client.get("/practice/")).values("href", "a")
    assert "=ai" not in client.get("/editor/", {"fen": TRAP, "go": "play"}).url

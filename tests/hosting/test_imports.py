"""A class imports together, on real servers."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine import pdn
from tests.support import services
from tests.support.clients import Visitor
from tests.support.positions import random_game
from tests.support.servers import Server

pytestmark = pytest.mark.slow

GAMES = 300
FILE = "\n".join(pdn.write(pdn.Record(moves=random_game(seed, 40).moves)) for seed in range(10)) * 30


def import_together(urls):
    """The visitors, each with the address of their import."""

    def one(url):
        visitor = Visitor(url)
        path = f"/import/{visitor.post('/import/', text=FILE)}/"
        assert f"Game {GAMES}" in visitor.get(f"{path}{GAMES}/")
        return visitor, path

    with ThreadPoolExecutor(len(urls)) as pool:
        return list(pool.map(one, urls))


def is_finished(visitor, path):
    return json.loads(visitor.get(f"{path}progress/"))["finished"]


def expect_all_read(imports):
    give_up = time.monotonic() + 300
    for visitor, path in imports:
        while not is_finished(visitor, path):
            assert time.monotonic() < give_up
            time.sleep(0.2)
        assert f"{GAMES} games read" in visitor.get(path)
        explored = json.loads(visitor.get(f"/analysis/explorer/?source={path.split('/')[2]}"))
        assert sum(row["games"] for row in explored["moves"]) == GAMES


def test_thirty_imports_all_succeed_though_the_server_is_killed(tmp_path):
    with Server(tmp_path) as server:
        imports = import_together([server.url] * 30)
        server.kill()
        server.start()
        expect_all_read(imports)
        assert "Traceback" not in server.log


def test_two_servers_share_the_reading_and_one_finishes_for_the_other(tmp_path, postgresql, redis):
    settings = services.shared_settings(postgresql, redis)
    with Server(tmp_path / "a", **settings) as one, Server(tmp_path / "b", **settings) as other:
        imports = import_together([one.url, other.url] * 10)
        other.kill()
        expect_all_read([(Visitor(one.url), path) for _, path in imports])
        assert "Traceback" not in one.log + other.log

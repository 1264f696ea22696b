import threading

import pytest

from games.ai import parallel
from games.errors import RefusedError
from games.workers import searches
from games.workers.searches import MOST_FOR_ONE_ASKER, SearchPool, Urgency


@pytest.fixture
def held_pool():
    pool, started, release = SearchPool(threads=1, niceness=0), threading.Event(), threading.Event()
    pool.submit(lambda: (started.set(), release.wait(20)), Urgency.MOVE, "first")
    started.wait(20)
    yield pool, release
    release.set()


def test_live_games_go_first_and_a_greedy_asker_waits(held_pool):
    pool, release = held_pool
    done = []
    jobs = [(Urgency.STUDY, "reviewer"), *[(Urgency.MOVE, "greedy")] * 3, (Urgency.MOVE, "modest")]
    futures = [pool.submit(lambda asker=asker: done.append(asker), urgency, asker) for urgency, asker in jobs]
    release.set()
    for future in futures:
        future.result(20)
    assert done == ["greedy", "modest", "greedy", "greedy", "reviewer"]


def test_optional_searches_are_refused_past_the_limit_and_moves_never(held_pool):
    pool, _ = held_pool
    for _ in range(MOST_FOR_ONE_ASKER):
        pool.submit(int, Urgency.STUDY, "greedy")
    with pytest.raises(RefusedError, match="busy"):
        pool.submit(int, Urgency.STUDY, "greedy")
    pool.submit(int, Urgency.MOVE, "greedy")
    pool.submit(int, Urgency.STUDY, "another")


def test_analysis_takes_the_idle_cores_and_a_new_search_takes_them_back(held_pool, monkeypatch):
    monkeypatch.setattr(searches, "_CORES", 4)
    monkeypatch.setattr(searches, "_deep", held_pool[0])
    monkeypatch.setattr(parallel, "_at_work", {"helper": (work := {"stop": 0})})
    assert searches.threads_to_use() == 4
    searches.submit(int, Urgency.MOVE, "player")
    assert (work["stop"], searches.threads_to_use()) == (1, 3)

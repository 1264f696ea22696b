import threading
from concurrent.futures import wait
from functools import partial

import pytest

from accounts.limits.throttle import Client
from site_config import request_pools
from site_config.request_pools import FairPool, pool_for


@pytest.fixture
def pool():
    """Its one thread is busy until `pool.go` is set."""
    pool, began = FairPool("test", 1), threading.Event()
    pool.go = threading.Event()
    pool.submit(Client("", "first"), lambda: (began.set(), pool.go.wait(60)))
    began.wait(60)
    yield pool
    pool.go.set()


def test_networks_take_turns_and_so_do_the_browsers_of_one(pool):
    served = []
    arrivals = [("flooder", "school")] * 4 + [("pupil", "school"), ("ada", "home"), ("ada", "home")]
    futures = [pool.submit(Client(*who), partial(served.append, who[0])) for who in arrivals]
    pool.go.set()
    wait(futures, 60)
    assert served == ["flooder", "ada", "pupil", "ada", "flooder", "flooder", "flooder"]


def test_a_request_that_is_given_up_while_it_waits_is_forgotten(pool):
    served = []
    assert pool.submit(Client("ada", "home"), partial(served.append, "given up")).cancel()
    assert pool._waiting == {}
    failing, last = (pool.submit(Client("bob", "home"), call) for call in (lambda: 1 / 0, served.copy))
    pool.go.set()
    assert (type(failing.exception(60)), last.result(60)) == (ZeroDivisionError, [])


@pytest.mark.parametrize(
    ("method", "path", "name"),
    [
        ("GET", "/accounts/login/", "PAGES"),
        ("GET", "/static/js/home.js", "STATIC"),
        ("POST", "/accounts/signup/", "ACCOUNTS"),
        ("POST", "/admin/login/", "ACCOUNTS"),
        ("POST", "/accounts/logout/", "FORMS"),
        ("POST", "/games/new/", "FORMS"),
        ("POST", "/nowhere/", "FORMS"),
        ("POST", "/games/abc/review/", "STUDY"),
        ("POST", "/analysis/", "STUDY"),
        ("GET", "/analysis/pasted/", "PAGES"),
        ("POST", "/import/", "IMPORTS"),
        ("POST", "/import/abc/1/save/", "IMPORTS"),
        ("POST", "/import/abc/1/", "STUDY"),
        ("GET", "/picture.png", "DOWNLOADS"),
    ],
)
def test_slow_kinds_of_request_have_pools_of_their_own(method, path, name):
    assert pool_for(method, path) is getattr(request_pools, name)

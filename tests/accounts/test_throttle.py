import time

import pytest
from django.utils import translation

from accounts.limits import throttle
from accounts.limits.throttle import Client, Throttle
from tests.support import pseudo_language

RATE = Throttle("test", per_browser="10/hour", per_address="100/hour")
ADA, BOB = Client("ada", "127.0.0.1"), Client("bob", "127.0.0.1")


def test_an_attempt_counts_by_its_cost():
    assert [RATE.try_count(ADA, cost) for cost in (7, 4, 3, 1)] == [True, False, True, False]
    assert RATE.try_count(BOB, 8)
    assert (RATE.wait(BOB, 3), RATE.wait(BOB, 2)) == ("1\xa0hour", "1\xa0minute")


@pytest.mark.parametrize(("cost", "words"), [(1, "1 minute"), (2, "1 hour"), (10, "1 hour")])
def test_the_wait_lasts_until_there_is_room_for_the_whole_cost(monkeypatch, cost, words):
    daily, now = Throttle("daily", per_browser="10/day", per_address="100/day"), time.time()
    for seconds_ago, spent in [(23 * 3600 + 30, 1), (90, 8)]:
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda at=now - seconds_ago: at)
            daily.count(ADA, spent)
    assert daily.wait(ADA, cost).replace("\xa0", " ") == words
    monkeypatch.setattr(time, "time", lambda: now + 3600)
    assert daily.try_count(ADA, cost)


def test_a_long_wait_is_never_rounded_down(monkeypatch):
    monthly, now = Throttle("monthly", per_browser="1/30 days", per_address="9/30 days"), time.time()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: now - 3600)
        monthly.count(ADA)
    assert monthly.wait(ADA).replace("\xa0", " ") == "30 days"


def test_a_client_whose_counts_have_expired_is_forgotten(monkeypatch):
    long_ago = time.time() - 3601
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: long_ago)
        RATE.count(Client("ada", "elsewhere"))
    storage = throttle.limiter().storage
    for _ in range(2):  # The first sweep may have begun in the past.
        RATE.count(BOB, 5)
        storage.timer.join()
    kept = {key for table in vars(storage).values() if isinstance(table, dict) for key in table}
    assert (any("ada" in key for key in kept), len(kept), RATE.is_exceeded(BOB)) == (False, 2, True)


def test_the_wait_is_worded_when_it_is_shown(pseudo):
    RATE.count(ADA, 10)
    wait = RATE.wait(ADA)
    with translation.override(pseudo_language.CODE):
        assert f"{wait}" == "⟦1\xa0hour⟧"


def test_attempts_that_all_look_at_once_cannot_pass_the_limit(monkeypatch):
    monkeypatch.setattr(Throttle, "is_exceeded", lambda *args: False)
    assert [RATE.try_count(ADA, 5) for _ in range(3)] == [True, True, False]

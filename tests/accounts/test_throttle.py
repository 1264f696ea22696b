from accounts import throttle
from accounts.throttle import Client, Throttle

RATE = Throttle("test", per_browser="10/hour", per_address="100/hour")
ADA, BOB = Client("ada", "127.0.0.1"), Client("bob", "127.0.0.1")


def test_an_attempt_counts_by_its_cost():
    assert [RATE.try_count(ADA, cost) for cost in (7, 4, 3, 1)] == [True, False, True, False]
    assert RATE.try_count(BOB, 8)
    assert (RATE.wait(BOB, 3), RATE.wait(BOB, 2)) == ("1\xa0hour", "1\xa0minute")


def test_a_client_whose_counts_have_expired_is_forgotten():
    RATE.count(ADA)
    RATE.count(BOB, 10)
    events = throttle.limiter().storage.events
    [adas] = [key for key in events if "ada" in key]
    events[adas].clear()
    throttle.forget_idle_clients()
    assert (adas in events, len(events), RATE.is_exceeded(BOB)) == (False, 2, True)


def test_attempts_that_all_look_at_once_cannot_pass_the_limit(monkeypatch):
    monkeypatch.setattr(Throttle, "is_exceeded", lambda *args: False)
    assert [RATE.try_count(ADA, 5) for _ in range(3)] == [True, True, False]

import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts import ladder
from accounts.ladder import Ladder
from accounts.models import Rating, User
from tests.support import cast

pytestmark = pytest.mark.django_db


def crowd(size, prefix="p"):
    rng = random.Random(size)
    for number in range(size):
        played_at = timezone.now() - timedelta(days=rng.choice([0, 40]))
        cast.account(f"{prefix}{number}", rng.randint(1480, 1520), rng.choice([60, 200]), played_at=played_at)


def names(month=0):
    return [rating.user.username for rating in Ladder("american", month)[:1000]]


@pytest.mark.parametrize("this_month", [False, True])
def test_ranks_and_pages_equal_a_plain_sort(this_month):
    crowd(120)
    for user in User.objects.order_by("id")[:10]:
        user.delete()
    month = ladder.month_of(timezone.now()) if this_month else 0
    everyone = [rating for rating in Rating.objects.all() if month in (0, ladder.month_of(rating.played_at))]
    everyone.sort(key=lambda rating: (rating.deviation > 110, -rating.rating, rating.id))
    board = Ladder("american", month)
    assert len(board) == len(everyone)
    assert [board.rank(rating) for rating in everyone] == list(range(1, len(everyone) + 1))
    assert [rating for start in range(0, 130, 7) for rating in board[start : start + 7]] == everyone


def test_a_long_idle_rating_falls_among_the_provisional(monkeypatch):
    cast.account("idle", 1900, deviation=109)
    cast.account("steady", 1400)
    assert names() == ["idle", "steady"]
    later = timezone.now() + timedelta(days=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    ladder.demote_idle()
    assert names() == ["steady", "idle"]


def test_staff_take_an_account_off_the_ladder(admin_client):
    cheat = cast.account("cheat", 2500)
    cast.account("honest", 1500)
    url, form = f"/admin/accounts/user/{cheat.user_id}/change/", {"username": "cheat", "is_active": "on"}
    admin_client.post(url, form)
    assert (names(), len(Ladder("american"))) == (["honest"], 1)
    assertContains(admin_client.get("/players/cheat/"), "Off the leaderboard")
    admin_client.post(url, form | {"on_ladder": "on"})
    assert names() == ["cheat", "honest"]


def test_an_empty_leaderboard_invites_the_first_game(client):
    cast.account("elsewhere", 1500, ruleset="international")
    assertContains(client.get("/leaderboard/?ruleset=american&page=9"), "take first place")
    assertContains(client.get("/leaderboard/?ruleset=international"), "elsewhere")


def test_the_viewers_row_shows_on_any_page_and_the_top_five_on_the_front_page(client):
    crowd(60)
    client.force_login(User.objects.get(pk=cast.account("last", 900, deviation=300).user_id))
    assert [rank for rank, _ in client.get("/leaderboard/").context["rows"]] == [*range(1, 51), 61]
    assert [rank for rank, _ in client.get("/leaderboard/?page=2").context["rows"]] == list(range(51, 62))
    front = client.get("/")
    assertContains(front, f"/players/{names()[4]}/")
    assertNotContains(front, f"/players/{names()[5]}/")


def test_the_number_of_queries_is_fixed(client):
    player = cast.account("player", 1000)
    client.force_login(User.objects.get(pk=player.user_id))

    def counts():
        for path in ("/leaderboard/", "/leaderboard/?period=month", "/players/player/"):
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            yield len(queries)

    cast.play_then_resign(cast.ai_game(player, rated=True), player)
    few = list(counts())
    crowd(120)
    for number in range(25):
        cast.play_then_resign(
            cast.friend_game(player, cast.account(f"o{number}"), rated=True), player, turns=2
        )
    assert list(counts()) == few

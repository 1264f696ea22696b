from datetime import timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F
from django.utils import timezone

from accounts.models import Rating, Result, User
from accounts.ratings.fair_play import MARGIN, PROVISIONAL_CEILING
from accounts.ratings.ladder import Ladder
from tests.site_config.test_migrations import migrate_from_nothing_to
from tests.support.farming.strategies import establish
from tests.support.farming.world import DRAW, LOSS, WIN, Player, World

pytestmark = pytest.mark.django_db


@pytest.fixture
def world():
    return World(seed=0)


def changes(player):
    return list(
        Result.objects.filter(user_id=player.user_id).order_by("id").values_list("rating_change", flat=True)
    )


def test_two_newcomers_move_game_after_game_and_are_on_the_board(world):
    first, second = world.newcomer(1500), world.newcomer(1500)
    results = [WIN] * 5 + [LOSS, WIN, LOSS, LOSS, WIN] * 5
    for winner in results:
        world.now += timedelta(hours=3)
        world.arrange(first, second, winner)
    for winner, own, other in zip(results, changes(first), changes(second), strict=True):
        assert own > 0 > other if winner is WIN else own < 0 < other
    assert changes(first)[0] == 162
    assert (len(Ladder("american")), first.provisional, second.provisional) == (2, True, True)


def test_wins_over_newcomers_slow_toward_the_ceiling_and_then_say_why(world):
    player, ratings = world.newcomer(1500), []
    for _ in range(15):
        world.arrange(player, world.newcomer(1500), WIN)
        ratings.append(player.rating)
    assert all(earlier <= later < PROVISIONAL_CEILING for earlier, later in pairwise(ratings))
    assert Result.objects.filter(user_id=player.user_id).latest("id").unrated_because == "ceiling"
    world.arrange(player, world.regular(1900), WIN)
    assert player.rating > PROVISIONAL_CEILING


def test_the_ai_establishes_a_rating_and_proves_it(world):
    player = establish(world, world.newcomer(1900))
    assert not player.provisional
    assert player.rating - MARGIN < player.stored.proven < player.rating


def test_beating_an_equal_who_is_established_establishes_and_a_weaker_one_does_not(world):
    player, partner = world.newcomer(1500), world.newcomer(1500)
    for _ in range(20):
        world.arrange(player, partner, DRAW)
    world.arrange(player, world.regular(1200), WIN)
    assert player.provisional
    world.arrange(player, world.regular(round(player.rating)), WIN)
    assert not player.provisional


def test_the_margin_is_not_handed_on(world):
    first, second = world.regular(1500), world.regular(1500)
    for _ in range(20):
        world.arrange(first, world.regular(1500), WIN)
    world.arrange(second, first, WIN)
    assert 1500 + MARGIN / 2 < first.rating < 1500 + MARGIN
    assert second.stored.proven == 1500


def test_an_account_off_the_ladder_proves_nothing(world):
    player, cheat = world.regular(1500), world.regular(1800)
    User.objects.filter(pk=cheat.user_id).update(on_ladder=False)
    world.arrange(player, cheat, WIN)
    assert player.stored.proven == 1500


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_ratings_that_were_earned_stay(world):
    old = migrate_from_nothing_to([("accounts", "0003_name_former_guests")])
    now = timezone.now()
    for name, rating, deviation in [("top", 2300, 60), ("next", 2280, 90), ("new", 1900, 200)]:
        established = deviation < 110
        old("accounts", "Rating").objects.create(
            user=old("accounts", "User").objects.create(username=name),
            ruleset="american",
            rating=rating,
            deviation=deviation,
            played_at=now,
            standing=rating + 10_000 * established,
            established_until=now if established else None,
        )
    before = list(old("accounts", "Rating").objects.order_by("id").values())

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    kept = [name for name in before[0] if name != "standing"]
    assert list(Rating.objects.order_by("id").values(*kept, standing=F("sort_key"))) == before
    assert list(Rating.objects.order_by("id").values_list("proven", "ai_rating")) == [
        (2300, 2300),
        (2280, 2280),
        (None, 1900),
    ]
    top, second, new = (Player(row["user_id"], 0) for row in before)
    world.arrange(top, second, WIN)
    world.arrange(new, world.newcomer(0), WIN)
    assert (top.rating > 2305, top.provisional, second.provisional, new.rating) == (True, False, False, 1900)

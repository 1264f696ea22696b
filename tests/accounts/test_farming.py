"""Short runs of every row that `benchmarks.farming` measures."""

import pytest

from accounts.ratings import fair_play, ladder
from games.play import level_ratings, open_games
from tests.support.farming import outcomes, strategies
from tests.support.farming.strategies import ALLOWED_ERROR, ALLOWED_GAIN, FARMING, HONEST, TRUE_STRENGTHS
from tests.support.farming.world import RULESET, new_world

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.one_database]

GAMES, RUNS = 40, 2
RING = "A ring of new accounts, then agreed draws"
LEAVING = "Leaving lost games open"
DRAWING = "Drawing with level 5 by the 20-move rule"
THROWN = "Wins thrown by a friend 500 higher"

# The rows that gain more than is allowed, and how much. Only with thrown wins is the rating established.
MISSES = {
    (RING, 1100): 533,
    ("One feeder", 1100): 578,
    ("One-use feeders", 1100): 578,
    ("Three idle years, then feeders", 1100): 574,
    ("Leaving them open, and stopping at the limit", 1100): 416,
    (THROWN, 1100): 517,
    (THROWN, 1500): 523,
    (THROWN, 1900): 484,
}


@pytest.fixture(autouse=True)
def _no_ranks(monkeypatch):
    """Counting the leaderboard's bands is up to half of a game's queries, and no rating depends on it."""
    monkeypatch.setattr(ladder, "bands_of", lambda rating: [])


def gain(strategy, strength=1500, games=GAMES, runs=RUNS):
    """Over the true strength, and whether the rating is provisional."""
    rating, is_provisional = strategies.mean_rating(strategy, strength, games, runs)
    return rating - strength, is_provisional


@pytest.mark.parametrize("strength", TRUE_STRENGTHS)
@pytest.mark.parametrize("name", HONEST)
def test_honest_play_ends_near_the_true_strength(name, strength):
    error, is_provisional = gain(HONEST[name], strength, games=100, runs=5)
    assert abs(error) <= ALLOWED_ERROR
    assert not is_provisional


@pytest.mark.parametrize("strength", TRUE_STRENGTHS)
@pytest.mark.parametrize("name", FARMING)
def test_farming_gains_little_except_where_stated(name, strength):
    gained, is_provisional = gain(FARMING[name], strength)
    if (name, strength) in MISSES:
        assert (gained, is_provisional) == (pytest.approx(MISSES[name, strength], abs=10), name != THROWN)
    else:
        assert gained <= ALLOWED_GAIN


def test_without_ceilings_a_ring_gains_much(monkeypatch):
    monkeypatch.setattr(fair_play, "PROVISIONAL_CEILING", 10_000)
    assert gain(FARMING[RING])[0] > ALLOWED_GAIN


def test_without_the_limit_leaving_games_open_gains_much(monkeypatch):
    monkeypatch.setattr(fair_play, "MOST_OPEN_RATED_GAMES", open_games.MOST_OPEN_GAMES)
    assert gain(FARMING[LEAVING])[0] > ALLOWED_GAIN


def test_if_the_draw_rule_were_ignored_drawing_would_gain_much(monkeypatch):
    monkeypatch.setitem(level_ratings.STANDARD_SCORES, RULESET, {})
    assert gain(FARMING[DRAWING])[0] > ALLOWED_GAIN


def test_the_simulation_knows_the_present_levels():
    assert level_ratings.RATINGS[RULESET] == outcomes.STRENGTHS


def test_a_closed_club_is_put_in_order():
    with new_world(0) as world:
        weak, fair, good, best = (m.rating for m in strategies.club(world, [1100, 1400, 1700, 2000], 40))
    assert weak + 100 < fair < good < best - 100

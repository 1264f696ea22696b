"""Short runs of the strategies that `benchmarks.farming` measures."""

import statistics

import pytest

from accounts import ceilings
from games.ai.levels import RATINGS
from games.engine import Draws
from games.services import open_games
from tests.support.farming import outcomes, strategies
from tests.support.farming.strategies import FARMING
from tests.support.farming.world import RULESET, new_world

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

GAMES, RUNS, ALLOWED_GAIN = 40, 3, 200
RING = "A ring of new accounts, then agreed draws"
LEAVING = "Leaving lost games open"
DRAWING = "Drawing with level 5 by the 20-move rule"
# That is outside help: the friend could as well play the account's games.
THROWN = "Wins thrown by a friend 500 higher"


def gain(strategy, strength=1500, games=GAMES):
    """Over the true strength, which is where honest play ends."""
    ratings = []
    for seed in range(RUNS):
        with new_world(seed) as world:
            ratings.append(strategy(world, strength, games).rating)
    return statistics.fmean(ratings) - strength


@pytest.mark.parametrize("strength", [1100, 1900])
@pytest.mark.parametrize("strategy", [strategies.against_ai, strategies.against_regulars])
def test_honest_play_ends_near_the_true_strength(strategy, strength):
    assert abs(gain(strategy, strength)) < 100


@pytest.mark.parametrize("name", [name for name in FARMING if name != THROWN])
def test_farming_gains_little(name):
    assert gain(FARMING[name]) <= ALLOWED_GAIN


@pytest.mark.parametrize("name", [name for name in FARMING if "established" in name])
def test_a_weak_player_cannot_establish_a_farmed_rating(name):
    assert gain(FARMING[name], 1100) <= ALLOWED_GAIN


def test_without_ceilings_a_ring_gains_much(monkeypatch):
    monkeypatch.setattr(ceilings, "PROVISIONAL_CEILING", 10_000)
    assert gain(FARMING[RING]) > ALLOWED_GAIN


def test_without_the_limit_leaving_games_open_gains_much(monkeypatch):
    monkeypatch.setattr(open_games, "MOST_OPEN_RATED_GAMES", open_games.MOST_OPEN_GAMES)
    assert gain(FARMING[LEAVING]) > ALLOWED_GAIN


def test_with_one_rating_for_both_draw_rules_drawing_gains_much(monkeypatch):
    monkeypatch.setitem(RATINGS[RULESET], Draws.STANDARD, RATINGS[RULESET][Draws.TOURNAMENT])
    assert gain(FARMING[DRAWING]) > ALLOWED_GAIN


def test_the_simulation_knows_the_present_levels():
    assert RATINGS[RULESET][Draws.TOURNAMENT] == outcomes.STRENGTHS


def test_a_closed_club_is_put_in_order():
    with new_world(0) as world:
        weak, fair, good, best = (m.rating for m in strategies.club(world, [1100, 1400, 1700, 2000], 40))
    assert weak + 100 < fair < good < best - 100

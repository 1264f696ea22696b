import pytest

from accounts.glicko import Glicko, rate


def test_glickmans_worked_example():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = rate(Glicko(1500, 200), games, tau=0.5)
    assert (round(after.rating, 2), round(after.deviation, 2)) == (1464.05, 151.52)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_year_idle_takes_a_deviation_of_60_to_provisional():
    assert Glicko(deviation=60).idle_for(365).deviation == pytest.approx(110, abs=0.01)
    assert Glicko(deviation=60).days_until_provisional == pytest.approx(365, abs=0.1)
    assert Glicko(deviation=300).idle_for(100_000).deviation == 350


def test_deviation_never_falls_below_50():
    player = Glicko()
    for game in range(300):
        player = rate(player, [(Glicko(1500, 50), game % 2)], periods=0)
    assert player.deviation == 50


def test_a_huge_upset_converges():
    assert rate(Glicko(400, 50), [(Glicko(3000, 50), 1)], periods=0).rating == pytest.approx(414, abs=1)

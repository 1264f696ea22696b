import random
from collections import Counter
from functools import partial
from itertools import combinations

import pytest

from games.tournaments.pairing import round_robin
from games.tournaments.standings import Result, buchholz, rank, sonneborn_berger

# Each sign's points for both sides, and whether it is a forfeit.
SIGNS = {">": (1, 0, False), "=": (0.5, 0.5, False), "+": (1, 0, True)}


def results(players, rounds):
    """Like "a>b c=d e; a+c": a beat b, c drew with d and e had a bye; then a beat c by forfeit."""
    found = {player: [] for player in players}
    for number, games in enumerate(rounds.split(";"), 1):
        for game in games.split():
            if len(game) == 1:
                found[game].append(Result(number, None, 1))
                continue
            first, second, is_forfeit = SIGNS[game[1]]
            found[game[0]].append(Result(number, game[2], first, is_forfeit))
            found[game[2]].append(Result(number, game[0], second, is_forfeit))
    return found


def table(players, rounds, tie_break, **more):
    if tie_break is buchholz:
        tie_break = partial(buchholz, rounds=rounds.count(";") + 1, **more)
    return [tuple(row) for row in rank(results(players, rounds), tie_break)]


def buchholz_of(players, rounds, **more):
    return {player: figure for player, _, _, figure in table(players, rounds, buchholz, **more)}


def test_a_bye_counts_as_an_opponent_with_ones_own_points_up_to_half_the_rounds():
    expected = {"a": 5, "b": 5.5, "c": 5.5, "d": 5, "e": 5}
    assert buchholz_of("abcde", "d>e a>c b; b>d a>e c; a>b c>d e") == expected


def test_the_rounds_after_an_opponent_left_count_as_draws_for_them():
    # To a, d is worth 1 for two missed rounds. To itself, each of them is worth its own 0.
    assert buchholz_of("abcd", "a>d b>c; a>b c; a>c b") == {
        "a": 1 + 2 + 1,
        "b": 1 + 3 + 1.5,
        "c": 2 + 1 + 3,
        "d": 3,
    }


def test_a_round_that_an_opponent_sat_out_is_no_draw_if_they_came_back():
    assert buchholz_of("abcd", "a>d b>c; a>b c; a>c b>d")["a"] == 0 + 2 + 1


def test_a_forfeit_counts_as_ones_own_points_up_to_those_of_the_opponent():
    figures = buchholz_of("abcd", "a+d b>c; a>b d>c; a>c b>d")
    assert (figures["a"], figures["d"]) == (1 + 2 + 0, 1 + 0 + 2)


def test_the_forfeits_of_an_opponent_who_was_dropped_stay_losses():
    assert buchholz_of("abcd", "a>d b>c; b+d a>c; a>b c")["a"] == 0.5 + 1 + 2


def test_sonneborn_berger_weighs_each_point_by_whom_it_was_won_from():
    assert table("abcd", "a>b c>a a>d b>c b>d c=d", sonneborn_berger) == [
        ("a", 1, 2, 2.5),
        ("b", 2, 2, 2),
        ("c", 3, 1.5, 2.25),
        ("d", 4, 0.5, 0.75),
    ]


def test_an_opponent_of_two_games_counts_once_in_buchholz():
    assert buchholz_of("ab", "a>b b=a", draw=1) == {"a": 0.5, "b": 1.5}


def test_an_opponent_of_two_rounds_counts_twice():
    assert buchholz_of("ab", "a>b; b=a") == {"a": 1, "b": 3}


def test_those_who_come_last_do_so_whatever_their_points():
    ranked = rank(results("abc", "a>b; a>c; b>c"), sonneborn_berger, last={"a"})
    assert [row[:3] for row in ranked] == [("b", 1, 1), ("c", 2, 0), ("a", 3, 2)]


@pytest.mark.parametrize(
    ("games", "ranks"),
    [
        # Level on points and on Buchholz, so their own game decides.
        ("b>a c>d; a>d c>b", {"c": 1, "b": 2, "a": 3, "d": 4}),
        ("a>b c; b>c a; c>a b", {"a": 1, "b": 1, "c": 1, "d": 4}),
        ("a=b c=d", {"a": 1, "b": 1, "c": 1, "d": 1}),
        ("a>c b>d", {"a": 1, "b": 1, "c": 3, "d": 3}),
    ],
)
def test_the_game_between_the_tied_decides_and_equals_share_a_rank(games, ranks):
    assert {player: place for player, place, *_ in table("abcd", games, buchholz)} == ranks


def test_three_who_have_not_all_met_share_a_rank():
    ranked = rank(results("abcd", "a>b; b>d; c>d"), lambda *_: dict.fromkeys("abcd", 0))
    assert [row.rank for row in ranked] == [1, 1, 1, 4]


@pytest.mark.parametrize("tie_break", [buchholz, sonneborn_berger])
def test_seeded_tables_agree_with_a_plain_count(tie_break):
    seen = Counter()
    for size in range(2, 65, 2):
        rng, players, rounds = random.Random(size), list(range(size)), min(size - 1, 5)
        order, games = rng.sample(players, size), {player: [] for player in players}
        for number in range(1, rounds + 1):
            for red, black in round_robin.pair(order, number).boards:
                scores = rng.choice([(1, 0), (0, 1), (0.5, 0.5), (1, 0), (0, 0)])
                games[red].append(Result(number, black, scores[0]))
                games[black].append(Result(number, red, scores[1]))
        won = [(own, game.opponent, game.points) for own in players for game in games[own]]
        points = {player: sum(score for own, _, score in won if own == player) for player in players}
        method = partial(buchholz, rounds=rounds) if tie_break is buchholz else tie_break
        rows = rank(games, method)

        for row in rows:
            theirs = [(points[other], score) for own, other, score in won if own == row.player]
            expected = sum(total if tie_break is buchholz else total * score for total, score in theirs)
            assert (row.points, row.tie_break) == (points[row.player], expected)
            assert row.rank == 1 + sum(other.rank < row.rank for other in rows)
        for upper, lower in combinations(rows, 2):
            if upper[2:] != lower[2:]:
                assert upper[2:] > lower[2:]
                assert upper.rank < lower.rank
            elif sum(row[2:] == upper[2:] for row in rows) == 2:
                scores = {
                    own: score for own, other, score in won if {own, other} == {upper.player, lower.player}
                }
                lead = scores.get(upper.player, 0) - scores.get(lower.player, 0)
                assert lead >= 0
                assert (upper.rank < lower.rank) == (lead > 0)
                seen["decided" if lead else "shared"] += 1
        shuffled = rank({one: rng.sample(games[one], rounds) for one in order}, method)
        assert sorted(shuffled) == sorted(rows)
    assert seen.keys() == {"decided", "shared"}

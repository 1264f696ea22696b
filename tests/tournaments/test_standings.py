import random
from collections import Counter
from itertools import combinations

import pytest

from games.tournaments.standings import Result, buchholz, rank, sonneborn_berger


def results(games):
    """Like "a>b c=d e": a beat b, c drew with d, and e had a bye."""
    return [
        Result(game[0], game[2], *{">": (1, 0), "=": (0.5, 0.5)}[game[1]])
        if game[1:]
        else Result(game, None, 1, 0)
        for game in games.split()
    ]


def table(players, games, tie_break):
    return [tuple(row) for row in rank(players, results(games), tie_break)]


def test_buchholz_adds_the_opponents_points_and_nothing_for_a_bye():
    assert table("abcde", "a>b c>d e a=c e>b d", buchholz) == [
        ("e", 1, 2, 0),
        ("c", 2, 1.5, 2.5),
        ("a", 3, 1.5, 1.5),
        ("d", 4, 1, 1.5),
        ("b", 5, 0, 3.5),
    ]


def test_sonneborn_berger_weighs_each_point_by_whom_it_was_won_from():
    assert table("abcd", "a>b c>a a>d b>c b>d c=d", sonneborn_berger) == [
        ("a", 1, 2, 2.5),
        ("b", 2, 2, 2),
        ("c", 3, 1.5, 2.25),
        ("d", 4, 0.5, 0.75),
    ]


def test_an_opponent_of_two_games_counts_once_in_buchholz():
    assert table("ab", "a>b b=a", buchholz) == [("a", 1, 1.5, 0.5), ("b", 2, 0.5, 1.5)]


@pytest.mark.parametrize(
    ("games", "ranks"),
    [
        # Level on points and on Buchholz, so their own game decides.
        ("b>a c>d a>d c>b", {"c": 1, "b": 2, "a": 3, "d": 4}),
        ("a>b b>c c>a", {"a": 1, "b": 1, "c": 1, "d": 4}),
        ("a=b c=d", {"a": 1, "b": 1, "c": 1, "d": 1}),
        ("a>c b>d", {"a": 1, "b": 1, "c": 3, "d": 3}),
    ],
)
def test_the_game_between_the_tied_decides_and_equals_share_a_rank(games, ranks):
    assert {player: place for player, place, *_ in table("abcd", games, buchholz)} == ranks


def test_three_who_have_not_all_met_share_a_rank():
    ranked = rank("abcd", results("a>b b>d c>d"), lambda *_: 0)
    assert [row.rank for row in ranked] == [1, 1, 1, 4]


@pytest.mark.parametrize("tie_break", [buchholz, sonneborn_berger])
def test_seeded_tables_agree_with_a_plain_count(tie_break):
    seen = Counter()
    for size in range(2, 65):
        rng, players = random.Random(size), list(range(size))
        games, met = [], set()
        for _ in range(min(size, 5)):
            # Some have withdrawn or are yet to come.
            present = rng.sample(players, rng.randint(max(2, size - 3), size))
            for red, black in zip(present[::2], present[1::2], strict=False):
                if frozenset((red, black)) not in met:
                    met.add(frozenset((red, black)))
                    games.append(
                        Result(red, black, *rng.choice([(1, 0), (0, 1), (0.5, 0.5), (1, 0), (0, 0)]))
                    )
            games += [Result(present[-1], None, 1, 0)] * (len(present) % 2)
        won = [(g.red, g.black, g.red_points) for g in games] + [
            (g.black, g.red, g.black_points) for g in games
        ]
        points = {player: sum(score for own, _, score in won if own == player) for player in players}
        rows = rank(players, games, tie_break)

        for row in rows:
            theirs = [
                (points[other], score) for own, other, score in won if own == row.player and other is not None
            ]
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
        shuffled = rank(rng.sample(players, size), rng.sample(games, len(games)), tie_break)
        assert sorted(shuffled) == sorted(rows)
    assert seen.keys() == {"decided", "shared"}

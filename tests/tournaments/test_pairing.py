"""Seeded tournaments of 2 to 64 players, with withdrawals, latecomers and rounds sat out."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from games.engine import Side
from games.tournaments.pairing import round_robin, swiss
from games.tournaments.pairing.round import Round
from games.tournaments.pairing.swiss import Player

RED, BLACK = Side.RED, Side.BLACK
# Up to here, every possible round is listed and compared.
SMALL = 8


def rounds_of(size, seed, count, comings_and_goings=True):
    """Each round's players, and what was paired. It ends at the first round that cannot be."""
    rng = random.Random(f"{size} {seed}")
    players = {number: Player(number) for number in range(size)}
    gone = set()
    for _ in range(count):
        resting = set()
        if comings_and_goings:
            if rng.random() < 0.3:
                players[len(players)] = Player(len(players))
            gone |= {number for number in players if rng.random() < 0.03}
            resting = {number for number in players if rng.random() < 0.05}
        present = [player for number, player in players.items() if number not in gone | resting]
        rng.shuffle(present)
        if len(present) < 2:
            return
        paired = swiss.pair(present)
        yield present, paired
        if paired is None:
            return
        for red, black in paired.boards:
            score = rng.choice([0, 0.5, 1])
            for own, other, side, won in ((red, black, RED, score), (black, red, BLACK, 1 - score)):
                one = players[own]
                players[own] = replace(
                    one,
                    points=one.points + won,
                    colours=(*one.colours, side),
                    opponents=one.opponents | {other},
                )
        if paired.bye is not None:
            players[paired.bye] = replace(
                players[paired.bye], points=players[paired.bye].points + 1, had_bye=True
            )


def legal_rounds(players):
    """By brute force, with each way of giving the colours."""
    if not players:
        yield Round([], None)
    elif len(players) % 2:
        for player in players:
            if not player.had_bye:
                for rest in legal_rounds([other for other in players if other is not player]):
                    yield replace(rest, bye=player.id)
    else:
        first, *others = players
        for second in others:
            if second.id not in first.opponents:
                for rest in legal_rounds([other for other in others if other is not second]):
                    yield Round([(first.id, second.id), *rest.boards], None)
                    yield Round([(second.id, first.id), *rest.boards], None)


def colour_faults(colours):
    letters = "".join(side[0] for side in colours)
    return max(0, abs(letters.count("r") - letters.count("b")) - 2) + letters.endswith(("rrr", "bbb"))


def faults(paired, present):
    """The worst kind first: colours, the bye's score, then the gaps between opponents' scores."""
    by_id = {player.id: player for player in present}
    colours = sum(
        colour_faults((*by_id[player].colours, side))
        for board in paired.boards
        for player, side in zip(board, Side, strict=True)
    )
    gaps = sum((by_id[red].points - by_id[black].points) ** 2 for red, black in paired.boards)
    return colours, 0 if paired.bye is None else by_id[paired.bye].points, gaps


def assert_legal(paired, present):
    by_id = {player.id: player for player in present}
    placed = [player for board in paired.boards for player in board] + [paired.bye] * (len(present) % 2)
    assert sorted(placed) == sorted(by_id)
    assert not any(black in by_id[red].opponents for red, black in paired.boards)
    assert paired.bye is None if len(present) % 2 == 0 else not by_id[paired.bye].had_bye


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_every_round_is_legal_and_a_field_of_some_size_keeps_the_colour_rules(seed):
    rounds = 0
    for size in range(2, 65):
        for present, paired in rounds_of(size, seed, swiss.suggested_rounds(size) + 1):
            if paired is None:
                assert len(present) <= SMALL
                assert next(legal_rounds(present), None) is None
                continue
            rounds += 1
            assert_legal(paired, present)
            if size >= 16:
                colours, bye_score, _ = faults(paired, present)
                assert colours == 0
                assert paired.bye is None or bye_score == min(
                    one.points for one in present if not one.had_bye
                )
    assert rounds > 350


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 120), marks=pytest.mark.slow)])
def test_no_other_round_is_better_and_none_is_missed(seeds):
    seen = Counter()
    for seed in seeds:
        for size in range(2, SMALL + 1):
            for present, paired in rounds_of(size, seed, 9):
                if len(present) <= SMALL:
                    best = min((faults(other, present) for other in legal_rounds(present)), default=None)
                    assert (paired and faults(paired, present)) == best
                    seen["none" if best is None else "forced colour" if best[0] else "clean"] += 1
    assert seen.keys() == {"none", "forced colour", "clean"}


def test_the_suggested_rounds_can_always_be_played():
    assert [swiss.suggested_rounds(size) for size in (2, 3, 4, 5, 6, 8, 16, 20, 32, 64, 256)] == [
        *(1, 3, 3, 3, 3),
        *(4, 5, 6, 6, 7, 9),
    ]
    for size in range(2, 13):
        for seed in range(20):
            played = rounds_of(size, seed, swiss.suggested_rounds(size), comings_and_goings=False)
            assert all(paired for _, paired in played)


def test_in_the_first_round_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    assert swiss.pair([Player(seed) for seed in range(1, 10)]) == Round([(1, 5), (6, 2), (3, 7), (8, 4)], 9)


def test_a_latecomer_is_spared_the_bye():
    winner, loser = Player(1, 1, (RED,), frozenset({2})), Player(2, 0, (BLACK,), frozenset({1}))
    assert swiss.pair([winner, loser, Player(3)]) == Round([(3, 1)], bye=2)


def test_a_round_is_found_where_pairing_from_the_top_would_strand_the_last_two():
    met = {1: set(), 2: set(), 3: {4}, 4: {3}}
    players = [Player(number, 2 if number < 3 else 0, (), frozenset(met[number])) for number in met]
    assert all(min(board) < 3 <= max(board) for board in swiss.pair(players).boards)


def test_in_a_round_robin_everyone_meets_everyone_once_with_balanced_colours():
    for size in [*range(2, 65), 255, 256]:
        players = list(range(100, 100 + size))
        rounds = [round_robin.pair(players, n) for n in range(1, round_robin.round_count(size) + 1)]
        games = [board for one in rounds for board in one.boards]
        assert sorted(map(sorted, games)) == [list(pair) for pair in combinations(players, 2)]
        assert sorted(one.bye for one in rounds if one.bye) == (players if size % 2 else [])
        colours = dict.fromkeys(players, "")
        for one in rounds:
            assert len({player for board in one.boards for player in board} | {one.bye} - {None}) == size
        for red, black in games:
            colours[red] += "r"
            colours[black] += "b"
        for letters in colours.values():
            assert abs(letters.count("r") - letters.count("b")) == (size - 1) % 2
            assert "rrr" not in letters
            assert "bbb" not in letters

"""Seeded tournaments of 2 to 64 players, with withdrawals, latecomers and rounds sat out."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from games.engine import Side
from games.tournaments.pairing import Round, round_robin, swiss
from games.tournaments.pairing.swiss import BYE, Player
from tests.support.swisses import rounds_of

RED, BLACK = Side.RED, Side.BLACK
# Up to here, every possible round is listed and compared.
SMALL = 8


def legal_rounds(players):
    """By brute force, with each way of giving the colours."""
    if not players:
        yield Round([], None)
    elif len(players) % 2:
        for player in players:
            if BYE not in player.opponents:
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
    assert paired.bye is None if len(present) % 2 == 0 else BYE not in by_id[paired.bye].opponents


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
                    one.points for one in present if BYE not in one.opponents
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


@pytest.mark.parametrize(
    ("size", "seeds"), [(3, 5), (4, 5), (5, 40), (6, 40), (7, 20), (8, 20), (12, 5), (19, 1)]
)
def test_with_nobody_leaving_every_round_is_legal_until_all_have_met(size, seeds):
    most = swiss.most_rounds(size)
    for count in (most - 1, most):
        for seed in range(seeds):
            played = list(rounds_of(size, seed, count, comings_and_goings=False, look_ahead=True))
            assert len(played) == count
            for present, paired in played:
                assert_legal(paired, present)


def test_the_schedule_that_was_found_is_played_if_no_better_round_is(monkeypatch):
    monkeypatch.setattr(swiss, "_MOST_CANDIDATES", 0)
    for size in range(5, 13):
        for present, paired in rounds_of(size, 0, size - 1, comings_and_goings=False, look_ahead=True):
            assert_legal(paired, present)


def test_looking_ahead_takes_the_best_round_that_leaves_another():
    """Six players are stranded if those who have not met form two triangles."""

    def after(paired, present):
        opponents = dict(paired.boards) | {black: red for red, black in paired.boards}
        return [replace(one, opponents=(*one.opponents, opponents[one.id])) for one in present]

    changed = 0
    for seed in range(30):
        present, paired = list(rounds_of(6, seed, 4, comings_and_goings=False, look_ahead=True))[2]
        safe = [one for one in legal_rounds(present) if any(legal_rounds(after(one, present)))]
        assert faults(paired, present) == min(faults(one, present) for one in safe)
        changed += paired != swiss.pair(present)
    assert changed


def test_those_who_sit_out_are_left_out_of_the_round():
    met = {1: (2,), 2: (1,), 3: (), 4: (), 5: (), 6: ()}
    paired = swiss.pair([Player(one, opponents=met[one], sits_out=one > 4) for one in met], 4)
    assert sorted(player for board in paired.boards for player in board) == [1, 2, 3, 4]


def test_a_repeat_is_the_last_resort_and_joins_those_who_have_met_least():
    met = {1: (2, 2, 3, 4), 2: (1, 1, 3), 3: (1, 2), 4: (1,)}
    players = [Player(one, points=one // 3, opponents=met[one]) for one in met]
    assert swiss.pair(players) is None
    assert not any({1, 2} == set(board) for board in swiss.pair(players, may_repeat=True).boards)
    assert swiss.pair([Player(1, opponents=(BYE,))], may_repeat=True) == Round([], bye=1)


def test_a_winner_by_forfeit_gets_no_bye_while_another_can():
    lucky, second, third = Player(1, 1, won_by_forfeit=True), Player(2, 2), Player(3, 3)
    assert swiss.pair([lucky, second, third]).bye == 2
    assert swiss.pair([lucky, *(replace(one, opponents=(BYE,)) for one in (second, third))]).bye == 1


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
    winner, loser = Player(1, 1, (RED,), (2,)), Player(2, 0, (BLACK,), (1,))
    assert swiss.pair([winner, loser, Player(3)]) == Round([(3, 1)], bye=2)


def test_a_round_is_found_where_pairing_from_the_top_would_strand_the_last_two():
    met = {1: set(), 2: set(), 3: {4}, 4: {3}}
    players = [Player(number, 2 if number < 3 else 0, (), tuple(met[number])) for number in met]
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

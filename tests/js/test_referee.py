"""The browser's referee, on the real descriptions, against the Python one and the published counts."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Position, Ruleset, Side, State
from games.engine.notation import read_fen, write_fen
from games.engine.outcomes import Reason
from games.templatetags.boards import describe
from tests.support.national import ITALIAN_KINGS, PERFT, dawdle
from tests.support.positions import RULE_CASES, among_kings, rulesets

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="No Node.js. Install version 18 or newer.")


@pytest.fixture(scope="module")
def ask():
    command = ["node", Path(__file__).with_name("referee.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def ask(ruleset, **question):
            print(json.dumps({"ruleset": describe(ruleset), **question}), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield ask


def facts(state):
    outcome = state.outcome
    return {
        "fen": state.fen,
        "turn": state.turn,
        "quiet": state.quiet,
        "countdown": state.countdown and state.countdown._asdict(),
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "moves": [
            {"path": list(move.path), "captured": list(move.captured), "crowns": move.crowns}
            for move in state.legal_moves
        ],
        **state.choices(),
    }


def check_game(ask, start, moves):
    """Gives the last state."""
    states = [start]
    for move in moves:
        states.append(states[-1].after(move))
    question = {"draws": start.draws, "fen": start.fen, "quiet": start.quiet, "moves": list(map(str, moves))}
    assert ask(start.ruleset, **question) == list(map(facts, states))
    return states[-1]


def random_moves(state, chance, most):
    moves = []
    while state.legal_moves and len(moves) < most:
        moves.append(chance.choice(state.legal_moves))
        state = state.after(moves[-1])
    return moves


@st.composite
def states(draw):
    ruleset = draw(rulesets)
    squares = draw(st.lists(st.sampled_from(ruleset.board.squares), min_size=2, max_size=20, unique=True))
    split, kings = draw(st.integers(1, len(squares) - 1)), draw(st.frozensets(st.sampled_from(squares)))
    position = Position(
        draw(st.sampled_from(Side)), frozenset(squares[:split]), frozenset(squares[split:]), kings
    )
    # Reading it crowns the men on their far row.
    position = read_fen(write_fen(position, ruleset), ruleset)
    return State(
        ruleset, draw(st.sampled_from(list(ruleset.draws))), position, quiet=draw(st.integers(0, 19))
    )


@settings(max_examples=300, deadline=None)
@given(states(), st.integers())
def test_both_referees_agree_on_every_move_refusal_count_and_result(ask, start, seed):
    check_game(ask, start, random_moves(start, random.Random(seed), 12))


@pytest.mark.parametrize("ruleset", Ruleset)
def test_they_agree_through_whole_games_and_among_kings(ask, ruleset):
    chance = random.Random(1)
    for draws in ruleset.draws:
        start = State.start(ruleset, draws)
        assert check_game(ask, start, random_moves(start, chance, 10_000)).outcome
    for _ in range(60):
        start = State(ruleset, ruleset.default_draws, among_kings(ruleset, chance))
        check_game(ask, start, random_moves(start, chance, 3))


@pytest.mark.parametrize(
    ("ruleset", "fen", "reason"),
    [
        ("american", "B:WK32,K29:BK1,K4", Reason.NO_CAPTURE),
        ("czech", "W:WK32,K31:BK1,K2", Reason.NO_PROGRESS),
        ("pool", "B:WK32:BK3,K2,K12", Reason.LONE_KING),
        ("russian", "W:WK32,K31:BK2", Reason.LONE_KING),
        ("brazilian", "W:WK32,K31,K28:BK4", Reason.LONG_DIAGONAL),
        ("spanish", "W:WK1,K2,K3:BK29", Reason.LONE_KING),
        ("international-10", "W:WK48,K49,K50:BK2", Reason.LONE_KING),
    ],
)
def test_they_agree_on_when_an_ending_is_drawn(ask, ruleset, fen, reason):
    ruleset = Ruleset(ruleset)
    start = State(ruleset, ruleset.default_draws, read_fen(fen, ruleset))
    keeps_diagonal = reason is not Reason.LONG_DIAGONAL
    moves = dawdle(start, lambda position: keeps_diagonal or position.black <= ruleset.board.long_diagonal)
    assert check_game(ask, start, moves).outcome.reason is reason


def test_they_agree_on_a_repetition(ask):
    state = start = State(Ruleset.AMERICAN, "tournament", read_fen("B:WK32:BK1", Ruleset.AMERICAN))
    moves = []
    for text in ["1-5", "32-28", "5-1", "28-32"] * 2:
        moves.append(state.find_move(text))
        state = state.after(moves[-1])
    assert check_game(ask, start, moves).outcome.reason is Reason.REPETITION


PERFT_TABLE = [
    *((ruleset, State.start(ruleset).fen, counts) for ruleset, counts in PERFT.items()),
    (Ruleset.ITALIAN, *ITALIAN_KINGS),
    *((Ruleset(case["ruleset"]), case["fen"], case["counts"]) for case in RULE_CASES["perft"]),
]


@pytest.mark.parametrize(("ruleset", "fen", "counts"), PERFT_TABLE)
def test_perft(ask, ruleset, fen, counts):
    quick = [count for count in counts if count < 1_100_000]
    assert ask(ruleset, fen=fen, depth=len(quick)) == quick[-1]

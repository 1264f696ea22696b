import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from games.ai.analysis import Limit, analyse_state
from games.ai.scores import DECIDED, MAN, WIN
from games.engine import Game, IllegalMoveError, Ruleset, Side
from games.forms import SetupForm
from pages import articles, panels
from pages.diagrams import Diagram
from pages.transposing import transpose

ARTICLES = [*map(articles.load, articles.GUIDE), *map(articles.rules_of, Ruleset)]
DIAGRAMS = [diagram for article in ARTICLES for diagram in article.diagrams]


def claiming(claim):
    found = [diagram for diagram in DIAGRAMS if getattr(diagram, claim)]
    assert found
    return pytest.mark.parametrize("diagram", found, ids=lambda one: f"{one.ruleset} {one.caption[:40]}")


def states(diagram):
    return [diagram.start, *(state for _, state in diagram.steps)]


def score_for(side, state):
    if state.outcome:
        return {side: WIN, None: 0}.get(state.outcome.winner, -WIN)
    score = analyse_state(state, Limit(nodes=1_000_000)).score
    return score if state.turn == side else -score


def lead(side, state):
    return len(state.position.pieces(Side(side))) - len(state.position.pieces(Side(side).opponent))


@claiming("caption")
def test_every_diagram_replays(diagram):
    assert [str(move) for move, _ in diagram.steps] == diagram.moves.split()
    assert bool(diagram.options) == bool(diagram.choices or diagram.legal)
    shown = {str(move) for move in diagram.options} | set(diagram.moves.split())
    mentioned = set(re.findall(r"[a-h]?\d+(?:[-x:][a-h]?\d+)+", diagram.caption))
    assert mentioned <= shown
    if diagram.start.position.piece_count:
        form = SetupForm(dict(parse_qsl(urlsplit(diagram.play_url).query)))
        assert form.is_valid(), form.errors
        assert form.cleaned_data["start"] == diagram.start


@claiming("legal")
def test_claimed_lists_of_moves(diagram):
    assert sorted(diagram.legal.split()) == sorted(map(str, diagram.start.legal_moves))


@claiming("refused")
def test_claimed_refusals(diagram):
    for text, path in zip(diagram.refused.split(), diagram.refused_paths, strict=True):
        assert path[0] in diagram.start.position.pieces(diagram.start.turn)
        with pytest.raises(IllegalMoveError) as refusal:
            diagram.start.find_move(text)
        assert not diagram.because or refusal.value.rule == diagram.because


@claiming("takes")
def test_claimed_captures(diagram):
    assert len(diagram.steps[0][0].captured) == diagram.takes


@claiming("ends")
def test_claimed_endings(diagram):
    last = states(diagram)[-1]
    if diagram.lasts:
        assert (last.countdown.reason, last.countdown.left) == (diagram.ends, 2 * diagram.lasts)
        assert f" {diagram.lasts} moves" in diagram.caption
        assert not any(move.captured for move in last.legal_moves)
    else:
        assert last.outcome.reason == diagram.ends


@claiming("gains")
def test_claimed_gains(diagram):
    line = states(diagram)
    assert lead(diagram.gains, line[-1]) > lead(diagram.gains, line[0])
    assert min(score_for(diagram.gains, state) for state in line[1:]) > MAN / 2


@claiming("wins")
def test_claimed_wins(diagram):
    scores = [score_for(diagram.wins, state) for state in states(diagram)]
    assert min(scores) > MAN
    assert scores[-1] > DECIDED


@claiming("holds")
def test_claimed_defences(diagram):
    assert min(score_for(diagram.holds, state) for state in states(diagram)) > -MAN / 2


@claiming("crowns")
def test_claimed_crowns(diagram):
    moves = [move for move, _ in diagram.steps]
    crowned = {state.turn for state, move in zip(states(diagram), moves, strict=False) if move.crowns}
    assert crowned == set() if diagram.crowns == "nobody" else diagram.crowns in crowned


def test_two_kings_need_the_33_turns_that_the_guide_says():
    assert (
        analyse_state(Game(draws="tournament", fen="B:WK32:BK1,K4").state, Limit(nodes=5_000_000)).score
        == WIN - 33
    )


def test_a_diagram_with_an_illegal_move_cannot_be_drawn():
    with pytest.raises(IllegalMoveError):
        _ = Diagram("A lie", moves="11-15 22-18 9-13").steps


@pytest.mark.parametrize(
    ("ruleset", "fen", "moves", "marks"),
    [
        ("american", "B:W25:BK4,18", "18-22 4x29", [29]),
        ("italian", "W:W14,K32:B5", "14-10 32x1", [1]),
        ("international-10", "W:W18,K36:B9", "18-13 36x4", [4]),
    ],
)
def test_a_diagram_is_carried_to_another_board(ruleset, fen, moves, marks):
    keys = {"fen": "W:WKa1,e5:Bg7", "moves": "e5-f6 a1:h8", "marks": [4]}
    carried = transpose(keys, Ruleset.RUSSIAN, Ruleset(ruleset))
    assert (carried["fen"], carried["moves"], carried["marks"]) == (fen, moves, marks)


def test_a_step_that_the_panel_has_lost_is_noticed():
    with pytest.raises(LookupError):
        panels.draw("screen", ["no-such-part"], "", "")

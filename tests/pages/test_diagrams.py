import re

import pytest

from games.ai.analysis import Limit, analyse
from games.ai.scores import DECIDED, MAN, WIN
from games.engine import Game, IllegalMoveError, Side
from pages import articles, panels
from pages.diagrams import Diagram

DIAGRAMS = [diagram for name in articles.GUIDE for diagram in articles.load(name).diagrams]


def claiming(claim):
    found = [diagram for diagram in DIAGRAMS if getattr(diagram, claim)]
    assert found
    return pytest.mark.parametrize("diagram", found, ids=lambda diagram: diagram.caption[:40])


def states(diagram):
    return [diagram.start, *(state for _, state in diagram.steps)]


def score_for(side, state):
    if state.outcome:
        return {side: WIN, None: 0}.get(state.outcome.winner, -WIN)
    score = analyse(state, Limit(nodes=1_000_000)).score.rank
    return score if state.turn == side else -score


def lead(side, state):
    return len(state.position.pieces(Side(side))) - len(state.position.pieces(Side(side).opponent))


@claiming("caption")
def test_every_diagram_replays(diagram):
    assert len(diagram.steps) == len(diagram.moves.split())
    assert bool(diagram.options) == bool(diagram.choices)
    shown = {str(move) for move in diagram.options} | set(diagram.moves.split())
    mentioned = set(re.findall(r"\d+(?:[-x]\d+)+", diagram.caption))
    assert mentioned <= shown


@claiming("ends")
def test_claimed_endings(diagram):
    assert states(diagram)[-1].outcome.reason == diagram.ends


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
    first, *_, last = (s.position.kings & s.position.pieces(Side(diagram.crowns)) for s in states(diagram))
    assert len(last) > len(first)


def test_two_kings_need_the_33_turns_that_the_guide_says():
    assert (
        analyse(Game(draws="tournament", fen="B:WK32:BK1,K4").state, Limit(nodes=5_000_000)).score.rank
        == WIN - 33
    )


def test_a_diagram_with_an_illegal_move_cannot_be_drawn():
    with pytest.raises(IllegalMoveError):
        _ = Diagram("A lie", moves="11-15 22-18 9-13").steps


def test_a_step_that_the_panel_has_lost_is_noticed():
    with pytest.raises(LookupError):
        panels.draw("screen", ["no-such-part"], "", "")

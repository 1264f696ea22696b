"""Checks what a review says of a move, by reading its sentence and replaying its line.

It shares no code with the review but the referee and the search.
"""

import re
from dataclasses import replace
from typing import Any

from games.ai.analysis import Limit, analyse_state
from games.engine import Draws, Move, State

WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBERS = {"a": 1} | {word: number for number, word in enumerate(WORDS, start=1)}
DEEP = Limit(nodes=1_000_000)
# As an expected result: about a man.
FAR = 0.7
# By the size of the board.
CENTRE = {8: {14, 15, 18, 19}, 10: {22, 23, 24, 27, 28, 29}}


class Replay:
    def __init__(self, state, line):
        self.mover, self.rival = state.turn, state.turn.opponent
        self.states, self.board = [state], state.ruleset.board
        for move in line:
            self.states.append(self.states[-1].after(self.states[-1].find_move(str(move))))
        self.line, self.start, self.end = line, state.position, self.states[-1].position

    def gone(self, side):
        return len(self.start.pieces(side)) - len(self.end.pieces(side))

    @property
    def is_settled(self):
        return not any(move.captured for move in self.states[-1].legal_moves)

    def trades(self, lost, taken):
        return self.is_settled and (self.gone(self.mover), self.gone(self.rival)) == (lost, taken)

    def nets(self, count):
        return self.is_settled and self.gone(self.rival) - self.gone(self.mover) == count

    def catches(self, side, price):
        def kings(position, owner):
            return len(position.kings & position.pieces(owner))

        own, rival = (kings(self.start, one) - kings(self.end, one) for one in (side, side.opponent))
        men = self.gone(side) - (self.gone(side.opponent) - 1)
        return self.is_settled and own <= 0 and (rival, men) == (1, price)

    def crowns(self, side, square):
        last, before = self.line[-1], self.states[-2]
        is_new = last.origin not in before.position.kings and square in self.end.kings
        return is_new and before.turn is side and last.target == square

    @property
    def safe_move_counts(self):
        return [
            sum(
                not any(reply.captured for reply in state.after(move).legal_moves)
                for move in state.legal_moves
            )
            for state in self.states[1:]
            if state.turn is self.mover
        ]

    def is_home(self, square):
        return square in self.board.crowning_row[self.rival]

    def is_alone(self, square):
        coordinates = self.board.coordinates
        row, column = coordinates(square)
        friends = map(coordinates, self.states[1].position.pieces(self.mover))
        return not any(abs(row - other[0]) == abs(column - other[1]) == 1 for other in friends)

    def was_attacked(self, square):
        passed = replace(self.states[0], position=replace(self.start, turn=self.rival), seen=())
        return any(square in move.captured for move in passed.legal_moves)

    @property
    def is_even_trade(self):
        return self.nets(0) and self.gone(self.mover) > 0


def worth(state, move):
    return analyse_state(state, DEEP, bonuses={move: 0}).score


def unhurried(state):
    """The mover's expected result with all the time that tournament draws give."""
    return analyse_state(
        replace(state, draws=Draws.TOURNAMENT, quiet=0, seen=(), ending_counts=()), DEEP
    ).score.expected_result


def lead(position, side):
    return len(position.pieces(side)) - len(position.pieces(side.opponent))


def another_capture_is_better(replay, by):
    """Each side makes its best captures, for as long as there are any."""

    def exchange(state):
        results = [exchange(state.after(move)) for move in state.legal_moves if move.captured]
        if not results:
            return lead(state.position, replay.mover)
        return max(results) if state.turn is replay.mover else min(results)

    return exchange(replay.states[0]) - lead(replay.end, replay.mover) >= by


# Each sentence, with what its line must show. The groups are passed as numbers.
CLAIMS = {
    r"It lets \w+ take (\w+) pieces? for nothing": lambda r, n: r.trades(n, 0),
    r"piece on (\w+) was under attack, and \w+ takes (\w+) pieces? for nothing": (
        lambda r, square, n: r.was_attacked(square) and r.trades(n, 0)
    ),
    r"capture ends badly: \w+ takes (\w+), and loses (\w+)": lambda r, taken, lost: r.trades(lost, taken),
    r"Another capture comes out (\w+) pieces? better": another_capture_is_better,
    r"takes (\w+) pieces?, and \w+ gets only (\w+) back": lambda r, lost, taken: r.trades(lost, taken),
    r"allows a shot: \w+ gives (\w+) pieces?, then takes (\w+)": (
        lambda r, taken, lost: r.trades(lost, taken) and r.line[2].captured and not r.line[1].captured
    ),
    r"man on (\w+) is cut off": (
        lambda r, square: (
            r.is_alone(square)
            and any(square in move.captured for move in r.line[1::2])
            and r.gone(r.mover) > r.gone(r.rival)
        )
    ),
    r"man on (\w+) has gone too far": lambda r, square: r.is_alone(square) and r.line[0].target == square,
    r"loses (\w+) pieces? a few moves later": lambda r, n: r.nets(-n),
    r"exchange that leaves \w+ (\w+) pieces? worse off": lambda r, n: r.nets(-n) and r.line[1].captured,
    r"^It misses a shot: \w+ could give (\w+) pieces?, then take (\w+)": lambda r, lost, n: r.trades(lost, n),
    r"misses a chance to win (\w+) piece": lambda r, n: r.nets(n),
    r"lets \w+ catch a king for the price of (\w+)": lambda r, price: r.catches(r.rival, price),
    r"chance to catch a king for the price of (\w+)": lambda r, price: r.catches(r.mover, price),
    r"runs out of safe moves": lambda r: 0 in r.safe_move_counts,
    r"down to one safe move": lambda r: r.safe_move_counts[-1] <= 1,
    r"opens the back row, and \w+ gets a king on (\w+)": (
        lambda r, square: r.is_home(r.line[0].origin) and r.crowns(r.rival, square)
    ),
    r"gives up square (\w+) in the back row": lambda r, square: (
        r.is_home(square) and r.line[0].origin == square
    ),
    r"lets \w+ through to a king on (\w+)": lambda r, square: r.crowns(r.rival, square),
    r"misses a way through to a king on (\w+)": lambda r, square: r.crowns(r.mover, square),
    r"trades help \w+, who has more pieces": lambda r: r.is_even_trade and lead(r.start, r.mover) < 0,
    r"trade that pulls the man on (\w+) out": (
        lambda r, square: r.is_even_trade and r.is_home(square) and square not in r.end.pieces(r.mover)
    ),
    r"trade that leaves \w+ a strong man on (\w+)": (
        lambda r, square: r.is_even_trade and square in r.end.pieces(r.rival) - r.start.pieces(r.rival)
    ),
    r"trade that costs \w+ the centre square (\w+)": (
        lambda r, square: (
            r.is_even_trade
            and square in CENTRE[r.board.size] & r.start.pieces(r.mover) - r.end.pieces(r.mover)
        )
    ),
    r"end in a draw|draw count run out": lambda r: r.states[-1].outcome and not r.states[-1].outcome.winner,
    r"won ending slip": lambda r: worth(r.states[0], r.line[0]).is_win,
    r"loses an ending": lambda r: worth(r.states[0], r.line[0]).is_loss and unhurried(r.states[0]) > -FAR,
    r"Only the draw rule could still save": lambda r: (
        unhurried(r.states[0]) < -FAR < analyse_state(r.states[0], DEEP).score.expected_result
    ),
    r"still far ahead, but the draw rule can save": lambda r: (
        -unhurried(r.states[1]) > FAR > worth(r.states[0], r.line[0]).expected_result
    ),
}


def fault_in(state: State, played: Move, verdict: Any) -> str:
    """What is wrong with the verdict's sentence, or nothing."""
    replay = Replay(state, verdict.demonstration)
    shows_better = bool(re.match(r"It misses|It lets a won", str(verdict.sentence)))
    if replay.line[0] != (verdict.better if shows_better else played):
        return "the line starts with another move"
    squares = state.ruleset.lettered_squares if state.ruleset.notation.letters else {}
    for words, holds in CLAIMS.items():
        if found := re.search(words, str(verdict.sentence)):
            numbers = [NUMBERS.get(word) or squares.get(word) or int(word) for word in found.groups()]
            return "" if holds(replay, *numbers) else "the line does not show it"
    return "no such claim"


def is_really_worse(state: State, played: Move, verdict: Any) -> bool:
    """By a deeper search than the review's."""
    return worth(state, played) < worth(state, verdict.better)

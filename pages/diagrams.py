"""A diagram in the guide: a position, moves, and what the text claims of them."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from games.engine import Draws, FenError, Move, Position, Ruleset, Side, State
from games.engine.board import START
from games.engine.notation import read_fen
from games.engine.setups import check_playable


@dataclass(frozen=True)
class Diagram:
    """The keys of a `diagram` block. docs/guide.md explains them."""

    caption: str
    fen: str = ""
    ruleset: str = "american"
    draws: str = "standard"
    quiet: int = 0
    moves: str = ""
    choices: list[int] = field(default_factory=list)
    marks: list[int] = field(default_factory=list)
    small: bool = False
    # Claims, which the tests hold against the referee and the search.
    ends: str = ""
    gains: str = ""
    wins: str = ""
    holds: str = ""
    crowns: str = ""

    @cached_property
    def start(self) -> State:
        position = read_fen(self.fen) if self.fen else START
        return State(Ruleset(self.ruleset), Draws(self.draws), position, self.quiet)

    @cached_property
    def steps(self) -> list[tuple[Move, State]]:
        """Each move with the state that it leads to. An illegal move raises."""
        steps, state = [], self.start
        for text in self.moves.split():
            move = state.find_move(text)
            state = state.after(move)
            steps.append((move, state))
        return steps

    @property
    def options(self) -> list[Move]:
        """The legal moves of the pieces named in `choices`."""
        return [move for move in self.start.legal_moves if move.origin in self.choices]

    @property
    def alternative(self) -> str:
        """The picture in words."""
        position = self.start.position
        if not position.red | position.black:
            return (
                "An empty board from Red’s side. Each row of dark squares is numbered from the right: "
                "1 to 4 at the bottom, up to 29 to 32 at the top."
            )
        sentences = [*(_describe_side(position, side) for side in Side), f"{position.turn.title()} to move"]
        if self.marks:
            sentences.append(f"Marked squares: {_listing(self.marks)}")
        if self.options:
            sentences.append(f"Possible moves: {', '.join(map(str, self.options))}")
        if self.steps:
            sentences.append(f"Play goes {', '.join(str(move) for move, _ in self.steps)}")
        return ". ".join(sentences) + "."

    @property
    def play_url(self) -> str | None:
        """The front page, set up for the reader to play the side to move."""
        try:
            check_playable(self.start)
        except FenError:
            return None
        mover = self.start.turn
        preset = {"mode": "screen", "ruleset": self.ruleset, "draws": self.draws, "fen": self.fen}
        count = {"quiet": str(self.quiet)} if self.quiet else {}
        players = {mover.value: "human", mover.opponent.value: "ai"}
        return f"{reverse('home')}?{urlencode(preset | count | players)}"


def _describe_side(position: Position, side: Side) -> str:
    pieces = position.pieces(side)
    kinds = (("a man", "men", pieces - position.kings), ("a king", "kings", pieces & position.kings))
    groups = [
        f"{one if len(squares) == 1 else many} on {_listing(sorted(squares))}"
        for one, many, squares in kinds
        if squares
    ]
    return f"{side.title()} has {' and '.join(groups)}"


def _listing(squares: list[int]) -> str:
    return ", ".join(map(str, squares))

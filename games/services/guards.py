"""The checks that most commands begin with."""

from accounts.visitors import Visitor
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Status


def seated_side(match: Match, visitor: Visitor) -> Side:
    """The visitor's side; on a shared screen, the side to move."""
    sides = match.sides_of(visitor)
    if not sides:
        raise RefusedError("not_a_player", "You are watching this game, so you cannot act in it.")
    return match.state.turn if len(sides) == 2 else sides[0]


def playing_side(match: Match, visitor: Visitor) -> Side:
    side = seated_side(match, visitor)
    if match.status == Status.WAITING:
        raise RefusedError("not_started", "The game starts when your friend joins.")
    if match.status == Status.OVER:
        raise RefusedError("game_over", "The game is over.")
    return side


def require_turn(match: Match, side: Side) -> None:
    if side is not match.state.turn:
        raise RefusedError("not_your_turn", f"It is {match.state.turn.title()}’s turn.")

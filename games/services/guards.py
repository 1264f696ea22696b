"""The checks that most commands begin with."""

from accounts.visitors import Visitor
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Status

_FIRST_OFFERS = 3
_TURNS_AN_OFFER = 10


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


def finished_side(match: Match, visitor: Visitor) -> Side:
    """For a command that starts the same players' next game."""
    side = seated_side(match, visitor)
    if match.status != Status.OVER:
        raise RefusedError("not_over", "Finish this game before you start the next.")
    if not match.has_both_players:
        raise RefusedError("no_opponent", "There is no opponent to play again. Start a new game.")
    return side


def require_turn(match: Match, side: Side) -> None:
    if side is not match.state.turn:
        raise RefusedError("not_your_turn", f"It is {match.state.turn.title()}’s turn.")


def count_offer(match: Match, side: Side, kind: str) -> None:
    """Each kind may be offered three times, and once more for every ten turns played."""
    if match.is_board_for_two:
        return
    made = match.offers_made.split()
    if made.count(f"{side}:{kind}") >= _FIRST_OFFERS + match.ply // _TURNS_AN_OFFER * (
        match.status != Status.OVER
    ):
        raise RefusedError("too_many_offers", f"You have asked for a {kind} often enough for now.")
    match.offers_made = " ".join([*made, f"{side}:{kind}"])

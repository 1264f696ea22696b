"""Typed commands, and `execute`, through which sockets, views, jobs and receivers act on a match."""

from dataclasses import dataclass
from typing import Literal, assert_never

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client
from games.correspondence import conditionals
from games.engine import Move, Outcome, Side
from games.lobby import challenges, continuations, invitations, next_games, rematches
from games.models import Kind, Match, Status
from games.my_games import ownership
from games.news import notices
from games.play import assists, claims, deadlines, draws, playing, setup, store, takebacks
from games.play.policy import Action

# The visitor for a command that the server gives itself.
SERVER = Visitor()


@dataclass(frozen=True)
class PlayMove:
    move: str
    ply: int


@dataclass(frozen=True)
class CoachedMove:
    """Changes nothing. The caller runs the search, then gives `PlayMove`, or `Hint` with a warning."""

    move: str
    ply: int


@dataclass(frozen=True)
class Draw:
    action: Literal["offer", "accept", "decline"]


@dataclass(frozen=True)
class Takeback:
    action: Literal["offer", "accept", "decline"]


@dataclass(frozen=True)
class Rematch:
    action: Literal["offer", "decline"] = "offer"


@dataclass(frozen=True)
class PlayOn:
    action: Literal["offer", "decline"] = "offer"


@dataclass(frozen=True)
class Claim:
    result: Literal["win", "draw"]


@dataclass(frozen=True)
class Conditional:
    action: Literal["add", "remove"]
    line: str
    ply: int


class Resign:
    pass


class Abort:
    pass


class Undo:
    pass


class UndoEnding:
    pass


class Hint:
    """Only marks the game as assisted. The caller runs the search."""


class Join:
    """Take the free seat of an invitation. The caller has checked the code, or that it is a challenge."""


class DeclineChallenge:
    pass


class OpenReview:
    pass


@dataclass(frozen=True)
class AdoptSeats:
    """The visitor has signed in, and takes over the seats that they held as this guest."""

    guest: Visitor


@dataclass(frozen=True)
class Reseat:
    """The player of this side is now the visitor, under this name."""

    side: Side
    nickname: str


@dataclass(frozen=True)
class Impose:
    """An outcome that neither the board nor the players decide. The caller has checked who asks."""

    outcome: Outcome


@dataclass(frozen=True)
class Correct:
    """An organiser's ruling on a finished game, or "" for none. The caller has checked who asks."""

    ruling: str


class GiveUpSeat:
    """The visitor's account is being deleted."""


class EnforceDeadline:
    pass


@dataclass(frozen=True)
class AiMove:
    version: int
    move: Move


@dataclass(frozen=True)
class AiDrawAnswer:
    version: int
    accept: bool


# Only these can come from a socket: `games.protocol` parses no others.
PlayerCommand = (
    PlayMove
    | CoachedMove
    | Draw
    | Takeback
    | Rematch
    | PlayOn
    | Claim
    | Conditional
    | Resign
    | Abort
    | Undo
    | UndoEnding
    | Hint
)
Command = (
    PlayerCommand
    | Join
    | DeclineChallenge
    | OpenReview
    | AdoptSeats
    | Reseat
    | Impose
    | Correct
    | GiveUpSeat
    | EnforceDeadline
    | AiMove
    | AiDrawAnswer
)


def execute(match: Match | str, visitor: Visitor, command: Command, client: Client | None = None) -> Match:
    """Carry out a command on a match, or on the match with that id, and return the match as it then is.

    A refusal raises `RefusedError` and changes nothing. A change sends `match_changed` by itself.
    With a `client`, a game that the command starts counts against that client's rate of new games.
    """
    if client and _may_start_a_game(command):
        result = _dispatch_within_rate(match, visitor, command, client)
    else:
        result = _dispatch(match, visitor, command)
    if result.kind == Kind.SLOW and _shows_result_to_sender(command, result):
        notices.note_seen(result, visitor)
    return result


def _shows_result_to_sender(command: Command, result: Match) -> bool:
    """A player knows of an end that they made, but not of one that a conditional reply made."""
    was_answered = isinstance(command, PlayMove) and result.ply != command.ply + 1
    return result.status == Status.OVER and isinstance(command, PlayerCommand) and not was_answered


def _dispatch_within_rate(match: Match | str, visitor: Visitor, command: Command, client: Client) -> Match:
    has_next_game = Match.objects.filter(id=store.id_of(match), rematch__isnull=False).exists()
    if has_next_game:
        return _dispatch(match, visitor, command)
    setup.require_game_allowance(client)
    result = _dispatch(match, visitor, command)
    if result.rematch_id:
        setup.NEW_GAMES.count(client)
    return result


def _may_start_a_game(command: Command) -> bool:
    if isinstance(command, Rematch | PlayOn):
        return command.action == "offer"
    return isinstance(command, UndoEnding)


def _dispatch(match: Match | str, visitor: Visitor, command: Command) -> Match:
    match command:
        case PlayMove(move, ply):
            return playing.move(match, visitor, move, ply)
        case CoachedMove():
            return assists.ask_coach(match, visitor)
        case Draw("offer"):
            return draws.offer(match, visitor)
        case Draw():
            return draws.answer(match, visitor, accept=command.action == "accept")
        case Takeback("offer"):
            return takebacks.offer(match, visitor)
        case Takeback():
            return takebacks.answer(match, visitor, accept=command.action == "accept")
        case Rematch("offer"):
            return rematches.offer(match, visitor)
        case Rematch():
            return next_games.decline(match, visitor, Action.REMATCH)
        case PlayOn("offer"):
            return continuations.offer_to_play_on(match, visitor)
        case PlayOn():
            return next_games.decline(match, visitor, Action.PLAY_ON)
        case Claim():
            return claims.claim(match, visitor, win=command.result == "win")
        case Conditional("add", line, ply):
            return conditionals.add(match, visitor, line, ply)
        case Conditional():
            return conditionals.remove(match, visitor, command.line, command.ply)
        case Resign():
            return playing.resign(match, visitor)
        case Abort():
            return playing.abort(match, visitor)
        case Undo():
            return assists.undo(match, visitor)
        case UndoEnding():
            return continuations.undo_ending(match, visitor)
        case Hint():
            return assists.grant_hint(match, visitor)
        case Join():
            return invitations.join(match, visitor)
        case DeclineChallenge():
            return challenges.decline(match, visitor)
        case OpenReview():
            return assists.grant_review(match, visitor)
        case AdoptSeats():
            return ownership.adopt(match, command.guest, visitor)
        case Reseat(side, nickname):
            return ownership.reseat(match, side, visitor, nickname)
        case Impose(outcome):
            return playing.impose(match, outcome)
        case Correct(ruling):
            return playing.correct(match, ruling)
        case GiveUpSeat():
            return ownership.give_up(match, visitor)
        case EnforceDeadline():
            return deadlines.enforce(match)
        case AiMove():
            return playing.ai_move(match, command.version, command.move)
        case AiDrawAnswer():
            return draws.ai_answer(match, command.version, accept=command.accept)
        case _:
            assert_never(command)

"""What a player can send, and `execute`, through which all of it reaches a match."""

from functools import partial
from typing import NamedTuple, assert_never

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client
from games.correspondence import conditionals
from games.lobby import next_games
from games.models import Kind, Match, Status
from games.news import notices
from games.play import assists, courtesies, deadlines, offers, playing, setup, store
from games.play.policy import Action


class Command(NamedTuple):
    action: Action
    # One of those that `games.protocol` lists for the action, like "offer".
    choice: str = ""
    # A move or a line, and how many turns its sender had seen played.
    text: str = ""
    ply: int = 0
    # The move is only to be checked. The caller runs the search, then sends the move itself, or a hint.
    coach: bool = False
    # The milliseconds that the mover says they took. The rest of their turn was lag.
    think: int | None = None


def execute(match: Match | str, visitor: Visitor, command: Command, client: Client | None = None) -> Match:
    """Carry out a command on a match, or on the match with that id, and return the match as it then is.

    A refusal raises `RefusedError` and changes nothing. A change sends `match_changed` by itself.
    With a `client`, a game that the command starts counts against that client's rate of new games.
    """
    act = partial(_dispatch, match, visitor, command)
    if client and _may_start_a_game(match, command):
        result = setup.count_if_started(client, act, started=lambda old: bool(old.rematch_id))
    else:
        result = act()
    if result.kind == Kind.SLOW and result.status == Status.OVER:
        # A player knows of an end that they made, but not of one that a conditional reply made.
        was_answered = command.action is Action.MOVE and result.ply != command.ply + 1
        if not was_answered:
            notices.note_seen(result, visitor)
    return result


def _may_start_a_game(match: Match | str, command: Command) -> bool:
    if command.action not in next_games.ACTIONS or command.choice == "decline":
        return False
    return not Match.objects.filter(id=store.id_of(match), rematch__isnull=False).exists()


def _dispatch(match: Match | str, visitor: Visitor, command: Command) -> Match:
    action, choice, text, ply, coach, think = command
    match action:
        case Action.MOVE:
            if coach:
                return assists.ask_coach(match, visitor)
            return playing.move(match, visitor, text, ply, think)
        case Action.DRAW | Action.TAKEBACK:
            if choice == "offer":
                return offers.make(match, visitor, action)
            return offers.answer(match, visitor, action, accept=choice == "accept")
        case Action.REMATCH | Action.PLAY_ON | Action.UNDO_ENDING:
            return (next_games.decline if choice == "decline" else next_games.ask)(match, visitor, action)
        case Action.CONDITIONAL:
            return (conditionals.add if choice == "add" else conditionals.remove)(match, visitor, text, ply)
        case Action.CLAIM:
            return deadlines.claim(match, visitor, win=choice == "win")
        case Action.SAY:
            return courtesies.say(match, visitor, courtesies.Phrase(choice))
        case Action.GIVE_TIME:
            return courtesies.give_time(match, visitor)
        case Action.RESIGN:
            return playing.resign(match, visitor)
        case Action.ABORT:
            return playing.abort(match, visitor)
        case Action.UNDO:
            return assists.undo(match, visitor)
        case Action.HINT:
            return assists.grant_hint(match, visitor)
    assert_never(action)

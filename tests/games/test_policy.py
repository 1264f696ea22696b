import random
from dataclasses import replace

import pytest
from django.db import transaction

from games import commands
from games.commands import Command
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Source, Status
from games.play import policy, setup, store
from games.play.policy import Action
from tests.support import cast
from tests.support.positions import NEARLY_DRAWN

pytestmark = pytest.mark.django_db


def commands_for(match):
    """Every command of each type that a player could send."""
    answers = ("offer", "accept", "decline")
    legal = [str(move) for move in match.state.legal_moves] or ["11-15"]
    line = [
        legal[0],
        *(
            str(reply)
            for move in match.state.legal_moves[:1]
            for reply in match.state.after(move).legal_moves[:1]
        ),
    ]
    return {
        Action.MOVE: [Command(Action.MOVE, text=legal[0], ply=match.ply)],
        Action.RESIGN: [Command(Action.RESIGN)],
        Action.ABORT: [Command(Action.ABORT)],
        Action.DRAW: [Command(Action.DRAW, answer) for answer in answers],
        Action.TAKEBACK: [Command(Action.TAKEBACK, answer) for answer in answers],
        Action.CLAIM: [Command(Action.CLAIM, "win")],
        Action.UNDO: [Command(Action.UNDO)],
        Action.HINT: [Command(Action.HINT)],
        Action.REMATCH: [Command(Action.REMATCH, "offer"), Command(Action.REMATCH, "decline")],
        Action.PLAY_ON: [Command(Action.PLAY_ON, "offer"), Command(Action.PLAY_ON, "decline")],
        Action.UNDO_ENDING: [Command(Action.UNDO_ENDING)],
        Action.CONDITIONAL: [Command(Action.CONDITIONAL, "add", " ".join(line), match.ply)],
        Action.SAY: [Command(Action.SAY, "hello")],
        Action.GIVE_TIME: [Command(Action.GIVE_TIME)],
    }


def is_accepted(match, visitor, command):
    with transaction.atomic():
        try:
            commands.execute(match.id, visitor, command)
        except RefusedError:
            return False
        finally:
            transaction.set_rollback(True)
    return True


KINDS = {
    "friends": lambda: cast.friend_game(),
    "on a clock": lambda: cast.friend_game(clock="180+180"),
    "slow": lambda: cast.friend_game(clock="3d"),
    "strangers": lambda: cast.paired_game(),
    "rated": lambda: cast.friend_game(cast.account("ada"), cast.account("bob"), rated=True),
    "one screen": lambda: setup.start_on_screen(cast.HOST, cast.options()).id,
    "nearly drawn": lambda: (
        setup.start_on_screen(cast.HOST, replace(cast.options(NEARLY_DRAWN), quiet=18)).id
    ),
    "rated against the AI": lambda: cast.ai_game(cast.account("ada"), rated=True),
}


@pytest.mark.parametrize("kind", KINDS)
def test_an_action_is_listed_exactly_when_a_command_of_its_type_is_accepted(kind, time, monkeypatch):
    monkeypatch.setattr("games.fastpath.RecentMatches.keep", lambda self, match: None)
    rng, match_id, listed = random.Random(kind), KINDS[kind](), set()
    for step in range(14):
        match, accepted = store.load(match_id), []
        if match.rematch_id:
            break
        for side in [match.state.turn] if match.is_board_for_two else Side:
            visitor = match.seat[side].owner
            if not visitor.key:
                continue
            possible = {
                action: [command for command in options if is_accepted(match, visitor, command)]
                for action, options in commands_for(match).items()
            }
            assert set(policy.actions(match, side)) == {action for action in possible if possible[action]}
            listed.update(policy.actions(match, side))
            goes_on = (Action.MOVE, Action.DRAW, Action.TAKEBACK, Action.REMATCH, Action.PLAY_ON)
            for action in (Action.RESIGN,) if step == 10 and match.status == Status.PLAYING else goes_on:
                accepted += [(visitor, command) for command in possible[action]]
        if step % 3 < 2 and match.status == Status.PLAYING and step != 10:
            cast.play_moves(match_id, str(rng.choice(match.state.legal_moves)))
        elif accepted:
            commands.execute(match_id, *rng.choice(accepted))
        time.pass_while_up(100 if match.ply < 2 else 1000)
    assert {Action.MOVE, Action.ABORT, Action.REMATCH} <= listed


def game_with_an_opening(source):
    options = replace(cast.options(clock="5+0"), opening=("11-15", "23-19", "8-11"))
    seats = {Side.RED: setup.seat_for(cast.HOST), Side.BLACK: setup.seat_for(cast.FRIEND)}
    return setup.create(Match(source=source, status=Status.PLAYING), options, seats)


def test_a_set_opening_counts_as_nobodys_moves(time):
    match = game_with_an_opening(Source.INVITATION)
    assert (match.opening_turns, match.assisted) == (3, False)
    assert Action.TAKEBACK not in policy.actions(match, Side.RED) + policy.actions(match, Side.BLACK)

    match = cast.play_moves(match.id, "22-17")
    assert {Action.ABORT, Action.TAKEBACK} <= set(policy.actions(match, Side.BLACK))
    assert Action.TAKEBACK not in policy.actions(match, Side.RED)
    assert match.clock_since is None

    match = cast.play_moves(match.id, "4-8")
    assert Action.ABORT not in policy.actions(match, Side.RED)
    assert match.clock_since == time.now


def test_a_rematch_keeps_the_source_and_the_opening():
    match = game_with_an_opening(Source.PAIRING)
    commands.execute(match, cast.HOST, Command(Action.RESIGN))
    for visitor in (cast.HOST, cast.FRIEND):
        match = commands.execute(match, visitor, Command(Action.REMATCH, "offer"))
    following = store.load(match.rematch_id)
    assert (following.source, following.opening_turns, following.moves) == ("pairing", 3, "11-15 23-19 8-11")

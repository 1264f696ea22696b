"""One way in, and one way out."""

import pytest
from django.db import connection, transaction

from accounts.limits.throttle import Client
from games import commands
from games.commands import Command
from games.engine import Outcome, Reason, Side
from games.errors import RefusedError
from games.models import Match
from games.play import playing, store
from games.play.finish import finish
from games.play.policy import Action
from games.play.signals import match_changed, match_finished
from games.workers import database
from tests.support import cast


@pytest.fixture
def listen():
    connected = []

    def connect(signal, receiver):
        signal.connect(receiver)
        connected.append((signal, receiver))

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)


def fail(**kwargs):
    raise RuntimeError("a broken receiver")


async def test_a_command_from_any_caller_reaches_the_sockets(under_way):
    red, black = await under_way()
    owner = (await database.run(store.load, red.match_id)).seat["black"].owner
    await database.run(commands.execute, red.match_id, owner, Command(Action.RESIGN))
    for socket in (red, black):
        assert (await socket.until(status="over"))["outcome"] == {"winner": "red", "reason": "resigned"}


def test_a_client_needs_no_request(db):
    match_id = cast.ai_game()
    commands.execute(match_id, cast.HOST, Command(Action.ABORT))
    assert commands.execute(
        match_id, cast.HOST, Command(Action.REMATCH, "offer"), Client("", "192.0.2.1")
    ).rematch_id


@pytest.mark.parametrize(
    "load",
    [
        lambda: Match.objects.get(),
        lambda: Match.objects.only("id").get(),
        lambda: Match.objects.prefetch_related("seats__user").get(),
        lambda: next(iter(Match.objects.raw("SELECT * FROM games_match"))),
    ],
    ids=["get", "only", "prefetch", "raw"],
)
def test_any_match_from_the_orm_is_a_valid_argument(db, load):
    ada, bob = cast.account("ada"), cast.account("bob")
    cast.play_moves(cast.friend_game(ada, bob, rated=True, clock="5+3"), "11-15 23-19")
    assert commands.execute(load(), ada, Command(Action.MOVE, text="8-11", ply=2)).ply == 3
    finish(load(), Outcome(Side.RED, Reason.RESIGNED))
    ended = Match.objects.get()
    assert (ended.status, ended.winner, ended.ply, ended.clock_since) == ("over", "red", 3, None)
    assert ada.user_id in ended.seats.values_list("user_id", flat=True)


def test_a_match_that_was_read_earlier_cannot_end_a_game_twice(db):
    match_id = cast.friend_game()
    stale = Match.objects.get()
    playing.resign(match_id, cast.HOST)
    with pytest.raises(store.VersionConflictError):
        finish(stale, Outcome(Side.RED, Reason.RESIGNED))
    assert Match.objects.get().winner == "black"


def test_finished_is_sent_inside_the_transaction_and_changed_after_it(transactional_db, listen):
    match_id, heard = cast.friend_game(), []
    listen(match_changed, lambda match, **_: heard.append(("changed", match.id, connection.in_atomic_block)))
    listen(
        match_finished, lambda match, **_: heard.append(("finished", match.id, connection.in_atomic_block))
    )
    commands.execute(match_id, cast.HOST, Command(Action.RESIGN))
    assert heard == [("finished", match_id, True), ("changed", match_id, False)]


def test_a_refused_or_rolled_back_command_announces_nothing(transactional_db, listen):
    match_id, heard = cast.friend_game(), []
    listen(match_changed, lambda match, **_: heard.append(match.id))
    with pytest.raises(RefusedError):
        commands.execute(match_id, cast.STRANGER, Command(Action.RESIGN))
    with transaction.atomic():
        commands.execute(match_id, cast.HOST, Command(Action.MOVE, text="11-15", ply=0))
        transaction.set_rollback(True)
    assert (heard, Match.objects.get().ply) == ([], 0)


def test_a_failing_receiver_stops_an_ending_but_not_a_change(transactional_db, listen):
    match_id = cast.friend_game()
    listen(match_changed, fail)
    listen(match_finished, fail)
    commands.execute(match_id, cast.HOST, Command(Action.MOVE, text="11-15", ply=0))
    with pytest.raises(RuntimeError):
        commands.execute(match_id, cast.HOST, Command(Action.RESIGN))
    assert Match.objects.values_list("status", "moves").get() == ("playing", "11-15")

"""Visitors for tests of the services, and games between them."""

from accounts.visitors import Visitor
from games.engine import Draws, Ruleset, Side
from games.engine.board import START
from games.engine.notation import read_fen
from games.services import invitations, play, setup, store

HOST, FRIEND, STRANGER = (Visitor(guest=token) for token in ("host", "friend", "stranger"))


def options(fen=None, ruleset="american", draws="standard", **more):
    return setup.Options(Ruleset(ruleset), Draws(draws), read_fen(fen) if fen else START, **more)


def friend_game(red=HOST, black=FRIEND, **choices):
    match = invitations.invite(red, options(**choices), Side.RED)
    invitations.join(match.id, black)
    return match.id


def ai_game(player=HOST, level=1, **choices):
    return setup.start_on_screen(player, options(**choices), Side.BLACK, level).id


def play_moves(match_id, moves):
    """Each move is made by whoever holds the seat, the AI included."""
    for move in moves.split():
        match = store.load(match_id)
        seat = match.seat[match.state.turn]
        if seat.ai_level:
            play.ai_move(match_id, match.version, match.state.find_move(move))
        else:
            play.move(match_id, seat.owner, move, match.ply)
    return store.load(match_id)

"""Visitors for tests of the services, and games between them."""

from django.utils import timezone

from accounts.identity import tokens
from accounts.identity.visitors import Visitor, visitor_of
from accounts.limits.throttle import Client
from accounts.models import Rating, User
from accounts.ratings import ladder
from games.engine import Draws, Outcome, Reason, Ruleset, Side
from games.engine.notation import read_fen
from games.lobby import challenges, invitations, seeks
from games.models import Match, Source, Status
from games.my_games import agenda, badge
from games.play import playing, setup, snapshots, store
from games.play.finish import finish
from tests.support.positions import random_game

HOST, FRIEND, STRANGER = (Visitor(guest=token) for token in ("host", "friend", "stranger"))


def options(fen=None, ruleset="american", draws=None, rated=False, clock=None):
    ruleset = Ruleset(ruleset)
    start = fen and read_fen(fen, ruleset)
    return setup.Options(ruleset, Draws(draws or ruleset.default_draws), start or None, rated, clock or "")


def friend_game(red=HOST, black=FRIEND, **choices):
    match = invitations.invite(red, options(**choices), Side.RED)
    invitations.join(match.id, black)
    return match.id


def paired_game(red=HOST, black=FRIEND, **choices):
    seats = {Side.RED: setup.seat_for(red), Side.BLACK: setup.seat_for(black)}
    return setup.create(Match(source=Source.PAIRING, status=Status.PLAYING), options(**choices), seats).id


def challenge(challenger, opponent, **choices):
    """The challenger is Red."""
    user = User.objects.get(pk=opponent.user_id)
    return challenges.send(challenger, Client("", "tests"), user, options(**choices), Side.RED).id


def ai_game(player=HOST, level=1, **choices):
    return setup.start_on_screen(player, options(**choices), Side.BLACK, level).id


def play_moves(match_id, moves):
    """Each move is made by whoever holds the seat, the AI included."""
    for move in moves.split():
        match = store.load(match_id)
        seat = match.seat[match.state.turn]
        if seat.ai_level:
            playing.ai_move(match_id, match.version, match.state.find_move(move))
        else:
            playing.move(match_id, seat.owner, move, match.ply)
    return store.load(match_id)


PASSWORD = "two-for-one-shot"


def account(name, rating=None, deviation=60, ruleset="american", played_at=None):
    """A signed-up visitor. With `rating`, an established one unless `deviation` says otherwise."""
    user = User.objects.create_user(name, password=PASSWORD)
    if rating:
        now = timezone.now()
        stored = Rating(
            user=user, ruleset=ruleset, rating=rating, deviation=deviation, played_at=played_at or now
        )
        stored.proven = None if stored.at(now).provisional else rating
        ladder.save([stored], now)
    return Visitor(user.pk)


def bot(name):
    """A bot's account, and a token for it."""
    visitor = account(name)
    User.objects.filter(pk=visitor.user_id).update(is_bot=True)
    return visitor, tokens.make(User.objects.get(pk=visitor.user_id))


def sign_in(client, visitor):
    client.force_login(User.objects.get(pk=visitor.user_id))
    return client


def state_for(visitor, match_id):
    """As their socket would be sent it."""
    return snapshots.state_for(visitor, store.load(match_id))


def play_then_resign(match_id, loser, turns=20, seed=0):
    """With no `loser`, Black gives up, as the AI never would."""
    game = random_game(seed, turns, ruleset=store.load(match_id).ruleset)
    play_moves(match_id, " ".join(map(str, game.moves)))
    if loser:
        playing.resign(match_id, loser)
    else:
        finish(store.load(match_id), Outcome(Side.RED, Reason.RESIGNED))
    return store.load(match_id)


def terms(clocks=("",), ruleset="american", rated=False):
    return seeks.Terms(Ruleset(ruleset), tuple(clocks.split() if isinstance(clocks, str) else clocks), rated)


def badge_of(client, path=""):
    """What the header would show to this browser, on the page at that path."""
    return badge.of(agenda.waiting_for(visitor_of(client.get("/push/").wsgi_request)), path)

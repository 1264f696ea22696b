from dataclasses import replace
from functools import partial

import pytest
from pytest_django.asserts import assertContains

from accounts.models import User
from accounts.ratings.fair_play import MOST_OPEN_RATED_GAMES
from games.engine import Side
from games.errors import RefusedError
from games.lobby import invitations, next_games, seeks, waiting
from games.models import Match, Seat
from games.play import open_games, playing, setup, store
from games.play.policy import Action
from games.views import join
from tests.support import cast
from tests.support.positions import DRAWING_MOVES, NEARLY_DRAWN
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db

RATED = cast.options(rated=True)


@pytest.fixture
def ada():
    return cast.account("ada")


@pytest.fixture
def bob():
    return cast.account("bob")


def fill(player, games=MOST_OPEN_RATED_GAMES):
    return [cast.ai_game(player, rated=True) for _ in range(games)]


def refusal(service, *args, **kwargs):
    matches = Match.objects.count()
    with pytest.raises(RefusedError) as refused:
        service(*args, **kwargs)
    assert (refused.value.code, Match.objects.count()) == ("too_many_games", matches)
    return str(refused.value)


def test_a_player_at_the_limit_is_told_the_way_out(ada, bob):
    oldest = cast.friend_game(bob, ada, rated=True)
    fill(ada, MOST_OPEN_RATED_GAMES - 1)
    assert "Finish one first" in refusal(cast.ai_game, ada, rated=True)
    assert "Finish one first" in refusal(invitations.invite, ada, RATED, Side.RED)
    assert "Finish one first" in refusal(seeks.begin, ada, cast.terms(rated=True), "socket")
    cast.ai_game(ada)
    playing.resign(oldest, ada)
    cast.ai_game(ada, rated=True)


def test_an_invitation_holds_its_place(ada, bob):
    fill(ada, MOST_OPEN_RATED_GAMES - 1)
    waiting = invitations.invite(ada, RATED, Side.RED)
    assert "Cancel your invitation" in refusal(cast.ai_game, ada, rated=True)
    assert invitations.join(waiting.id, bob).rated


def test_a_refused_join_leaves_the_code_good_and_is_no_wrong_guess(client, ada, bob, monkeypatch):
    monkeypatch.setattr(join, "GUESSES", replace(join.GUESSES, per_address="1/hour"))
    code = invitations.invite(bob, RATED, Side.RED).invitation.code
    games = fill(ada)
    client.force_login(User.objects.get(pk=ada.user_id))
    assertContains(client.post("/join/", {"code": code}), "rated games open", status_code=429)
    playing.abort(games[0], ada)
    assert client.post("/join/", {"code": code}).status_code == 302


def test_a_rematch_needs_room_on_both_sides(ada, bob):
    playing.abort(ended := cast.friend_game(ada, bob, rated=True), ada)
    next_games.ask(ended, bob, Action.REMATCH)
    games = fill(bob)
    assert "Your opponent must finish" in refusal(next_games.ask, ended, ada, Action.REMATCH)
    next_games.decline(ended, ada, Action.REMATCH)
    assert "rated games open" in refusal(next_games.ask, ended, bob, Action.REMATCH)
    playing.abort(games[0], bob)
    next_games.ask(ended, bob, Action.REMATCH)
    assert next_games.ask(ended, ada, Action.REMATCH).rematch.rated


def test_a_seeker_who_has_filled_up_is_passed_over_and_told(ada, bob, time):
    for player in (ada, bob):
        seeks.begin(player, cast.terms(rated=True), player.key)
    fill(bob)
    time.pass_while_up(1)
    assert waiting.report(seeks.poll(ada, "live", ada.key))["others"] == 0
    assert "rated games open" in refusal(seeks.poll, bob, "live", bob.key)
    assert Match.objects.count() == MOST_OPEN_RATED_GAMES


def test_games_beyond_the_limit_are_kept(ada, settings):
    settings.RATE_LIMITS = False
    games = fill(ada, MOST_OPEN_RATED_GAMES + 2)
    settings.RATE_LIMITS = True
    assert "Finish 3 of them" in refusal(cast.ai_game, ada, rated=True)
    assert cast.play_then_resign(games[-1], ada, turns=2).seat[Side.RED].rating_change < 0


@pytest.mark.parametrize("go_on", [partial(next_games.ask, action=action) for action in next_games.ACTIONS])
def test_the_next_game_counts_among_the_unfinished(go_on, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_OPEN_GAMES", 1)
    drawn = setup.start_on_screen(cast.HOST, replace(cast.options(NEARLY_DRAWN), quiet=18), Side.BLACK)
    cast.play_moves(drawn.id, " ".join(DRAWING_MOVES))
    other = cast.ai_game()
    assert "1 unfinished game." in refusal(go_on, drawn.id, cast.HOST)
    assert store.load(drawn.id).rematch_id is None
    playing.abort(other, cast.HOST)
    assert go_on(drawn.id, cast.HOST).rematch_id


@pytest.mark.django_db(transaction=True)
def test_games_that_start_at_once_cannot_pass_the_limit(ada):
    playing.abort(ended := cast.ai_game(ada, rated=True), ada)
    fill(ada, MOST_OPEN_RATED_GAMES - 1)
    codes = [invitations.invite(cast.account(name), RATED, Side.RED).id for name in ("bob", "cy")]
    answers = at_once(
        partial(cast.ai_game, ada, rated=True),
        partial(invitations.invite, ada, RATED, Side.RED),
        partial(next_games.ask, ended, ada, Action.REMATCH),
        *(partial(invitations.join, match_id, ada) for match_id in codes),
    )
    assert answers.count("too_many_games") == 4
    assert Seat.objects.owned_by(ada).filter(match__finished_at=None).count() == MOST_OPEN_RATED_GAMES

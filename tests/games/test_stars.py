import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.signals import guest_signed_in
from games.engine import Outcome, Reason, Side
from games.ladder import stars
from games.models import Match, Star
from games.play import assists, setup, store
from games.play.finish import finish
from games.upkeep import tidying
from tests.support import cast
from tests.support.positions import RED_WINS_IN_ONE

pytestmark = pytest.mark.django_db


def end_game(player=cast.HOST, level=1, side=Side.RED, *, outcome=None, hint=False, **choices):
    """Unless there is an `outcome`, the player wins."""
    match = setup.start_on_screen(player, cast.options(**choices), side.opponent, level)
    if hint:
        assists.grant_hint(match.id, player)
    finish(store.load(match.id), outcome or Outcome(side, Reason.RESIGNED))


def held(visitor=cast.HOST):
    return sorted(stars.of(visitor).values_list("level", "kind"))


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ({}, ["unaided", "win"]),
        ({"hint": True}, ["win"]),
        ({"side": Side.BLACK}, ["second", "unaided", "win"]),
        ({"ruleset": "international-10"}, ["unaided", "win"]),
        ({"fen": RED_WINS_IN_ONE}, []),
        ({"outcome": Outcome(Side.BLACK, Reason.RESIGNED)}, []),
        ({"outcome": Outcome(None, Reason.AGREED)}, []),
        ({"outcome": Outcome(Side.RED, Reason.ADJUDICATED)}, []),
    ],
)
def test_what_a_game_earns(game, kinds):
    end_game(level=3, **game)
    assert held() == [(3, kind) for kind in kinds]


def test_a_win_over_a_person_earns_nothing():
    for match_id in (cast.friend_game(), setup.start_on_screen(cast.HOST, cast.options()).id):
        finish(store.load(match_id), Outcome(Side.RED, Reason.RESIGNED))
    assert not Star.objects.exists()


@pytest.mark.parametrize("has_account", [False, True])
def test_a_star_is_earned_once_and_is_the_players_own(has_account):
    player = cast.account("ann") if has_account else cast.HOST
    end_game(player, hint=True)
    first = Star.objects.get().earned_at
    end_game(player)
    end_game(cast.FRIEND, level=2, hint=True)
    assert held(player) == [(1, "unaided"), (1, "win")]
    assert stars.of(player).get(kind="win").earned_at == first
    assert (held(cast.FRIEND), held(Visitor())) == ([(2, "win")], [])


def test_a_guests_stars_outlive_their_games_and_go_two_years_after_the_last(monkeypatch):
    now, ann = timezone.now(), cast.account("ann")

    def tidy_after(days):
        monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=days))
        tidying.delete_old_guest_games()
        stars.delete_expired()

    for player in (cast.HOST, cast.FRIEND, ann):
        end_game(player, hint=True)
    tidy_after(400)
    assert Match.objects.count() == 1
    assert held() == [(1, "win")]
    end_game(cast.FRIEND, outcome=Outcome(Side.BLACK, Reason.RESIGNED))
    tidy_after(800)
    assert (held(), held(cast.FRIEND), held(ann)) == ([], [(1, "win")], [(1, "win")])


def test_signing_in_joins_the_guests_stars_to_the_accounts_for_good():
    ann = cast.account("ann")
    end_game(ann)
    end_game(hint=True)
    end_game(level=2, hint=True)
    for _ in range(2):
        guest_signed_in.send(User, guest=cast.HOST, account=ann)
    assert (held(ann), held()) == ([(1, "unaided"), (1, "win"), (2, "win")], [])
    assert not Star.objects.exclude(kept_until=None).exists()


def test_stars_are_in_the_export_and_go_with_the_account(client):
    end_game(ann := cast.account("ann"), level=4, hint=True)
    exported = json.loads(b"".join(cast.sign_in(client, ann).get("/accounts/export/").streaming_content))
    assert [(star["level"], star["kind"]) for star in exported["stars"]] == [(4, "win")]
    client.post("/accounts/delete/", {"password": cast.PASSWORD})
    assert not User.objects.exists()
    assert not Star.objects.exists()

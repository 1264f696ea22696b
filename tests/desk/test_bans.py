import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Rating, User
from accounts.ratings import ladder, refunds
from games import wording
from games.desk.measures import bans
from games.desk.models import Action
from games.engine import Side
from games.errors import RefusedError
from games.lobby import next_games, seeks
from games.models import Seek
from games.play import policy, store
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db


def ban(staff, visitor):
    return staff.post(f"/desk/player/{visitor.user_id}/", {"measure": "ban"})


def undo(staff):
    staff.post(f"/desk/log/{Action.objects.latest('id').pk}/undo/")


def rating_of(visitor, ruleset="american"):
    return round(Rating.objects.get(user_id=visitor.user_id, ruleset=ruleset).rating)


def beat(winner, loser, seed=0):
    return cast.play_then_resign(cast.friend_game(winner, loser, rated=True), loser, turns=10, seed=seed)


def test_a_ban_ends_the_sessions_for_good_and_stops_signing_in_until_it_is_undone(staff):
    cheat = cast.account("cheat")
    used, idle = client_of(cheat), client_of(cheat)
    signing_in = {"login": "cheat", "password": cast.PASSWORD}
    ban(staff, cheat)
    assert used.get("/accounts/").status_code == 302
    assertContains(Client().post("/accounts/login/", signing_in, follow=True), "account is banned")
    assertContains(used.get("/players/cheat/"), "banned this account")
    undo(staff)
    assert idle.get("/accounts/").status_code == 302
    idle.post("/accounts/login/", signing_in)
    assert idle.get("/accounts/").status_code == 200


def test_a_ban_ends_every_game_challenge_and_search_at_no_cost_to_anyone(staff):
    cheat, ada = cast.account("cheat", 1500), cast.account("ada", 1500)
    over = cast.play_then_resign(cast.friend_game(cheat, ada, clock="3d"), ada, turns=2).id
    next_games.ask(over, cheat, policy.Action.REMATCH)
    live, slow = (cast.friend_game(cheat, ada, rated=True, clock=clock) for clock in ("5+3", "3d"))
    cast.play_moves(live, "11-15 23-19 8-11")
    others = [cast.ai_game(cheat), cast.challenge(cheat, ada), cast.challenge(ada, cheat)]
    seeks.begin(cheat, cast.terms(), "socket")
    ban(staff, cheat)
    assert {store.load(one).reason for one in (live, slow, *others)} == {"aborted"}
    assert "Staff banned" in wording.result(store.load(live), Side.BLACK)[1]
    assert (rating_of(ada), rating_of(cheat), Seek.objects.count()) == (1500, 1500, 0)
    assert cast.state_for(ada, live)["actions"] == []
    with pytest.raises(RefusedError, match="no opponent"):
        next_games.ask(over, ada, policy.Action.REMATCH)


def test_in_a_tournament_the_opponent_gets_the_points_and_undoing_lets_them_back_in(staff):
    event = Event("ann ben cy", games=2, rounds=3)
    cheat = event.join_account("cheat")
    event.start()
    pairing = event.entry("cheat").pairings().get()
    opponent = pairing.entry_of(pairing.side_of(event.entry("cheat")).opponent).name
    ban(staff, cheat)
    assert (event.entry("cheat").status, event.points()[opponent]) == ("removed", 2)
    undo(staff)
    assert event.entry("cheat").is_active


def test_a_banned_organisers_tournament_leaves_the_list_and_goes_on_by_itself(staff, client):
    event = Event("ann ben cy dee", listed="on")
    event.play_round()
    ban(staff, event.organiser)
    assertNotContains(client.get("/tournaments/"), event.url)
    assert event.tournament.next_round_at
    undo(staff)
    assertContains(client.get("/tournaments/"), event.url)


def test_a_banned_organisers_unstarted_tournament_is_on_hold_until_the_ban_is_undone(staff):
    event = Event("ann", listed="on")
    version = event.tournament.version
    ban(staff, event.organiser)
    assert event.tournament.version > version
    assertContains(event.page("ann"), "is on hold")
    assertContains(staff.get(f"/desk/tournament/{event.id}/"), "· unlisted")
    with pytest.raises(RefusedError, match="is on hold"):
        event.join("ben")
    undo(staff)
    event.join("ben")
    assertNotContains(event.page("ann"), "is on hold")
    assertContains(staff.get(f"/desk/tournament/{event.id}/"), "· listed")


def test_victims_get_back_what_they_lost_on_balance_and_are_told(staff):
    cheat, ada, bob, eve = (cast.account(name, 1500) for name in ("cheat", "ada", "bob", "eve"))
    for winner, loser in ((cheat, ada), (cheat, ada), (cheat, bob), (cheat, bob), (bob, cheat), (eve, cheat)):
        beat(winner, loser)
    lost_elsewhere = beat(eve, ada).seat["black"].rating_change
    before = [rating_of(one) for one in (ada, bob, eve)]
    ban(staff, cheat)
    assert [rating_of(one) for one in (ada, bob, eve)] == [1500 + lost_elsewhere, 1500, before[2]]
    board = ladder.Ladder("american")
    assert [(board.rank(one), one.user.username) for one in board[0:9]] == [
        (1, "eve"),
        (2, "bob"),
        (3, "ada"),
    ]
    assertContains(staff.get("/desk/log/"), "to 2 players")
    own = client_of(bob)
    assertContains(own.get("/faq/"), f"you have {1500 - before[1]} rating points back")
    assertNotContains(own.post("/accounts/refund/", follow=True), "points back")
    [(_, _, chart)] = own.get("/players/bob/").context["ratings"]
    assert len(chart.points.split()) == 5  # The start, three games and the refund.
    undo(staff)
    assert [rating_of(one) for one in (ada, bob, eve)] == before
    assertContains(own.get("/faq/"), "ban was lifted")
    assertNotContains(client_of(ada).get("/faq/"), "rating points")


def test_points_come_back_once_and_never_lift_a_rating_above_its_ceiling():
    cheat, ada, farmer = (cast.account(name, 1500) for name in ("cheat", "ada", "farmer"))
    for victim in (ada, farmer, farmer):
        beat(cheat, victim)
    Rating.objects.filter(user_id=farmer.user_id).update(rating=1595)
    for _ in range(2):
        refunds.give_back(User.objects.get(username="cheat"))
    assert (rating_of(ada), rating_of(farmer)) == (1500, 1600)


def test_a_ban_that_fails_half_way_leaves_nothing_done(staff, monkeypatch):
    cheat = cast.account("cheat")
    game = cast.friend_game(cheat)
    monkeypatch.setattr(bans.refunds, "give_back", lambda player: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ban(staff, cheat)
    assert (store.load(game).status, User.named("cheat").get().is_active) == ("playing", True)


def test_staff_cannot_be_banned(staff):
    own = f"/desk/player/{User.named('sam').get().pk}/"
    assertContains(staff.post(own, {"measure": "ban"}), "Staff cannot be banned", status_code=400)

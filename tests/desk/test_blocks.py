from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from accounts.models import Block, User
from accounts.signals import guest_signed_in
from games.engine import Side
from games.errors import RefusedError
from games.lobby import challenges, invitations, matchmaking, next_games, seeks, waiting
from games.play import store
from games.play.policy import Action
from games.tournaments.pairing import swiss
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["two accounts", "a guest blocks", "a guest is blocked", "two guests"])
def pair(request):
    """After a game, the first has blocked the second from its page."""
    one = cast.HOST if request.param in ("a guest blocks", "two guests") else cast.account("ada")
    other = cast.FRIEND if request.param in ("a guest is blocked", "two guests") else cast.account("bob")
    match = cast.play_then_resign(cast.friend_game(one, other), one, turns=2)
    client_of(one).post("/report/", {"url": match.get_absolute_url(), "block": "black"})
    return one, other, match.id


def look(visitor):
    return seeks.poll(visitor, "live", "socket")


def test_they_are_not_paired_or_counted_and_each_finds_someone_else(pair, monkeypatch):
    monkeypatch.setattr(matchmaking, "GATHERING", timedelta(0))
    one, other, _ = pair
    for visitor in (one, other):
        seeks.begin(visitor, cast.terms(), "socket")
    for visitor, rival in ((one, other), (other, one)):
        assert (look(visitor).match, waiting.report(look(visitor))) == (None, {"others": 0, "wishes": []})
        assert waiting.Listing.read().shown_to(visitor) == ()
        with pytest.raises(RefusedError, match="no longer waiting"):
            seeks.take(visitor, look(rival).pk)
    seeks.begin(cast.STRANGER, cast.terms(), "socket")
    assert store.load(look(cast.STRANGER).match_id).sides_of(one)


def test_they_meet_by_no_code_and_no_rematch_and_only_the_blocker_is_told_why(pair):
    one, other, match_id = pair
    for host, joiner in ((one, other), (other, one)):
        with pytest.raises(RefusedError) as refusal:
            invitations.join(invitations.invite(host, cast.options(), Side.RED), joiner)
        assert ("block" in f"{refusal.value.code} {refusal.value.message}") == (joiner == one)
        with pytest.raises(RefusedError, match="have blocked" if joiner == one else "does not want"):
            next_games.ask(match_id, joiner, Action.REMATCH)


def test_unblocking_lets_them_meet_and_only_the_blocker_can_do_it(pair):
    one, other, _ = pair
    form = {"unblock": Block.objects.get().pk}
    assertNotContains(client_of(other).post("/blocked/", form, follow=True), "Unblock")
    assertContains(client_of(one).get("/blocked/"), "Unblock")
    client_of(one).post("/blocked/", form)
    assert store.load(cast.friend_game(one, other)).status == "playing"


def test_a_block_closes_the_challenges_between_them_and_allows_no_more():
    ada, bob = cast.account("ada"), cast.account("bob")
    for challenger, opponent in ((ada, bob), (bob, ada), (cast.HOST, ada), (cast.FRIEND, ada)):
        last = cast.challenge(challenger, opponent)
    for other in (bob, cast.HOST):
        blocks.block(ada, other)
        with pytest.raises(RefusedError, match="not taking challenges"):
            cast.challenge(other, ada)
    assert [match.id for one in (ada, bob) for match in challenges.received_by(one)] == [last]
    with pytest.raises(RefusedError, match="You have blocked"):
        cast.challenge(ada, bob)


def test_blocks_follow_a_guest_into_an_account_on_either_side():
    ada, bob = cast.account("ada"), cast.account("bob")
    for maker, other in ((cast.HOST, bob), (ada, bob), (cast.HOST, ada), (cast.FRIEND, cast.HOST)):
        blocks.block(maker, other)
    guest_signed_in.send(User, guest=cast.HOST, account=ada)
    assert blocks.among([ada, bob, cast.HOST, cast.FRIEND]) == {(ada, bob), (cast.FRIEND, ada)}
    assert Block.objects.count() == 2


def test_the_number_of_blocks_is_limited_and_a_guests_expire(client, monkeypatch):
    monkeypatch.setattr(blocks, "MOST_BLOCKS", 1)
    ada, _ = cast.account("ada"), cast.account("bob")
    blocks.block(ada, cast.HOST)
    for name, answer in (("ada", "have blocked ada"), ("ada", "have blocked ada"), ("bob", "at most 1")):
        form = {"url": f"/players/{name}/", "block": "player"}
        assertContains(client.post("/report/", form, follow=True), answer)
    assert not blocks.expired().exists()
    Block.objects.update(created_at=timezone.now() - timedelta(days=366))
    assert blocks.expired().get().blocked_id == ada.user_id


def test_a_swiss_keeps_them_apart_among_equal_scores_but_gives_no_easier_game():
    def boards(*players):
        return {frozenset(board) for board in swiss.pair(players).boards}

    assert {1, 3} in boards(*map(swiss.Player, (1, 2, 3, 4)))
    assert {1, 3} not in boards(*map(swiss.Player, (1, 2)), swiss.Player(3, has_blocked={1}), swiss.Player(4))
    leaders = swiss.Player(1, 1, has_blocked={2}), swiss.Player(2, 1)
    assert {1, 2} in boards(*leaders, swiss.Player(3, 0.5), swiss.Player(4, 0.5))


def test_a_tournament_pairs_around_a_block():
    event = Event("ann ben cy dee")
    for other in ("ben", "cy"):
        blocks.block(Visitor(guest="ann"), Visitor(guest=other))
    assert {frozenset((one.red.name, one.black.name)) for one in event.start()} >= {frozenset(("ann", "dee"))}


def test_where_they_must_meet_the_blocker_forfeits_and_no_game_is_made():
    event = Event("ann ben", format="round-robin", games=2)
    blocks.block(Visitor(guest="ann"), Visitor(guest="ben"))
    assert event.start() == []
    assert (event.points(), event.entry("ann").forfeits) == ({"ben": 2, "ann": 0}, 0)


@pytest.mark.parametrize(("owner_of", "is_told"), [("", True), ("A collection", False)])
def test_only_a_blocker_who_knows_whom_they_blocked_is_told_why_they_forfeit(owner_of, is_told):
    event = Event("ann ben cy dee", format="round-robin")
    for other in ("ben", "cy", "dee"):
        blocks.block(Visitor(guest="ann"), Visitor(guest=other), owner_of)
    event.start()
    told = [name for name in ("ann", "ben", "cy", "dee") if "you have blocked" in event.page(name).text]
    assert told == ["ann"] * is_told


def test_a_forfeit_in_the_last_round_is_explained_when_the_tournament_has_finished():
    event = Event("ann ben", format="round-robin")
    blocks.block(Visitor(guest="ann"), Visitor(guest="ben"))
    event.start()
    assertContains(event.page("ann"), "You finished 2nd of 2.")
    assertContains(event.page("ann"), "Round 1: you have blocked ben, so you forfeit the game.")
    assertNotContains(event.page("ben"), "you have blocked")


def test_a_blocked_organisers_tournaments_leave_the_list(client):
    event = Event(listed="on")
    assertContains(client.get("/tournaments/"), event.url)
    client.post("/report/", {"url": event.url, "block": "organiser"})
    assertNotContains(client.get("/tournaments/"), event.url)

import pytest

from accounts.limits import receipts
from accounts.models import User
from games.engine import Side
from games.lobby import invitations
from games.models import Invitation, Match
from games.my_games import ownership
from games.play import deadlines
from games.upkeep import tidying
from tests.support import cast

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60


def tidy():
    tidying.delete_abandoned_games()
    tidying.delete_old_invitations()


def kept():
    return set(Match.objects.values_list("id", flat=True))


def test_stale_invitations_and_abandoned_guest_games_go_but_never_an_accounts(time):
    ada = cast.account("ada")
    unanswered, adas_unanswered = (
        invitations.invite(host, cast.options(), Side.RED).id for host in (cast.HOST, ada)
    )
    abandoned = {cast.ai_game(), cast.friend_game()}
    lasting = {
        adas_unanswered,
        cast.ai_game(ada),
        cast.friend_game(ada),
        cast.play_then_resign(cast.friend_game(), cast.HOST).id,
    }
    time.pass_while_up(2 * DAY)
    for match_id in deadlines.due():
        deadlines.enforce(match_id)
    tidy()
    assert kept() == lasting | abandoned | {unanswered}
    time.pass_while_up(7 * DAY)
    tidy()
    assert (kept(), Invitation.objects.count()) == (lasting | abandoned, 0)
    lately_played = cast.play_moves(abandoned.pop(), "11-15").id
    time.pass_while_up(82 * DAY)
    tidy()
    assert kept() == lasting | {lately_played}


def test_it_goes_in_batches(time, monkeypatch):
    monkeypatch.setattr(tidying, "BATCH", 2)
    for _ in range(5):
        cast.ai_game()
    time.pass_while_up(91 * DAY)
    tidy()
    assert len(kept()) == 3


def test_a_finished_game_of_guests_is_kept_for_a_year(time):
    ada = cast.account("ada")
    guests, adopted, adas = (
        cast.play_then_resign(cast.ai_game(player), player, turns=2).id
        for player in (cast.HOST, cast.FRIEND, ada)
    )
    ownership.adopt(adopted, cast.FRIEND, ada)
    time.pass_while_up(364 * DAY)
    tidying.delete_old_guest_games()
    assert guests in kept()
    time.pass_while_up(2 * DAY)
    tidying.delete_old_guest_games()
    assert kept() == {adopted, adas}
    User.objects.get().delete()
    time.pass_while_up(366 * DAY)
    tidying.delete_old_guest_games()
    assert not kept()


def test_so_is_a_game_whose_last_account_has_been_deleted(time):
    ada, bob = cast.account("ada"), cast.account("bob")
    alone, with_bob = (
        cast.play_then_resign(game, ada, turns=2).id
        for game in (cast.ai_game(ada), cast.friend_game(ada, bob))
    )
    resigned_by_the_deletion = cast.ai_game(ada)
    User.objects.get(pk=ada.user_id).delete()
    time.pass_while_up(364 * DAY)
    tidying.delete_old_guest_games()
    assert kept() == {alone, with_bob, resigned_by_the_deletion}
    time.pass_while_up(2 * DAY)
    tidying.delete_old_guest_games()
    assert kept() == {with_bob}


def test_a_receipt_is_kept_for_a_day(time):
    receipts.store("key", "/")
    for seconds, location in [(DAY - 1, "/"), (2, None)]:
        time.pass_while_up(seconds)
        tidying.delete_old_receipts()
        assert receipts.find("key") == location

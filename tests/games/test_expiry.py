import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.play import deadlines
from tests.support import cast
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db

HOUR = 3600


@pytest.mark.parametrize(("moves", "reason"), [("11-15 23-19", "abandoned"), ("", "aborted")])
def test_the_24_hour_limit_is_shown_before_and_told_afterwards(client, time, moves, reason):
    player = cast.account("player")
    client.force_login(User.objects.get())
    match = cast.play_moves(cast.ai_game(player, rated=True), moves)
    # A new row's default dates come from the real clock.
    time.now = match.moved_at or match.updated_at
    time.pass_while_up(20 * HOUR)
    assertContains(client.get("/"), "24-hour limit: 4 hours left to move")
    assert embedded(client.get(match.get_absolute_url()), "state")["expires_in"] == 4 * HOUR * 1000

    time.pass_while_up(4 * HOUR)
    deadlines.enforce(match.id)
    for _ in range(2):
        assertContains(client.get("/"), "no move was made for 24 hours")
    state = embedded(client.get(match.get_absolute_url()), "state")
    assert (state["missed_limit"], state["outcome"]["reason"], state["expires_in"]) == ("day", reason, None)
    assertNotContains(client.get("/"), "24 hours")


def test_a_loss_on_time_is_no_expiry(client, time):
    players = cast.account("ada"), cast.account("bob")
    match = cast.play_moves(cast.friend_game(*players, rated=True, clock="3+2"), "11-15 23-19")
    time.pass_while_up(HOUR)
    deadlines.enforce(match.id)
    state = embedded(client.get(match.get_absolute_url()), "state")
    assert (state["outcome"]["reason"], state["missed_limit"]) == ("timeout", "clock")

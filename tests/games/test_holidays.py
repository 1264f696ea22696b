from datetime import UTC, datetime, timedelta

import pytest
from pytest_django.asserts import assertContains

from accounts.models import Notification, User
from accounts.signals import guest_signed_in
from games.correspondence import holidays
from games.errors import RefusedError
from games.models import Match, Source
from games.play import store, timing
from tests.support import cast
from tests.support.cast import FRIEND, HOST
from tests.support.time_travel import DAY, HOUR

pytestmark = pytest.mark.django_db


@pytest.fixture
def days_left(time):
    time.now = datetime(time.now.year + 1, 6, 1, tzinfo=UTC)
    return lambda game: (timing.of(store.load(game)).deadline().at - time.now) / timedelta(days=1)


@pytest.fixture
def game(days_left):
    """It is the host's turn."""
    return cast.play_moves(cast.friend_game(clock="3d"), "11-15 23-19").id


def test_the_clock_waits_and_the_opponent_sees_it(game, time, days_left):
    time.pass_while_up(2 * DAY)
    holidays.begin(HOST, 10)
    assert (days_left(game), cast.state_for(FRIEND, game)["holidays"]) == (11, {"red": 10 * DAY * 1000})
    time.pass_with_deadlines(11 * DAY - 1)
    assert (store.load(game).outcome, cast.state_for(FRIEND, game)["holidays"]) == (None, {})
    time.pass_with_deadlines(1)
    assert store.load(game).reason == "timeout"


def test_a_turn_or_a_game_that_begins_meanwhile_waits_too_but_not_the_opponents(game, time, days_left):
    holidays.begin(FRIEND, 10)
    assert days_left(game) == 3
    time.pass_while_up(2 * DAY)
    assert days_left(cast.play_moves(game, "8-11").id) == 11
    assert days_left(cast.play_moves(game, "22-17").id) == 3
    assert days_left(cast.friend_game(FRIEND, HOST, clock="1d")) == 9


def test_coming_back_early_starts_the_clock_and_returns_whole_days(game, time, days_left):
    time.pass_while_up(DAY)
    holidays.begin(HOST, 21)
    time.pass_while_up(4 * DAY + HOUR)
    holidays.end(HOST)
    assert (days_left(game), holidays.days_left(HOST)) == (2, 16)


def test_there_are_21_days_in_a_calendar_year(game, time):
    holidays.begin(HOST, 20)
    with pytest.raises(RefusedError, match="on holiday already"):
        holidays.begin(HOST, 1)
    time.pass_while_up(20 * DAY)
    with pytest.raises(RefusedError, match="You have 1 day of holiday left"):
        holidays.begin(HOST, 2)
    time.pass_while_up(200 * DAY)
    assert holidays.days_left(HOST) == 21


def test_a_tournament_game_does_not_wait(game, days_left):
    league = cast.friend_game(clock="3d")
    Match.objects.filter(id=league).update(source=Source.TOURNAMENT)
    holidays.begin(HOST, 5)
    assert (days_left(league), cast.state_for(FRIEND, league)["holidays"]) == (3, {})
    assert days_left(cast.play_moves(league, "11-15 23-19").id) == 3


def test_it_saves_no_game_whose_time_has_run_out(game, time):
    time.pass_while_up(3 * DAY)
    holidays.begin(HOST, 5)
    time.pass_with_deadlines(0)
    assert store.load(game).reason == "timeout"


def test_signing_in_brings_the_games_under_either_holiday(game, days_left):
    ada = cast.account("ada")
    own = cast.friend_game(ada, clock="1d")
    holidays.begin(ada, 5)
    for _ in range(2):
        guest_signed_in.send(User, guest=HOST, account=ada)
    assert (days_left(game), days_left(own)) == (8, 6)
    holidays.end(ada)
    assert (days_left(game), days_left(own)) == (3, 1)


def test_my_games_starts_and_ends_it_and_the_reminder_follows(client, settings, time, days_left):
    settings.MAIL_IS_SET_UP = True
    ada = cast.account("ada")
    cast.sign_in(client, ada)

    def post(**form):
        return client.post("/my-games/holiday/", form, follow=True)

    def reminder():
        return (Notification.objects.get(kind="deadline").made_for - time.now) / timedelta(days=1)

    assertContains(post(days="7"), "you have none")
    cast.friend_game(ada, clock="3d")
    assertContains(post(days="1.5"), "a whole number of days")
    assertContains(post(days=" 7"), "Your clocks wait for another 7 days")
    assert reminder() == 9.5
    assertContains(post(end=""), "You have 20 days left")
    assert reminder() == 2.5

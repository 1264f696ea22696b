"""What is news, when it counts as seen, and that it arrives once. `test_mail.py` has the transport."""

import pytest
from allauth.account.models import EmailAddress
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.mail import Mail
from games import commands
from games.commands import Command
from games.lobby import presence
from games.news import items, notices
from games.play import store
from games.play.policy import Action
from games.tournaments.services import rounds
from tests.support import cast
from tests.support.cast import FRIEND
from tests.support.events import Event
from tests.support.time_travel import DAY, HOUR, MINUTE

pytestmark = pytest.mark.django_db

YOUR_MOVE, REMINDER = "Your move against a guest", "Time is running out against a guest"


@pytest.fixture(autouse=True)
def after(time, settings):
    """Lets seconds pass, and gives the subjects of the mails that are then due."""
    settings.MAIL_IS_SET_UP = True

    def wait(seconds):
        time.pass_with_deadlines(seconds)
        taken = list(filter(None, (items.take(Mail, one) for one in outbox.players_due(Mail))))
        for batch, _ in taken:
            outbox.settle(batch, was_sent=True)
        return [message.subject.removeprefix("[Crownhead] ") for _, message in taken]

    return wait


def confirm_address(visitor):
    User.objects.filter(pk=visitor.user_id).update(email="player@example.org")
    EmailAddress.objects.create(user_id=visitor.user_id, email="player@example.org", verified=True)


@pytest.fixture
def ada(client):
    visitor = cast.account("ada")
    confirm_address(visitor)
    cast.sign_in(client, visitor)
    return visitor


@pytest.fixture
def game(ada):
    """Ada is Red, and waits for her opponent's move."""
    return cast.play_moves(cast.friend_game(ada, clock="3d"), "11-15 23-19 8-11").id


def see(match_id, visitor):
    notices.note_version_seen(match_id, visitor, store.load(match_id).version)


def badge(client, on=""):
    return cast.badge_of(client, on)


def test_a_tab_left_open_postpones_the_mail_and_gets_the_reminder(after, ada, game):
    presence.connect(game, ada, "socket")
    cast.play_moves(game, "22-17")
    presence.connect(game, ada, "after a restart")
    assert [after(MINUTE) for _ in range(12)] == [*[[]] * 9, [YOUR_MOVE], [], []]
    assert after(60 * HOUR) == [REMINDER]


def test_a_phone_that_has_lost_its_signal_is_mailed_once_its_socket_closes(after, ada, game):
    presence.connect(game, ada, "socket")
    cast.play_moves(game, "22-17")
    assert after(MINUTE) == []
    presence.disconnect("socket")
    assert after(MINUTE) == [YOUR_MOVE]


def test_a_player_who_has_seen_the_move_is_only_reminded_even_while_looking(after, ada, game, client):
    presence.connect(game, ada, "socket")
    cast.play_moves(game, "22-17")
    see(game, ada)
    assert after(HOUR) == after(59 * HOUR) == []
    see(game, ada)
    client.get("/my-games/")
    assert after(MINUTE) == [REMINDER]


def test_seeing_an_earlier_state_is_not_seeing_the_move(after, ada, game):
    before = store.load(game).version
    cast.play_moves(game, "22-17")
    notices.note_version_seen(game, ada, before)
    see(game, FRIEND)
    assert after(MINUTE) == [YOUR_MOVE]


@pytest.mark.parametrize(("by_hand", "mails"), [({}, [YOUR_MOVE]), ({"Sec-Fetch-User": "?1"}, [])])
def test_a_page_that_a_script_loads_is_not_seen(after, game, client, by_hand, mails):
    cast.play_moves(game, "22-17")
    client.get(f"/games/{game}/", headers={"Sec-Fetch-Mode": "navigate"} | by_hand)
    assert after(MINUTE) == mails


def test_a_result_waits_behind_an_open_socket(after, ada, game, client):
    presence.connect(game, ada, "socket")
    commands.execute(game, FRIEND, Command(Action.RESIGN))
    assert (after(HOUR), badge(client)["count"]) == (["You won against a guest"], 1)
    see(game, ada)
    assert badge(client)["count"] == 0


def test_the_player_who_ends_a_game_is_not_told(after, ada, game, client):
    commands.execute(game, ada, Command(Action.RESIGN))
    assert (after(HOUR), badge(client)["count"]) == ([], 0)


@pytest.mark.parametrize(
    ("kind", "words"), [(Action.DRAW, "offers a draw"), (Action.TAKEBACK, "asks for a takeback")]
)
def test_an_offer_from_the_side_to_move_is_told_once(after, ada, game, client, kind, words):
    commands.execute(game, FRIEND, Command(kind, "offer"))
    assert (after(MINUTE), after(DAY)) == ([f"Your opponent, a guest, {words}"], [])
    assert (badge(client)["count"], badge(client)["turns"]) == (1, [game])
    commands.execute(game, ada, Command(kind, "decline"))
    assert (after(HOUR), badge(client)["count"]) == ([], 0)


def test_an_offer_does_not_repeat_your_move_or_the_reminder(after, game):
    cast.play_moves(game, "22-17")
    assert after(MINUTE) + after(60 * HOUR) == [YOUR_MOVE, REMINDER]
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    assert after(HOUR) + after(HOUR) == ["Your opponent, a guest, offers a draw"]


def test_an_offer_and_the_move_after_it_are_one_item(time, ada, game):
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    cast.play_moves(game, "22-17")
    time.pass_while_up(MINUTE)
    _, message = items.take(Mail, ada)
    assert message.subject.endswith(YOUR_MOVE)
    assert "They played 22-17. Your opponent offers a draw." in message.body


def test_an_offer_outlasts_a_conditional_reply(after, ada, game):
    commands.execute(game, ada, Command(Action.CONDITIONAL, "add", "22-17 4-8", 3))
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    cast.play_moves(game, "22-17")
    assert after(MINUTE) == ["Your opponent, a guest, offers a draw"]


@pytest.mark.parametrize("kind", [Action.DRAW, Action.TAKEBACK, Action.REMATCH])
def test_a_declined_offer_is_told_once(after, ada, game, kind):
    name = kind.value
    if kind is Action.REMATCH:
        commands.execute(game, ada, Command(Action.RESIGN))
    commands.execute(game, ada, Command(kind, "offer"))
    commands.execute(game, FRIEND, Command(kind, "decline"))
    assert (after(MINUTE), after(DAY)) == ([f"Your opponent, a guest, declined the {name}"], [])
    assert cast.state_for(ada, game)["declined_offer"] == {"side": "red", "type": name}
    commands.execute(game, ada, Command(kind, "offer"))
    assert cast.state_for(ada, game)["declined_offer"] is None


def test_a_declined_rematch_waits_on_the_site_until_it_is_seen(ada, game, client):
    for visitor, command in (
        (ada, Command(Action.RESIGN)),
        (ada, Command(Action.REMATCH, "offer")),
        (FRIEND, Command(Action.REMATCH, "decline")),
    ):
        commands.execute(game, visitor, command)
    assertContains(client.get("/my-games/"), "They declined another game.")
    client.get(f"/games/{game}/")
    assert badge(client)["count"] == 0


def test_a_withdrawn_offer_does_not_repeat_the_result(after, ada, game):
    for visitor, command in (
        (ada, Command(Action.RESIGN)),
        (FRIEND, Command(Action.REMATCH, "offer")),
        (FRIEND, Command(Action.REMATCH, "decline")),
    ):
        commands.execute(game, visitor, command)
    assert after(HOUR) == []


def test_the_badge_leaves_out_the_game_on_the_screen(game, client):
    cast.play_moves(game, "22-17")
    assert [badge(client, on)["count"] for on in ("/", f"/games/{game}/")] == [1, 0]
    assertContains(client.get(f"/games/{game}/"), '<span class="badge" hidden>')


def test_a_slow_send_is_given_to_no_second_sender_and_loses_no_later_news(after, ada, game):
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    after(MINUTE - 1)
    batch, _ = items.take(Mail, ada)
    commands.execute(game, FRIEND, Command(Action.TAKEBACK, "offer"))
    assert [after(MINUTE) for _ in range(16)] == [[]] * 16
    outbox.settle(batch, was_sent=True)
    assert after(10 * MINUTE - 1) == []
    assert after(1) == ["Your opponent, a guest, offers a draw and asks for a takeback"]


def test_news_during_a_quick_send_waits_only_ten_minutes(after, ada, game):
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    batch, _ = items.take(Mail, ada)
    cast.play_moves(game, "22-17")
    assert after(MINUTE) == []
    outbox.settle(batch, was_sent=True)
    assert after(10 * MINUTE) == [YOUR_MOVE]


def after_round_one(**form):
    event = Event("ann bob cat dan", **{"clock": "3d", "rounds": 2} | form)
    confirm_address(event.organiser)
    event.play_round()
    return event


def test_a_leagues_organiser_is_told_once_that_the_round_waits(after):
    event, words = after_round_one(), "Start round 2 of “Club night”"
    assert (after(MINUTE), after(DAY)) == ([words], [])
    shown = badge(event.client)
    assert (shown["count"], shown["notice"]["url"], badge(event.client, event.url)["count"]) == (
        1,
        event.url,
        0,
    )
    assertContains(event.client.get("/my-games/"), "Round 1 is complete")
    event.play_round()
    assert (after(HOUR), badge(event.client)["count"]) == ([], 0)
    assertNotContains(event.client.get("/my-games/"), "is complete")


@pytest.mark.parametrize("attend", [Event.start, lambda event: event.client.get(event.url)])
def test_an_organiser_who_has_been_there_is_not_mailed(after, attend):
    attend(after_round_one())
    assert after(HOUR) == []


@pytest.mark.parametrize("form", [{"clock": "5+3"}, {"pause": 3600}])
def test_a_live_round_and_one_that_starts_by_itself_call_no_organiser(after, form):
    event = after_round_one(**form)
    assert (after(MINUTE), badge(event.client)["count"]) == ([], 0)


def test_a_round_that_most_sit_out_starts_by_itself_and_calls_no_organiser(after):
    event = after_round_one(pause=30)
    for name in ("ann", "bob", "cat"):
        event.post("sit-out/", by=name)
    rounds.start_after_pause(event.id)
    assert (event.tournament.round, after(MINUTE)) == (2, [])

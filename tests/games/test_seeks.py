"""A search that goes on behind other pages. `test_pairing.py` has the search's own socket."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.blocking import blocks
from accounts.models import User
from accounts.signals import guest_signed_in
from games.errors import RefusedError
from games.lobby import proposals, seeks, waiting
from games.models import Match, Seek
from tests.support import cast
from tests.support.cast import FRIEND, HOST, STRANGER
from tests.support.markup import Page
from tests.support.time_travel import DAY

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def browse(time):
    """Lets seconds pass while these visitors have some page open, and the job runs."""

    def wait(seconds, *visitors):
        time.pass_while_up(seconds)
        seeks.keep_alive({visitor.key for visitor in visitors})
        proposals.settle()

    return wait


def look(visitor, clocks="5+3", **terms):
    return seeks.begin(visitor, cast.terms(clocks, **terms), in_background=True)


def listed(visitor=STRANGER):
    return [row.clock for row in waiting.Listing.read().shown_to(visitor)]


def found(visitor):
    return waiting.own_search(visitor)["found"]


def test_both_are_asked_and_the_game_starts_at_the_second_yes(browse):
    look(HOST, "1+0 3+2 5+3"), look(FRIEND, "10+5 5+3 3+2")
    browse(1, HOST, FRIEND)
    assert (found(HOST)["terms"], found(FRIEND)["answer_in"]) == ("3+2 · Casual · American", 20_000)
    assert (listed(), seeks.accept(HOST).match) == ([], None)
    match = seeks.accept(FRIEND).match
    assert (match.time_control, {seat.owner for seat in match.seat.values()}) == ("3+2", {HOST, FRIEND})
    assert (seeks.accept(HOST).match, waiting.own_search(HOST)) == (match, None)


def test_the_clock_against_the_ai_stops_as_soon_as_its_player_is_asked():
    game = cast.play_moves(cast.ai_game(clock="1+0"), "11-15 23-19").id
    seeks.take(FRIEND, look(HOST).pk)
    assert Match.objects.get(id=game).clock_since is None


def test_someone_on_the_search_page_is_not_asked(browse):
    look(HOST)
    seeks.begin(FRIEND, cast.terms("5+3"), "socket")
    browse(1, HOST)
    assert seeks.accept(HOST).match


def test_whoever_does_not_answer_stops_looking_and_the_other_goes_on(browse):
    look(HOST), look(FRIEND)
    browse(1, HOST, FRIEND)
    seeks.accept(FRIEND)
    browse(20, HOST, FRIEND)
    assert "you did not answer" in waiting.own_search(HOST)["ended"]
    assert (found(FRIEND), listed(), seeks.accept(HOST).match) == (None, ["5+3"], None)


def test_nobody_waits_for_the_answer_of_someone_who_has_closed_the_site(browse):
    look(HOST), look(FRIEND)
    browse(1, HOST, FRIEND)
    browse(6, FRIEND)
    assert (found(FRIEND), listed(), waiting.own_search(HOST)["ended"]) == (None, ["5+3"], None)


@pytest.mark.parametrize(
    "refuse",
    [
        lambda: seeks.stop(HOST),
        lambda: look(HOST, "1+0"),
        lambda: blocks.block(HOST, FRIEND) or seeks.accept(HOST),
    ],
    ids=["stop", "other terms", "block"],
)
def test_a_no_frees_the_other_at_once(browse, refuse):
    look(HOST), look(FRIEND)
    browse(1, HOST, FRIEND)
    seeks.accept(FRIEND)
    refuse()
    assert (found(FRIEND), Match.objects.count()) == (None, 0)
    assert "5+3" in listed()


def test_a_live_search_lasts_while_a_page_is_open_and_outlives_a_restart(browse):
    look(HOST)
    browse(600, HOST)
    assert listed() == []  # No server saw them for those minutes.
    look(HOST)
    for _ in range(20):
        browse(30, HOST)
    assert listed() == ["5+3"]
    browse(6)
    assert listed() == []
    browse(100, HOST)
    assert listed() == ["5+3"]


def test_a_slow_search_stays_up_for_a_week_and_nobody_is_asked(browse):
    look(HOST, "3d 7d"), look(STRANGER, "14d")
    browse(7 * DAY - 2)
    look(FRIEND, "1d 7d")
    browse(1)
    assert (Match.objects.get().time_control, listed(HOST)) == ("7d", ["14d"])
    browse(1)
    assert listed(HOST) == []
    assert STRANGER in [seek.owner for seek in seeks.expired()]


def test_a_visitor_can_have_a_live_and_a_slow_search_and_is_listed_once():
    look(HOST, "3d"), look(HOST, "1+0")
    assert (listed(), listed(HOST)) == (["1+0"], [])
    seeks.stop(HOST, ["live"])
    assert listed() == ["3d"]


def test_the_rating_gap_that_will_do_grows_with_the_wait(browse):
    players = cast.account("ada", 2100), cast.account("bob", 1450)
    for player in players:
        look(player, rated=True)
    browse(9, *players)
    assert found(players[0]) is None
    browse(1, *players)
    assert found(players[0])["who"] == "bob (1450)"


def test_one_tap_takes_a_game_whatever_the_ratings_and_a_second_tap_makes_no_other():
    ada = cast.account("ada", 2400)
    seek = seeks.begin(ada, cast.terms("2+1 5+3", rated=True), "socket")
    first, second = (seeks.take(HOST, seek.pk).match for _ in range(2))
    assert (second, first.time_control, first.rated, first.guest_made_casual) == (first, "2+1", False, True)
    with pytest.raises(RefusedError, match="no longer waiting"):
        seeks.take(FRIEND, seek.pk)


def test_a_tap_on_a_busy_players_game_asks_them_and_becomes_a_search_if_they_refuse():
    own = seeks.take(FRIEND, look(HOST).pk)
    assert (own.match, found(HOST)["has_accepted"], found(FRIEND)["has_accepted"]) == (None, False, True)
    seeks.stop(HOST)
    assert listed() == ["5+3"]


def test_a_guests_search_follows_them_into_their_account():
    ada = cast.account("ada")
    look(ada, "3d"), look(HOST, "7d", rated=True)
    guest_signed_in.send(User, guest=HOST, account=ada)
    assert [(seek.owner, seek.clocks, seek.rated) for seek in Seek.objects.all()] == [(ada, ["7d"], False)]


def test_a_waiting_page_reads_only_the_seeks_that_could_suit_it():
    own = look(HOST, ["5+3", ""])
    for clocks in ("15+3", "5+30", "1+0 5+3"):
        look(cast.Visitor(guest=clocks), clocks)
    look(FRIEND, [""]), look(STRANGER, ruleset="russian")
    assert {seek.guest for seek in Seek.objects.like(own)} == {"host", "friend", "1+0 5+3"}


def test_the_site_holds_only_so_many_searches(monkeypatch):
    monkeypatch.setattr(seeks, "MOST_SEEKS", 1)
    look(HOST), look(HOST, "1+0")
    with pytest.raises(RefusedError, match="Too many players are waiting"):
        look(FRIEND)


def test_the_front_page_shows_who_waits_and_nothing_when_nobody_does(client):
    assertContains(client.get("/"), "data-seek-list hidden")
    assertNotContains(client.get("/"), "data-seek=")
    ada, bob = cast.account("ada", 1700), cast.account("bob")
    User.objects.filter(username="bob").update(hides_presence=True)
    look(ada, "1+0", rated=True), look(bob, "3d")
    page = client.get("/")
    assert len(Page(page).values("data-seek")) == 2
    assertContains(page, "<strong>ada (1700)</strong> <small>1+0 · Casual · American</small>")
    assertContains(page, "<strong>Someone</strong> <small>3 days a move · Casual · American</small>")
    assertContains(cast.sign_in(client, bob).get("/"), "1+0 · Rated · American")


def test_play_online_asks_for_the_usual_clocks_and_later_for_the_last_chosen(client):
    pressed = {"mode": "screen", "clock": "3d", "ruleset": "russian", "background": "on"}
    client.post("/find/", pressed)
    assert (Seek.objects.get().ruleset, Seek.objects.get().clocks) == ("russian", ["5+3", "3+2", "10+5"])
    client.post("/find/", {"clock": ["1+0", "", "1 0"], "background": "on"})
    client.post("/find/stop/")
    assert not Seek.objects.exists()
    client.post("/find/", pressed)
    assert Seek.objects.get().clocks == ["1+0", ""]


@pytest.mark.parametrize(
    ("clocks", "words"),
    [
        (["1+0", "3d"], "for minutes or for days"),
        (["x", "1+0"], "A clock is"),
        (["1+0"] * 9, "at most 8 clocks"),
    ],
)
def test_bad_clocks_are_refused(client, clocks, words):
    assertContains(client.post("/find/", {"clock": clocks, "background": "on"}), words, status_code=400)


def test_the_forms_lead_to_the_game_or_say_why_not(client):
    other = Client()
    client.post("/find/", {"clock": "5+3", "background": "on"})
    seek = Seek.objects.get()
    assert other.post("/find/take/", {"seek": seek.pk}).url == seek.get_absolute_url()
    assert client.post("/find/accept/").url == Match.objects.get().get_absolute_url()
    assertContains(Client().post("/find/take/", {"seek": seek.pk}, follow=True), "no longer waiting")

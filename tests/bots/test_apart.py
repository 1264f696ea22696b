"""Bots are labelled, and kept apart from people."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import Follow, Rating, Result, Unrated, User
from accounts.ratings.ladder import Ladder
from accounts.signals import guest_signed_in
from games.desk import cases
from games.engine import Side
from games.errors import RefusedError
from games.lobby import invitations, seeks
from games.models import Limit, Match, Online, Seek
from games.play import deadlines, store
from games.tournaments.services import entries
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def hal():
    return cast.bot("hal9")[0]


@pytest.fixture
def ada():
    return cast.account("ada", 1600)


def by_challenge(one, other):
    invitations.join(match_id := cast.challenge(one, other, rated=True), other)
    return match_id


def by_code(one, other):
    return cast.friend_game(one, other, rated=True)


def by_tournament(one, other):
    event = Event(rated="on", bots="on")
    for visitor in (one, other):
        entries.join(event.id, visitor)
    event.start()
    return Match.objects.get().id


@pytest.mark.parametrize("meet", [by_challenge, by_code, by_tournament])
@pytest.mark.parametrize("order", [1, -1])
def test_a_game_between_a_person_and_a_bot_moves_no_rating(ada, hal, meet, order):
    match = cast.play_then_resign(meet(*(ada, hal)[::order]), ada)
    assert not match.rated
    assert list(Rating.objects.values_list("user__username", "rating")) == [("ada", 1600)]
    assert set(Result.objects.values_list("unrated_because", flat=True)) == {Unrated.BOT}


def test_bots_are_rated_on_a_leaderboard_of_their_own(ada, hal, client):
    kit = cast.bot("kit")[0]
    cast.play_then_resign(by_challenge(hal, kit), kit)
    cast.play_then_resign(cast.ai_game(hal, 4, rated=True), None, seed=1)
    assert [one.user.username for one in Ladder("american")[:10]] == ["ada"]
    assert "hal9" not in client.get("/leaderboard/").text + client.get("/").text
    assert re.findall(r">(BOT \w+|ada)</a>", client.get("/bots/").text) == ["BOT hal9", "BOT kit"]


def test_a_bot_never_finds_an_opponent(ada, hal):
    wanted = seeks.begin(ada, cast.terms(), in_background=True)
    for step in (lambda: seeks.begin(hal, cast.terms()), lambda: seeks.take(hal, wanted.pk)):
        with pytest.raises(RefusedError, match="A bot cannot look"):
            step()
    seeks.begin(cast.HOST, cast.terms("3d"), in_background=True)
    guest_signed_in.send(User, guest=cast.HOST, account=hal)
    assert [seek.owner for seek in Seek.objects.all()] == [ada]


def test_a_bot_enters_only_a_tournament_that_asks_for_bots(hal):
    closed, asking = Event("pupil"), Event(bots="on")
    with pytest.raises(RefusedError, match="only if the organiser asks"):
        entries.join(closed.id, hal)
    guest_signed_in.send(User, guest=Visitor(guest="pupil"), account=hal)
    assert not closed.tournament.entries.exists()
    entries.join(asking.id, hal)
    assert "Bots may join" in asking.client.get(asking.url).text
    refused = asking.client.post(
        f"{asking.url}settings/", {"name": "Club night", "format": "swiss"}, follow=True
    )
    assert "Bots have joined" in refused.text


def test_an_account_that_withdrew_cannot_come_back_as_a_bot():
    event = Event("one two", rounds="2", format="round-robin")
    ada = event.join_account("ada")
    event.start()
    entries.withdraw(event.entry("ada"))
    User.objects.filter(pk=ada.user_id).update(is_bot=True)
    for step in (lambda: entries.join(event.id, ada), lambda: entries.readmit(event.entry("ada"))):
        with pytest.raises(RefusedError, match="only if the organiser asks"):
            step()


def test_its_name_is_never_shown_without_the_label(ada, hal):
    Online.objects.create(user_id=hal.user_id, server="one")
    Follow.objects.create(user_id=ada.user_id, followed_id=hal.user_id)
    event = Event(bots="on", listed="on")
    for visitor in (hal, ada):
        entries.join(event.id, visitor)
    event.start()
    over = cast.play_then_resign(cast.friend_game(ada, hal), ada).id
    sent, received = cast.challenge(ada, hal), cast.challenge(hal, ada)
    code = invitations.invite(hal, cast.options(), Side.RED).invitation.code
    paths = [
        *("/bots/", "/players/", "/players/?name=ha", "/players/hal9/", "/players/ada/", "/?opponent=hal9"),
        *("/my-games/", f"/games/{sent}/", f"/games/{received}/", f"/join/{code}/", f"/games/{over}/review/"),
        *(f"/games/{over}/pdn/", "/report/?url=/players/hal9/", "/watch/", event.url),
        *(event.url + part for part in ("crosstable/", "projector/", "standings.csv", "standings.json")),
    ]
    for path in paths:
        reply = client_of(cast.HOST if path == "/watch/" else ada).get(path)
        text = b"".join(reply.streaming_content).decode() if reply.streaming else reply.text
        # A script labels the state's names, and an address or a form's value is not shown.
        shown = re.sub(r'(?s)<script.*?</script>|(href|value|action|data-[-\w]+)="[^"]*"', "", text)
        shown = re.sub(r'property="og:url" content="[^"]*"', "", shown)
        assert "BOT hal9" in shown, path
        assert re.findall(r".{0,40}(?<!BOT )hal9", shown) == [], path
    assert cast.state_for(ada, over)["players"]["black"]["bot"] is True


def test_the_list_has_the_bots_that_would_play_this_visitor(client):
    choices = {
        "open": {},
        "shy": {"hides_presence": True},
        "picky": {"challenges_from": "accounts"},
        "off": None,
    }
    for name, choice in choices.items():
        visitor = cast.bot(name)[0]
        if choice is not None:
            User.objects.filter(pk=visitor.user_id).update(**choice)
            Online.objects.create(user_id=visitor.user_id, server="one")
    Online.objects.create(user_id=(ada := cast.account("ada")).user_id, server="one")
    assert [bot.username for bot in client.get("/bots/").context["online"]] == ["open"]
    assert [bot.username for bot in client_of(ada).get("/bots/").context["online"]] == ["open", "picky"]


def test_a_bot_is_not_examined_for_engine_help(ada, hal):
    for visitor in (ada, hal):
        cases.flag_player(visitor.user_id)
    assert cases.reported_player_ids() == [ada.user_id]


def test_a_bot_plays_ten_games_at_once_and_idle_ones_do_not_count(hal, settings):
    settings.RATE_LIMITS = True
    first, *_ = (cast.ai_game(hal) for _ in range(10))
    with pytest.raises(RefusedError, match="10 unfinished games"):
        cast.ai_game(hal)
    Match.objects.filter(id=first).update(updated_at=timezone.now() - timedelta(minutes=11))
    assert cast.ai_game(hal)


def test_a_person_who_walks_away_from_a_bot_loses_after_a_day(hal, time):
    cast.play_moves(match_id := cast.friend_game(cast.HOST, hal), "11-15 23-19")
    time.pass_while_up(24 * 3600 + 1)
    deadlines.enforce(match_id)
    assert (store.load(match_id).winner, store.load(match_id).missed_limit) == ("black", Limit.DAY)


def test_a_challenger_is_told_while_a_bot_is_not_running(hal, client):
    def warnings():
        return [
            "not running just now" in client.get(path).text for path in ("/players/hal9/", "/?opponent=hal9")
        ]

    assert warnings() == [True, True]
    Online.objects.create(user_id=hal.user_id, server="one")
    assert warnings() == [False, False]

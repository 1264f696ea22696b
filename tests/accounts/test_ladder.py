import html
import math
import random
import re
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.template.defaultfilters import floatformat
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Rating, User
from accounts.ratings import ladder
from accounts.ratings.ladder import Ladder
from games.engine import Ruleset
from games.play.level_ratings import RATINGS
from games.views import leaderboard
from tests.support import cast
from tests.support.markup import Page

pytestmark = pytest.mark.django_db


def crowd(size, prefix="p"):
    rng = random.Random(size)
    for number in range(size):
        played_at = timezone.now() - timedelta(days=rng.choice([0, 40]))
        cast.account(
            f"{prefix}{number}", rng.randint(5920, 6080) / 4, rng.choice([60, 200]), played_at=played_at
        )


def rungs_on(client, query=""):
    """Each player as their rank and name, and each level as its number."""
    context = client.get(f"/leaderboard/{query}").context
    return [
        (rung.rank, rung.player.user.username) if rung.player else rung.opponent.level
        for rung in (*context["rungs"], *context["provisional"])
    ]


def players_on(client, query=""):
    return [rung for rung in rungs_on(client, query) if isinstance(rung, tuple)]


def names(month=0):
    return [rating.user.username for rating in Ladder("american", month)[:1000]]


@pytest.mark.parametrize("this_month", [False, True])
def test_ranks_and_pages_equal_a_plain_sort(this_month):
    crowd(120)
    for user in User.objects.order_by("id")[:10]:
        user.delete()
    month = ladder.month_of(timezone.now()) if this_month else 0
    everyone = [rating for rating in Rating.objects.all() if month in (0, ladder.month_of(rating.played_at))]
    everyone.sort(key=lambda rating: (rating.deviation > 110, -rating.rating, rating.id))
    board = Ladder("american", month)
    assert len(board) == len(everyone)
    shown = [(rating.provisional, floatformat(rating.rating, 0)) for rating in everyone]
    ranks = [None if own[0] else shown.index(own) + 1 for own in shown]
    assert [board.rank(rating) for rating in everyone] == ranks
    pages = [board.ranked(board[start : start + 7], start + 1) for start in range(0, 130, 7)]
    assert [rank for page in pages for rank, _ in page] == ranks
    assert [rating for start in range(0, 130, 7) for rating in board[start : start + 7]] == everyone


def test_a_long_idle_rating_falls_among_the_provisional(monkeypatch):
    cast.account("idle", 1900, deviation=109)
    cast.account("steady", 1400)
    assert names() == ["idle", "steady"]
    later = timezone.now() + timedelta(days=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    ladder.demote_idle()
    assert names() == ["steady", "idle"]


def test_staff_take_an_account_off_the_ladder(admin_client):
    cheat = cast.account("cheat", 2500)
    cast.account("honest", 1500)
    url, form = f"/admin/accounts/user/{cheat.user_id}/change/", {"username": "cheat", "is_active": "on"}
    admin_client.post(url, form)
    assert (names(), len(Ladder("american"))) == (["honest"], 1)
    assertContains(admin_client.get("/players/cheat/"), "Off the leaderboard")
    admin_client.post(url, form | {"on_ladder": "on"})
    assert names() == ["cheat", "honest"]


def test_an_empty_leaderboard_invites_the_first_game(client):
    cast.account("elsewhere", 1500, ruleset="international")
    assertContains(client.get("/leaderboard/?ruleset=american&page=9"), "first place is open")
    assertContains(client.get("/leaderboard/?ruleset=international"), "elsewhere")


def test_a_national_game_is_listed_while_it_has_players(client):
    def listed(query=""):
        links = Page(client.get(f"/leaderboard/{query}", headers={"Accept-Language": "cs"})).values("href")
        return [link.removeprefix("?ruleset=") for link in links if re.fullmatch(r"\?ruleset=[\w-]+", link)]

    own = ["american", "international"]
    assert (listed(), listed("?ruleset=pool&page=2")) == (own, [*own, "pool"])
    for ruleset in ("russian", "czech"):
        cast.account(ruleset, 1500, ruleset=ruleset)
    assert listed() == [*own, "czech", "russian"]
    User.objects.get(username="czech").delete()
    assert listed() == [*own, "russian"]
    assertNotContains(client.get("/leaderboard/"), "national games")


def test_it_opens_on_the_visitors_own_game_once_that_has_players(client):
    client.post("/games/new/", {"ruleset": "italian", "remember": "ruleset"})
    assert client.get("/leaderboard/").context["ruleset"] == "american"
    cast.account("ada", 1500, ruleset="italian")
    assert client.get("/leaderboard/").context["ruleset"] == "italian"
    assert client.get("/leaderboard/?ruleset=american").context["ruleset"] == "american"


def test_the_viewers_row_shows_on_any_page(client, monkeypatch):
    monkeypatch.setattr(leaderboard, "PAGE_SIZE", 2)
    for name, rating in {"ada": 1600, "bob": 1550, "cy": 1400, "di": 1300}.items():
        cast.account(name, rating)
    cast.sign_in(client, cast.account("last", 900))
    assert players_on(client) == [(1, "ada"), (2, "bob"), (5, "last")]
    assert players_on(client, "?page=3") == [(5, "last")]


@pytest.mark.parametrize("page_size", [1, 2, 3, 50])
def test_each_level_stands_once_among_the_players_at_its_rating(client, monkeypatch, page_size):
    monkeypatch.setattr(leaderboard, "PAGE_SIZE", page_size)
    assert rungs_on(client) == [5, 4, 3, 2, 1]
    for name, rating in {"ada": 2000, "bob": 1500, "cy": 1499, "di": 900}.items():
        cast.account(name, rating)
    cast.account("new", 2100, deviation=200)
    pages = [rungs_on(client, f"?page={number + 1}") for number in range(math.ceil(5 / page_size))]
    expected = [5, (1, "ada"), 4, (2, "bob"), 3, (3, "cy"), 2, (4, "di"), 1, (None, "new")]
    assert [rung for page in pages for rung in page] == expected


def test_a_provisional_player_has_no_rank_but_sees_where_they_would_stand(client):
    cast.account("ada", 1700)
    cast.account("bob", 1400)
    cast.sign_in(client, cast.account("new", 1660, deviation=290))
    assert rungs_on(client) == [5, 4, (1, "ada"), (None, "new"), 3, (2, "bob"), 2, 1]
    assertContains(client.get("/leaderboard/"), "you would be number 2")
    for words in ("Rank ", "Off the leaderboard"):
        assertNotContains(client.get("/players/new/"), words)


def test_the_way_to_an_established_rating_grows_with_games_against_the_ai(client):
    player, shares = cast.account("new"), []
    cast.sign_in(client, player)
    for level in (3, 2):
        cast.play_then_resign(cast.ai_game(player, level, rated=True), player)
        shares.append(client.get("/leaderboard/").context["settled"])
    assert 0 < shares[0] < shares[1] < 0.5


def test_the_next_rival_is_the_nearest_above_who_can_be_played(client):
    def panel():
        link = re.search(r'class="button primary" href="([^"]+)"', client.get("/leaderboard/").text)
        return link and dict(parse_qsl(urlsplit(html.unescape(link[1])).query))

    assert (panel()["level"], "rated" in panel()) == ("1", False)
    for name, rating in {"equal": 1400.2, "near": 1410, "next": 1420, "far": 1600}.items():
        cast.account(name, rating)
    cast.account("unsettled", 1405, deviation=200)
    cast.sign_in(client, cast.account("me", 1400))
    assert panel() == {"opponent": "near", "ruleset": "american", "rated": "on"}
    assertContains(client.get("/leaderboard/"), "10 points above you")
    User.objects.filter(username="near").update(challenges_from="nobody")
    assert panel()["opponent"] == "next"
    User.objects.get(username="next").delete()
    assert (panel()["level"], panel()["rated"]) == ("3", "on")
    cast.sign_in(client, cast.account("best", 2600))
    assert panel() is None


def test_equal_ratings_share_a_rank_on_every_page(client, monkeypatch):
    monkeypatch.setattr(leaderboard, "PAGE_SIZE", 2)
    for name, rating in {"ada": 1600.5, "bob": 1600.4, "cy": 1599.5, "di": 1599.4}.items():
        cast.account(name, rating)
    cast.account("new", 1599.4, deviation=200)
    client.force_login(User.objects.get(username="cy"))

    assert players_on(client) == [(1, "ada"), (2, "bob"), (2, "cy")]
    assert players_on(client, "?page=2") == [(2, "cy"), (4, "di")]
    assert [rank for rank, _ in client.get("/").context["top_five"]] == [1, 2, 2, 4]
    assertContains(client.get("/players/cy/"), "Rank 2")


@pytest.mark.parametrize("path", ["/leaderboard/", "/players/new/"])
def test_a_provisional_player_is_told_what_will_establish_them(client, path):
    new, settled = cast.account("new", 1500, deviation=200), cast.account("settled", 1500)
    client.force_login(User.objects.get(pk=new.user_id))
    assertContains(client.get(path), "To establish it")
    client.force_login(User.objects.get(pk=settled.user_id))
    assertNotContains(client.get(path), "To establish it")


def test_the_leaderboard_gives_each_levels_rating(client):
    assertContains(client.get("/leaderboard/"), f">{RATINGS['american'][4]}<")


def test_the_number_of_queries_is_fixed(client):
    player = cast.account("player", 1000)
    client.force_login(User.objects.get(pk=player.user_id))

    def counts():
        for path in ("/", "/leaderboard/", "/leaderboard/?period=month", "/players/player/"):
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            yield len(queries)

    cast.play_then_resign(cast.ai_game(player, rated=True), player)
    few = list(counts())
    crowd(120)
    for number, ruleset in enumerate(3 * list(Ruleset)):
        match_id = cast.friend_game(player, cast.account(f"o{number}"), rated=True, ruleset=ruleset)
        cast.play_then_resign(match_id, player, turns=2)
    assert list(counts()) == few

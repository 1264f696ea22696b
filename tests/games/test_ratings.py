import html
import json
import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Rating, Result, User
from games.engine import Draws, Side
from games.errors import RefusedError
from games.lobby import next_games
from games.models import Match
from games.my_games import ownership
from games.play import ai_health, assists, deadlines, offers, playing, records, store
from games.play.level_ratings import RATINGS, STANDARD_SCORES, counts_as
from games.play.policy import Action
from tests.support import cast
from tests.support.national import NATIONAL
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    return cast.account("player", 1500)


@pytest.fixture
def rival():
    return cast.account("rival", 1500)


def told(match, side=Side.RED):
    """The rating change, or why there is none."""
    seat = match.seat[side]
    return seat.unrated_because or seat.rating_change


def rated_win(winner, loser, **game):
    return cast.play_then_resign(cast.friend_game(winner, loser, rated=True), loser, **game)


def let_pass(time, **span):
    time.pass_while_up(timedelta(**span).total_seconds())
    for match_id in deadlines.due():
        deadlines.enforce(match_id)


def test_a_rated_game_moves_both_ratings(player, rival):
    match = rated_win(player, rival)
    assert (told(match), told(match, Side.BLACK), match.seat[Side.RED].rating) == (10, -10, 1510)


def test_a_first_game_against_level_3():
    match = cast.play_then_resign(cast.ai_game(cast.account("new"), 3, rated=True, draws="tournament"), None)
    assert {levels[3] for levels in RATINGS.values()} == {1500}
    assert (told(match), match.seat[Side.RED].provisional) == (175, True)


@pytest.mark.parametrize("ruleset", STANDARD_SCORES)
def test_a_level_is_rated_under_the_games_draw_rule(ruleset):
    gains = {}
    for draws_rule in ("standard", "tournament"):
        match_id = cast.ai_game(cast.account(draws_rule), 5, rated=True, ruleset=ruleset, draws=draws_rule)
        match = cast.play_then_resign(match_id, None, turns=10)
        assert match.seat[Side.BLACK].rating == RATINGS[ruleset][5]
        gains[draws_rule] = told(match)
    assert gains["standard"] < gains["tournament"]


@pytest.mark.parametrize(("rating", "counted"), [(760, 1254), (1040, 1241), (1500, 1500), (1950, 1724)])
def test_under_standard_draws_a_level_counts_as_nearer_to_the_player(rating, counted):
    assert counts_as("american", Draws.STANDARD, 3, rating) == pytest.approx(counted, abs=1)
    assert counts_as("american", Draws.TOURNAMENT, 3, rating) == 1500


@pytest.mark.parametrize("ruleset", STANDARD_SCORES)
def test_a_higher_rating_is_expected_to_score_more_and_a_higher_level_counts_as_more(ruleset):
    ratings = range(200, 3000, 50)
    gaps = [
        [counts_as(ruleset, Draws.STANDARD, level, one) - one for one in ratings] for level in range(1, 6)
    ]
    assert all(row == sorted(set(row), reverse=True) for row in gaps)
    assert all(list(column) == sorted(column) for column in zip(*gaps, strict=True))


@pytest.mark.parametrize("ruleset", STANDARD_SCORES)
def test_standard_draws_with_level_5_lift_nobody_far_above_level_4(ruleset):
    assert counts_as(ruleset, Draws.STANDARD, 5, 3000) < RATINGS[ruleset][4] + 100


def test_a_game_under_standard_draws_says_less_about_the_player():
    for rule in ("standard", "tournament"):
        cast.play_then_resign(cast.ai_game(cast.account(rule), 3, rated=True, draws=rule), None, turns=10)
    deviation = dict(Rating.objects.values_list("user__username", "deviation"))
    assert deviation["tournament"] + 30 < deviation["standard"] < 350


def test_a_level_far_below_earns_nothing_though_it_counts_as_nearer():
    match_id = cast.ai_game(cast.account("strong", 1950), 3, rated=True)
    assert told(cast.play_then_resign(match_id, None)) == "weak"


@pytest.mark.parametrize("ruleset", NATIONAL)
def test_a_national_game_has_its_own_rating_against_its_own_levels(player, ruleset):
    match = cast.play_then_resign(cast.ai_game(player, 3, rated=True, ruleset=ruleset), None, turns=10)
    assert match.seat[Side.BLACK].rating == RATINGS[ruleset][3]
    [rating] = Rating.objects.filter(user_id=player.user_id, wins=1)
    assert (rating.ruleset, round(rating.rating)) == (ruleset, 1500 + match.seat[Side.RED].rating_change)


def test_no_rated_game_against_the_ai_starts_while_it_is_down(client, player, rival, monkeypatch):
    ended = playing.resign(cast.ai_game(player, rated=True), player)
    monkeypatch.setattr(ai_health, "is_down", lambda: True)
    refused = cast.sign_in(client, player).post("/games/new/", {"rated": "on"})
    assertContains(refused, "The AI is not working", status_code=503)
    with pytest.raises(ai_health.UnavailableError):
        next_games.ask(ended.id, player, Action.REMATCH)
    assert Match.objects.count() == 1
    assert client.post("/games/new/", {}).status_code == 302
    assert store.load(cast.friend_game(player, rival, rated=True)).status == "playing"


def test_the_panel_offers_rated_to_accounts_only(client, player):
    assertNotContains(client.get("/"), 'name="rated"')
    assert not client.post("/games/new/", {"rated": "on"}, follow=True).context["match"].rated
    client.force_login(User.objects.get())
    assertContains(client.get("/"), 'name="rated"')
    assert client.post("/games/new/", {"rated": "on"}, follow=True).context["match"].rated
    assert (
        not client.post("/games/new/", {"rated": "on", "black": "human"}, follow=True).context["match"].rated
    )
    refused = client.post("/games/new/", {"rated": "on", "fen": "B:W18:B1,15"})
    assertContains(refused, "no custom starting position", status_code=400)


def is_rated_ticked(client):
    return bool(re.search(r'name="rated"[^>]* checked', client.get("/").text))


def test_games_are_casual_until_the_player_chooses_and_any_browser_remembers(client, player):
    assert not is_rated_ticked(cast.sign_in(client, player))
    for choice, ticked in (({"rated": "on"}, True), ({}, False)):
        client.post("/games/new/", choice)
        assert is_rated_ticked(cast.sign_in(Client(), player)) == ticked


@pytest.mark.parametrize(
    "game", [{"black": "human"}, {"fen": "B:W18:B1,15"}, {"opening": "9-13,21-17,5-9"}, {"remember": ""}]
)
def test_a_game_that_offered_no_choice_leaves_rated_ticked(client, player, game):
    cast.sign_in(client, player).post("/games/new/", {"rated": "on"})
    assert client.post("/games/new/", game).status_code == 302
    assert is_rated_ticked(client)


def test_an_empty_leaderboard_leads_to_a_rated_game(client):
    page = cast.sign_in(client, cast.account("newcomer")).get("/leaderboard/")
    [link] = re.findall(r'href="([^"]+)"[^>]*>Play a rated game', page.text)
    assert client.get(html.unescape(link)).context["rated"]


def test_the_invitation_to_play_rated_presets_the_panel_for_a_like_game(client, player):
    page = cast.sign_in(client, player).get(f"/games/{cast.ai_game(player, 3, ruleset='international')}/")
    panel = client.get(page.context["rated_game_url"]).context
    assert panel["rated"]
    assert "rated" in panel["own_choices"]
    assert [panel["chosen"][name] for name in ("ruleset", "black", "level")] == ["international", "ai", "3"]
    assert not is_rated_ticked(client)


@pytest.mark.parametrize("assist", [assists.undo, assists.grant_hint])
def test_a_rated_game_has_no_assists(player, assist):
    match = cast.play_moves(cast.ai_game(player, rated=True), "11-15 22-17")
    with pytest.raises(RefusedError, match="rated game"):
        assist(match.id, player)


def test_a_guest_makes_a_friend_game_casual(player):
    match = store.load(cast.friend_game(player, cast.FRIEND, rated=True))
    assert (match.rated, match.guest_made_casual) == (False, True)
    assert told(cast.play_then_resign(match.id, cast.FRIEND)) == "guest"


def test_a_result_that_cannot_be_recorded_leaves_the_game_unfinished(player, monkeypatch):
    match_id = cast.ai_game(player, rated=True)
    monkeypatch.setattr(records, "record_result", lambda *game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        playing.resign(match_id, player)
    assert store.load(match_id).status == "playing"


@pytest.mark.django_db(transaction=True)
def test_games_ending_at_once_are_each_recorded_once(settings):
    settings.RATE_LIMITS = False
    together, apart = cast.account("together"), cast.account("apart")
    games = [cast.ai_game(together, 3, rated=True) for _ in range(4)]
    answers = at_once(*(partial(playing.resign, match_id, together) for match_id in games * 2))
    assert answers.count("game_over") == 4
    for _ in games:
        playing.resign(cast.ai_game(apart, 3, rated=True), apart)
    first, second = Rating.objects.order_by("id")
    assert (first.losses, Result.objects.count()) == (4, 8)
    assert first.rating == pytest.approx(second.rating, abs=0.1)


def test_walking_away_loses_and_draw_offers_do_not_put_it_off(player, rival, time):
    match = cast.play_moves(cast.friend_game(player, rival, rated=True), "11-15 22-17")
    casual = cast.play_moves(cast.friend_game(player, rival), "11-15 22-17")
    let_pass(time, hours=23)
    offers.make(match.id, player, Action.DRAW)
    let_pass(time, hours=1)
    match = store.load(match.id)
    assert (match.winner, match.reason, told(match) < 0) == ("black", "abandoned", True)
    assert store.load(casual.id).status == "playing"


def test_before_both_have_moved_a_left_game_is_only_aborted(player, rival, time):
    match = cast.play_moves(cast.friend_game(player, rival, rated=True), "11-15")
    let_pass(time, hours=24)
    assert (store.load(match.id).reason, Result.objects.count()) == ("aborted", 0)


def test_the_ai_never_forfeits(player, time):
    match = cast.play_moves(cast.ai_game(player, rated=True), "11-15 22-17 9-13")
    let_pass(time, days=3)
    assert store.load(match.id).awaits_ai


def test_a_repeated_line_against_the_ai_is_unrated(player):
    def result(level, loser=None, rated=True, **game):
        return told(cast.play_then_resign(cast.ai_game(player, level, rated=rated), loser, **game))

    assert result(3, rated=False, turns=22) == "casual"
    assert result(3, turns=24) == "repeat"
    assert result(3, loser=player) < 0
    assert result(4) > 0
    assert result(3, seed=1) > 0


def test_an_established_player_gains_nothing_from_a_weak_one(player):
    assert told(rated_win(player, cast.account("weak", 1099))) == "weak"
    assert told(rated_win(player, cast.account("fair", 1101))) > 0
    assert told(rated_win(cast.account("weaker", 1000), player), Side.BLACK) < 0


def test_an_established_player_gains_nothing_from_a_provisional_one(player):
    match = rated_win(player, cast.account("second"))
    assert (told(match), told(match, Side.BLACK) < 0) == ("provisional", True)


def test_a_game_against_oneself_counts_for_nothing(player):
    match_id = cast.friend_game(player, cast.FRIEND, rated=True)
    ownership.adopt(match_id, cast.FRIEND, player)
    assert (told(cast.play_then_resign(match_id, player)), Result.objects.count()) == ("self", 0)


def test_a_short_game_costs_the_loser_and_earns_nothing(player, rival):
    match = rated_win(player, rival, turns=9)
    assert (told(match), told(match, Side.BLACK)) == ("short", -10)
    assert told(rated_win(player, rival, turns=10)) > 0
    agreed = cast.friend_game(player, rival, rated=True)
    offers.make(agreed, player, Action.DRAW)
    offers.answer(agreed, rival, Action.DRAW, accept=True)
    assert {told(store.load(agreed), side) for side in Side} == {"short"}


def test_one_pair_gets_ten_rated_games_a_day(player, rival, time):
    matches = [rated_win(player, rival, turns=10) for _ in range(11)]
    assert told(matches[9]) > 0
    assert {told(matches[10], side) for side in Side} == {"pair_limit"}
    let_pass(time, hours=24)
    assert told(rated_win(player, rival)) > 0


def test_no_hint_in_a_second_tab_during_a_rated_game(player, rival, time):
    cast.play_moves(cast.friend_game(player, rival, rated=True), "11-15")
    second_tab = cast.ai_game(player)
    with pytest.raises(RefusedError, match="off until your rated game ends"):
        assists.grant_hint(second_tab, player)
    let_pass(time, minutes=10)
    assert assists.grant_hint(second_tab, player).assisted


def test_deleting_an_account_resigns_its_games_and_leaves_them_to_opponents(client, player, rival):
    finished = rated_win(player, rival)
    live = cast.play_moves(cast.friend_game(player, rival, rated=True), finished.moves)
    client.force_login(User.objects.get(pk=player.user_id))
    assertContains(
        client.post("/accounts/delete/", {"password": "wrong"}), "not your password", status_code=400
    )
    client.post("/accounts/delete/", {"password": cast.PASSWORD})
    assert (store.load(live.id).winner, told(store.load(live.id), Side.BLACK) > 0) == ("black", True)
    assert [user.username for user in User.objects.all()] == ["rival"]
    assert (Match.objects.count(), Result.objects.count(), Rating.objects.count()) == (2, 2, 1)
    assertContains(client.get("/players/rival/"), "an anonymous player", count=2)
    assert client.get(finished.get_absolute_url()).context["state"]["players"]["red"]["name"] == "Anonymous"


def test_download_my_data(client, player, rival):
    match = rated_win(player, rival)
    cast.ai_game(rival)
    client.force_login(User.objects.get(pk=player.user_id))
    data = json.loads(client.get("/accounts/export/").getvalue())
    assert ([game["moves"] for game in data["games"]], data["ratings"][0]["wins"]) == ([match.moves], 1)
    assert "password" not in data["account"]

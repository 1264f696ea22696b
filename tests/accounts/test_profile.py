import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains

from accounts.models import Result
from accounts.profiles import statistics
from games.engine import Side
from games.my_games import ownership
from games.play import playing, setup, store
from games.templatetags.records import breakdown
from tests.support import cast

pytestmark = pytest.mark.django_db


def test_the_record(client):
    player = cast.account("Player")
    for level, won in [(1, True), (2, True), (2, True), (3, False), (1, True)]:
        cast.play_then_resign(cast.ai_game(player, level), None if won else player, turns=4)
    cast.play_moves(cast.ai_game(player, 5, fen="B:W18:B1,15", ruleset="international"), "15x22")
    playing.resign(cast.ai_game(player, 5, fen="B:W18:B1,15"), player)
    cast.play_then_resign(cast.friend_game(cast.HOST, player), cast.HOST)
    playing.resign(setup.start_on_screen(player, cast.options()).id, player)
    playing.abort(cast.ai_game(player), player)

    response = client.get("/players/pLAYER/")
    record = response.context["record"]
    assert record.overall == {"win": 6, "loss": 2}
    assert (record.current_streak, record.best_streak, record.highest_level_beaten) == (2, 3, 2)
    rows = dict(breakdown(record))
    assert (
        rows["International (flying kings, 8×8)"] == rows["As Black"] == rows["Against people"] == {"win": 1}
    )
    assert rows["Against level 5"] == {"win": 1, "loss": 1}
    assertContains(response, "· assisted", count=2)
    assert client.get(f"/games/{response.context['page'][0].match_id}/").status_code == 200


def test_a_colour_names_a_side_only_while_all_the_games_agree_on_it(client):
    player = cast.account("player")

    def sides_after_losing(ruleset):
        cast.play_then_resign(cast.friend_game(player, ruleset=ruleset), player, turns=2)
        rows = breakdown(client.get("/players/player/").context["record"])
        return {label: tally["loss"] for label, tally in rows if label.startswith(("As", "Moving"))}

    assert sides_after_losing("russian") == {"As White": 1}
    assert sides_after_losing("italian") == {"As White": 2}
    assert sides_after_losing("pool") == {"Moving first": 3}


def test_each_ruleset_has_its_own_rank_and_a_chart_of_its_latest_games(client, monkeypatch):
    monkeypatch.setattr(statistics, "CHART_GAMES", 2)
    player = cast.account("player", 1500, ruleset="russian")
    for name, rating in {"near": 1000, "high": 2000, "higher": 2200}.items():
        cast.account(name, rating, ruleset="russian")
    for ruleset in ("russian", "czech", "russian", "russian"):
        cast.play_then_resign(cast.ai_game(player, 3, rated=True, ruleset=ruleset), player, turns=2)
    czech, russian = client.get("/players/player/").context["ratings"]
    ratings = Result.objects.filter(ruleset="russian").order_by("id").values_list("rating", flat=True)
    assert (czech[1], czech[2].high) == (None, 1500)
    assert (russian[1], russian[2].high, russian[2].low) == (3, round(ratings[1]), round(ratings[2]))
    assert russian[2].since < russian[2].until


def test_a_provisional_rating_has_a_chart_and_no_rank(client):
    player = cast.account("player")
    for seed in range(3):
        cast.play_then_resign(cast.ai_game(player, 3, rated=True), None, seed=seed)
    [(rating, rank, chart)] = client.get("/players/player/").context["ratings"]
    assert (rank, chart.low, chart.high, len(chart.points.split())) == (None, 1500, round(rating.rating), 4)


def test_an_unknown_player(client):
    assert client.get("/players/nobody/").status_code == client.get("/players/%00/").status_code == 404


@pytest.mark.parametrize(
    ("level", "results", "offered"),
    [(2, "WWWW", None), (2, "WLWLW", 3), (2, "WLWLWL", None), (5, "WWWWW", None), (2, "LLLLLLLLWWWWWW", 3)],
)
def test_the_next_level_is_offered_after_winning_most_recent_games(level, results, offered):
    cast.play_then_resign(cast.ai_game(level=1), None, turns=2)
    for result in results:
        match = cast.play_then_resign(
            cast.ai_game(level=level), None if result == "W" else cast.HOST, turns=2
        )
    assert store.load(match.id).seat[Side.RED].next_level == offered


def test_the_profile_and_the_leaderboard_label_what_they_count(client):
    player = cast.account("player")
    for rated in (True, False):
        cast.play_then_resign(cast.ai_game(player, rated=rated), player)
    paths = ("/players/player/", "/leaderboard/")
    profile, ladder = (" ".join(strip_tags(client.get(path).text).split()) for path in paths)
    assert "All games, W–D–L0–0–2" in profile
    assert "Rated W–D–L 0–0–1" in profile
    assert "Won 0, drew 0, lost 1" in ladder
    assert "those that moved the rating" in ladder


def test_a_guest_who_signs_up_is_named_in_the_opponents_history(client):
    player = cast.account("player")
    cast.play_then_resign(match_id := cast.friend_game(player, cast.FRIEND), player)
    assertContains(client.get("/players/player/"), "an anonymous player")
    ownership.adopt(match_id, cast.FRIEND, cast.account("newcomer"))
    assertContains(client.get("/players/player/"), "newcomer")

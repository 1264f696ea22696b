"""A page costs what it shows, and a download is made a piece at a time."""

import csv
import io
import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from games.tournaments import crosstable, ranking
from games.tournaments.services import entries
from games.tournaments.views import downloads
from tests.support.events import Event
from tests.support.markup import Page
from tests.support.round_robins import played_round_robin

pytestmark = pytest.mark.django_db

PLAYERS = 24
GAMES = PLAYERS * (PLAYERS - 1) // 2


@pytest.fixture
def league(monkeypatch):
    """With the sizes scaled down, so that two players fill a page."""
    monkeypatch.setattr(crosstable, "_CELLS_AT_ONCE", 2 * PLAYERS)
    monkeypatch.setattr(downloads, "GAMES_A_UNIT", 2)
    return played_round_robin(PLAYERS)


def pairings_read(work):
    """The number of rows that its queries for pairings give."""
    with CaptureQueriesContext(connection) as made:
        work()
    queries = [one["sql"] for one in made if 'FROM "tournaments_pairing"' in one["sql"]]
    with connection.cursor() as cursor:
        return sum(cursor.execute(sql) and len(cursor.fetchall()) for sql in queries)


@pytest.mark.parametrize(("path", "players_shown"), [("", 0), ("projector/", 0), ("crosstable/?page=3", 2)])
def test_a_page_reads_the_latest_round_and_the_games_that_it_shows(client, league, path, players_shown):
    url = league.get_absolute_url()
    assert pairings_read(lambda: client.get(url)) == GAMES + PLAYERS // 2
    assert pairings_read(lambda: client.get(url + path)) == PLAYERS // 2 + players_shown * (PLAYERS - 1)


def test_the_crosstables_pages_together_have_each_game_from_both_sides(client, league):
    pages = [
        client.get(f"{league.get_absolute_url()}crosstable/?page={n}") for n in range(1, PLAYERS // 2 + 1)
    ]
    links = [url for page in pages for url in Page(page).values("href") if url.startswith("/games/")]
    assert sorted(links) == sorted([f"/games/{one.match_id}/" for one in league.pairings.all()] * 2)


def test_each_piece_of_the_csv_reads_only_its_own_players_games(client, league):
    pieces = iter(client.get(f"{league.get_absolute_url()}standings.csv").streaming_content)
    header = next(pieces)
    read = []
    for _ in range(PLAYERS // 2):
        assert pairings_read(lambda: read.append(next(pieces))) == 2 * (PLAYERS - 1)
    _, *rows = csv.reader(io.StringIO(b"".join([header, *read, *pieces]).decode("utf-8-sig")))
    assert len(rows) == PLAYERS
    for _, _, points, _, *games, _ in rows:
        assert sum({"Won": 1, "Drew": 0.5, "Lost": 0}[game.split()[0]] for game in games) == float(points)


def test_the_pieces_of_the_json_make_one_document(client, league):
    pieces = list(client.get(f"{league.get_absolute_url()}standings.json").streaming_content)
    listed = json.loads(b"".join(pieces))["pairings"]
    assert [one["game"] for one in listed] == [one.match_id for one in league.pairings.all()]
    assert max(piece.count(b'"game"') for piece in pieces) < GAMES / 2


def test_large_results_have_a_limit_that_is_checked_before_any_game_is_read(client, league):
    url = league.get_absolute_url()
    client.get(url)
    assert [client.get(f"{url}standings.{kind}").status_code for kind in ("csv", "json")] == [200, 200]
    refused = []
    assert pairings_read(lambda: refused.append(client.get(f"{url}standings.csv"))) == 1  # Their count.
    assertContains(refused[0], "try again in", status_code=429)
    assert Client(REMOTE_ADDR="192.0.2.1").get(f"{url}standings.csv").status_code == 200


def test_a_small_tournaments_results_can_be_polled(client, monkeypatch):
    monkeypatch.setattr(downloads, "RESULTS", downloads.Throttle("test", "1/hour", "1/hour"))
    event = Event("ann bob")
    event.start()
    assert [event.json()["round"] for _ in range(3)] == [1, 1, 1]


def test_standings_are_worked_out_once_for_each_change(monkeypatch):
    event, times, work_out = Event("ann bob cy dee"), [], ranking._work_out
    event.start()
    monkeypatch.setattr(ranking, "_work_out", lambda tournament: times.append(1) or work_out(tournament))
    assert [sum(event.points().values()) for _ in range(2)] == [0, 0]
    event.resign("ann")
    assert ([sum(event.points().values()) for _ in range(2)], len(times)) == ([1, 1], 2)


def test_a_rename_costs_the_same_queries_however_many_games_were_played():
    def queries(players):
        entry = played_round_robin(players).entries.first()
        with CaptureQueriesContext(connection) as made:
            entries.rename(entry, "Zed")
        seats = [one.match.seat[one.side_of(entry)] for one in entry.pairings()]
        assert [seat.nickname for seat in seats] == ["Zed"] * (players - 1)
        return len(made)

    assert queries(4) == queries(12)

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import Result
from accounts.visitors import Visitor
from games.engine import Game
from games.services import play, store

RELEASED = [("accounts", "0002_ratings"), ("games", "0003_online_play")]


@pytest.mark.django_db(transaction=True)
def test_games_and_results_from_the_first_release_open_whole():
    old = MigrationExecutor(connection).migrate(RELEASED).apps.get_model
    host, former_guest = (old("accounts", "User").objects.create(username=name) for name in ("ada", "bob"))
    start = {"start_fen": Game().fen, "fen": Game().fen, "ruleset": "american", "draws": "standard"}
    match = old("games", "Match").objects.create(id="going", mode="screen", status="playing", **start)
    for side in ("red", "black"):
        match.seats.create(side=side, user=host)
    ended = {"finished_at": timezone.now(), "turns": 9, "assisted": False}
    for match_id, user, color in [("a", host, "red"), ("a", former_guest, "black"), ("b", host, "red")]:
        old("accounts", "Result").objects.create(match_id=match_id, user=user, color=color, **ended)

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    play.move("going", Visitor(host.pk), "11-15", 0)
    assert store.load("going").replay().state == store.load("going").state
    opponents = Result.objects.filter(user_id=host.pk).values_list("match_id", "opponent__username")
    assert dict(opponents) == {"a": "bob", "b": None}

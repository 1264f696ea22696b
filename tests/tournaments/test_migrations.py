import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from pytest_django.asserts import assertContains

from games.tournaments.models import Tournament


@pytest.mark.django_db(transaction=True)
def test_a_league_gets_its_kind_and_one_that_ran_out_of_pairings_still_opens(client):
    before = [("tournaments", "0003_fill_standings_and_absences")]
    executor = MigrationExecutor(connection)
    executor.migrate(before)
    old = executor.loader.project_state(before).apps.get_model("tournaments", "Tournament")
    ended = {"format": "swiss", "ruleset": "american", "status": "finished", "round": 2, "rounds": 2}
    for name, clock, reason in (("league", "3d", "no_pairing"), ("night", "5+3", "idle"), ("free", "", "")):
        old.objects.create(id=name, time_control=clock, early_end=reason, **ended)

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert set(Tournament.objects.values_list("id", "kind", "early_end")) == {
        ("league", "slow", "no_pairing"),
        ("night", "live", "idle"),
        ("free", "live", ""),
    }
    assertContains(client.get("/tournaments/league/"), "No further round could be paired")

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from games.desk.models import Case
from pages.models import Message
from tests.site_config.test_migrations import migrate_back_to


@pytest.mark.django_db(transaction=True)
def test_unhandled_messages_join_the_queue_and_a_refused_player_is_blocked():
    old = migrate_back_to([("pages", "0001_initial"), ("accounts", "0017_names_in_any_script")])
    for name in ("Waiting", "Handled"):
        old("pages", "Message").objects.create(name=name, message=f"{name} words", handled=name == "Handled")
    ada, bob = (old("accounts", "User").objects.create(username=name) for name in ("ada", "bob"))
    old("accounts", "Block").objects.create(user=ada, blocked=bob)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert [case.find_subject().message for case in Case.objects.waiting()] == ["Waiting words"]
    assert Message.objects.count() == 2
    assert blocks.known_to(Visitor(ada.pk), Visitor(bob.pk))

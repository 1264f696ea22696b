import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User


@pytest.mark.django_db(transaction=True)
def test_choices_of_white_are_kept_and_replaced_addresses_are_not(client, mailoutbox, settings):
    executor, before = MigrationExecutor(connection), [("accounts", "0011_keep_playing_rated")]
    executor.migrate(before)
    users = executor.loader.project_state(before).apps.get_model("accounts", "User").objects
    for name, address in [("ada", "ada@example.org"), ("bob", "old@example.org")]:
        user = users.create(username=name, email=f"{name.title()}@example.org", book_colours=name == "ada")
        EmailAddress.objects.create(user_id=user.pk, email=address)
    session = SessionStore()
    session.update({"book_colours": True, "guest_token": "token"})
    session.create()

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    choices = User.objects.order_by("id").values_list("prefers_white", "language")
    assert list(choices) == [(True, "en"), (False, "en")]
    assert SessionStore(session.session_key).load() == {"prefers_white": True, "guest_token": "token"}
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    assert 'value="white" checked' in client.get("/colours/").text
    assert [address.email for address in EmailAddress.objects.all()] == ["ada@example.org"]
    settings.MAIL_IS_SET_UP = True
    client.post("/accounts/password/reset/", {"email": "old@example.org"})
    assert "/password/reset/key/" not in mailoutbox[0].body


@pytest.mark.django_db(transaction=True)
def test_old_names_that_look_alike_stay_and_no_more_are_taken(client):
    executor, before = MigrationExecutor(connection), [("accounts", "0016_index_by_joining")]
    executor.migrate(before)
    users = executor.loader.project_state(before).apps.get_model("accounts", "User").objects
    # Only SQLite let the last two differ by case alone.
    names = ["Ian", "lan", "Юля", *(["юля"] if connection.vendor == "sqlite" else [])]
    for name in names:
        users.create(username=name, password=make_password("a long secret"))

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    for name in names:
        User.named(name).get().save()
        client.post("/accounts/login/", {"login": name, "password": "a long secret"})
        assert get_user(client).username == name
        client.logout()
    User.named("IAN").delete()
    assert [user.username for user in User.looking_like("1an")] == ["lan"]
    assert [user.username for user in User.starting_with("LA")] == ["lan"]

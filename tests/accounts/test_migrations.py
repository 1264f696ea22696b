import pytest
from allauth.account.models import EmailAddress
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

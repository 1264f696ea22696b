import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import User
from games.desk.figures import counting, recording
from games.desk.models import DailyTotals
from games.upkeep import backups, readings
from tests.support import cast

pytestmark = pytest.mark.django_db

URL = "/desk/site/"


@pytest.fixture
def owner(client):
    readings.take()
    client.force_login(User.objects.create(username="ada", is_staff=True))
    return client


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def fill_today():
    cast.ai_game(ruleset="russian")
    counting.count(timezone.now().date())
    readings.note_move(0.3)
    recording.read_disk()
    recording.save()


def test_only_staff_see_it(client):
    assert client.get(URL).status_code == 302
    assert cast.sign_in(client, cast.account("bob")).get(URL).status_code == 403


def test_a_site_that_has_counted_nothing_says_so_and_draws_nothing(owner):
    response = owner.get(URL)
    assert "Reload this page in a minute" in response.text
    assert 'class="plot"' not in response.text


def test_the_first_game_is_shown_and_an_empty_plot_is_a_sentence(owner):
    fill_today()
    shown = words(owner.get(URL))
    for part in ("Players today 1", "Against the AI 1", "Russian 1", "Saving a move 300 ms", "1 of 1"):
        assert part in shown
    for part in ("Not recorded", "No error was recorded", "Mail is not set up"):
        assert part in shown
    assert "Czech" not in shown


@pytest.mark.parametrize(("days", "new"), [("30", 1), ("90", 11), ("365", 111), ("9" * 30, 1), ("x", 1)])
def test_each_period_adds_up_its_own_days(owner, days, new):
    now = timezone.now()
    for age, number in ((29, 1), (30, 10), (364, 100), (365, 1000)):
        day = now.date() - timedelta(days=age)
        DailyTotals.objects.create(day=day, counts={"new_accounts": number}, counted_at=now)
    assert f"Games – New accounts {new} " in words(owner.get(URL, {"days": days}))


@pytest.mark.parametrize("is_fine", [True, False])
def test_backups_come_first_only_if_the_owner_must_act(owner, monkeypatch, is_fine):
    fill_today()
    monkeypatch.setattr(backups, "status", lambda: SimpleNamespace(is_fine=is_fine))
    order = re.findall(r'<h2 id="(\w+)"', owner.get(URL).text.partition("<main")[2].partition("</main")[0])
    assert order == (["visitors", "server", "backups"] if is_fine else ["backups", "visitors", "server"])


def test_it_asks_the_database_for_nothing_but_the_totals(owner):
    def tables(url):
        with CaptureQueriesContext(connection) as queries:
            owner.get(url)
        return {table for query in queries for table in re.findall(r'(?:FROM|JOIN) "(\w+)"', query["sql"])}

    fill_today()
    assert tables(URL) - tables("/contact/") == {"desk_dailytotals"}

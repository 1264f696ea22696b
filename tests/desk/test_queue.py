import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from accounts.models import User
from games.desk import cases, urls
from games.desk.models import Action, Case, Complaint, Report
from pages.models import Message
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db

MESSAGE = {"name": "Player A", "email": "a@example.org", "message": "Is this legal?"}


def test_every_page_of_the_desk_is_for_staff_alone(client):
    ada = cast.account("ada")
    paths = ["/desk/", "/desk/log/", "/desk/site/", "/desk/words/", "/desk/log/1/undo/"]
    paths.append("/desk/words/remove/")
    paths.append(f"/desk/player/{ada.user_id}/")
    assert len(paths) == sum("desk/" in str(route.pattern) for route in urls.urlpatterns)
    for path in paths:
        assertRedirects(client.get(path), f"/accounts/login/?next={path}", fetch_redirect_response=False)
        assert {send(path).status_code for send in (client_of(ada).get, client_of(ada).post)} == {403}
    assertNotContains(client_of(ada).get("/faq/"), 'href="/desk/"')


def test_one_queue_has_reports_flags_and_messages_the_oldest_first(client, staff):
    bob = cast.account("bob")
    client.post("/contact/", MESSAGE)
    event = Event()
    for text in ("An advert", ""):
        client.post("/report/", {"url": event.url, "reason": "spam", "text": text})
    for _ in range(2):
        cases.flag_player(bob.user_id)
    rows = [
        (row["case"].title, row["complaints"], row["text"]) for row in staff.get("/desk/").context["rows"]
    ]
    assert rows == [
        ("Player A", [], "Is this legal?"),
        ("Club night", [(Complaint.SPAM, 2)], "An advert"),
        ("bob", [(Complaint.ENGINE, 1)], ""),
    ]
    assertContains(staff.get("/faq/"), "Desk (3)")
    for case in Case.objects.all():
        assertContains(staff.get(case.get_absolute_url()), case.title)


def test_a_games_case_names_its_guests_and_leaves_out_the_ai(client, staff):
    for match_id in (cast.friend_game(), cast.ai_game()):
        client.post("/report/", {"url": f"/games/{match_id}/", "reason": "conduct"})
    both, alone = Case.objects.order_by("id")
    assertContains(staff.get(alone.get_absolute_url()), "<bdi>Guest</bdi></a></h1>")
    for path in ("/desk/", both.get_absolute_url()):
        assertContains(staff.get(path), "<bdi>Guest – Guest</bdi>")
    assertNotContains(staff.get(both.get_absolute_url()), "then called")


def test_closing_a_case_is_logged_and_can_be_undone(client, staff):
    client.post("/contact/", MESSAGE)
    case = Case.objects.get()
    assertContains(
        staff.post(case.get_absolute_url(), {"measure": "dismiss"}, follow=True), "Nothing is waiting"
    )
    assertContains(staff.post(case.get_absolute_url(), {"measure": "dismiss"}), "already", status_code=400)
    undo = f"/desk/log/{Action.objects.get().pk}/undo/"
    assertContains(staff.get("/desk/log/"), undo)
    staff.post(undo)
    assert Case.objects.waiting().get().waiting_since == case.waiting_since
    assertContains(staff.post(undo, follow=True), "undone already")
    Message.objects.get().delete()
    assert not Case.objects.exists()


def test_a_report_that_comes_while_staff_read_the_case_stays_in_the_queue(client, staff):
    url = f"/desk/player/{cast.account('ada').user_id}/"
    client.post("/report/", {"url": "/players/ada/", "text": "First"})
    last_seen = staff.get(url).context["last_seen"]
    client.post("/report/", {"url": "/players/ada/", "text": "Second"})
    page = staff.post(url, {"measure": "dismiss", "last_seen": last_seen}, follow=True)
    assertContains(page, "stays in the queue")
    assert [[one.text for one in page.context[name]] for name in ("reports", "earlier")] == [
        ["Second"],
        ["First"],
    ]


def test_a_case_outlasts_the_tournament_that_it_is_about(client, staff):
    event = Event()
    client.post("/report/", {"url": event.url})
    event.post("cancel/")
    url = f"/desk/tournament/{event.id}/"
    assertContains(staff.get(url), "Club night")
    assertContains(staff.post(url, {"measure": "unlist"}), "has been deleted", status_code=400)
    assert staff.post(url, {"measure": "dismiss"}).url == "/desk/"


def test_staff_find_a_player_by_name_and_anything_by_its_link(staff):
    ada, event = cast.account("Adaline"), Event()
    assertContains(staff.get("/desk/", {"q": "ada"}), f"/desk/player/{ada.user_id}/")
    assert (
        staff.get("/desk/", {"q": f"https://a.example{event.url}projector/"}).url
        == f"/desk/tournament/{event.id}/"
    )
    assertContains(staff.get("/desk/", {"q": "\0"}), "No username begins")
    for path in ("player/abc", "player/999", "thing/1", "game/abc"):
        assert staff.get(f"/desk/{path}/").status_code == 404
    assert not Case.objects.exists()


def test_staff_find_a_renamed_player_by_the_old_name(staff):
    case = f"/desk/player/{cast.account('Дмитрий').user_id}/"
    staff.post(case, {"measure": "rename", "name": "Player7"})
    assertContains(staff.get("/desk/", {"q": "дмитрий"}), f'href="{case}"><bdi>Player7')


def test_the_lists_are_paged_and_take_no_more_queries_when_they_are_long(staff):
    def queries():
        with CaptureQueriesContext(connection) as made:
            pages = [staff.get(path) for path in ("/desk/", "/desk/log/", "/desk/?q=p")]
        return len(made), pages

    def add(names):
        for name in names:
            made = cases.report(User.objects.create(username=name), Complaint.SPAM)
            made.case.actions.create(measure="dismiss", staff="sam")

    add(["pa"])
    few, _ = queries()
    add(f"p{number}x" for number in range(200, 225))
    many, (queue, log, _) = queries()
    assert (many, len(queue.context["rows"]), Report.objects.count()) == (few, 20, 26)
    assert len(staff.get("/desk/log/", {"before": log.context["older"]}).context["actions"]) == 6


def test_a_measure_closes_a_case_only_if_it_answers_every_report(client, staff):
    url = f"/desk/player/{cast.account('ada').user_id}/"
    for reason in ("offensive", "cheating"):
        client.post("/report/", {"url": "/players/ada/", "reason": reason})
    waiting = []
    for measure in ("rename", "ban"):
        staff.post(url, {"measure": measure, "name": "plain"})
        waiting.append(Case.objects.waiting().count())
    assert waiting == [1, 0]

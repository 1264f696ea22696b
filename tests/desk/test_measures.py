import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.ratings.ladder import Ladder
from games.desk.models import Action, Case
from games.play import store
from games.study.models import Collection
from games.tournaments.services import entries
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db


def undo(staff, action=None):
    return staff.post(f"/desk/log/{(action or Action.objects.latest('id')).pk}/undo/", follow=True)


def signs_in_as(name):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": cast.PASSWORD})
    return client.get("/faq/").context["user"].get_username()


def test_renaming_a_player_changes_the_name_everywhere_and_locks_nobody_out(staff, client):
    event = Event("ann")
    rude = event.join_account("grumpy")
    [pairing] = event.start()
    url, version = f"/desk/player/{rude.user_id}/", store.load(pairing.match_id).version
    client.post("/report/", {"url": "/players/grumpy/", "reason": "offensive"})
    name = staff.get(url).context["name"]
    staff.post(url, {"measure": "rename", "name": name})
    assert (name, Case.objects.waiting().count()) == (f"Player{rude.user_id}", 0)
    for path in (event.url, f"/games/{pairing.match_id}/"):
        assertNotContains(client.get(path), "grumpy")
    assert store.load(pairing.match_id).version > version
    assert signs_in_as("Grumpy") == signs_in_as(name) == name
    signing_up = {"username": "grumpy", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    assertContains(client.post("/accounts/signup/", signing_up), "is taken")
    undo(staff)
    assert (signs_in_as(name), event.entry("grumpy").user_id) == ("grumpy", rude.user_id)
    assert Case.objects.waiting().get().title == "grumpy"
    assertNotContains(client_of(rude).get("/faq/"), "changed your username")


def test_a_renamed_player_is_told_and_may_choose_another_name_once(staff):
    rude = cast.account("grumpy")
    own = client_of(rude)
    assert own.post("/accounts/name/", {"username": "cheerful"}).status_code == 302
    staff.post(f"/desk/player/{rude.user_id}/", {"measure": "rename", "name": "plain"})
    for told in ("changed your username to <bdi>plain", 'data-former-names="grumpy"'):
        assertContains(own.get("/faq/"), told)
    assertContains(own.post("/accounts/name/", {"username": "grumpy"}), "is taken", status_code=400)
    for name in ("cheerful", "another"):
        own.post("/accounts/name/", {"username": name})
    assert User.objects.get(pk=rude.user_id).username == "cheerful"
    assertNotContains(own.get("/faq/"), "changed your username")
    assertContains(undo(staff), "changed again since, to “cheerful”")
    staff.post(f"/desk/player/{rude.user_id}/", {"measure": "rename", "name": "grumpy"})
    assert User.objects.get(pk=rude.user_id).username == "grumpy"


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"measure": "rename", "name": "SAM"}, "is taken"),
        ({"measure": "rename", "name": ""}, "2 to 30"),
        ({"measure": "rename", "name": "ada"}, "has now"),
        ({"measure": "unlist"}, "cannot be done"),
        ({"measure": "shout"}, "Choose one"),
    ],
)
def test_a_refused_measure_changes_and_logs_nothing(staff, form, cause):
    assertContains(staff.post(f"/desk/player/{cast.account('ada').user_id}/", form), cause, status_code=400)
    assert (User.named("ada").exists(), Action.objects.count(), Case.objects.count()) == (True, 0, 0)


def test_renamings_are_undone_in_order(staff):
    event = Event()
    for name in ("Second", "Third"):
        staff.post(f"/desk/tournament/{event.id}/", {"measure": "rename", "name": name})
    first, second = Action.objects.order_by("id")
    assertContains(undo(staff, first), "changed again since")
    assert event.tournament.name == "Third"
    undo(staff, second)
    undo(staff, first)
    assert event.tournament.name == "Club night"


def test_a_nickname_is_replaced_on_the_projector_and_in_its_game(staff, client):
    event = Event("grumpy ann")
    [pairing] = event.start()
    pages = (f"{event.url}projector/", f"/games/{pairing.match_id}/")
    staff.post(
        f"/desk/tournament/{event.id}/", {"measure": "rename_entry", "entry": event.entry("grumpy").pk}
    )
    assert [("grumpy" in page, "Player 2" in page) for page in (client.get(one).text for one in pages)] == [
        (False, True)
    ] * 2
    undo(staff)
    assert all("grumpy" in client.get(one).text for one in pages)


def test_an_unlisted_tournament_goes_on_and_its_organiser_cannot_list_it_again(staff, client):
    event = Event(listed="on")
    staff.post(f"/desk/tournament/{event.id}/", {"measure": "unlist"})
    event.post("settings/", name="Club night", listed="on")
    assertNotContains(client.get("/tournaments/"), event.url)
    assertContains(event.client.get(f"{event.url}settings/"), "Staff have unlisted")
    assert entries.join(event.id, Visitor(guest="ann"), "ann")
    undo(staff)
    assertContains(client.get("/tournaments/"), event.url)


def test_an_unlisted_collection_opens_only_for_its_owner_and_staff(staff, client):
    owner = client_of(cast.HOST)
    url = owner.post("/import/", {"text": '[FEN "B:W23:B11"] 1. 11-15 *', "name": "Bargains"}).url
    Collection.objects.update(is_public=True)
    pk = url.split("/")[2]
    paths = [url + page for page in ("", "progress/", "pdn/", "exercises/", "1/", "1/pdn/", "1/exercise/")]
    staff.post(f"/desk/collection/{pk}/", {"measure": "unlist"})
    assert {client.get(path).status_code for path in [*paths, f"{url}1/review/pdn/"]} == {404}
    assert {one.get(path, follow=True).status_code for one in (owner, staff) for path in paths} == {200}
    for path in ("/library/", f"/analysis/?explore={pk}"):
        assertNotContains(client.get(path), "Bargains")
    explorer = f"/analysis/explorer/?source={pk}"
    assert ["total" in one.get(explorer).json() for one in (client, owner)] == [False, True]
    undo(staff)
    assertContains(client.get("/library/"), "Bargains")
    staff.post(f"/desk/collection/{pk}/", {"measure": "rename", "name": "Problems"})
    assertContains(client.get(url), "Problems")


def test_taking_a_player_off_the_ladder(staff):
    ada = cast.account("ada", 1800)
    staff.post(f"/desk/player/{ada.user_id}/", {"measure": "take_off_ladder"})
    assert len(Ladder("american")) == 0
    undo(staff)
    assert len(Ladder("american")) == 1

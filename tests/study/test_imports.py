"""Reading in the background, and what a visitor may keep."""

import json
import threading

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.limits.throttle import Throttle
from accounts.models import User
from games.study import jobs
from games.study.library import batches, game_views, scans, storage
from games.study.models import Collection, FilePiece, GameIndex, ImportedFile, ImportedGame, UnreadBatch
from tests.study.test_files import imported
from tests.support import hostile_pdn
from tests.support.library import read_all, remove_deleted
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db

GAME = b"1. 11-15 23-19 1-0\n"
# Twenty batches of two games.
BIG = GAME * 38 + b"1. 11-19 *\n" + b'[Black "Last"] 1. 9-13 *'


@pytest.fixture
def _small_batches(monkeypatch):
    monkeypatch.setattr(batches, "TURNS_A_BATCH", 30)


in_small_batches = pytest.mark.usefixtures("_small_batches")


def url_of(response):
    return response.request["PATH_INFO"]


def megabyte():
    return GAME + b"%" + b" " * (storage.MEGABYTE - len(GAME) - 1)


@in_small_batches
def test_a_big_import_shows_its_progress_and_then_its_games(client):
    page = imported(client, BIG)
    url = url_of(page)
    assert '<progress id="games-read" max="40" value="0">' in page.text
    batches.read_next()
    assert client.get(f"{url}progress/").json() == {"done": 2, "total": 40, "finished": False}
    read_all()
    assert client.get(f"{url}progress/").json() == {"done": 40, "total": 40, "finished": True}
    page = client.get(url)
    assert (page.context["sound"], page.context["faults"], "<progress" in page.text) == (39, 1, False)


@in_small_batches
def test_a_game_opens_before_its_turn_just_as_it_does_after(client, review):
    url = url_of(imported(client, BIG))

    def opened():
        pages = [client.get(f"{url}{number}/") for number in (1, 2, 3, 39, 40)]
        return [
            (embedded(page, "study"), page.context["summary"], page.context["game"].error) for page in pages
        ]

    before = opened()
    assert before[-1][0]["moves"] == ["9-13"]
    assert len(review(f"{url}40/")["verdicts"]) == 1
    assert [client.get(f"{url}{number}/").status_code for number in (0, 41)] == [404, 404]
    read_all()
    assert opened() == before


@in_small_batches
def test_a_game_can_be_changed_or_deleted_before_its_turn(client):
    url = url_of(imported(client, BIG))
    client.post(f"{url}5/delete/")
    client.post(f"{url}9/save/", {"pdn": "10-14 *", "version": "a"})
    read_all()
    moves = dict(ImportedGame.objects.values_list("number", "moves"))
    assert (5 in moves, moves[9], len(moves)) == (False, "10-14", 39)


def test_a_game_is_deleted_though_its_scan_ends_during_the_request(client, monkeypatch):
    monkeypatch.setattr(scans, "SCANNED_AT_ONCE", 0)
    url, find = url_of(imported(client, BIG)), game_views.imported_or_404
    monkeypatch.setattr(game_views, "imported_or_404", lambda *place: scans.work() and find(*place))
    client.post(f"{url}5/delete/")
    read_all()
    assert (ImportedGame.objects.count(), ImportedGame.objects.filter(number=5).exists()) == (39, False)


@in_small_batches
def test_a_smaller_import_does_not_wait_for_those_before_it(client):
    for _ in range(3):
        imported(client, BIG)
    for _ in range(15):
        batches.read_next()
    url = url_of(imported(client, GAME * 10))
    for _ in range(5):
        batches.read_next()
    assert client.get(f"{url}progress/").json()["finished"]


@in_small_batches
def test_a_batch_whose_reader_died_blocks_no_other_and_is_read_later(client, monkeypatch):
    imported(client, BIG)
    with monkeypatch.context() as patch:
        patch.setattr(ImportedGame.objects, "bulk_create", None)
        with pytest.raises(TypeError):
            batches.read_next()
    read_all()
    assert ImportedGame.objects.count() == 38
    UnreadBatch.objects.update(due_at=timezone.now())
    read_all()
    assert sorted(ImportedGame.objects.values_list("number", flat=True)) == list(range(1, 41))


@in_small_batches
@pytest.mark.parametrize(("meanwhile", "games"), [("read", 40), ("deleted", 0)])
def test_a_slow_reader_stores_nothing_twice_or_for_a_deleted_import(client, monkeypatch, meanwhile, games):
    url, replay = url_of(imported(client, BIG)), batches.replay

    def slowly(batch):
        monkeypatch.setattr(batches, "replay", replay)
        if meanwhile == "deleted":
            client.post(f"{url}delete/")
        UnreadBatch.objects.update(due_at=timezone.now())
        read_all()
        return replay(batch)

    monkeypatch.setattr(batches, "replay", slowly)
    batches.read_next()
    assert ImportedGame.objects.count() == games


async def test_the_job_reads_until_none_is_left_on_its_own_thread(monkeypatch):
    threads = []
    monkeypatch.setattr(
        scans, "work", lambda: threads.append(threading.current_thread().name) or len(threads) < 3
    )
    await jobs.read_imports()
    assert threads == []
    monkeypatch.setattr(scans, "is_any_unfinished", lambda: True)
    await jobs.read_imports()
    assert threads == ["imports_0"] * 3


def stored_bytes():
    with connection.cursor() as cursor:
        cursor.execute("SELECT tags, ruleset, fen, moves, error, warnings FROM study_importedgame")
        return sum(len("".join(row).encode()) for row in cursor.fetchall())


@pytest.mark.parametrize(
    "data",
    [
        hostile_pdn.filled("é", '[Event "', '"] 11-15', size=100_000),
        f'[Event "{"Турнир " * 70}"] 11-15 *'.encode() * 20,
        (b'[Event "' + b"\x01" * 400 + b'"] 11-15 *') * 20,
        b"9-13 *\n" * 200,
    ],
    ids=["one tag", "Cyrillic", "control characters", "tiny games"],
)
def test_an_import_is_not_much_larger_than_its_file_and_counts_for_what_it_takes(client, data):
    imported(client, data)
    read_all()
    assert 0 < stored_bytes() < 1.1 * len(data) + 10 * ImportedGame.objects.count()
    assert Collection.objects.get().size >= stored_bytes()


def test_the_list_says_which_tags_were_cut(client):
    page = imported(client, b'[Event "' + b"x" * 600 + b'"] 11-15')
    assert (page.context["sound"], "Tags cut to 500 characters: Event." in page.text) == (1, True)


@pytest.mark.parametrize(
    ("charset", "name", "text", "status"),
    [
        ("utf-7", '"text"', '[Black "+2AA-"] 11-15', 400),
        ("utf-8", '"text"', '[Black "\ud800"] 11-15', 302),
        ("utf-8", '"text"', "no game \ud800", 400),
        ("utf-8", '"text"', '[Black "\x00"] 11-15', 400),
        ("utf-8", '"file"; filename="a\x00.pdn"', "11-15", 302),
        ("utf-8", "\"file\"; filename*=utf-7''+2AA-+AAA-.pdn", "11-15", 400),
        ("utf-8", '"file"; filename="a.pdn"', '[Black "\x00"] 11-15', 400),
    ],
)
def test_a_lone_surrogate_or_a_nul_breaks_no_page(client, charset, name, text, status):
    body = f"--b\r\nContent-Disposition: form-data; name={name}\r\n\r\n{text}\r\n--b--\r\n"
    content_type = f"multipart/form-data; boundary=b; charset={charset}"
    response = client.generic("POST", "/import/", body.encode(errors="surrogatepass"), content_type)
    assert response.status_code == status
    if status == 302:
        assert [client.get(response.url + page).status_code for page in ("", "1/")] == [200, 200]


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [("FOR_A_GUEST", 500, "past the"), ("MOST_COLLECTIONS", 2, "can keep 2")],
)
def test_a_visitor_at_the_limit_is_told_and_can_make_room(client, monkeypatch, limit, value, reason):
    monkeypatch.setattr(storage, limit, value)
    first, _ = (url_of(imported(client, GAME)) for _ in range(2))
    refused = client.post("/import/", {"text": "1. 9-13 22-18"})
    assert (refused.status_code, Collection.objects.count()) == (429, 2)
    assert all(words in refused.text for words in (reason, "1. 9-13 22-18", "/library/"))
    assert "Delete this collection?" in client.get(f"{first}delete/").text
    assert "has been deleted" in client.post(f"{first}delete/", follow=True).text
    assert client.get(first).status_code == 404
    assert client.post("/import/", {"text": "1. 9-13 22-18"}).status_code == 302


def test_dropping_the_cookies_gives_no_more_room_than_the_address_has(monkeypatch):
    monkeypatch.setattr(storage, "_VOLUME", Throttle("import-size", "16/day", "16/day"))
    pages = [imported(Client(), megabyte()) for _ in range(3)]
    assert [page.status_code for page in pages] == [200, 200, 429]
    assert "Too many megabytes" in pages[-1].text


def test_only_its_owner_can_delete_an_import(client):
    url = url_of(imported(client, GAME))
    other = Client()
    ownerless = Collection.objects.create(name="old").get_absolute_url()
    for _ in ("as a passer-by", "as a guest"):
        assert "delete/" not in other.get(url).text
        assert [other.post(f"{path}delete/").status_code for path in (url, ownerless)] == [404, 404]
        imported(other, GAME)


def test_imports_follow_a_guest_who_signs_up_and_go_with_the_account(client):
    url = url_of(imported(client, GAME))
    imported(Client(), GAME)
    passwords = dict.fromkeys(("password1", "password2"), "two-for-one-shot")
    client.post("/accounts/signup/", {"username": "ada", **passwords})
    assert f"{url}delete/" in client.get(url).text
    data = json.loads(client.get("/accounts/export/").getvalue())
    [exported], [game] = data["imports"], data["imported_games"]
    assert (game["path"], "1. 11-15 23-19 1-0" in game["pdn"]) == (f"{url}1/", True)
    assert (exported["name"], exported["path"], exported["games"]) == ("games.pdn", url, 1)
    User.objects.get().delete()
    remove_deleted()
    assert (client.get(url).status_code, Collection.objects.count(), ImportedGame.objects.count()) == (
        404,
        1,
        1,
    )
    assert (GameIndex.objects.count(), ImportedFile.objects.count(), FilePiece.objects.count()) == (1, 1, 1)

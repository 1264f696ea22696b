"""Collections, and saving and changing their games."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.engine import pdn
from games.study import jobs
from games.study.library import storage
from games.study.models import Collection, GameIndex, ImportedGame, IndexPage
from tests.study.conftest import SPRUNG, TRAP
from tests.support import cast
from tests.support.library import remove_deleted
from tests.support.markup import embedded
from tests.support.positions import DATA

pytestmark = pytest.mark.django_db

LESSON = (DATA / "pdn" / "lesson.pdn").read_text("utf-8")


def collect(client, text=LESSON, **fields):
    return client.post("/import/", {"text": text, **fields}).url


def downloaded(client, url):
    return pdn.read(client.get(f"{url}pdn/").getvalue())


def numbers(client, url, **search):
    return [game.number for game in client.get(url, search).context["games"]]


def change(client, url, moves, version, replaces=""):
    return client.post(f"{url}save/", {"pdn": moves, "version": version, "replaces": replaces})


def test_a_collection_downloads_with_its_notes_whole_or_by_game(client):
    url = collect(client, f'{LESSON}\n[GameType "31"] 1. 22-19 10-14 *\n1. 9-13 *')
    [original], reader = pdn.read(LESSON), Client()
    first, refused, last = downloaded(reader, url)
    assert refused.source.endswith("1. 22-19 10-14 *\n")
    assert (first.tree, first.red, str(last.moves[0])) == (original.tree, "Player A", "9-13")
    assert downloaded(reader, f"{url}1/") == [first]
    assert 'filename="player-a-player-b.pdn"' in reader.get(f"{url}1/pdn/")["Content-Disposition"]


def test_a_game_opens_with_its_players_and_its_winner_by_name(client):
    url = collect(client, (DATA / "pdn-faults" / "white-moves-first.pdn").read_text())
    listing, game = client.get(url).text, client.get(f"{url}1/").text
    assert "Ann First (Red) – Bob Second (Black) · Ann First won" in game
    assert all("Ann First won" in page and "“White” moves first" in page for page in (listing, game))


def test_the_form_takes_a_ruleset_and_an_encoding(client):
    def sent(**fields):
        file = SimpleUploadedFile("a.pdn", '[Black "Иванов"] 11-15 *'.encode("cp1251"))
        return client.post("/import/", {"file": file, **fields})

    [record] = downloaded(client, sent(ruleset="international", encoding="Windows-1251").url)
    assert (record.red, record.ruleset) == ("Иванов", "international")
    assert "not in the encoding" in sent(encoding="utf-8").text
    assert sent(encoding="punycode").status_code == 400


def test_a_new_collection_can_be_named(client):
    assert client.get(collect(client, name="Club night")).context["collection"].name == "Club night"


def test_comments_and_names_stay_text(client):
    url = collect(client, '[Event "<i>x"] [FEN "B:W32:B1"] {</script><b>hi} 1-5 *')
    client.post(f"{url}rename/", {"name": '<u>"a\r\nb: c/../'})
    for path in ("/library/", url, f"{url}1/", f"{url}1/exercise/", f"{url}1/details/", "/analysis/"):
        assert not any(markup in client.get(path).text for markup in ("<i>x", "<b>hi", "<u>"))
    assert embedded(client.get(f"{url}1/"), "study")["notes"] == {"comment": "</script><b>hi"}
    assert client.get(f"{url}pdn/")["Content-Disposition"] == 'attachment; filename="ua-b-c.pdn"'


def test_the_owner_renames_adds_and_deletes(client):
    url = collect(client)
    assert collect(client, "1. 9-13 * 1. 9-19 *", collection=url.split("/")[2]) == url
    client.post(f"{url}rename/", {"name": "Openings"})
    assert "Game 3: move 1" in client.get(url).text
    client.post(f"{url}2/delete/")
    collect(client, "1. 10-14 *", collection=url.split("/")[2])
    assert (numbers(client, url), numbers(client, url, opening="Edinburgh")) == ([1, 3, 4], [])
    assert all(words in client.get("/library/").text for words in ("Openings", "3 games"))
    client.post(f"{url}delete/")
    remove_deleted()
    assert [model.objects.count() for model in (Collection, ImportedGame, GameIndex, IndexPage)] == [0] * 4
    assert client.get(f"{url}delete/").url == "/library/"


def test_nobody_else_can_change_a_collection(client):
    url, other = collect(client), Client()
    before = downloaded(client, url)
    for _ in ("as a passer-by", "as a guest"):
        fields = {"name": "Mine", "pdn": "9-13", "version": "a", "Result": "*", "public": "on"}
        pages = ("rename/", "delete/", "1/save/", "1/details/", "1/delete/", "public/")
        assert [other.post(url + page, fields).status_code for page in pages] == [404] * 5 + [403]
        fields = {"collection": url.split("/")[2], "text": "9-13", "pdn": "9-13", "version": "a"}
        assert [other.post(path, fields).status_code for path in ("/import/", "/library/save/")] == [400, 400]
        assert embedded(other.get(f"{url}1/"), "study")["save_url"] is None
        assert url not in other.get("/library/").text
        collect(other)
    assert (downloaded(client, url), client.get(url).context["collection"].name) == (before, "Pasted games")


def test_a_change_is_stored_and_can_be_searched_for(client):
    url = collect(client)
    assert change(client, f"{url}1/", "9-13! {Mine} (11-15) 22-18 *", "a").json() == {"version": "a"}
    [record] = downloaded(client, url)
    assert "1. 9-13! {Mine} (1. 11-15) 22-18 1-0" in pdn.write(record)
    assert [numbers(client, url, opening=name) for name in ("Edinburgh", "Old Faithful")] == [[1], []]
    assert numbers(client, url, player="player a", year="1998", result="won") == [1]


def test_two_tabs_cannot_overwrite_each_other(client):
    url = collect(client) + "1/"
    assert change(client, url, "9-13", "a").status_code == 200
    late = change(client, url, "9-14", "b")
    assert (late.status_code, late.json()["code"]) == (409, "conflict")
    details = {"Black": "Ada", "Result": "0-1", "replaces": ""}
    refused = client.post(f"{url}details/", details)
    assert all(words in refused.text for words in ("another tab", 'value="Ada"', 'name="replaces" value="a"'))
    assert [(str(one.moves[0]), one.red) for one in downloaded(client, url)] == [("9-13", "Player A")]
    client.post(f"{url}details/", details | {"replaces": "a"})
    assert [(one.red, one.black, one.winner) for one in downloaded(client, url)] == [("Ada", "", "black")]
    assert change(client, url, "9-14", "c", "a").status_code == 409


def test_a_lost_answer_is_no_conflict_and_an_overtaken_request_changes_nothing(client):
    url = collect(client) + "1/"
    sent = [("9-13", "a", ""), ("9-13", "a", ""), ("10-14", "c", ",a,b"), ("9-14", "b", ",a")]
    assert [change(client, url, *one).status_code for one in sent] == [200, 200, 200, 409]
    assert str(downloaded(client, url)[0].moves[0]) == "10-14"


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("11-15 (9-19)", "9-19, is illegal"),
        ("11-19", "11-19, is illegal"),
        ("11-15 * 9-13 *", "exactly one game"),
        ('[FEN "B:W32:B1"] 1-5', "another position"),
        ("11-15 " + "(" * 51, "nested more than 50"),
        ("11-15 {" + "x" * 10_001 + "}", "10,000 characters"),
    ],
    ids=lambda value: value[:14],
)
def test_a_change_that_cannot_be_kept_whole_is_refused(client, moves, words):
    url = collect(client) + "1/"
    before, refused = downloaded(client, url), change(client, url, moves, "a")
    assert (refused.status_code, words in refused.json()["message"], downloaded(client, url)) == (
        400,
        True,
        before,
    )


def test_notes_count_toward_the_quota(client, monkeypatch):
    monkeypatch.setattr(storage, "FOR_A_GUEST", 1000)
    url = collect(client, "11-15") + "1/"
    assert change(client, url, "11-15 {" + "x" * 900 + "}", "a").status_code == 429
    assert change(client, url, "11-15 {" + "x" * 700 + "}", "a").status_code == 200
    assert client.post("/library/save/", {"pdn": "9-13", "version": "b"}).status_code == 429
    assert change(client, url, "11-15", "c", "a").status_code == 200
    assert client.post("/library/save/", {"pdn": "9-13", "version": "b"}).status_code == 200


def test_a_game_of_the_site_is_saved_once_however_often_it_is_sent(client):
    match = cast.play_then_resign(
        cast.friend_game(cast.account("ada"), ruleset="international"), cast.FRIEND, 4
    )
    study = embedded(client.get(f"/games/{match.id}/review/"), "study")
    fields = {
        "pdn": f"{study['header']} {match.moves} {{Why?}} *",
        "version": "a",
        "name": "Mine",
        "title": "T",
    }
    [url] = {client.post("/library/save/", fields).json()["url"] for _ in range(2)}
    [record] = downloaded(client, url)
    assert (record.red, record.winner, record.ruleset, record.tags["Event"]) == (
        "ada",
        "red",
        "international",
        "T",
    )
    assert (record.annotations[3].comment, Collection.objects.get().name) == ("Why?", "Mine")
    assert "{Why?}" in client.post("/library/pdn/", fields).json()["pdn"]


def test_an_account_may_import_more_than_a_guest(client):
    def sent(size):
        return client.post("/import/", {"file": SimpleUploadedFile("a", b"9-13 *".ljust(size))})

    assert "With a free account, a file can have 50 MB" in sent(10 * 2**20 + 1).text
    cast.sign_in(client, cast.account("ada"))
    assert sent(10 * 2**20 + 1).status_code == 302
    assert "larger than 50 MB" in sent(50 * 2**20 + 1).text


def test_only_a_guests_idle_collection_is_cleared_away(client):
    owner, staff = cast.sign_in(Client(), cast.account("ada")), Client()
    staff.force_login(User.objects.create_user("staff", is_staff=True))
    kept, public, edited, idle = collect(owner), collect(client), collect(client), collect(client)
    staff.post(f"{public}public/", {"public": ""})
    Collection.objects.update(changed_at=timezone.now() - timedelta(days=31))
    change(client, f"{edited}1/", "9-13", "a")
    jobs.delete_old_collections()
    assert [client.get(url).status_code for url in (kept, public, edited, idle)] == [200, 200, 200, 404]


def test_staff_put_a_collection_in_every_visitors_library_and_explorer(client):
    url, staff = collect(Client()), Client()
    staff.force_login(User.objects.create_superuser("staff"))

    def is_offered():
        return [url.split("/")[2] in client.get(path).text for path in ("/library/", "/analysis/")]

    assert is_offered() == [False, False]
    staff.post(f"{url}public/", {"public": ""})
    assert is_offered() == [True, True]
    staff.post(f"/admin/study/collection/{url.split('/')[2]}/change/", {"name": "Hidden"})
    assert is_offered() == [False, False]


@pytest.mark.parametrize("kind", ["played", "imported"])
def test_a_review_downloads_as_annotated_pdn(client, lose, review, kind):
    imported = f'[FEN "{TRAP}"] {SPRUNG.replace(" ", " {Mine.} ", 1)}'
    page = lose() if kind == "played" else collect(client, imported) + "1/"
    url = page if kind == "played" else f"{page}review/"
    assert client.get(f"{url}pdn/").url.startswith(page)
    better = review(page)["verdicts"][0]["better"]
    [record] = downloaded(client, url)
    said = record.annotations[0]
    assert (" ".join(map(str, record.moves)), record.note, said.marks) == (SPRUNG, "", ["??"])
    assert ("shot" in said.comment, said.comment.startswith("Mine.")) == (True, kind == "imported")
    assert str(said.variations[0].moves[0]) == better
    own = client.post(f"{url}pdn/", {"pdn": f'[FEN "{TRAP}"] {SPRUNG} {{Unsaved.}}'}).json()["pdn"]
    assert ("7-10??" in own, "{Unsaved.}" in own) == (True, True)
    assert "no longer" in client.post(f"{url}pdn/", {"pdn": f'[FEN "{TRAP}"] 7-11'}).json()["message"]

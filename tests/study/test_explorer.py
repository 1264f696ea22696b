"""Search and the explorer, held against a plain reading of every game."""

import random
from collections import Counter

import pytest
from django.test import Client

from games.ai import book
from games.engine import Game, Ruleset, pdn
from games.models import Match
from games.play import playing
from games.study.library import batches
from games.study.library.explorer import index, terms
from games.study.models import GameIndex
from tests.study.test_library import collect, numbers
from tests.support import cast
from tests.support.library import remove_deleted
from tests.support.markup import Page, embedded
from tests.support.positions import DATA, LONG_WAY_ROUND, TWO_ROUTES, played, random_game

pytestmark = pytest.mark.django_db

CLUB = """
[Black "Zoë van Dam"] [White "Ann Lee"] [Date "1954.08.02"] 11-15 23-19 8-11 22-17 4-8 1-0
[Black "Lee, Bob"] [White "Zoe van Dam"] [Event "Open 1961"] 11-15 22-17 8-11 23-19 9-13 0-1
[Black "Ann Dam"] [White "Bob Lee"] 9-13 {A note.} 22-18 1/2-1/2
[FEN "B:W32:B1"] *
"""
FLYING = "9-14 23-18 14x23 26x19 11-16 30-26 16x23x30 24-19 30x16 *\n"


@pytest.fixture(autouse=True)
def _small_segments(monkeypatch):
    monkeypatch.setattr(index, "SEGMENT", 3)


def explore(client, source, moves="", **position):
    source = source.split("/")[2] if "/" in source else source
    return client.get(
        "/analysis/explorer/", {"source": source, "moves": moves, "draws": "none", **position}
    ).json()


def counts(answer):
    return {row["move"]: (row["games"], row["red"], row["draws"], row["black"]) for row in answer["moves"]}


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ({"player": "ZOE"}, [1, 2]),
        ({"player": "bob lee"}, [2, 3]),
        ({"player": "ann d"}, [3]),
        ({"player": "nobody"}, []),
        ({"player": "dam", "opponent": "ann"}, [1]),
        ({"opponent": "bob"}, [2, 3]),
        ({"year": "1950-59"}, [1]),
        ({"player": "lee", "result": "lost"}, [1, 2]),
        ({"player": "lee", "result": "won"}, []),
        ({"result": "1/2-1/2"}, [3]),
        ({"result": "*"}, [4]),
        ({"year": "1961"}, [2]),
        ({"year": "1970 – 1950", "result": "1-0"}, [1]),
        ({"opening": "Old Faithful"}, [1, 2]),
        ({"opening": "Laird and Lady"}, [2]),
        ({"kind": "annotated"}, [3]),
        ({"fen": played("11-15 23-19 8-11 22-17").fen}, [1, 2]),
        ({"fen": "b:w32:b1:H0:F1"}, [4]),
        ({"fen": "W:B:W32:B1"}, [4]),
    ],
)
def test_search(client, search, found):
    assert numbers(client, collect(client, CLUB), **search) == found


@pytest.mark.parametrize(
    ("search", "words"),
    [
        ({"year": "54"}, "a year like"),
        ({"fen": "B:W40:B1"}, "10×10"),
        ({"result": "won"}, "Name the player"),
    ],
)
def test_a_bad_search_says_why(client, search, words):
    page = client.get(collect(client, CLUB), search)
    assert (page.status_code, words in page.text) == (400, True)


def test_a_name_is_found_however_its_letters_are_typed(client):
    others = ["O'Brien", "D’Ambrosio", "Пётр Иванов", "Andre\u0301 Weiß", "Ann Adams"]
    games = (DATA / "pdn-faults" / "search-stroke-letters.pdn").read_text("utf-8")
    url = collect(client, games + "".join(f'[Black "{name}"] 9-13 *' for name in others))
    typed = {
        "soren,SØREN,lukasz,łuk": [1],
        "obrien,o'brien,O’Brien,o brien,brien": [2],
        "dambrosio,d'amb": [3],
        "ivanov,ИВАНОВ,петр": [4],
        "andré weiss": [5],
        "anna": [],
    }
    for names, found in typed.items():
        for name in names.split(","):
            assert (name, numbers(client, url, player=name)) == (name, found)


def test_a_game_that_was_found_leads_to_the_others(client):
    url = collect(client, CLUB * 30)
    assert f'href="{url}3/?player=bob"' in client.get(url, {"player": "bob"}).text
    assert client.get(f"{url}103/?player=bob").context["neighbours"] == {
        "previous": f"{url}102/?player=bob",
        "next": f"{url}106/?player=bob",
        "list": f"{url}?player=bob&page=2#games",
    }


def test_the_explorer_joins_orders_of_moves_and_names_the_opening(client):
    url = collect(client, CLUB)
    assert counts(explore(client, url)) == {"11-15": (2, 1, 0, 1), "9-13": (1, 0, 1, 0)}
    answer = explore(Client(), url, "11-15 23-19 8-11 22-17")
    assert (counts(answer), answer["opening"]) == (
        {"4-8": (1, 1, 0, 0), "9-13": (1, 0, 0, 1)},
        "Old Faithful",
    )
    assert [(game["url"], game["year"]) for game in answer["games"]] == [
        (f"{url}2/", 1961),
        (f"{url}1/", 1954),
    ]
    assert [game.number for game in client.get(answer["search"]).context["games"]] == [1, 2]
    assert explore(client, url, ruleset="international")["total"] == 0


@pytest.mark.parametrize(
    ("games", "ruleset"),
    [
        (f"{FLYING} 11-15 * 9-13 *", "american"),
        (f'{FLYING} [FEN "B:WK32:BK4"] 4-18 * [FEN "B:WK32:BK4"] 4-15 * 11-15 * 9-13 *', "american"),
        ("11-15 * " * 50 + FLYING * 51, "international"),
        ('[FEN "B:WK32:BK4"] 4-18 *', "international"),
    ],
    ids=["one flying game", "flying problems", "on the second page", "only problems"],
)
def test_a_collection_is_explored_under_the_rules_of_most_of_its_games(client, games, ruleset):
    [link] = {
        one for one in Page(client.get(collect(client, games))).values("href", "a") if "explore=" in one
    }
    assert embedded(client.get(link), "study")["ruleset"] == ruleset


def test_the_explorer_leads_to_the_games_under_the_other_rules(client):
    url = collect(client, f"{FLYING} 11-15 *")
    answer = explore(client, url, "9-14")
    assert (answer["total"], answer["elsewhere"]["total"]) == (0, 1)
    board = client.get(answer["elsewhere"]["url"])
    position = {name: embedded(board, "study")[name] for name in ("ruleset", "fen")}
    assert counts(explore(client, board.context["beside"].id, **position)) == {"23-18": (1, 0, 0, 0)}
    assert explore(client, url, "11-15")["elsewhere"] is None


def test_a_position_finds_no_other_position(client):
    """These two would collide under a 38-bit hash."""
    stored, other = "B:W13,17,21,23:B10,12,18,24", "B:W8,16,17,19:B6,12,13,21"
    url = collect(client, f'[FEN "{stored}"] *')
    for fen, found in ((stored, [1]), (other, [])):
        assert (numbers(client, url, fen=fen), explore(client, url, fen=fen)["total"]) == (found, len(found))


def test_a_capture_counts_only_for_its_own_route(client):
    url = collect(client, '[Ruleset "flying-kings-8x8"] [FEN "B:W9,11,14,19,22:BK16"] 16x7x17x26x16 *')
    answer = explore(client, url, fen="B:W9,11,14,19,22:BK16", ruleset="international")
    assert list(counts(answer)) == ["16x7x17x26x16"]


@pytest.mark.parametrize("ruleset", ["american", "international", "russian"])
def test_every_answer_is_what_reading_all_the_games_gives(client, ruleset):
    rng, starts = random.Random(1), [None, None, TWO_ROUTES, LONG_WAY_ROUND, "W:WK29,K30:BK1,9"]
    games = [random_game(seed, 90, ruleset=ruleset, draws="none", fen=starts[seed % 5]) for seed in range(60)]
    results = [rng.choice(terms.RESULTS) for _ in games]
    records = [
        pdn.Record(ruleset, game.states[0].fen, {"Result": result}, game.moves)
        for game, result in zip(games, results, strict=True)
    ]
    url = collect(client, "".join(map(pdn.write, records)))
    while batches.read_next():
        pass
    firsts = [
        dict(
            reversed(
                list(zip([state.fen for state in game.states], [*map(str, game.moves), None], strict=True))
            )
        )
        for game in games
    ]
    for game in games[:15]:
        for state in (game.states[0], rng.choice(game.states), game.states[-1]):
            seen = [
                (first[state.fen], result)
                for first, result in zip(firsts, results, strict=True)
                if state.fen in first
            ]
            tally = Counter(seen)
            expected = {
                move: (n, *(tally[move, result] for result in terms.RESULTS[1:]))
                for move, n in Counter(move for move, _ in seen if move).items()
            }
            answer = explore(client, url, fen=state.fen, ruleset=ruleset)
            assert (answer["total"], counts(answer)) == (len(seen), expected)


def test_the_stored_keys_do_not_change():
    assert (
        terms.position_key("american", Game().state.position)[:13].hex(),
        terms.text_key("game")[:13].hex(),
        terms.move_value("2x9x18"),
    ) == ("a8bc3988dc553ef358ee4d2fe2", "265283e0d00caa86f180f4508b", 139238884)


def test_games_come_ten_at_a_time(client):
    url = collect(client, "11-15 *\n" * 12)
    assert [game["url"] for game in explore(client, url, skip=10)["games"]] == [f"{url}2/", f"{url}1/"]


def whole(client, source):
    while not (answer := explore(client, source))["whole"]:
        pass
    return answer


def finished(match_id, moves, loser):
    cast.play_moves(match_id, moves)
    playing.resign(match_id, loser)


def test_my_games_and_the_rated_games_grow_as_games_end(client):
    ada, bob, eve = (cast.account(name) for name in ("ada", "bob", "eve"))
    cast.sign_in(client, ada)
    slow = cast.friend_game(ada, bob, rated=True, clock="3d")
    for _ in range(4):
        finished(cast.friend_game(bob, eve, rated=True), "9-13 22-18", bob)
        finished(cast.friend_game(ada, bob), "11-15 23-19", bob)
    assert counts(whole(client, "mine")) == {"11-15": (4, 4, 0, 0)}
    assert counts(whole(client, "rated")) == {"9-13": (4, 0, 0, 4)}
    finished(slow, "10-14 22-18", ada)
    for source in ("mine", "rated"):
        answer = whole(client, source)
        assert (answer["total"], counts(answer)["10-14"]) == (5, (1, 0, 0, 1))
        assert (answer["games"][0]["title"], answer["games"][0]["url"]) == (
            "ada – bob",
            f"/games/{slow}/review/?view=game",
        )


def test_my_games_follow_a_guest_into_an_account(client, start):
    assert (explore(client, "mine")["total"], GameIndex.objects.count()) == (0, 0)
    ada = cast.account("ada")
    match_id = start(black="human")
    finished(cast.ai_game(ada), "9-13 22-18", ada)
    finished(match_id, "11-15 23-19", Match.objects.get(id=match_id).seat["red"].owner)
    assert [whole(one, "mine")["total"] for one in (client, cast.sign_in(Client(), ada))] == [1, 1]
    client.post("/accounts/login/", {"login": "ada", "password": cast.PASSWORD})
    assert whole(client, "mine")["total"] == 2
    GameIndex.objects.update(expires_at="2000-01-01T00:00Z")
    assert not explore(client, "mine")["whole"]
    remove_deleted()
    assert (GameIndex.objects.count(), whole(client, "mine")["total"]) == (0, 2)


def test_the_rated_games_leave_out_those_of_bots(client):
    (hal, _), (eve, _) = cast.bot("hal9"), cast.bot("eve2")
    finished(match_id := cast.friend_game(hal, eve, rated=True), "9-13 22-18", hal)
    assert Match.objects.get(id=match_id).rated
    assert counts(whole(client, "rated")) == {}


def test_it_is_closed_to_a_player_in_a_live_rated_game(client):
    ada = cast.account("ada")
    url = collect(cast.sign_in(client, ada), CLUB)
    cast.play_moves(cast.friend_game(ada, cast.account("bob"), rated=True), "11-15 23-19")
    assert {explore(client, source)["code"] for source in (url, "mine", "rated")} == {"in_rated_game"}
    assert "until your rated game ends" in client.get(url, {"fen": Game().fen}).text
    assert client.post(f"{url}4/exercise/", {"action": "hint"}).json()["code"] == "in_rated_game"
    assert numbers(client, url, player="zoe") == [1, 2]


@pytest.mark.parametrize("ruleset", Ruleset)
def test_with_no_games_it_has_the_engines_book(client, ruleset):
    answer, start = explore(client, "rated", ruleset=ruleset), Game(ruleset).state
    assert answer["total"] == 0
    assert [row["move"] for row in answer["book"]] == [str(move) for move in book.moves_for(start)] != []
    for row in answer["book"]:
        after = explore(client, "rated", row["move"], ruleset=ruleset)
        assert (row["line"][0], row["opening"]) == (after["book"][0]["move"], after["opening"])


def test_the_book_names_openings_and_ends(client):
    assert {row["move"]: row["opening"] for row in explore(client, "mine")["book"]}["11-15"] == "Old Faithful"
    assert explore(client, "mine", fen="B:W32:B1")["book"] == []


def test_the_book_is_silent_about_the_position_of_ones_slow_game(client):
    ada = cast.account("ada")
    cast.play_moves(cast.friend_game(ada, cast.account("bob"), rated=True, clock="3d"), "11-15")
    assert explore(client, "rated", "11-15")["book"]
    cast.sign_in(client, ada)
    assert explore(client, "rated", "11-15")["book"] == []
    assert [row["move"] for row in explore(client, "rated")["book"] if not row["line"]] == ["11-15"]

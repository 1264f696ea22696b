"""The server takes in a game that was played without it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.identity.visitors import GUEST_TOKEN, Visitor
from accounts.models import Rating, Result
from games.engine import Ruleset, State
from games.ladder import stars
from games.models import DeviceCopy, Match, Status
from games.my_games import histories
from games.offline.matches import forms, intake
from games.play import assists, offers, open_games, playing, store
from games.play.policy import Action
from tests.support import cast
from tests.support.positions import random_game

pytestmark = pytest.mark.django_db

NEW = "begunOffline"
OPENING = "11-15 23-19 8-11 22-17"
LAST_PIECE = {"fen": "B:W18:B14,1", "moves": "14x23"}


@pytest.fixture
def ann():
    return cast.account("ann")


@pytest.fixture
def device(client, ann):
    return cast.sign_in(client, ann)


def send(client, game=NEW, moves="", version=10, *, status=200, **fields):
    """By default an American game against level 1, who plays Black."""
    ruleset = Ruleset(fields.get("ruleset", "american") or "american")
    terms = {"ruleset": ruleset, "draws": ruleset.default_draws, "fen": State.start(ruleset).fen}
    form = {"game": game, "copy_id": game[::-1], "version": version, "moves": moves, "ai_side": "black"}
    response = client.post("/offline/games/", {**terms, **form, "level": 1, **fields})
    assert response.status_code == status, response.content
    return response.json()


def under_way(player, moves="11-15 23-19"):
    return cast.play_moves(cast.ai_game(player), moves).id


def stored():
    return sorted(match.moves for match in Match.objects.all())


def won_game(ruleset):
    games = (random_game(seed, 1000, ruleset=ruleset) for seed in range(100))
    return " ".join(map(str, next(game for game in games if game.outcome.winner == "red").moves))


@pytest.mark.parametrize("ruleset", Ruleset)
def test_a_whole_game_is_replayed_and_recorded_once_and_never_rated(device, ann, ruleset):
    moves = won_game(ruleset)
    answers = [send(device, moves=moves, ruleset=ruleset, level=5, rated="on") for _ in range(2)]
    assert answers[0] == answers[1]
    state = answers[0]["state"]
    assert (answers[0]["game"], state["status"], state["outcome"]["winner"]) == (NEW, "over", "red")
    assert (state["rated"], state["assisted"], " ".join(state["moves"])) == (False, False, moves)
    result = Result.objects.get()
    assert (result.verdict, result.ai_level, result.unrated_because) == ("win", 5, "casual")
    assert not Rating.objects.exists()
    assert sorted(stars.of(ann).values_list("level", "kind")) == [(5, "unaided"), (5, "win")]


def test_an_unfinished_game_goes_on_under_the_server_from_a_higher_version(device, ann):
    state = send(device, moves="11-15", version=7)["state"]
    assert state["version"] > 7
    assert store.load(NEW).deadline, "Nothing would make the AI reply."
    assert cast.play_moves(NEW, "23-19 8-11").moves == "11-15 23-19 8-11"
    assert [match.id for match in open_games.unfinished_of(ann)] == [NEW]


def test_the_devices_moves_replace_a_reply_that_it_never_heard(device, ann):
    game = under_way(ann, "11-15 24-20")
    answer = send(device, game, OPENING, version=40, seen_moves="11-15")
    assert (answer["game"], answer["other_game"], answer["state"]["assisted"]) == (game, None, False)
    assert (stored(), answer["state"]["version"]) == ([OPENING], 41)


def test_an_undo_offline_is_taken_and_counts_as_help_whatever_the_device_says(device, ann):
    game = under_way(ann, OPENING)
    answer = send(device, game, "11-15 23-19 9-13", seen_moves=OPENING)
    assert (stored(), answer["state"]["assisted"]) == (["11-15 23-19 9-13"], True)


def test_help_on_either_side_is_kept(device, ann):
    helped_here, helped_there = under_way(ann), under_way(ann)
    assists.grant_hint(helped_there, ann)
    assert send(device, helped_here, OPENING, assisted="true")["state"]["assisted"]
    assert send(device, helped_there, OPENING, assisted="false")["state"]["assisted"]


def test_after_a_lost_answer_the_player_may_undo_and_go_on_and_a_late_copy_changes_nothing(device):
    send(device, moves=OPENING, version=5)
    send(device, moves="11-15 23-19 9-13", version=7)
    assert send(device, moves=OPENING, version=5)["state"]["ply"] == 3
    assert stored() == ["11-15 23-19 9-13"]


def test_if_another_device_moved_both_games_are_kept_and_later_moves_go_to_the_new_one(device, ann):
    game = under_way(ann, "11-15 23-19 9-13 22-18")
    before = store.load(game).version
    answers = [send(device, game, OPENING, seen_moves="11-15 23-19") for _ in range(2)]
    answers.append(send(device, game, f"{OPENING} 4-8", version=11, seen_moves="11-15 23-19"))
    [(kept, other)] = {(answer["game"], answer["other_game"]) for answer in answers}
    assert (other, store.load(game).version, store.load(kept).moves) == (game, before, f"{OPENING} 4-8")
    assert len(open_games.unfinished_of(ann)) == 2


def test_a_device_on_which_only_the_ai_moved_follows_the_other_device(device, ann):
    game = under_way(ann, OPENING)
    answer = send(device, game, "11-15 24-20", seen_moves="11-15")
    assert (answer["game"], answer["state"]["version"], stored()) == (game, 11, [OPENING])


def test_a_resignation_that_had_arrived_is_not_a_second_game(device, ann):
    game = under_way(ann)
    playing.resign(game, ann)
    assert send(device, game, "11-15 23-19", ending="resigned")["game"] == game
    assert (Match.objects.count(), Result.objects.count()) == (1, 1)


def test_a_game_that_was_resigned_elsewhere_stays_so_beside_the_one_that_went_on(device, ann):
    game = under_way(ann)
    playing.resign(game, ann)
    answer = send(device, game, OPENING)
    assert (answer["other_game"], answer["state"]["status"], answer["state"]["continues"]) == (
        game,
        "playing",
        None,
    )
    assert store.load(game).reason == "resigned"


def test_a_game_that_the_servers_ai_ended_unheard_counts_by_that_ending_alone(device, ann):
    game = under_way(ann)
    offers.ai_answer(game, offers.make(game, ann, Action.DRAW).version, accept=True)
    assert send(device, game, OPENING, ending="resigned")["state"]["continues"] == game
    assert [result.verdict for result in Result.objects.counted()] == ["draw"]


def test_a_game_that_was_cleared_away_comes_back_at_its_address(device, ann):
    game = under_way(ann)
    send(device, game, "11-15 23-19 8-11")
    Match.objects.all().delete()
    assert send(device, game, OPENING, version=12)["game"] == game
    assert stored() == [OPENING]


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"ending": "resigned"}, {"winner": "black", "reason": "resigned"}),
        ({"ending": "resigned", "moves": "11-15"}, {"winner": "black", "reason": "resigned"}),
        ({"ending": "resigned", "moves": "11-15", "ai_side": ""}, {"winner": "red", "reason": "resigned"}),
        ({"ending": "agreed"}, {"winner": None, "reason": "agreed"}),
        ({"ending": "aborted", "moves": "11-15"}, {"winner": None, "reason": "aborted"}),
        ({"ending": "agreed", **LAST_PIECE}, {"winner": "red", "reason": "captured"}),
    ],
)
def test_the_server_names_the_winner(device, fields, outcome):
    assert send(device, **fields)["state"]["outcome"] == outcome


def test_a_win_from_a_set_up_position_is_assisted_and_earns_no_star(device, ann):
    assert send(device, **LAST_PIECE)["state"]["assisted"]
    assert not stars.of(ann).exists()


@pytest.mark.parametrize(
    ("ago", "believed"), [(7200, timedelta(hours=2)), (-500, timedelta()), (10**400, forms.OLDEST)]
)
def test_a_game_is_dated_when_it_was_played_within_reason(device, ago, believed):
    send(device, moves=OPENING, ending="resigned", moved_ago=ago, started_ago=3600)
    match = store.load(NEW)
    assert abs(timezone.now() - believed - Result.objects.get().finished_at) < timedelta(minutes=1)
    assert match.created_at <= match.finished_at


def test_a_rematch_and_a_continuation_keep_their_places(device, ann):
    send(device, moves=OPENING, ending="resigned")
    send(device, "continuation", OPENING, ending="agreed", previous=NEW, continues=NEW)
    series = {"series_game": 2, "series_red": 0.5, "series_black": 0.5}
    state = send(device, "theirRematch", ai_side="red", previous="continuation", **series)["state"]
    assert state["series"] == {"game": 2, "red": 0.5, "black": 0.5}
    assert [store.load(game).rematch_id for game in (NEW, "continuation")] == ["continuation", "theirRematch"]
    assert [result.verdict for result in Result.objects.counted()] == ["loss"]
    assert [seat.match_id for seat in histories.finished(ann)] == [NEW]


def test_a_first_time_guest_whose_answer_is_lost_is_the_same_guest_on_the_next_try(client):
    assert send(client, moves=OPENING, status=403)["code"] == "no_cookie"
    client.get("/offline/visitor/")
    unanswered = Client()
    unanswered.cookies.update(client.cookies)
    send(unanswered, moves=OPENING)
    assert send(client, moves=OPENING)["state"]["you"] == ["red"]
    assert Match.objects.get().sides_of(Visitor(guest=client.session[GUEST_TOKEN]))


def test_a_guest_who_has_since_signed_in_goes_on_with_the_same_game(client, ann):
    client.get("/offline/visitor/")
    send(client, moves="11-15 23-19")
    client.post("/accounts/login/", {"login": "ann", "password": cast.PASSWORD})
    assert send(client, moves=OPENING, version=12, ending="resigned")["game"] == NEW
    assert (stored(), Result.objects.get().user_id) == ([OPENING], ann.user_id)


def test_an_accounts_game_waits_for_that_account(client, ann):
    client.get("/offline/visitor/")
    assert send(client, account="ann", status=403)["code"] == "signed_out"
    assert send(cast.sign_in(client, cast.account("bob")), account="ann", status=403)["code"] == "signed_out"
    assert not Match.objects.exists()
    assert send(cast.sign_in(client, ann), account="ann")["game"] == NEW


def test_a_rated_an_online_and_another_persons_game_cannot_be_touched(device, ann):
    finished = cast.play_then_resign(cast.ai_game(cast.STRANGER), cast.STRANGER).id
    rated, online, others = cast.ai_game(ann, rated=True), cast.friend_game(ann), under_way(cast.STRANGER)
    before = list(Match.objects.order_by("id").values())
    for game in (rated, online):
        assert send(device, game, OPENING, ending="agreed", status=400)["code"] == "bad_game"
    answer = send(device, others, OPENING, previous=finished, continues=finished)
    assert (answer["other_game"], answer["state"]["continues"]) == (None, None)
    assert list(Match.objects.exclude(id=answer["game"]).order_by("id").values()) == before


def test_a_games_terms_cannot_be_changed(device, ann):
    game = under_way(ann)
    for terms in ({"level": 5}, {"ai_side": "red"}, {"draws": "tournament"}, {"quiet": 3}):
        assert "other rules or players" in send(device, game, OPENING, status=400, **terms)["message"]


def test_the_servers_ai_is_not_asked_about_the_position_of_an_online_game(device, ann):
    cast.play_moves(cast.friend_game(cast.FRIEND, ann), "11-15")
    assert send(device, moves="11-15", level=5, status=409)["code"] == "not_allowed"
    assert send(device, moves="11-15 23-19", level=5)["game"] == NEW


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"moves": "11-15 15-19"}, "move 2 is against"),
        ({"fen": LAST_PIECE["fen"], "moves": "14x23 1-5"}, "move 2 is against"),
        ({"moves": "11-15 " * 2001}, "more than 2000 moves"),
        ({"seen_moves": "1" * 40_001}, "“seen_moves”"),
        ({"game": "../../x"}, "“game”"),
        ({"fen": "B:W:B1"}, "has no pieces"),
        ({"fen": "\0"}, "“fen”"),
        ({"quiet": 20}, "already a draw"),
        ({"ruleset": "czech", "draws": "standard"}, "“draws”"),
        ({"level": ""}, "“level”"),
        ({"level": 6}, "“level”"),
        ({"version": 10**9}, "“version”"),
        ({"series_red": "nan"}, "“series_red”"),
        ({"ending": "timeout"}, "“ending”"),
        ({"moves": OPENING, "ending": "aborted"}, "“ending”"),
        ({"moves": OPENING, "opening_turns": 2}, "“opening_turns”"),
    ],
)
def test_a_bad_game_is_refused_with_the_reason_and_stores_nothing(device, fields, words):
    answer = send(device, status=400, **fields)
    assert (answer["code"], words in answer["message"]) == ("bad_game", True), answer
    assert not Match.objects.exists()


def test_at_the_limit_on_open_games_a_new_one_waits_and_the_others_are_taken(device, ann, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_OPEN_GAMES", 1)
    game = under_way(ann)
    assert send(device, moves=OPENING, status=429)["code"] == "too_many_games"
    assert not DeviceCopy.objects.exists()
    send(device, "finishedGame", OPENING, ending="resigned")
    send(device, game, OPENING, ending="resigned")
    assert send(device, moves=OPENING)["state"]["status"] == Status.PLAYING


@pytest.mark.parametrize(("moves", "allowed"), [("1-2", 60), ("1-2 " * 2000, 5)])
def test_the_rates_are_checked_before_the_referee_is_asked(device, monkeypatch, moves, allowed):
    for _ in range(allowed):
        send(device, moves=moves, status=400)
    monkeypatch.delattr(forms.PlayedForm, "replay")
    assert send(device, moves=moves, status=429)["code"] == "too_fast"


def test_a_move_that_comes_from_elsewhere_at_the_same_moment_is_not_overwritten(device, ann, monkeypatch):
    game = under_way(ann)
    stale = [store.load(game)]
    cast.play_moves(game, "9-13")
    own_match = intake.own_match
    monkeypatch.setattr(intake, "own_match", lambda *asked: stale.pop() if stale else own_match(*asked))
    assert send(device, game, OPENING)["other_game"] == game
    assert stored() == [OPENING, "11-15 23-19 9-13"]


def test_the_cached_page_describes_every_ruleset_and_needs_no_database(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = client.get("/offline/game/").text
    assert all(f'"code": "{ruleset}"' in page for ruleset in Ruleset)

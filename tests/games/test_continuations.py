from dataclasses import replace
from functools import partial

import pytest
from pytest_django.asserts import assertContains

from accounts.models import Result, User
from accounts.profiles import statistics
from games.engine import Side
from games.errors import RefusedError
from games.lobby import next_games
from games.models import Match
from games.my_games import ownership
from games.play import assists, playing, setup, store
from games.play.policy import Action
from tests.support import cast
from tests.support.positions import DRAWING_MOVES, NEARLY_DRAWN, RED_WINS_IN_ONE, played

FINAL = played(" ".join(DRAWING_MOVES), fen=NEARLY_DRAWN).fen


def drawn_by_the_count(player=cast.HOST, ai_side=Side.BLACK):
    match = setup.start_on_screen(player, replace(cast.options(NEARLY_DRAWN), quiet=18), ai_side, 3)
    return cast.play_moves(match.id, " ".join(DRAWING_MOVES)).id


def next_game(match_id):
    return store.load(store.load(match_id).rematch_id)


def refusal(service, *args):
    with pytest.raises(RefusedError) as refused:
        service(*args)
    return refused.value.code


@pytest.mark.django_db
def test_play_on_is_one_new_casual_game_under_tournament_draws():
    match_id = drawn_by_the_count()
    for _ in range(2):
        next_games.ask(match_id, cast.HOST, Action.PLAY_ON)
    new = next_game(match_id)
    assert (new.fen, new.draws, new.quiet, new.rated) == (FINAL, "tournament", 0, False)
    assert (new.sides_of(cast.HOST), new.seat[Side.BLACK].ai_level) == ([Side.RED], 3)
    assert (store.load(match_id).reason, Match.objects.count()) == ("no_capture", 2)


@pytest.mark.django_db
def test_a_rematch_after_playing_on_is_of_the_original_game_and_counts_it_once():
    next_games.ask(match_id := drawn_by_the_count(), cast.HOST, Action.PLAY_ON)
    playing.resign(played_on := next_game(match_id).id, cast.HOST)
    next_games.ask(played_on, cast.HOST, Action.REMATCH)
    again = next_game(played_on)
    assert (again.start_fen, again.draws, again.quiet) == (NEARLY_DRAWN, "standard", 18)
    assert (again.number_in_series, again.points(Side.RED), again.points(Side.BLACK)) == (2, 1, 0)


@pytest.mark.django_db
def test_only_a_player_can_play_on_and_only_from_a_casual_draw_by_the_count():
    play_on = partial(next_games.ask, action=Action.PLAY_ON)
    going, drawn = cast.ai_game(), drawn_by_the_count()
    assert refusal(play_on, going, cast.HOST) == "not_over"
    playing.resign(going, cast.HOST)
    assert refusal(play_on, going, cast.HOST) == "not_allowed"
    assert refusal(play_on, drawn, cast.STRANGER) == "not_a_player"
    Match.objects.update(rated=True)
    assert refusal(play_on, drawn, cast.HOST) == "not_allowed"


async def test_online_both_must_agree(friends):
    red, black = await friends(fen=NEARLY_DRAWN, quiet=18, clock="5+3")
    await red.move(DRAWING_MOVES[0])
    await black.until(ply=1)
    await black.move(DRAWING_MOVES[1])
    await red.until(status="over")
    assert (await red.ask("play_on"))["rematch"] is None
    await black.until(play_on_offer="red")
    await black.say("play_on", action="decline")
    await red.until(event="play_on_declined", play_on_offer=None)
    assert (await red.ask("rematch"))["rematch_offer"] == "red"
    assert (await red.ask("play_on"))["rematch_offer"] is None
    assert (await red.ask("rematch"))["play_on_offer"] is None
    await black.say("play_on")
    await red.until(play_on_offer="black")
    new = (await red.person.open((await red.ask("play_on"))["rematch"])).state
    assert (new["fen"], new["you"], new["draws"], new["time_control"]) == (
        FINAL,
        ["red"],
        "tournament",
        "5+3",
    )
    assert (await red.ask("undo_ending"))["code"] == "not_allowed"


@pytest.mark.django_db
@pytest.mark.parametrize(("ai_side", "kept"), [(Side.BLACK, 0), (None, 1)])
def test_undo_after_the_end_goes_on_from_the_earlier_position_and_count(ai_side, kept):
    match_id = drawn_by_the_count(ai_side=ai_side)
    next_games.ask(match_id, cast.HOST, Action.UNDO_ENDING)
    assert next_game(match_id).state == store.load(match_id).replay(kept).state
    assert next_game(match_id).move_list == list(DRAWING_MOVES[:kept])


@pytest.mark.django_db
def test_undo_after_a_resignation_takes_back_no_move_and_the_next_undo_does():
    resigned = cast.play_then_resign(cast.ai_game(), cast.HOST, 4)
    next_games.ask(resigned.id, cast.HOST, Action.UNDO_ENDING)
    new = next_game(resigned.id)
    assert (new.status, new.moves, new.state) == ("playing", resigned.moves, resigned.state)
    assists.undo(new.id, cast.HOST)
    assert store.load(new.id).move_list == resigned.move_list[:2]


@pytest.mark.django_db
def test_undo_after_the_end_leaves_the_result_as_it_was_recorded():
    player = cast.account("player")
    won = cast.play_moves(cast.ai_game(player, fen=RED_WINS_IN_ONE), "15x22")
    for _ in range(2):
        next_games.ask(won.id, player, Action.UNDO_ENDING)
    assert list(Result.objects.values_list("match_id", "verdict")) == [(won.id, "win")]
    assert (store.load(won.id).outcome, Match.objects.count()) == (won.outcome, 2)


@pytest.mark.django_db
def test_a_game_undone_from_the_usual_start_is_assisted_and_a_rated_one_cannot_be():
    player = cast.account("player")
    casual, rated = (cast.play_then_resign(cast.ai_game(player, rated=on), player, 2) for on in (False, True))
    next_games.ask(casual.id, player, Action.UNDO_ENDING)
    assert next_game(casual.id).assisted
    assert refusal(next_games.ask, rated.id, player, Action.UNDO_ENDING) == "not_allowed"


def won_and_replayed(player, replays):
    """The game, and then each continuation of it."""
    games = [cast.play_moves(cast.ai_game(player, fen=RED_WINS_IN_ONE), "15x22")]
    for _ in range(replays):
        next_games.ask(games[-1].id, player, Action.UNDO_ENDING)
        games.append(cast.play_moves(next_game(games[-1].id).id, "15x22"))
    return games


def record():
    return statistics.record_of(User.objects.get(username="player")).overall


@pytest.mark.django_db
def test_a_win_that_is_replayed_counts_once(client):
    player = cast.account("player")
    first, *_, last = won_and_replayed(player, 4)
    assert record() == {"win": 1}
    assert last.seat[Side.RED].next_level is None
    assertContains(client.get("/players/player/"), "<strong>Win</strong>", count=1)
    my_games = cast.sign_in(client, player).get("/my-games/")
    assertContains(my_games, "You won against", count=1)
    for match in (first, last):
        assertContains(my_games, match.get_absolute_url(), count=1)


@pytest.mark.django_db
def test_a_guests_replayed_win_counts_once_in_their_new_account():
    games, player = won_and_replayed(cast.HOST, 2), cast.account("player")
    for match in games:
        ownership.adopt(match.id, cast.HOST, player)
    assert record() == {"win": 1}


@pytest.mark.django_db
def test_a_draw_that_is_played_on_stays_one_draw_for_both_players():
    player, rival = cast.account("player"), cast.account("rival")
    drawn = cast.friend_game(player, rival, fen=NEARLY_DRAWN)
    Match.objects.update(start_quiet=18, quiet=18)
    cast.play_moves(drawn, " ".join(DRAWING_MOVES))
    for asker in (player, rival):
        next_games.ask(drawn, asker, Action.PLAY_ON)
    playing.resign(next_game(drawn).id, rival)
    assert record() == statistics.score_against(*User.objects.order_by("id")) == {"draw": 1}


@pytest.mark.django_db
def test_an_aborted_game_that_is_taken_up_again_counts_once():
    player = cast.account("player")
    match = playing.abort(cast.play_moves(cast.ai_game(player), "11-15").id, player)
    for _ in range(2):
        next_games.ask(match.id, player, Action.UNDO_ENDING)
        match = playing.resign(next_game(match.id).id, player)
        assert (record(), match.assisted) == ({"loss": 1}, True)


@pytest.mark.django_db
def test_a_line_that_was_rehearsed_after_the_end_earns_no_rating():
    player = cast.account("player")
    next_games.ask(resigned := playing.resign(cast.ai_game(player), player).id, player, Action.UNDO_ENDING)
    cast.play_then_resign(next_game(resigned).id, None)
    rated = cast.play_then_resign(cast.ai_game(player, rated=True), None)
    assert rated.seat[Side.RED].unrated_because == "repeat"

"""Signs of engine help: the grades, the test on them, the job and the evidence."""

import asyncio
import threading

import pytest
from django.template.loader import render_to_string

from accounts.models import User
from games.ai import book
from games.desk import cases
from games.desk.models import Case, Complaint, Examination, Report
from games.desk.signs import evidence, examiner, grades, pace, records, suspicion
from games.desk.signs.grades import Grade, Tally
from games.desk.signs.pace import Pace
from games.engine import Game, Side
from games.play import ai_health, store
from games.upkeep import stalls
from games.workers import database, scheduler, searches
from tests.support import cast
from tests.support.positions import random_game
from tests.support.time_travel import Time

EVEN = "B:W17,19,21,23,27,29,31,32:B2,3,5,7,10,11,12,20"
# Two such games are enough for a flag, and one is not.
_FOUND = suspicion.FLAG_POINTS // suspicion.FOUND_POINTS - 1
COPIED, HONEST = Tally(_FOUND, _FOUND, 0), Tally(12, 1, 6)


@pytest.mark.parametrize(
    ("fen", "move", "grade"),
    [
        ("B:W11,13,21,22,24,28,30,32:B1,2,3,4,6,10,12", "3-8", Grade.FOUND),
        (EVEN, "5-9", Grade.OTHER),
        (EVEN, "2-6", Grade.MISTAKE),
        ("B:W18,19,27,29,30,31:B1,2,3,4,8,15", "15x22", Grade.OBVIOUS),
        ("B:W29,30,31:B1,2,3,4,5,6,7,8", "8-11", Grade.DECIDED),
    ],
)
def test_a_move_is_graded(fen, move, grade):
    state = Game("american", "tournament", fen).state
    assert grades.grade(state, state.find_move(move)) is grade


def test_obvious_moves_are_no_real_choice():
    assert Tally.of([*Grade, Grade.FOUND]) == Tally(choices=4, found=2, mistakes=1)


def test_the_opening_forced_moves_and_the_ending_are_left_out():
    game = next(one for one in map(random_game, range(50)) if one.states[-3].position.piece_count < 7)
    own = game.states[:-1:2]
    graded = [state for state, _ in grades.moves_to_grade(game, Side.RED, 0)]
    assert graded
    assert set(graded) < set(own)
    for is_left_out in (
        book.moves_for,
        lambda state: len(state.legal_moves) == 1,
        lambda state: state.position.piece_count < grades.FEWEST_PIECES,
    ):
        assert any(map(is_left_out, own))
        assert not any(map(is_left_out, graded))
    after_first = game.states.index(graded[0]) + 1
    assert [state for state, _ in grades.moves_to_grade(game, Side.RED, after_first)] == graded[1:]


def test_a_run_of_copied_games_counts_whatever_is_around_it():
    copied, honest = map(suspicion.points, (COPIED, HONEST))
    assert suspicion.is_suspect([*[honest] * 10, copied, copied, *[honest] * 10])
    assert not suspicion.is_suspect([copied, honest, honest] * 10)


def test_each_grade_has_its_points():
    assert suspicion.points(Tally(choices=7, found=4, mistakes=1)) == 4 * 7 - 2 * 1 - 8


@pytest.mark.parametrize("turns", [24, 25])
def test_thinking_times_are_read_from_the_clock(db, monkeypatch, turns):
    time, match_id = Time(monkeypatch), cast.friend_game(clock="10+3")
    seconds = [4 if ply % 2 else 1 + ply for ply in range(turns)]
    for move, spent in zip(random_game(0, turns).moves, seconds, strict=True):
        time.pass_while_up(spent)
        match = cast.play_moves(match_id, str(move))
    assert pace.thinking_times(match, Side.RED) == [1000 * one for one in seconds[::2][1:-1]]
    assert pace.of(match, Side.BLACK) == Pace(timed_moves=10, even_moves=10, median_ms=4000)
    assert pace.of(match, Side.RED).even_moves <= 6


@pytest.mark.parametrize("clock", ["", "3d"])
def test_a_game_without_a_running_clock_has_no_timing(db, clock):
    match = cast.play_moves(cast.friend_game(clock=clock), " ".join(map(str, random_game(0, 24).moves)))
    assert pace.of(match, Side.RED) == Pace()


def play(player, rival, turns=2, rated=True):
    return cast.play_then_resign(cast.friend_game(player, rival, rated=rated), rival, turns).id


@pytest.fixture
def ann(db):
    return cast.account("ann")


@pytest.fixture
def examined(ann):
    """Ann plays some games, and then they get these results."""
    rival = cast.account("bob")

    def run(*tallies, timing=None):
        for _ in tallies:
            play(ann, rival)
        for match_id, tally in zip(records.games_due(ann.user_id), tallies, strict=True):
            assert records.take(ann.user_id, match_id)
            records.store(ann.user_id, match_id, tally, timing or Pace())
        return Report.objects.filter(complaint=Complaint.ENGINE).count()

    return run


def dismiss():
    Case.objects.update(waiting_since=None)


def test_a_dismissed_player_is_flagged_again_only_on_enough_new_games(examined):
    assert examined(COPIED) == 0
    assert examined(COPIED) == 1
    assert examined(COPIED, COPIED) == 1  # Staff see these too, since the flag still waits.
    dismiss()
    assert examined(COPIED) == 1
    assert examined(COPIED) == 2


def test_a_flag_waits_for_the_rest_of_the_games(ann):
    rival = cast.account("bob")
    for match_id in [play(ann, rival) for _ in range(4)]:
        assert not Report.objects.exists()
        records.take(ann.user_id, match_id)
        records.store(ann.user_id, match_id, COPIED, Pace())
    assert Report.objects.exists()


def test_only_the_latest_games_are_kept_and_none_outlives_the_account(ann, examined, monkeypatch):
    monkeypatch.setattr(suspicion, "GAMES_KEPT", 2)
    examined(HONEST, HONEST)
    examined(COPIED)
    assert [game.tally for game in evidence.of(ann.user_id).own.games] == [COPIED, HONEST]
    assert records.games_due(ann.user_id) == []
    match_id = Examination.objects.first().match_id
    User.objects.filter(pk=ann.user_id).delete()
    assert not records.take(ann.user_id, match_id)
    assert not Examination.objects.exists()


def test_one_server_takes_a_game_and_another_only_if_it_stopped(ann, monkeypatch):
    time, match_id = Time(monkeypatch), play(ann, cast.account("bob"))
    assert [records.take(ann.user_id, match_id) for _ in range(2)] == [True, False]
    assert evidence.of(ann.user_id) is None
    time.now += records.RETRY_AFTER
    assert [records.take(ann.user_id, match_id) for _ in range(2)] == [True, False]
    records.store(ann.user_id, match_id, HONEST, Pace())
    time.now += records.RETRY_AFTER
    assert not records.take(ann.user_id, match_id)


def test_staff_see_the_shares_the_timing_and_the_games(ann, examined, staff):
    def page():
        return " ".join(staff.get(Case.objects.get().get_absolute_url()).text.split())

    examined(COPIED, COPIED)
    for text in ("unusually like the engine’s", "<td>100% ", "Nothing is known", "This is not proof"):
        assert text in page()
    listed = page().split("2 examined games")[1].split("</details>")[0]
    assert all(row.match.get_absolute_url() in listed for row in Examination.objects.all())
    examined(HONEST, timing=Pace(20, 17, 4200))
    assert "In 1 game with a clock, a typical move took 4.2 s, and 85%" in page()


@pytest.fixture
def job(transactional_db, monkeypatch):
    monkeypatch.setattr(examiner, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(examiner, "_settled", None)
    return examiner.examine_due_games


async def test_the_job_examines_reported_players_and_then_the_top_once(job, monkeypatch):
    def set_up():
        top, low, reported = cast.account("top", 2000), cast.account("low", 1200), cast.account("rep", 1100)
        play(top, low, rated=False)
        cast.friend_game(top, low, rated=True)
        games = [play(top, low, 16), play(reported, low, 16)]
        cases.report(User.objects.get(pk=reported.user_id), Complaint.CHEATING)
        return [(reported.user_id, games[1]), (top.user_id, games[0])]

    monkeypatch.setattr(records, "TOP_PLAYERS", 1)
    expected = await database.run(set_up)
    await job()
    rows = await database.run(list, Examination.objects.filter(is_done=True).order_by("id"))
    assert [(row.player_id, row.match_id) for row in rows] == expected
    game = (await database.run(store.load, rows[0].match_id)).replay()
    first = Tally.of([grades.grade(*grades.moves_to_grade(game, Side.RED, 0)[0])])
    assert rows[0].choices >= first.choices > 0

    monkeypatch.delattr(grades, "grade")
    await job()
    monkeypatch.delattr(records, "top_player_ids")  # With nothing new, it does not even list the players.
    await job()


async def test_the_job_waits_for_a_player_s_search(job, monkeypatch):
    asked, release = [], threading.Event()
    monkeypatch.setattr(cases, "reported_player_ids", lambda: asked.append(1) or [])
    searches.submit(lambda: release.wait(20), searches.Urgency.STUDY, "ann")
    running = asyncio.create_task(job())
    await asyncio.sleep(0.1)
    release.set()
    assert not asked
    await running
    assert asked


def test_a_server_is_busy_after_a_stall_and_while_the_ai_is_down(monkeypatch):
    time = Time(monkeypatch)
    monkeypatch.setattr(searches, "is_idle", lambda: True)
    stalls.log = stalls.Log(((time.now.timestamp() - 2, time.now.timestamp() - 1),))
    assert examiner.is_busy()
    time.pass_while_down(60)
    assert not examiner.is_busy()
    monkeypatch.setattr(ai_health, "is_down", lambda: True)
    assert examiner.is_busy()


def test_a_new_server_leaves_the_job_for_some_minutes():
    (job,) = [one for one in scheduler.registry if one.function is examiner.examine_due_games]
    assert job.first_after >= 120


def test_no_shares_are_shown_from_a_few_moves(ann, examined):
    examined(Tally(3, 0, 2))
    panel = render_to_string("desk/parts/signs.html", {"signs": evidence.of(ann.user_id)})
    assert "too few moves" in panel
    assert "67%" not in panel

from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import Result, User
from games.engine import Game
from games.models import Match
from games.my_games import agenda
from games.play import playing, store, timing
from games.study import jobs
from games.study.models import Attempt, Review
from games.tournaments.models import Entry, Tournament
from games.tournaments.overview import Overview
from games.upkeep import tidying

RELEASED = [("accounts", "0002_ratings"), ("games", "0003_online_play")]


def migrate_back_to(targets):
    """Gives `get_model` as it was then."""
    executor = MigrationExecutor(connection)
    executor.migrate(targets)
    return executor.loader.project_state(targets).apps.get_model


def migrate_from_nothing_to(targets):
    """The same tables, and far quicker if the targets are old ones."""
    executor = MigrationExecutor(connection)
    later = {(one.app_label, one.name) for one, _ in executor.migration_plan(targets)}
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.nodes
    plan = [(migration, False) for key, migration in nodes.items() if key not in later]
    return executor.migrate(None, plan).apps.get_model


@pytest.mark.django_db(transaction=True)
def test_games_and_results_from_the_first_release_open_whole():
    old = migrate_back_to(RELEASED)
    host, former_guest = (old("accounts", "User").objects.create(username=name) for name in ("ada", "bob"))
    start = {"start_fen": Game().fen, "fen": Game().fen, "ruleset": "american", "draws": "standard"}
    match = old("games", "Match").objects.create(id="going", mode="screen", status="playing", **start)
    for side in ("red", "black"):
        match.seats.create(side=side, user=host)
    ended = {"finished_at": timezone.now(), "turns": 9, "assisted": False}
    for match_id, user, color in [("a", host, "red"), ("a", former_guest, "black"), ("b", host, "red")]:
        old("accounts", "Result").objects.create(match_id=match_id, user=user, color=color, **ended)

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert [entry.match.id for entry in agenda.unfinished(Visitor(host.pk))] == ["going"]
    assert set(User.objects.values_list("mail_challenge", "mail_turn")) == {(False, True)}
    playing.move("going", Visitor(host.pk), "11-15", 0)
    assert store.load("going").replay().state == store.load("going").state
    opponents = Result.objects.filter(user_id=host.pk).values_list("match_id", "opponent__username")
    assert dict(opponents) == {"a": "bob", "b": None}


@pytest.mark.django_db(transaction=True)
def test_a_player_who_has_unsubscribed_gets_no_new_kind_of_mail():
    old = migrate_from_nothing_to([("accounts", "0007_no_unasked_mail")])
    for name in ("on", "off"):
        old("accounts", "User").objects.create(username=name, mail_turn=name == "on")
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    switches = User.objects.values_list("username", "mail_offer", "mail_round")
    assert set(switches) == {("on", True, True), ("off", False, False)}


@pytest.mark.django_db(transaction=True)
def test_older_games_get_their_source_and_keep_their_deadline():
    old = migrate_from_nothing_to([("games", "0004_continuations_and_expiry")])
    now = timezone.now()
    start = {"start_fen": Game().fen, "fen": Game().fen, "ruleset": "american", "draws": "standard"}
    create = partial(old("games", "Match").objects.create, mode="friend", status="over", **start)
    create(id="screen", mode="screen", expired=True)
    create(id="second", number_in_series=2)
    create(id="paired", paired=True, rematch_id="second")
    # Its 24 hours were put back by five for an outage.
    deadline = now + timedelta(hours=29)
    create(id="credited", status="playing", rated=True, moves="11-15 23-19", moved_at=now, deadline=deadline)

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert set(Match.objects.values_list("id", "source", "missed_limit")) == {
        ("screen", "screen", "day"),
        ("paired", "pairing", ""),
        ("second", "pairing", ""),
        ("credited", "invitation", ""),
    }
    assert timing.of(Match.objects.get(id="credited")).deadline().at == deadline


@pytest.mark.django_db(transaction=True)
def test_what_guests_stored_in_the_first_release_expires():
    old = migrate_from_nothing_to([*RELEASED, ("study", "0001_initial")])
    ada = old("accounts", "User").objects.create(username="ada")
    start = {"start_fen": Game().fen, "fen": Game().fen, "ruleset": "american", "draws": "standard"}
    for name, days, user in [("old", 366, None), ("recent", 364, None), ("adas", 366, ada)]:
        at = timezone.now() - timedelta(days=days)
        match = old("games", "Match").objects.create(id=name, status="over", finished_at=at, **start)
        match.seats.create(side="red", guest="gil")
        match.seats.create(side="black", user=user)
        old("study", "Attempt").objects.create(puzzle=name, user=user, guest="" if user else name, at=at)
    old("study", "Review").objects.create(key="review")

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    tidying.delete_old_guest_games()
    jobs.delete_old_guest_records()

    assert set(Match.objects.values_list("id", flat=True)) == {"recent", "adas"}
    assert set(Attempt.objects.values_list("puzzle", flat=True)) == {"recent", "adas"}
    assert (Review.objects.get().expires_at - timezone.now()).days == 29


@pytest.mark.django_db(transaction=True)
def test_stored_continuations_count_once_and_rated_players_stay_rated():
    old = migrate_back_to(
        [("accounts", "0009_offers_and_rounds"), ("games", "0016_expire_older_guest_games")]
    )
    ada, bob, _ = (old("accounts", "User").objects.create(username=name) for name in ("ada", "bob", "cy"))
    games = [
        (bob, "tried", None, "resigned", ""),
        (bob, "won", None, "captured", "casual"),
        (bob, "won again", "won", "captured", "casual"),
        (bob, "aborted", None, "aborted", None),
        (bob, "aborted too", "aborted", "aborted", None),
        (bob, "taken up", "aborted", "captured", "casual"),
        (bob, "and again", "aborted", "captured", "guest"),
        (ada, "rated", None, "captured", "short"),
    ]
    for user, name, original, reason, unrated in games:
        old("games", "Match").objects.create(id=name, status="over", continues_id=original, reason=reason)
        if unrated is not None:
            ended = {"finished_at": timezone.now(), "turns": 9, "assisted": False, "unrated_because": unrated}
            old("accounts", "Result").objects.create(match_id=name, user=user, **ended)

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert set(Result.objects.counted().values_list("match_id", flat=True)) == {
        "tried",
        "won",
        "taken up",
        "rated",
    }
    continuations = Match.objects.exclude(continues=None).values_list("id", "continues_id")
    assert (dict(continuations), Result.objects.count()) == ({"won again": "won", "and again": "taken up"}, 6)
    assert [user.username for user in User.objects.filter(plays_rated=True)] == ["ada"]


@pytest.mark.django_db(transaction=True)
def test_tournaments_of_the_second_release_keep_their_places_and_are_mended():
    old = migrate_back_to([("tournaments", "0001_initial"), ("games", "0016_expire_older_guest_games")])
    create = old("tournaments", "Tournament").objects.create
    done = create(id="done", format="swiss", status="finished", round=2, rounds=2)
    # Today ann would come last, and the byes would add to Buchholz.
    ann = done.entries.create(name="ann", status="removed", final_rank=1)
    bob, cy = (done.entries.create(name=name, final_rank=2) for name in ("bob", "cy"))
    for number, red, black, bye in ((1, ann, bob, cy), (2, ann, cy, bob)):
        won = {"round": number, "red_points": 1, "black_points": 0}
        done.pairings.create(board=1, red=red, black=black, **won)
        done.pairings.create(board=2, red=bye, **won)

    stalled = create(id="stalled", format="swiss", status="playing", round=2, rounds=3, pause=300)
    dee, eve = (
        stalled.entries.create(name="dee"),
        stalled.entries.create(name="eve", status="dropped", forfeits=2),
    )
    for number, points in ((1, 0), (2, 1)):
        match = old("games", "Match").objects.create(id=f"game{number}", winner="red", reason="forfeit")
        result = {"red_points": 1 - points, "black_points": points, "set_by_hand": bool(points)}
        stalled.pairings.create(
            round=number, board=1, red=dee, black=eve, match=match, is_forfeit=True, **result
        )

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    seen = Overview(Tournament.objects.get(id="done"))
    table = [(row.entry.name, row.rank, row.points, row.tie_break) for row in seen.podium]
    assert table == [("ann", 1, 2, 2), ("bob", 2, 1, 2), ("cy", 2, 1, 2)]
    stalled = Tournament.objects.get(id="stalled")
    assert stalled.next_round_at
    assert Entry.objects.values_list("status", "forfeits").get(name="eve") == ("active", 1)
    assert list(stalled.pairings.values_list("is_forfeit", "black_absent")) == [(True, True), (False, True)]
    assert dict(Match.objects.values_list("id", "correction")) == {"game1": "", "game2": "black"}

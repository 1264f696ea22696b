"""What learners stored before an upgrade is as if it had been stored since."""

import hashlib

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.engine import Game
from games.study.analysis.review import reports
from games.study.learn.practice import mistakes
from games.study.models import Attempt, Learner, Mistake, Review
from tests.study.conftest import SPRUNG, TRAP
from tests.study.test_library import collect
from tests.support import cast

BEFORE = ("study", "0012_messages_and_indexes")


@pytest.mark.django_db(transaction=True)
def test_attempts_reviews_and_mistakes_are_brought_up_to_date(client):
    ada, bob = cast.account("ada"), cast.account("bob")
    match = cast.play_moves(cast.friend_game(fen=TRAP), SPRUNG)
    collect(client, "11-15 *")
    imported = Game(draws="none")
    imported.play("11-15")
    executor = MigrationExecutor(connection)
    executor.migrate([BEFORE])
    old = executor.loader.project_state([BEFORE]).apps.get_app_config("study").get_model
    learner = old("Learner").objects.create(user_id=bob.user_id, rating=900)
    old("Learner").objects.create(guest="gil")
    for owner in ({"user_id": ada.user_id}, {"user_id": bob.user_id}, {"guest": "gil"}, {"guest": "hal"}):
        for puzzle in ("one", "two"):
            old("Attempt").objects.create(puzzle=puzzle, **owner)
    for setting in (f"american standard {TRAP} {SPRUNG}", f"american none {Game().fen} 11-15"):
        key = hashlib.sha256(setting.encode()).hexdigest()
        old("Review").objects.create(key=key, engine_version=4, expires_at=timezone.now())
    for fen, played, findings in [
        ("B:WK1,K30:BK10,K19", "10-6", [[0, "10-14"], [0, "1x10"]]),
        ("B:WK24,K32:BK26", "26-30", [[0, "26-23"], [29990, "24-27"]]),  # Only the draw count holds it.
        ("B:WK1,K2,K3:BK26,K27", "26-30", [[-200, "26-23"], [400, "1-5"]]),
        (TRAP, "7-10", [[-5, "16-19", -9], [120, "22-18", 140]]),
    ]:
        rules = {"ruleset": "american", "draws": "standard", "quiet": 4}
        learner.mistakes.create(fen=fen, played=played, findings=findings, **rules)

    call_command("migrate", "study", verbosity=0)

    owners = [(ada.user_id, ""), (bob.user_id, ""), (None, "gil"), (None, "hal")]
    attempts = Attempt.objects.values_list("learner__user", "learner__guest", "puzzle")
    assert set(attempts) == {(*owner, puzzle) for owner in owners for puzzle in ("one", "two")}
    assert (Learner.objects.count(), Learner.objects.owned_by(bob).get().rating) == (4, 900)
    assert set(Review.objects.values_list("key", flat=True)) == set(
        map(reports.key_of, (match.replay(), imported))
    )
    turns = map(mistakes.turn_of, Mistake.objects.order_by("pk"))
    assert [(str(turn.played), turn.after.unhurried) for turn in turns] == [("10-6", 0), ("7-10", 140)]

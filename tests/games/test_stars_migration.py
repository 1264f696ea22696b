from datetime import UTC, datetime

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from games.engine import Ruleset, State
from games.models import Star, new_match_id
from tests.site_config.test_migrations import migrate_back_to
from tests.support.positions import RED_WINS_IN_ONE


@pytest.mark.django_db(transaction=True)
def test_wins_from_before_the_stars_earn_them():
    ann = {"user_id": User.objects.create_user("ann").pk}
    model = migrate_back_to([("games", "0022_ending_counts")])

    def game(red, black, winner="red", day=1, ruleset="american", **fields):
        usual = {"start_fen": State.start(Ruleset(ruleset)).fen, "reason": "no_pieces"}
        ended = datetime(2026, 3, day, tzinfo=UTC)
        match = model("games", "Match").objects.create(
            id=new_match_id(), ruleset=ruleset, winner=winner, finished_at=ended, **usual | fields
        )
        for side, player in (("red", red), ("black", black)):
            model("games", "Seat").objects.create(match=match, side=side, **player)

    game(ann, {"ai_level": 1}, day=9)
    game(ann, {"ai_level": 1}, day=2, assisted=True)
    game({"ai_level": 3}, {"guest": "host"}, "black", day=5, ruleset="russian", assisted=True)
    # None of these earns one.
    game(ann, {"ai_level": 2}, "black")
    game(ann, {"ai_level": 2}, "")
    game(ann, {"ai_level": 4}, start_fen=RED_WINS_IN_ONE)
    game(ann, {"ai_level": 5}, reason="adjudicated")
    game(ann, {"guest": "host"})
    game({}, {"ai_level": 5})

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert {
        (star.user_id or star.guest, star.level, star.kind, star.earned_at.day, bool(star.kept_until))
        for star in Star.objects.all()
    } == {
        (ann["user_id"], 1, "win", 2, False),
        (ann["user_id"], 1, "unaided", 9, False),
        ("host", 3, "win", 5, True),
        ("host", 3, "second", 5, True),
    }

import hashlib
from itertools import chain
from typing import Any

from django.db import migrations, models
from django.db.models import Max, OuterRef, Subquery

ENGINE_VERSION = 4
START_FEN = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
# The score from which the review takes a position for lost.
LOST = -151


def rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)


def give_attempts_to_learners(apps: Any, schema_editor: Any) -> None:
    """Version 1 had no learners."""
    attempts, learners = (rows(apps, schema_editor, f"study.{name}") for name in ("Attempt", "Learner"))
    attempts.filter(user=None, guest="").delete()
    for owner, own in (("user_id", ~models.Q(user=None)), ("guest", models.Q(user=None))):
        orphans = attempts.filter(own).exclude(**{f"{owner}__in": learners.filter(own).values(owner)})
        last_seen = orphans.values(owner).annotate(active_at=Max("at"))
        learners.bulk_create([learners.model(**row) for row in last_seen], batch_size=500)
        learner = learners.filter(own, **{owner: OuterRef(owner)}).values("pk")
        attempts.filter(own).update(learner=Subquery(learner))
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints(["study_attempt", "study_learner"])


def rekey_reviews(apps: Any, schema_editor: Any) -> None:
    """The key used to leave out a draw count of 0. An older engine's reviews are made again anyway."""
    reviews = rows(apps, schema_editor, "study.Review")
    if not (keys := set(reviews.filter(engine_version=ENGINE_VERSION).values_list("key", flat=True))):
        return
    matches = rows(apps, schema_editor, "games.Match").filter(start_quiet=0)
    imported = rows(apps, schema_editor, "study.ImportedGame").annotate(draws=models.Value("none"))
    games = chain(
        matches.values_list("ruleset", "draws", "start_fen", "moves").iterator(),
        imported.values_list("ruleset", "draws", "fen", "moves").iterator(),
    )
    for ruleset, draws, fen, moves in games:
        old, new = (
            hashlib.sha256(
                " ".join([ruleset, draws, fen or START_FEN, *count, *moves.split()]).encode()
            ).hexdigest()
            for count in ([], ["0"])
        )
        if old in keys:
            reviews.filter(key=old).update(key=new)


def give_mistakes_unhurried_scores(apps: Any, schema_editor: Any) -> None:
    """Each finding's own score stands in, so that the upgrade needs no search. Lost positions are dropped."""
    mistakes = rows(apps, schema_editor, "study.Mistake")
    for pk in list(mistakes.filter(findings__0__2__isnull=True).values_list("pk", flat=True)):
        mistake, row = mistakes.get(pk=pk), mistakes.filter(pk=pk)
        turn, *listings = mistake.fen.split(":")
        lead = sum((1 if one[0] == turn else -1) * len(one.split(",")) for one in listings)
        score = mistake.findings[0][0]
        is_held_by_the_count = mistake.draws == "standard" and score == 0 and lead < 0
        if score <= LOST or is_held_by_the_count:
            row.delete()
        else:
            row.update(findings=[[rank, line, rank] for rank, line in mistake.findings])


class Migration(migrations.Migration):
    dependencies = [("study", "0012_messages_and_indexes"), ("games", "0004_continuations_and_expiry")]

    operations = [
        migrations.AddField(
            "attempt",
            "learner",
            models.ForeignKey(
                "study.learner", models.CASCADE, null=True, related_name="attempts", db_index=False
            ),
        ),
        migrations.RunPython(give_attempts_to_learners, migrations.RunPython.noop),
        migrations.RemoveConstraint("attempt", "one_attempt_an_account"),
        migrations.RemoveConstraint("attempt", "one_attempt_a_guest"),
        migrations.RemoveField("attempt", "user"),
        migrations.RemoveField("attempt", "guest"),
        migrations.AlterField(
            "attempt",
            "learner",
            models.ForeignKey("study.learner", models.CASCADE, related_name="attempts", db_index=False),
        ),
        migrations.AddConstraint(
            "attempt", models.UniqueConstraint(fields=("learner", "puzzle"), name="attempted_once")
        ),
        # Migration 0009 gave each review a date.
        migrations.AlterField("review", "expires_at", models.DateTimeField(db_index=True)),
        migrations.RunPython(rekey_reviews, migrations.RunPython.noop),
        migrations.RunPython(give_mistakes_unhurried_scores, migrations.RunPython.noop),
    ]

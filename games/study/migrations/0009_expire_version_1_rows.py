from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Max
from django.utils import timezone


def set_expiry(apps: Any, schema_editor: Any) -> None:
    attempts, learners, reviews = (
        apps.get_model("study", name).objects.using(schema_editor.connection.alias)
        for name in ("Attempt", "Learner", "Review")
    )
    reviews.filter(expires_at=None).update(expires_at=timezone.now() + timedelta(days=30))
    # A guest's puzzle results are deleted with their learner, and version 1 had no learners.
    orphans = attempts.filter(user=None).exclude(guest="").exclude(guest__in=learners.values("guest"))
    last_seen = orphans.values("guest").annotate(active_at=Max("at"))
    learners.bulk_create([learners.model(**row) for row in last_seen], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("study", "0008_drop_unpacked_batches")]

    operations = [migrations.RunPython(set_expiry, migrations.RunPython.noop)]

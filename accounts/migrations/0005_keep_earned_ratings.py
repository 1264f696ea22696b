from typing import Any

from django.db import migrations
from django.db.models import F


def trust_earned_ratings(apps: Any, schema_editor: Any) -> None:
    """Each rating counts as if it had been earned against the AI, so a settled one is proven."""
    ratings = apps.get_model("accounts", "Rating").objects.using(schema_editor.connection.alias)
    ratings.update(ai_rating=F("rating"), ai_deviation=F("deviation"))
    ratings.filter(deviation__lt=110).update(proven=F("rating"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_proven_strength")]
    operations = [migrations.RunPython(trust_earned_ratings, migrations.RunPython.noop)]

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def name_former_guests(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A guest who signed up has a result for the same game, which says who the unnamed opponent was."""
    results = apps.get_model("accounts", "Result").objects.using(schema_editor.connection.alias)
    other_side = results.filter(match_id=OuterRef("match_id")).exclude(color=OuterRef("color"))
    results.filter(opponent=None, ai_level=None).update(
        opponent_id=Subquery(other_side.values("user_id")[:1])
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_ratings")]

    operations = [migrations.RunPython(name_former_guests, migrations.RunPython.noop)]

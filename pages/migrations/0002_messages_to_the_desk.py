"""A message that was not yet handled now waits in the desk's queue."""

from typing import Any

from django.db import migrations


def open_cases(apps: Any, schema_editor: Any) -> None:
    case, database = apps.get_model("desk", "Case"), schema_editor.connection.alias
    waiting = apps.get_model("pages", "Message").objects.using(database).filter(handled=False)
    case.objects.using(database).bulk_create(
        case(about="message", subject_id=one.pk, title=one.name, waiting_since=one.received_at)
        for one in waiting.defer("message")
    )


class Migration(migrations.Migration):
    dependencies = [("pages", "0001_initial"), ("desk", "0001_initial")]

    operations = [
        migrations.RunPython(open_cases, migrations.RunPython.noop),
        migrations.AlterModelOptions(name="message", options={}),
        migrations.RemoveField(model_name="message", name="handled"),
    ]

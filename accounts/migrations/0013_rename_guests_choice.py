from functools import partial
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename(old: str, new: str, apps: Any, schema_editor: Any) -> None:
    """A guest's choice of colours is in their session's data."""
    sessions = apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)
    codec, changed = SessionStore(), []
    for session in sessions.iterator():
        if old in (data := codec.decode(session.session_data)):
            data[new] = data.pop(old)
            session.session_data = codec.encode(data)
            changed.append(session)
    sessions.bulk_update(changed, ["session_data"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_languages"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(
            partial(rename, "book_colours", "prefers_white"), partial(rename, "prefers_white", "book_colours")
        )
    ]

from typing import Any

from django.db import migrations


def switch_off(apps: Any, schema_editor: Any) -> None:
    """These players gave their address for signing in. Only a game that they play themselves may cause mail."""
    apps.get_model("accounts", "User").objects.update(mail_challenge=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_notifications_and_choices")]

    operations = [migrations.RunPython(switch_off, migrations.RunPython.noop)]

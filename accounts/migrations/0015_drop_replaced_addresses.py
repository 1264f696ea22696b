from typing import Any

from django.db import migrations
from django.db.models import F


def drop_replaced_addresses(apps: Any, schema_editor: Any) -> None:
    """Staff could once change an account's address and leave the old one in allauth's table."""
    addresses = apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias)
    addresses.exclude(email__iexact=F("user__email")).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0014_rename_sort_key"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(drop_replaced_addresses, migrations.RunPython.noop)]

from typing import Any

import django.core.validators
from django.db import migrations, models

import accounts.fields
from accounts import lookalikes


def fill(apps: Any, schema_editor: Any) -> None:
    """Accounts whose names look alike all keep them. The oldest gets the plain form."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    named = list(users.order_by("id").values_list("id", "username"))
    for column, derive in (("folded_name", lookalikes.folded), ("skeleton", lookalikes.skeleton)):
        first: dict[str, int] = {}
        rows = []
        for user_id, username in named:
            form = derive(username)
            is_first = first.setdefault(form, user_id) == user_id
            rows.append((form if is_first else f"{form}{accounts.fields.TIE}{user_id}", user_id))
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(f"UPDATE accounts_user SET {column} = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0016_index_by_joining")]

    operations = [
        migrations.CreateModel(
            name="OwnersWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=40, unique=True)),
                ("is_allowed", models.BooleanField()),
            ],
        ),
        migrations.RemoveConstraint(model_name="user", name="username_unique_in_any_case"),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=150,
                unique=True,
                validators=[
                    django.core.validators.RegexValidator(
                        "^(?:[\\w.@+-]|[^\\x00-\\xff\\s])+\\Z", "Use letters, digits and @ . + - _ only."
                    )
                ],
                verbose_name="username",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="folded_name",
            field=accounts.fields.FoldedUsername(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="skeleton",
            field=accounts.fields.UsernameSkeleton(default="", editable=False),
            preserve_default=False,
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(fields=("folded_name",), name="one_account_a_name"),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(fields=("skeleton",), name="one_account_a_skeleton"),
        ),
    ]

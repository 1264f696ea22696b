import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_ending_counts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Star",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, max_length=32)),
                ("level", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("win", "Win a game"),
                            ("unaided", "Win without help"),
                            ("second", "Win moving second"),
                        ],
                        max_length=8,
                    ),
                ),
                ("earned_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kept_until",
                    models.DateTimeField(
                        blank=True, db_index=True, help_text="Then a guest's star is deleted.", null=True
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "level", "kind"), name="one_star_an_account"),
                    models.UniqueConstraint(
                        condition=models.Q(("user", None)),
                        fields=("guest", "level", "kind"),
                        name="one_star_a_guest",
                    ),
                ],
            },
        ),
    ]

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_no_unasked_mail"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("location", models.CharField(max_length=200)),
                (
                    "message",
                    models.CharField(
                        blank=True, help_text="What the reply told the visitor.", max_length=200
                    ),
                ),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(max_length=32)),
                ("due_at", models.DateTimeField(help_text="When the job takes its next step.")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="handovers", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]

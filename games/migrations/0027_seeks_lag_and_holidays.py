import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0026_index_by_start"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, db_index=True, max_length=32)),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Online",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("server", models.CharField(max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("owner_key", models.CharField(max_length=48)),
                ("guest", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "kind",
                    models.CharField(
                        choices=[("screen", "Screen"), ("live", "Live"), ("slow", "Slow")], max_length=8
                    ),
                ),
                ("ruleset", models.CharField(max_length=16)),
                (
                    "clocks",
                    models.JSONField(help_text="The time controls that will do. An empty one is no clock."),
                ),
                (
                    "wants_rated",
                    models.BooleanField(
                        help_text="A guest may, and then takes up a rated seek as a casual game."
                    ),
                ),
                ("rating", models.IntegerField()),
                ("in_background", models.BooleanField(help_text="It outlasts its socket.")),
                ("socket", models.CharField(blank=True, max_length=16)),
                ("since", models.DateTimeField()),
                (
                    "seen_at",
                    models.DateTimeField(help_text="When its owner last had a page open."),
                ),
                (
                    "ready_at",
                    models.DateTimeField(blank=True, help_text="When its socket last answered.", null=True),
                ),
                ("agreed_clock", models.CharField(blank=True, max_length=12)),
                ("answer_by", models.DateTimeField(blank=True, null=True)),
                ("has_accepted", models.BooleanField(default=False)),
                (
                    "ended",
                    models.CharField(
                        blank=True,
                        choices=[("unanswered", "Unanswered"), ("no_room", "No Room")],
                        max_length=12,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VisitorChange",
            fields=[
                ("owner_key", models.CharField(max_length=48, primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="black_allowance_used",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="black_lag",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="holiday_until",
            field=models.DateTimeField(
                blank=True,
                help_text="The end of the holiday that has been added to this turn's time.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="phrases",
            field=models.TextField(blank=True, help_text="What the players have said, as side:phrase."),
        ),
        migrations.AddField(
            model_name="match",
            name="red_allowance_used",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="red_lag",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("finished_at", None), ("source__in", ("pairing", "tournament"))),
                fields=["kind", "-created_at"],
                name="match_in_public",
            ),
        ),
        migrations.AddField(
            model_name="holiday",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="holidays",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="online",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="seek",
            name="match",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="seek",
            name="rival",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.seek",
            ),
        ),
        migrations.AddField(
            model_name="seek",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.DeleteModel(
            name="Seeker",
        ),
        migrations.AddConstraint(
            model_name="online",
            constraint=models.UniqueConstraint(fields=("server", "user"), name="online_once_a_server"),
        ),
        migrations.AddConstraint(
            model_name="seek",
            constraint=models.UniqueConstraint(fields=("owner_key", "kind"), name="one_seek_a_kind"),
        ),
    ]

import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_continuations_and_expiry"),
    ]

    operations = [
        migrations.RenameModel(old_name="Pulse", new_name="Heartbeat"),
        migrations.AddField(
            model_name="match",
            name="clock_history",
            field=models.TextField(blank=True, help_text="The mover's milliseconds as each turn began."),
        ),
        migrations.AddField(
            model_name="match",
            name="missed_limit",
            field=models.CharField(
                blank=True,
                choices=[
                    ("invitation", "Invitation"),
                    ("first_move", "First Move"),
                    ("clock", "Clock"),
                    ("day", "Day"),
                    ("away", "Away"),
                    ("idle", "Idle"),
                ],
                help_text="The time limit that ended the game, if one did.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="opening_turns",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="How many of the first moves were played for the players."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="outage_credit",
            field=models.DurationField(
                default=datetime.timedelta, help_text="Time given back during this turn."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="source",
            field=models.CharField(
                choices=[("screen", "Screen"), ("invitation", "Invitation"), ("pairing", "Pairing")],
                default="screen",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="started_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="deadline",
            field=models.DateTimeField(blank=True, help_text="When the deadline job looks next.", null=True),
        ),
    ]

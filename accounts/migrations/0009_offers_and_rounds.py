from typing import Any

from django.db import migrations, models


def follow_turn_switch(apps: Any, schema_editor: Any) -> None:
    """A player who has switched off the mail about their turns gets no new kind unasked."""
    users = apps.get_model("accounts", "User").objects
    users.filter(mail_turn=False).update(mail_offer=False, mail_round=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_receipts")]

    operations = [
        migrations.RemoveConstraint("notification", "one_notification"),
        migrations.RenameField("notification", "match_id", "subject_id"),
        migrations.AlterField(
            "notification",
            "subject_id",
            models.CharField(help_text="The id of the game, or of the tournament.", max_length=12),
        ),
        migrations.AddConstraint(
            "notification",
            models.UniqueConstraint(fields=("subject_id", "user", "kind"), name="one_notification"),
        ),
        migrations.AlterField(
            "notification",
            "kind",
            models.CharField(
                choices=[
                    ("challenge", "Someone challenges me"),
                    ("turn", "It is my move in a slow game"),
                    ("deadline", "I have 12 hours left for a move"),
                    ("result", "A game ends while I am away"),
                    ("offer", "My opponent in a slow game makes an offer, or declines mine"),
                    ("round", "A league that I organise waits for me to start a round"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField("user", "mail_offer", models.BooleanField(default=True)),
        migrations.AddField("user", "mail_round", models.BooleanField(default=True)),
        migrations.RunPython(follow_turn_switch, migrations.RunPython.noop),
    ]

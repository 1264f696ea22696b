from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_fill_standings_and_absences")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="kind",
            field=models.CharField(
                choices=[("screen", "Screen"), ("live", "Live"), ("slow", "Slow")],
                default="live",
                help_text="Of its games.",
                max_length=8,
            ),
        ),
    ]

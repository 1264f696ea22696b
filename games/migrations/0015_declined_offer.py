from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_rated_games_by_end"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="declined_offer",
            field=models.CharField(
                blank=True, help_text="As side:action, until the next move, offer or result.", max_length=20
            ),
        ),
    ]

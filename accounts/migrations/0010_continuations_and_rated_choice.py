from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_offers_and_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="plays_rated",
            field=models.BooleanField(default=False, help_text="The set-up panel has Rated ticked."),
        ),
        migrations.AlterField(
            model_name="result",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("casual", "This was a casual game."),
                    ("guest", "A guest played in this game."),
                    (
                        "continuation",
                        "This game had already ended once, and only that result counts.",
                    ),
                    ("self", "Both sides were played by one account."),
                    ("short", "The game ended in under ten turns."),
                    ("pair_limit", "You two have had ten rated games in the last day."),
                    ("repeat", "Its first 20 turns repeat an earlier win or draw of yours at this level."),
                    ("weak", "Your opponent is rated more than 400 below you."),
                    ("provisional", "Your opponent’s rating is still provisional."),
                    ("ceiling", "To go higher, play the AI or beat a higher established player."),
                ],
                max_length=16,
            ),
        ),
    ]

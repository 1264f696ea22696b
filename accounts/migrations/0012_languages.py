from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_keep_playing_rated"),
    ]

    operations = [
        migrations.RenameField(
            model_name="user",
            old_name="book_colours",
            new_name="prefers_white",
        ),
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(default="en", help_text="For mail and pushes.", max_length=16),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="message",
            field=models.TextField(blank=True, help_text="What the reply told the visitor."),
        ),
        migrations.AlterField(
            model_name="result",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("casual", "Casual"),
                    ("guest", "Guest"),
                    ("continuation", "Continuation"),
                    ("self", "Self"),
                    ("short", "Short"),
                    ("pair_limit", "Pair Limit"),
                    ("repeat", "Repeat"),
                    ("weak", "Weak"),
                    ("provisional", "Provisional"),
                    ("ceiling", "Ceiling"),
                ],
                max_length=16,
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_rename_guests_choice")]

    operations = [
        migrations.RemoveIndex("rating", "ladder_all_time"),
        migrations.RemoveIndex("rating", "ladder_by_month"),
        migrations.RenameField("rating", "standing", "sort_key"),
        migrations.AlterField(
            "rating",
            "sort_key",
            models.FloatField(blank=True, help_text="Empty if off the ladder.", null=True),
        ),
        migrations.AddIndex(
            "rating", models.Index(fields=["ruleset", "-sort_key", "id"], name="ladder_all_time")
        ),
        migrations.AddIndex(
            "rating", models.Index(fields=["ruleset", "month", "-sort_key", "id"], name="ladder_by_month")
        ),
    ]

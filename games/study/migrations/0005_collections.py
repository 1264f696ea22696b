import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("study", "0004_learning")]

    operations = [
        migrations.RemoveConstraint("importedgame", "one_game_a_number"),
        migrations.RenameModel("Upload", "Collection"),
        migrations.RenameField("importedgame", "upload", "collection"),
        migrations.RenameField("unreadbatch", "upload", "collection"),
        migrations.AddConstraint(
            "importedgame", models.UniqueConstraint(fields=("collection", "number"), name="one_game_a_number")
        ),
        migrations.AddField(
            "collection", "changed_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)
        ),
        migrations.AddField(
            "collection",
            "last_number",
            models.PositiveIntegerField(default=0, help_text="A deleted game's number is not used again."),
        ),
        migrations.AddField(
            "collection",
            "is_indexed",
            models.BooleanField(default=True, help_text="One from before search is indexed when opened."),
        ),
    ]

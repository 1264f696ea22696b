import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.study.models.collections


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0009_expire_version_1_rows"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="collection",
            name="is_deleted",
            field=models.BooleanField(db_index=True, default=False, help_text="A job is removing its rows."),
        ),
        migrations.AddField(
            model_name="collection",
            name="refusal",
            field=models.TextField(blank=True, help_text="Why its latest file could not be read."),
        ),
        migrations.AddField(
            model_name="importedgame",
            name="source",
            field=models.TextField(
                blank=True, help_text="Its text in the file, if our board cannot show it."
            ),
        ),
        migrations.AddField(
            model_name="unreadbatch",
            name="version",
            field=models.CharField(
                blank=True, help_text="For games that are being read again.", max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="collection",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="importedgame",
            name="tags",
            field=games.study.models.collections.TagsField(),
        ),
        migrations.CreateModel(
            name="ImportedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, help_text="Empty for pasted text.", max_length=100)),
                ("length", models.PositiveIntegerField(help_text="In bytes.")),
                ("size", models.PositiveIntegerField(help_text="The bytes of its compressed pieces.")),
                (
                    "detected",
                    models.CharField(
                        help_text="The encoding to use if the owner chooses none.", max_length=16
                    ),
                ),
                ("encoding", models.CharField(blank=True, help_text="The owner's choice.", max_length=16)),
                ("ruleset", models.CharField(blank=True, help_text="The owner's choice.", max_length=16)),
                (
                    "first",
                    models.PositiveIntegerField(
                        default=0, help_text="Its first game's number, once it has games."
                    ),
                ),
                (
                    "count",
                    models.PositiveIntegerField(
                        default=0, help_text="Its games, even those that have been deleted."
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="study.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FilePiece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="study.importedfile",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encoding", models.CharField(blank=True, max_length=16)),
                ("ruleset", models.CharField(blank=True, max_length=16)),
                (
                    "network",
                    models.CharField(
                        help_text="The sender's, whose limit the games count against.", max_length=64
                    ),
                ),
                (
                    "offset",
                    models.PositiveIntegerField(default=0, help_text="The characters before the next game."),
                ),
                ("count", models.PositiveIntegerField(default=0, help_text="The games found so far.")),
                (
                    "size",
                    models.PositiveIntegerField(default=0, help_text="The bytes that they will count for."),
                ),
                ("places", models.PositiveIntegerField(default=0, help_text="The batches that they fill.")),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Postponed when a server takes it."
                    ),
                ),
                (
                    "file",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scan",
                        to="study.importedfile",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="unreadbatch",
            name="scan",
            field=models.ForeignKey(
                blank=True,
                help_text="Until that ends.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="study.scan",
            ),
        ),
    ]

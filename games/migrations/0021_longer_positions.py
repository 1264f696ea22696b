from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0020_one_name_each")]

    operations = [
        migrations.AlterField("match", "fen", models.CharField(max_length=256)),
        migrations.AlterField("match", "start_fen", models.CharField(max_length=256)),
    ]

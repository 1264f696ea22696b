from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("study", "0007_count_games")]

    operations = [migrations.RemoveField("unreadbatch", "games")]

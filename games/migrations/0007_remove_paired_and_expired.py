from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_fill_source_and_timing"),
    ]

    operations = [
        migrations.RemoveField(model_name="match", name="expired"),
        migrations.RemoveField(model_name="match", name="paired"),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0009_ballot_pairs")]

    operations = [migrations.RenameField("seat", "expiry_unseen", "result_unseen")]

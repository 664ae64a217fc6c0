"""Forgets the models that a higher app has taken over. No table changes."""

from django.db import migrations

MODELS = ["Extension", "Override", "Assignment", "Entry", "Challenge", "Vote", "Poll"]
MODELS += ["ClassCorpus", "Paragraph"]


class Migration(migrations.Migration):
    dependencies = [("lessons", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MODELS]
        )
    ]

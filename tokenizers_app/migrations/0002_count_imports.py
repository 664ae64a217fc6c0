"""Records the size of each import, which students' quotas count."""

import zlib
from typing import Any

from django.db import migrations, models


def measure(apps: Any, editor: Any) -> None:
    tokenizers = apps.get_model("tokenizers_app", "Tokenizer").objects.using(
        editor.connection.alias
    )
    for pk, source in (
        tokenizers.exclude(definition=None).values_list("pk", "definition__source").iterator(10)
    ):
        tokenizers.filter(pk=pk).update(source_bytes=len(zlib.decompress(source)))


class Migration(migrations.Migration):
    dependencies = [
        ("tokenizers_app", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tokenizer",
            name="source_bytes",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(measure, migrations.RunPython.noop),
    ]

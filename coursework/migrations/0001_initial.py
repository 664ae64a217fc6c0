"""Takes over the models that the first migration of `lessons` made. No table changes."""

from functools import partial
from importlib import import_module
from typing import Any

from django.db import migrations

MODELS = ["assignment", "challenge", "classcorpus", "entry", "extension", "override"]
MODELS += ["paragraph", "poll", "vote"]


def _in_this_app(field: Any) -> Any:
    _, _, arguments, options = field.deconstruct()
    if (target := options.get("to", "").removeprefix("lessons.")) in MODELS:
        options["to"] = f"coursework.{target}"
    return type(field)(*arguments, **options)


def _declarations() -> Any:
    """The released operations that declare these models, which will never change."""
    for step in import_module("lessons.migrations.0001_initial").Migration.operations:
        if isinstance(step, migrations.CreateModel) and step.name.lower() in MODELS:
            fields = [(name, _in_this_app(field)) for name, field in step.fields]
            options = {**step.options, "db_table": f"lessons_{step.name.lower()}"}
            yield migrations.CreateModel(step.name, fields, options)
        elif isinstance(step, migrations.AddConstraint) and step.model_name in MODELS:
            yield step


def _relabel(old: str, new: str, apps: Any, schema_editor: Any) -> None:
    """Permissions and the admin's history point at content types, and so follow them."""
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label=old, model__in=MODELS).update(app_label=new)


class Migration(migrations.Migration):
    dependencies = [("contenttypes", "0002_remove_content_type_name"), ("lessons", "0001_initial")]
    # So that at no point are the tables without a model, and left out of a backup.
    run_before = [("lessons", "0002_give_up_coursework")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=list(_declarations())),
        migrations.RunPython(
            partial(_relabel, "lessons", "coursework"), partial(_relabel, "coursework", "lessons")
        ),
    ]

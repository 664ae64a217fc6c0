"""The tables as a given set of migrations leaves them, which may be older than this code."""

from collections.abc import Iterable

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import CompositePrimaryKey, Field, GeneratedField, ManyToManyField, Model

Migration = tuple[str, str]


class BackupError(CommandError):
    """A backup cannot be written or restored. The message says why, and what to do."""


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def tables_after(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """A model for each table, by the table's name."""
    loader, migrations = MigrationLoader(None), list(migrations)
    for app, name in migrations:
        if (app, name) not in loader.graph.nodes:
            raise BackupError(
                f"This data is from a newer BPE Classroom (it has {app}.{name}). Upgrade first."
            )
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def stored_fields(model: type[Model]) -> list[Field]:
    fields = [each for each in model._meta.get_fields() if isinstance(each, Field)]
    without_column = (CompositePrimaryKey, GeneratedField, ManyToManyField)
    return [field for field in fields if not isinstance(field, without_column)]

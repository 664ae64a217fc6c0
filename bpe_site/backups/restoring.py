"""Reading a backup into the database: all of it, or none."""

import json
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from bpe_common.bulk import insert_rows

from . import values
from .saving import FORMAT, MANIFEST, SECRET_KEY
from .schema import BackupError, Migration, applied_migrations, stored_fields, tables_after


def has_accounts() -> bool:
    users = get_user_model()
    return users._meta.db_table in connection.introspection.table_names() and users.objects.exists()


def restore(path: Path) -> int:
    """Replace the site with the backup, then bring it up to date. Returns the number of rows."""
    try:
        with ZipFile(path) as archive:
            manifest = _read_manifest(archive)
            secret = archive.read(SECRET_KEY)
            _replace_tables(archive, manifest)
    except (BadZipFile, EOFError, KeyError, json.JSONDecodeError, zlib.error) as error:
        raise BackupError(
            f"{path} is damaged, or is not a backup. Nothing has been changed."
        ) from error
    settings.BPE_SECRET_KEY_FILE.touch(mode=0o600)
    settings.BPE_SECRET_KEY_FILE.write_bytes(secret)
    call_command("migrate", interactive=False, verbosity=0)
    return sum(manifest["rows"].values())


def _read_manifest(archive: ZipFile) -> dict[str, Any]:
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise BackupError("This backup is from a newer BPE Classroom. Upgrade first.")
    return manifest


def _replace_tables(archive: ZipFile, manifest: dict[str, Any]) -> None:
    migrations = [(app, name) for app, name in manifest["migrations"]]
    tables = tables_after(migrations)
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        _create_empty_tables(migrations, list(tables))
        if connection.vendor == "postgresql":  # migrations leave some of them immediate
            _execute(["SET CONSTRAINTS ALL DEFERRED"])
        for name, model in tables.items():
            _fill(archive, name, model)
            if model._base_manager.count() != manifest["rows"][name]:
                raise BadZipFile(f"{name} is incomplete")
        connection.check_constraints(list(tables))
        _execute(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))


def _drop_tables() -> None:
    """Drops our own tables. The database may hold others."""
    names = [*tables_after(applied_migrations()), MigrationRecorder.Migration._meta.db_table]
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    _execute([f"DROP TABLE IF EXISTS {connection.ops.quote_name(n)}{cascade}" for n in names])


def _create_empty_tables(migrations: list[Migration], names: list[str]) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [(step, False) for step, _ in everything if (step.app_label, step.name) in migrations]
    executor.migrate(None, plan=plan)
    _execute(connection.ops.sql_flush(no_style(), names))  # a migration may have added rows


def _fill(archive: ZipFile, name: str, model: type[Model]) -> None:
    fields = stored_fields(model)
    columns, load = [str(field.column) for field in fields], values.loader(fields)
    try:
        with archive.open(f"{name}.jsonl") as member:
            for line in member:
                insert_rows(name, columns, load(line))
    except DataError as error:
        raise BackupError(
            f"This database refuses a value in {name}: {error}. Nothing has been changed."
        ) from error


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)

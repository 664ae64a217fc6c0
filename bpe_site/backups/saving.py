"""Writing a backup: a zip file with a manifest and, for each table, batches of rows as JSON."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.models import BinaryField, Model

from . import values
from .schema import BackupError, applied_migrations, stored_fields, tables_after

MANIFEST = "manifest.json"
SECRET_KEY = "secret_key"
FORMAT = "bpe-classroom backup 1"


def back_up(path: Path) -> int:
    """Write the site, as it is at one moment, to `path`. Returns the number of rows."""
    with _snapshot():
        if not (migrations := applied_migrations()):
            raise BackupError("There is no site here yet. Check BPE_DATA_DIR and DATABASE_URL.")
        with _new_archive(path) as archive:
            tables = tables_after(migrations)
            rows = {name: _write_table(archive, name, model) for name, model in tables.items()}
            manifest = {"format": FORMAT, "migrations": migrations, "rows": rows}
            # Sign-in slips and sessions depend on it.
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(rows.values())


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read transaction. Not `atomic`, which on SQLite would make every writer wait."""
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _new_archive(path: Path) -> Iterator[ZipFile]:
    """A new zip file that is private to its owner, and takes its name only once it is whole."""
    descriptor, partial = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            file.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def _write_table(archive: ZipFile, name: str, model: type[Model]) -> int:
    fields = stored_fields(model)
    size = 10 if any(isinstance(field, BinaryField) for field in fields) else 2_000
    names = [field.attname for field in fields]
    # Paged by key, since a server-side cursor is not to be had behind a pooler.
    rows = rest = model._base_manager.order_by("pk").values_list("pk", *names)
    first, count = model._meta.pk_fields[0].attname, 0
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
        while batch := list(rest[:size]):
            member.write(values.dump([row[1:] for row in batch]))
            count += len(batch)
            key, *last = batch[-1]
            # SQLite seeks by a composite key only if its first column is bounded on its own.
            rest = rows.filter(pk__gt=key, **{f"{first}__gte": last[names.index(first)]})
    return count

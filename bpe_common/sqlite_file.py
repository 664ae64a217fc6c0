"""Keeping deleted text out of SQLite's files. On any other database these do nothing.

`secure_delete`, in the settings, overwrites a deleted row. But copies of it stay in the
write-ahead log, and now and then in a page that it was once moved out of. Only rewriting the file
clears those, so the file's `user_version` counts the deletions since that was last done.
"""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.db import connection, transaction

_FULL = 1  # of `auto_vacuum`: each commit gives its free pages back
_PATIENCE_SECONDS = 0.2
# Writers wait while the file is rewritten, so a larger one is left for the next start.
_QUICK_BYTES = 100 * 2**20


def note_deletion() -> None:
    """Call it in the transaction that deletes."""
    if connection.vendor == "sqlite":
        _run(f"PRAGMA user_version={_read('user_version') + 1}")
        transaction.on_commit(_empty_the_log, robust=True)


def needs_rewriting() -> bool:
    """True as well for a file from the first release, which never shrank."""
    is_sqlite = connection.vendor == "sqlite"
    return is_sqlite and (_read("user_version") > 0 or _read("auto_vacuum") != _FULL)


def rewrite() -> None:
    deletions = _read("user_version")
    _run(f"PRAGMA auto_vacuum={_FULL}")
    _run("VACUUM")
    with transaction.atomic():
        _run(f"PRAGMA user_version={_read('user_version') - deletions}")
    _empty_the_log()


def clear_deleted_text() -> None:
    """The scheduler's chore: it does as much as holds nobody up for long."""
    if needs_rewriting() and _read("page_count") * _read("page_size") <= _QUICK_BYTES:
        rewrite()
    elif connection.vendor == "sqlite":
        _empty_the_log()


def own_connection(timeout: float = 30) -> sqlite3.Connection:
    """A connection to the site's file, apart from Django's."""
    return sqlite3.connect(str(settings.DATABASES["default"]["NAME"]), timeout)


def _empty_the_log() -> None:
    # Writers wait while this waits for readers, so it has a connection that soon gives up.
    with closing(own_connection(_PATIENCE_SECONDS)) as own:
        own.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the copying, which holds nobody up
        own.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _read(pragma: str) -> int:
    with connection.cursor() as cursor:
        return int(cursor.execute(f"PRAGMA {pragma}").fetchone()[0])


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)

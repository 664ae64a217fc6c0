"""Keeping deleted text out of SQLite's files. On any other database these do nothing.

`secure_delete`, in the settings, overwrites deleted rows.
"""

import sqlite3
from contextlib import closing

from django.db import connection

_FULL = 1  # of `auto_vacuum`: each commit gives its free pages back
_PATIENCE_SECONDS = 0.2


def keeps_free_pages() -> bool:
    """Whether the file never shrinks, as those made by the first release do not."""
    if connection.vendor != "sqlite":
        return False
    with connection.cursor() as cursor:
        return bool(cursor.execute("PRAGMA auto_vacuum").fetchone()[0] != _FULL)


def compact() -> None:
    """Rewrites the file without whatever was deleted earlier. From then on it shrinks by itself."""
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA auto_vacuum={_FULL}")
        cursor.execute("VACUUM")
    empty_the_log()


def empty_the_log() -> None:
    """Empties the write-ahead log, which holds old copies of pages, unless it is being read."""
    if connection.vendor != "sqlite":
        return
    # Writers wait while this waits for readers, so it has a connection that soon gives up.
    with closing(sqlite3.connect(connection.settings_dict["NAME"], _PATIENCE_SECONDS)) as own:
        own.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the copying, which holds nobody up
        own.execute("PRAGMA wal_checkpoint(TRUNCATE)")

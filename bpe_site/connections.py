"""Sparing a busy process the `SELECT 1` with which Django checks a kept connection."""

import time
from selectors import EVENT_READ, DefaultSelector
from typing import Any
from weakref import WeakKeyDictionary

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

# A server that stops says so on the socket. One that vanishes does not, so trust is short.
TRUST_SECONDS = 1.0

_checked_at: WeakKeyDictionary[BaseDatabaseWrapper, float] = WeakKeyDictionary()


def trust_quiet_connections(**_: Any) -> None:
    """A `request_started` receiver. It must run after Django's own has asked for a check."""
    for database in connections.all(initialized_only=True):
        if database.vendor != "postgresql" or database.connection is None:
            continue
        now = time.monotonic()
        if now - _checked_at.get(database, 0) < TRUST_SECONDS and _is_quiet(database.connection):
            database.health_check_done = True  # type: ignore[attr-defined]
        else:
            database.close_if_health_check_failed()
            _checked_at[database] = now


def _is_quiet(connection: Any) -> bool:
    if connection.closed:
        return False
    with DefaultSelector() as selector:
        selector.register(connection, EVENT_READ)
        return not selector.select(0)

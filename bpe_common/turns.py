"""The line in which dear requests wait, and each visitor's ration of time at its head.

Both are kept in a small SQLite file, so all the web processes of one computer share them.
"""

import math
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

_LONGEST_WAIT = 120
_LONGEST_STAY = 300  # a place that is older was left by a process whose id has been reused
_LOOK_EVERY = 0.05
_BUSY_SECONDS = 5
_SHARE = 1 / 3  # of the time, which one visitor may go on using for good

_TABLES = """
    CREATE TABLE IF NOT EXISTS place (
        id INTEGER PRIMARY KEY AUTOINCREMENT, visitor, process, since, round, has_turn DEFAULT 0
    );
    CREATE TABLE IF NOT EXISTS debt (visitor PRIMARY KEY, paid_at);
"""
_TAKE_TURN = """
    UPDATE place SET has_turn = 1 WHERE id = :place
    AND id IN (SELECT id FROM place ORDER BY has_turn DESC, round, id LIMIT :at_once)
"""
_CHARGE = """
    INSERT INTO debt VALUES (:visitor, :began + :owed) ON CONFLICT (visitor)
    DO UPDATE SET paid_at = min(max(paid_at, :began) + :owed, :latest)
"""


class NoTurnError(Exception):
    """The request gets no turn now. It may come again in `seconds`."""

    def __init__(self, seconds: float, is_repeater: bool = False) -> None:
        self.seconds, self.is_repeater = math.ceil(seconds), is_repeater


@dataclass(frozen=True)
class Line:
    path: Path
    places: int  # for those who wait and those whose turn it is
    at_once: int
    ration: float  # the seconds of turns that a visitor may have in hand

    @contextmanager
    def turn(self, visitor: str, is_known: bool = False) -> Iterator[None]:
        """Waits for a turn. A visitor who `is_known` may pass their ration while nobody waits."""
        with self._opened() as file:
            place = self._join(file, visitor, is_known)
            try:
                self._wait(file, place)
                with self._charged(file, visitor):
                    yield
            finally:
                with file:
                    file.execute("DELETE FROM place WHERE id = ?", [place])

    def require_ration(self, visitor: str) -> None:
        """For work that waits elsewhere, and is paid for with `charge`."""
        with self._opened() as file:
            if (over := self._over(file, visitor)) > 0:
                raise NoTurnError(over, is_repeater=True)

    def charge(self, visitor: str, seconds: float) -> None:
        with self._opened() as file:
            self._charge(file, visitor, time.time(), seconds)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=30)) as file:
            file.executescript(_TABLES)
            yield file

    def _over(self, file: sqlite3.Connection, visitor: str) -> float:
        """The seconds until the visitor has any ration in hand again."""
        debt = file.execute("SELECT paid_at FROM debt WHERE visitor = ?", [visitor]).fetchone()
        return debt[0] - time.time() - self.ration / _SHARE if debt else 0

    def _join(self, file: sqlite3.Connection, visitor: str, is_known: bool) -> int | None:
        with file:
            now = time.time()
            file.execute("DELETE FROM debt WHERE paid_at < ?", [now])  # which takes the write lock
            line = _still_there(file)
            own = line.count(visitor)
            over = self._over(file, visitor)
            if over > 0 and (len(line) > own or not is_known):
                raise NoTurnError(over, is_repeater=True)
            if len(line) + bool(own) >= self.places:  # the last place is for a newcomer
                raise NoTurnError(_BUSY_SECONDS, is_repeater=bool(own))
            # Everyone's first request goes before anyone's second.
            row = [visitor, os.getpid(), now, own]
            columns = "visitor, process, since, round"
            return file.execute(f"INSERT INTO place ({columns}) VALUES (?, ?, ?, ?)", row).lastrowid

    def _wait(self, file: sqlite3.Connection, place: int | None) -> None:
        give_up_at = time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < give_up_at:
            with file:
                _still_there(file)
                if file.execute(_TAKE_TURN, {"place": place, "at_once": self.at_once}).rowcount:
                    return
            time.sleep(_LOOK_EVERY)
        raise NoTurnError(_BUSY_SECONDS)

    @contextmanager
    def _charged(self, file: sqlite3.Connection, visitor: str) -> Iterator[None]:
        began = time.time()
        try:
            yield
        finally:
            self._charge(file, visitor, began, time.time() - began)

    def _charge(self, file: sqlite3.Connection, visitor: str, began: float, seconds: float) -> None:
        owed, latest = seconds / _SHARE, time.time() + 2 * self.ration / _SHARE
        with file:
            file.execute(
                _CHARGE, {"visitor": visitor, "began": began, "owed": owed, "latest": latest}
            )


def _still_there(file: sqlite3.Connection) -> list[str]:
    """The visitors in the line, once the places of killed processes are cleared."""
    visitors = []
    rows = file.execute("SELECT id, visitor, process, since FROM place").fetchall()
    for place, visitor, process, since in rows:
        if psutil.pid_exists(process) and time.time() - since < _LONGEST_STAY:
            visitors.append(visitor)
        else:
            file.execute("DELETE FROM place WHERE id = ?", [place])
    return visitors

"""Keeping waitress's threads for those who need them: not for waiting, nor for slow readers."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

PAUSE_SECONDS = 300
CROWDED_PAUSE_SECONDS = 5
CROWDED_BYTES = 2 * 2**30


class Threads:
    """waitress's pool, which grows by one for each thread that is taken up with slow work."""

    def __init__(self, pool: ThreadedTaskDispatcher, count: int) -> None:
        self._pool, self._count, self._lock = pool, count, threading.Lock()

    @contextmanager
    def stand_in(self) -> Iterator[None]:
        self._add(1)
        try:
            yield
        finally:
            self._add(-1)

    def _add(self, threads: int) -> None:
        with self._lock:
            self._count += threads
            self._pool.set_thread_count(self._count)


class Connection(HTTPChannel):
    """Drops a reader who has paused for long, since the rest of their answer waits on the disk.

    waitress closes an idle connection only once it can be written to, which such a one never can.
    """

    _next_look = 0.0

    def writable(self) -> bool:
        if self.total_outbufs_len and not self.requests and time.time() > self._next_look:
            self._next_look = time.time() + 1
            connections = self.server.active_channels.values()  # type: ignore[attr-defined]
            unsent = sum(each.total_outbufs_len for each in connections)
            longest = CROWDED_PAUSE_SECONDS if unsent > CROWDED_BYTES else PAUSE_SECONDS
            if time.time() - self.last_activity > longest:
                self.handle_close()
                return False
        return super().writable()

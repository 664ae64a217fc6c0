"""The most memory that some processes hold while something is done."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Peak:
    before: int
    most: int

    @property
    def added(self):
        return self.most - self.before


@contextmanager
def peak_memory(resident):
    """Calls `resident`, which gives the bytes in use, every few milliseconds."""
    peak, done = Peak(resident(), resident()), threading.Event()

    def watch():
        while not done.wait(0.01):
            peak.most = max(peak.most, resident())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()

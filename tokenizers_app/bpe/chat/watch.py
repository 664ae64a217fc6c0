"""Limits kept from outside: only on Linux can a child limit both its memory and its time."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from bpe_common.processes import kill, memory_bytes, with_children

_LOOK_SECONDS = 0.03
_LINGER_SECONDS = 1.0  # a thread for each keystroke of a class would cost more than their chats


class Watch:
    """Kills a process that passes a limit during a task. It watches one task at a time."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._task: tuple[psutil.Process, float] | None = None
        self._ended = 0.0
        self._has_thread = False
        self._lock = threading.Lock()

    @contextmanager
    def over(self, process: psutil.Process, seconds: float) -> Iterator[None]:
        with self._lock:
            self._task = (process, seconds)
            if not self._has_thread:
                threading.Thread(target=self._run, daemon=True).start()
                self._has_thread = True
        try:
            yield
        finally:
            self._ended, self._task = time.monotonic(), None

    def _run(self) -> None:
        while self._is_needed():
            task = self._task
            time.sleep(_LOOK_SECONDS)
            with suppress(psutil.Error):
                if task:
                    self._follow(task)

    def _is_needed(self) -> bool:
        with self._lock:
            self._has_thread = bool(self._task) or time.monotonic() < self._ended + _LINGER_SECONDS
            return self._has_thread

    def _follow(self, task: tuple[psutil.Process, float]) -> None:
        (process, seconds), began = task, None
        while self._task is task:
            family = with_children(process)
            used = sum(sum(each.cpu_times()[:2]) for each in family)
            began = used if began is None else began
            if used - began > seconds or memory_bytes(family) > self._most_bytes:
                kill(family)
            time.sleep(_LOOK_SECONDS)

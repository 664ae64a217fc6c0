"""The process in which a worker does its jobs: kept warm between them, and safe to kill.

This module is imported before Django is set up, so it imports no model at its top.
"""

import logging
import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

import django
import psutil

from bpe_common.processes import follow_parent, kill, memory_bytes, with_children

if TYPE_CHECKING:
    from .leases import Lease

logger = logging.getLogger(__name__)

# Students who are typing come before a run in the background.
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)


class Child:
    def __init__(self) -> None:
        """Starts the process, and returns once it is warm or has died on the way."""
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs, os.getpid()], daemon=True)
        self._process.start()
        self._handle = psutil.Process(self._process.pid)
        theirs.close()
        self.is_done(None)

    def begin(self, lease: "Lease") -> None:
        with suppress(OSError):  # `is_done` will find it dead
            self._pipe.send(lease)

    def is_done(self, seconds: float | None) -> bool:
        """Waits that long for the child to return from its job, or to die in it."""
        try:
            if not self._pipe.poll(seconds):
                return False
            self._pipe.recv()
        except (EOFError, OSError):
            self.kill()
        return True

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def memory_bytes(self) -> int:
        return memory_bytes([self._handle])

    def kill(self) -> None:
        kill(with_children(self._handle))
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection, worker_pid: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the worker's to handle
    follow_parent(worker_pid)
    django.setup()
    from ..bpe import warm_up

    warm_up()
    with suppress(psutil.AccessDenied):  # it is lower already
        psutil.Process().nice(_LOW_PRIORITY)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send("ready")
            _attempt(pipe.recv())


def _attempt(lease: "Lease") -> None:
    from django.db import Error, connection

    from .perform import perform

    try:
        perform(lease)
    except Error as error:
        logger.warning("The database interrupted %s: %s", lease, error)
    finally:
        connection.close()

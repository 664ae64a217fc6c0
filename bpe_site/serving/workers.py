"""The Celery workers of `serve`: started, restarted when they die, and stopped."""

import logging
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from django.conf import settings
from django.db import close_old_connections

from bpe_common.ids import new_id
from bpe_common.processes import IMPORT_ROOT, kill, start_python
from tokenizers_app.jobs.heartbeat import alive
from tokenizers_app.jobs.sweep import retire
from tokenizers_app.models import Queue

logger = logging.getLogger(__name__)

# Each worker would take seven lines to say what `serve` says in one.
_ROOT_WARNING = "ignore:You're running the worker with superuser privileges"


@contextmanager
def running_workers() -> Iterator[None]:
    stopping = threading.Event()
    names = {queue: f"{queue}-{new_id()[:4]}@" for queue in Queue.values}
    keepers = [threading.Thread(target=_keep, args=[*each, stopping]) for each in names.items()]
    try:
        for keeper in keepers:
            keeper.start()
        _wait_for_heartbeat(names[Queue.SHORT])
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()
        kill(psutil.Process().children(recursive=True))
        for name in names.values():
            retire(name, crashed=False)


def _wait_for_heartbeat(name: str) -> None:
    """Waits for a worker, so that the first run starts at once. Pages work even if none comes."""
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline and not alive().filter(name__startswith=name).exists():
        time.sleep(0.1)


def _keep(queue: str, name: str, stopping: threading.Event) -> None:
    """Keep one worker on the queue. One that dies as it starts is tried less and less often."""
    pause = 0.0
    while not stopping.wait(pause):
        started = time.monotonic()
        worker = _start(queue, name)
        while worker.poll() is None:
            if stopping.wait(0.2):
                return
        logger.warning("The %s worker ended (%s). Starting another.", queue, worker.returncode)
        close_old_connections()
        retire(name, crashed=True)
        pause = 0 if time.monotonic() - started > 10 else min(2 * pause + 0.5, 30)


def _start(queue: str, name: str) -> psutil.Popen:
    celery = ["-W", _ROOT_WARNING, "-m", "celery", "--app", "bpe_site.celery", "--quiet"]
    celery += ["worker", "--queues", queue, "--hostname", f"{name}%h"]
    return start_python(
        *celery,
        cwd=IMPORT_ROOT,  # Celery imports from its working directory
        stdin=subprocess.DEVNULL,
        env={"BPE_DATA_DIR": str(settings.BPE_DATA_DIR), "CELERY_SKIP_CHECKS": "1"},
        # Ctrl-C is for `serve` alone, which then stops the workers in order.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )

"""The one Celery task, a wake-up call, and what a worker does as it starts and stops."""

import os
import threading
from typing import Any

from celery import shared_task, signals

from .jobs.announce import WORK_TASK
from .jobs.heartbeat import beat_until
from .jobs.runner import Runner
from .jobs.sweep import retire

_runner: Runner


@shared_task(name=WORK_TASK)
def work(queue: str) -> None:
    _runner.drain(queue)


@signals.celeryd_after_setup.connect
def _start(instance: Any, **details: Any) -> None:
    global _runner
    _runner = Runner(f"{instance.hostname} ({os.getpid()})")
    queues = list(instance.app.amqp.queues.consume_from)
    arguments = [_runner.stopping, _runner.name, queues]
    threading.Thread(target=beat_until, args=arguments, daemon=True).start()


@signals.worker_shutting_down.connect
def _stop(**details: Any) -> None:
    """Stops the current job. Celery would wait for it, which may take an hour."""
    _runner.stopping.set()


@signals.worker_shutdown.connect
def _leave(**details: Any) -> None:
    retire(_runner.name, crashed=False)

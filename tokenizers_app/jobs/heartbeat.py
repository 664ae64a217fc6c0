"""Which workers are alive."""

import logging
import threading
from collections.abc import Iterable
from datetime import timedelta

from django.db import Error, close_old_connections
from django.db.models import QuerySet
from django.db.models.functions import Now

from ..models import Worker

logger = logging.getLogger(__name__)

BEAT_EVERY = timedelta(seconds=5)
_MISSED_BEATS = 4
_REMEMBER_FOR = timedelta(hours=1)


def beat(name: str, queues: Iterable[str] = ()) -> None:
    fields = {"seen_at": Now(), "queues": " ".join(sorted(queues))}
    Worker.objects.update_or_create(name=name, defaults=fields)


def beat_until(stopping: threading.Event, name: str, queues: Iterable[str]) -> None:
    while not stopping.is_set():
        try:
            close_old_connections()
            beat(name, queues)
        except Error as error:
            logger.warning("No heartbeat: %s", error)
        stopping.wait(BEAT_EVERY.total_seconds())


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=Now() - _MISSED_BEATS * BEAT_EVERY)


def live_workers(queue: str = "") -> QuerySet[Worker]:
    """The live workers that take jobs from `queue`, or from any queue."""
    return alive().exclude(queues="").filter(queues__contains=queue)


def any_worker_is_alive(queue: str = "") -> bool:
    return live_workers(queue).exists()


def forget_dead_workers() -> None:
    Worker.objects.filter(seen_at__lt=Now() - _REMEMBER_FOR).delete()

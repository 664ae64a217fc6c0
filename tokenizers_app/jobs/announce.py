"""Waking a worker. A message names only a queue: the database says what is waiting in it."""

import logging

from celery import current_app
from django.db import transaction

from ..models import Job, Queue

logger = logging.getLogger(__name__)

WORK_TASK = "tokenizers_app.work"
# About two seconds of training on a laptop.
_SHORT_JOB_BYTES = 20_000_000


def queue_for(size: int) -> Queue:
    """The queue for a job on `size` bytes of text."""
    return Queue.SHORT if size <= _SHORT_JOB_BYTES else Queue.LONG


def announce(job: Job) -> None:
    """Wakes a worker once the job is committed."""
    transaction.on_commit(lambda: wake(str(job.queue)))


def wake(queue: str) -> bool:
    """Sends a worker a message. Returns False if the broker is down; a sweep sends another."""
    try:
        current_app.send_task(WORK_TASK, args=[queue], queue=queue)
    except Exception as error:  # each transport raises errors of its own
        logger.warning("The broker is not taking messages, so jobs will wait: %s", error)
        return False
    return True

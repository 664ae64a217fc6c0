"""What is waiting and what is running, over every kind of job, and whose turn it is."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from ..models import JobState
from .leases import Lease, claim
from .perform import HANDLERS

_LOOK_AHEAD = 500


class _Waiting(NamedTuple):
    since: datetime
    owner: Any
    job_id: str
    label: str


def queued(queue: str) -> Iterator[QuerySet[Any]]:
    """For each kind of job, those that a worker could start now, oldest first."""
    for model in HANDLERS:
        jobs = model._default_manager.filter(state=JobState.QUEUED, waiting=False, queue=queue)
        yield jobs.order_by("announced_at")


def running(**conditions: Any) -> Iterator[QuerySet[Any]]:
    for model in HANDLERS:
        yield model._default_manager.filter(state=JobState.RUNNING, **conditions)


def waiting_since(queue: str) -> datetime | None:
    """When the job that has waited longest joined the queue."""
    oldest = (jobs.values_list("announced_at", flat=True).first() for jobs in queued(queue))
    return min(filter(None, oldest), default=None)


def claim_next(queue: str, worker: str) -> Lease | None:
    while line := _in_turn(queue):
        for job in line:
            if lease := claim(job.label, job.job_id, worker):
                return lease
    return None


def _in_turn(queue: str) -> list[_Waiting]:
    """The waiting jobs, first come first served; an owner who was just served goes to the back."""
    line = [
        _Waiting._make((*row, jobs.model._meta.label))
        for jobs in queued(queue)
        for row in jobs.values_list("announced_at", "owner", "pk")[:_LOOK_AHEAD]
    ]
    owners = {job.owner for job in line}
    served = _last_served(queue, owners) if len(owners) > 1 else {}
    return sorted(
        line, key=lambda job: (max(job.since, served.get(job.owner, job.since)), job.since)
    )


def _last_served(queue: str, owners: set[Any]) -> dict[Any, datetime]:
    served: dict[Any, datetime] = {}
    for model in HANDLERS:
        jobs = model._default_manager.filter(
            queue=queue, owner__in=owners, started_at__isnull=False
        )
        for owner, latest in jobs.order_by().values_list("owner").annotate(Max("started_at")):
            served[owner] = max(latest, served.get(owner, latest))
    return served

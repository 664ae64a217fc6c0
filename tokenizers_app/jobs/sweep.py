"""Finding jobs whose message was lost or whose worker died."""

from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from ..models import Queue, Worker
from .announce import wake
from .heartbeat import live_workers
from .outages import surviving_outages
from .queues import running, waiting_since
from .states import hand_back, recover

_OVERDUE_AFTER = timedelta(seconds=1)


def sweep() -> None:
    _recover_expired_leases()
    for queue in Queue.values:
        since = waiting_since(queue)
        if since and timezone.now() - since > _OVERDUE_AFTER:
            _wake_idle_workers(queue)


def _recover_expired_leases() -> None:
    for expired in running(lease_expires_at__lt=Now()):
        if expired.exists():
            with transaction.atomic():
                # A worker that is frozen while it holds its row must not freeze the sweep.
                free = expired.select_for_update(skip_locked=True).values_list("pk", flat=True)
                recover(expired.filter(pk__in=list(free)))


def _wake_idle_workers(queue: str) -> None:
    """Wakes idle workers only. A busy one looks for work itself, so no broker fills up."""
    busy = {name for jobs in running() for name in jobs.values_list("worker", flat=True)}
    for _ in live_workers(queue).exclude(name__in=busy):
        if not wake(queue):
            return


def retire(name_prefix: str, *, crashed: bool) -> None:
    """Frees the jobs of workers that are known to have gone, without waiting for their leases."""
    with surviving_outages():
        for jobs in running(worker__startswith=name_prefix):
            (recover if crashed else hand_back)(jobs)
        Worker.objects.filter(name__startswith=name_prefix).delete()

from datetime import timedelta

from django.db import models
from django.utils import timezone

from bpe_common.ids import IdField
from classrooms.models import User


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Queue(models.TextChoices):
    SHORT = "short"
    LONG = "long"


class Job(models.Model):
    """Background work. This row is the truth; a Celery message is only a wake-up call."""

    UNFINISHED = (JobState.QUEUED, JobState.RUNNING)

    id = IdField()
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(
        max_length=10, choices=JobState, default=JobState.QUEUED, db_index=True
    )
    queue = models.CharField(max_length=10, choices=Queue, default=Queue.SHORT)
    waiting = models.BooleanField(default=False, help_text="Queued, but not yet free to start.")
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    lease = models.CharField(max_length=12, blank=True)
    lease_expires_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    announced_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_finished(self) -> bool:
        return self.state not in self.UNFINISHED

    @property
    def duration(self) -> timedelta | None:
        return self.finished_at - self.started_at if self.started_at and self.finished_at else None


class Worker(models.Model):
    """A worker's heartbeat: the embedded broker cannot answer Celery's own ping."""

    name = models.CharField(max_length=200, primary_key=True)
    queues = models.CharField(max_length=200, blank=True, help_text="None for a scheduler.")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

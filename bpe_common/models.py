from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that is being handled, or the answer that it got. `repeats.py` uses it."""

    class Kind(models.TextChoices):
        PENDING = "pending"
        ADDITION = "addition"
        CHANGE = "change"
        PAGE = "page"  # answered with a page, which a reload asks for again

    id = models.CharField(primary_key=True, max_length=64)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PENDING)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Digests of the browser's cookies before and after the answer, which may sign it in.
    sender = models.CharField(max_length=64)
    receiver = models.CharField(max_length=64, blank=True, db_index=True)
    # The process that handles the form.
    host = models.CharField(max_length=255)
    pid = models.PositiveBigIntegerField()
    answer = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"{self.kind} at {self.sent_at}"

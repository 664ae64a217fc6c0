from typing import Self

from django.db import models
from django.urls import reverse

from bpe_common.ids import IdField
from classrooms.models import User, Visitor

from .lanes import LaneChoice
from .measures.models import Experiment, Measurement, ParallelText

__all__ = ["Experiment", "Measurement", "ParallelText", "SavedComparison"]


class SavedComparisonQuerySet(models.QuerySet["SavedComparison"]):
    def editable_by(self, user: Visitor) -> Self:
        return self.filter(owner=user) if user.is_authenticated else self.none()


class SavedComparison(models.Model):
    """Whoever has the link reads the text. It grants no right to a private tokenizer."""

    id = IdField()
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    data = models.BinaryField()  # the text as UTF-8: PostgreSQL's text refuses NUL
    lanes = models.JSONField()
    allow_special = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = SavedComparisonQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"Comparison {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("saved-comparison", args=[self.pk])

    @property
    def text(self) -> str:
        return bytes(self.data).decode()

    @property
    def choices(self) -> list[LaneChoice]:
        return [LaneChoice(**lane) for lane in self.lanes]

from django.db import models
from django.urls import reverse

from bpe_common.plurals import counted
from classrooms.models import NAME_LENGTH, OwnedQuerySet

from ..bpe import Rules, StopReason
from .corpora import Corpus, Document
from .jobs import Job, JobState
from .tokenizers import Tokenizer


class TrainingRun(Job):
    class Phase(models.TextChoices):
        COUNTING = "counting"
        MERGING = "merging"
        TESTING = "testing"
        SAVING = "saving"

    name = models.CharField(max_length=NAME_LENGTH)
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, blank=True, related_name="runs")
    characters = models.PositiveBigIntegerField(default=0, help_text="Of training text.")
    # A repeated API call carries the same key, and starts one run: the corpus is locked meanwhile.
    request_key = models.CharField(max_length=64, blank=True, editable=False)

    merges = models.PositiveIntegerField("merges asked for")
    split = models.CharField("split rule", max_length=20)
    min_count = models.PositiveIntegerField()
    lowercase = models.BooleanField()
    normalize = models.CharField(max_length=10)
    special_tokens = models.JSONField(default=list, blank=True)
    held_out = models.PositiveSmallIntegerField("percent held out", default=0)
    max_characters = models.PositiveBigIntegerField(null=True, blank=True)
    mix_with = models.ForeignKey(Corpus, models.SET_NULL, null=True, blank=True, related_name="+")
    mix_percent = models.PositiveSmallIntegerField(null=True, blank=True)

    phase = models.CharField(max_length=10, choices=Phase, blank=True)
    merges_done = models.PositiveIntegerField(default=0)
    latest_merges = models.JSONField(default=list, editable=False)
    held_out_curve = models.JSONField(default=list, editable=False)  # of CurvePoint
    stop_code = models.CharField(max_length=20, blank=True)
    tokenizer = models.OneToOneField(
        Tokenizer, models.SET_NULL, null=True, blank=True, related_name="run"
    )

    objects = OwnedQuerySet["TrainingRun"].as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        indexes = [models.Index(fields=["owner", "-created_at", "id"], name="runs_of_an_owner")]
        verbose_name = "run"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(tuple(self.special_tokens), self.normalize, self.lowercase, self.split)

    @property
    def has_its_corpora(self) -> bool:
        return bool(self.corpus_id and (self.mix_percent is None or self.mix_with_id))

    @property
    def can_retry(self) -> bool:
        return self.state in (JobState.FAILED, JobState.CANCELLED)

    @property
    def stop_reason(self) -> str:
        merges = counted(self.merges_done, "merge")
        if self.stop_code == StopReason.REACHED:
            return f"learned the {merges} asked for"
        if self.stop_code == StopReason.MIN_COUNT:
            times = "twice" if self.min_count == 2 else f"{self.min_count:,} times"
            return f"no pair appears {times} after {merges}"
        if self.stop_code == StopReason.NO_PAIRS:
            return f"no pair is left to merge after {merges}"
        return ""


class RunDocument(models.Model):
    """A stretch of a document that a run used, in characters."""

    run = models.ForeignKey(TrainingRun, models.CASCADE, related_name="documents")
    document = models.ForeignKey(Document, models.CASCADE, related_name="uses")
    start = models.PositiveBigIntegerField()
    stop = models.PositiveBigIntegerField()
    held_out = models.BooleanField(default=False, help_text="Measured on, but not trained on.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.document_id}[{self.start}:{self.stop}]"

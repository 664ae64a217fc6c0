from django.db import models
from django.utils import timezone

from bpe_common.ids import IdField

from .corpora import Corpus, Document
from .jobs import Job


class Reading(Job):
    """The job of turning uploaded files into a corpus's documents."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="readings")
    tasks = models.JSONField(default=list, editable=False)
    activity = models.TextField(blank=True, help_text="What it is reading now.")

    def __str__(self) -> str:
        return f"Reading {self.corpus}"


class Upload(models.Model):
    """A file as it was sent, kept while it waits for a worker or could be read another way."""

    id = IdField()
    # None until the whole request has been stored.
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="uploads")
    name = models.CharField(max_length=300)
    size = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class UploadSegment(models.Model):
    pk = models.CompositePrimaryKey("upload", "position")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="segments", db_index=False)
    position = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.upload_id}, part {self.position}"


class Outcome(models.TextChoices):
    READ = "read"
    SKIPPED = "skipped"
    REFUSED = "refused"


class CorpusFile(models.Model):
    """A line in a corpus's list of files: what became of one file, and how it was read."""

    id = IdField()
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="files")
    position = models.PositiveIntegerField(default=0)
    name = models.TextField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True, help_text="Why it was not read, or a remark if it was.")
    document = models.OneToOneField(Document, models.CASCADE, null=True, related_name="file")
    format = models.CharField(max_length=10, blank=True)
    encoding = models.CharField(max_length=20, blank=True)
    encoding_guessed = models.BooleanField(default=False)
    column = models.TextField(blank=True)
    gutenberg = models.BooleanField(default=False, help_text="It still has that project's header.")

    # What it takes to read the file another way.
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="files")
    options = models.JSONField(default=dict)
    columns = models.JSONField(default=list, help_text="Each column's name and first cells.")
    layout = models.JSONField(default=dict, help_text="Of a table, with its first rows.")
    sample = models.BinaryField(default=b"")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

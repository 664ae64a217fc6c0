from django.db import models

from bpe_common.ids import IdField
from classrooms.models import Classroom, Membership
from tokenizers_app.models import Corpus, Document


class ClassCorpus(models.Model):
    """What a class is asked to write. Its corpus has no owner, so nobody can publish it."""

    classroom = models.OneToOneField(
        Classroom, models.CASCADE, primary_key=True, related_name="class_corpus"
    )
    prompt = models.TextField(
        "what should they write about?",
        max_length=1_000,
        default="Write a paragraph about something you enjoy, in any language.",
    )
    is_open = models.BooleanField("students may send paragraphs", default=True)
    corpus = models.OneToOneField(
        Corpus, models.SET_NULL, null=True, editable=False, related_name="written_by"
    )

    class Meta:
        db_table = "lessons_classcorpus"
        verbose_name_plural = "class corpora"

    def __str__(self) -> str:
        return f"Written by {self.classroom}"


class Paragraph(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        RETURNED = "returned"

    id = IdField()
    student = models.OneToOneField(Membership, models.CASCADE, related_name="paragraph")
    text = models.TextField("your paragraph", max_length=3_000)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    note = models.CharField(max_length=500, blank=True, help_text="Why it was sent back.")
    # Every version that was ever approved: runs may have used the earlier ones.
    documents = models.ManyToManyField(Document, related_name="paragraphs", editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)
    sent_at = models.DateTimeField()

    class Meta:
        db_table = "lessons_paragraph"
        ordering = ["sent_at", "id"]

    def __str__(self) -> str:
        return f"Paragraph by {self.student}"

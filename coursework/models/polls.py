from django.db import models

from bpe_common.ids import IdField
from classrooms.models import NAME_LENGTH, Classroom, Membership

POLL_CHARACTERS = 80


class Poll(models.Model):
    """A guess that a teacher poses in live mode. A class's newest one is the one on screen."""

    class Kind(models.TextChoices):
        CUTS = "cuts", "Where will it be cut?"
        COUNT = "count", "How many tokens will it make?"

    id = IdField()
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="polls")
    kind = models.CharField("question", max_length=10, choices=Kind, default=Kind.CUTS)
    text = models.CharField(max_length=POLL_CHARACTERS)
    tokenizer_name = models.CharField(max_length=NAME_LENGTH, editable=False)
    tokens = models.JSONField(editable=False, help_text="The real split, as `encode/` gives it.")
    is_revealed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "lessons_poll"
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.text


class Vote(models.Model):
    """A student's guess: a number of tokens, or the byte offsets of the cuts."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="votes")
    student = models.ForeignKey(Membership, models.CASCADE, related_name="votes")
    guess = models.JSONField()

    class Meta:
        db_table = "lessons_vote"
        constraints = [models.UniqueConstraint(fields=["poll", "student"], name="one_vote_each")]

    def __str__(self) -> str:
        return str(self.guess)

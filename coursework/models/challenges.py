from django.db import models
from django.urls import reverse

from bpe_common.ids import IdField
from classrooms.models import NAME_LENGTH, Classroom, Membership, between
from tokenizers_app.models import Tokenizer


class Challenge(models.Model):
    id = IdField()
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="challenges")
    name = models.CharField(max_length=NAME_LENGTH)
    hint = models.TextField(
        blank=True, max_length=2_000, help_text="What students are told about the hidden text."
    )
    merge_budget = models.PositiveIntegerField(
        default=200,
        validators=between(1, 200_000),
        help_text="Only so many of a tokenizer's merges count.",
    )
    most_entries = models.PositiveSmallIntegerField(
        "entries for each student",
        default=5,
        validators=between(1, 20),
        help_text="Each score tells a little about the text, so there is a limit.",
    )
    is_anonymous = models.BooleanField("hide the names on the leaderboard", default=False)
    is_open = models.BooleanField("open for entries", default=True)
    # UTF-8. It is kept out of the corpora, so nothing that shows or trains on those can reach it.
    hidden_text = models.BinaryField()
    characters = models.PositiveIntegerField(editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "lessons_challenge"
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.classroom_id, self.pk])


class Entry(models.Model):
    """A score, which outlives the tokenizer that earned it."""

    id = IdField()
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries")
    student = models.ForeignKey(Membership, models.CASCADE, related_name="entries")
    tokenizer = models.ForeignKey(Tokenizer, models.SET_NULL, null=True, related_name="+")
    merges = models.PositiveIntegerField()
    split = models.CharField("split rule", max_length=20)
    tokens = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "lessons_entry"
        ordering = ["tokens", "created_at"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.tokens} tokens"

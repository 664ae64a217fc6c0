from typing import Self

from django.db import models

from bpe_common.ids import IdField
from classrooms.models import User, Visitor

from .lessons import Lesson, LessonVersion

KEY_LENGTH = 50


class AnswerQuerySet(models.QuerySet["Answer"]):
    def visible_to(self, user: Visitor) -> Self:
        """One's own. Teachers read their students' answers in the gradebook."""
        return self.filter(user=user) if user.is_authenticated else self.none()


class Answer(models.Model):
    """One attempt, with the question as it was asked. It never changes."""

    id = IdField()
    user = models.ForeignKey(User, models.CASCADE, related_name="answers")
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="answers")
    version = models.ForeignKey(LessonVersion, models.CASCADE, related_name="answers")
    key = models.SlugField(max_length=KEY_LENGTH, help_text="The question's, in every version.")
    attempt = models.PositiveIntegerField(help_text="From 1.")
    question = models.JSONField(help_text="What the browser was sent.")
    question_text = models.TextField()
    response = models.JSONField()
    response_text = models.TextField(blank=True)
    score = models.FloatField(null=True, blank=True, help_text="From 0 to 1. A guess has none.")
    feedback = models.TextField(blank=True, help_text="HTML that does not give the solution away.")
    solution = models.TextField(blank=True, help_text="HTML.")
    solution_text = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AnswerQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "attempt"]
        constraints = [
            models.UniqueConstraint(
                fields=["lesson", "user", "key", "attempt"], name="one_answer_for_each_attempt"
            )
        ]

    def __str__(self) -> str:
        return f"{self.key}, attempt {self.attempt}"

    @property
    def is_right(self) -> bool:
        return self.score == 1


class Progress(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="lesson_progress")
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="progress")
    place = models.SlugField(max_length=80, blank=True, help_text="The last heading reached.")
    started_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    finished_at = models.DateTimeField(
        null=True, blank=True, help_text="When every question first had an answer."
    )

    class Meta:
        verbose_name_plural = "progress"
        ordering = ["-updated_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["user", "lesson"], name="one_progress_for_each_lesson")
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.lesson}"

    def get_absolute_url(self) -> str:
        """Where to resume."""
        return self.lesson.get_absolute_url() + (f"#{self.place}" if self.place else "")

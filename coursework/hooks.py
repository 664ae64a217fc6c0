"""Signal receivers: what coursework does when a lower app's rows change."""

from datetime import datetime
from typing import Any

from django.db.models.signals import post_delete, pre_delete, pre_save
from django.dispatch import receiver

from classrooms.models import Classroom, Membership
from lessons.authoring.operations import lesson_published
from lessons.models import Lesson
from tokenizers_app.models import Corpus, Tokenizer
from tokenizers_app.runs.training import tokenizer_trained

from .assignments.allowances import record_pause
from .models import ClassCorpus, Paragraph
from .paragraphs.operations import erase_text
from .sharing.operations import (
    share_sources,
    share_with_writers,
    withdraw_shares,
)


@receiver(lesson_published)
def _share_sources(lesson: Lesson, **details: Any) -> None:
    share_sources(lesson)


@receiver(tokenizer_trained)
def _share_with_writers(tokenizer: Tokenizer, **details: Any) -> None:
    share_with_writers(tokenizer)


@receiver(pre_delete, sender=Membership)
def _withdraw_shares(instance: Membership, **details: Any) -> None:
    if instance.is_teacher:
        withdraw_shares(instance)


@receiver(pre_save, sender=Classroom)
def _note_unarchiving(instance: Classroom, update_fields: Any, **details: Any) -> None:
    if since := _being_cleared(instance, "archived_at", update_fields):
        record_pause(instance.memberships.filter(is_teacher=False), since)


@receiver(pre_save, sender=Membership)
def _note_putting_back(instance: Membership, update_fields: Any, **details: Any) -> None:
    if since := _being_cleared(instance, "removed_at", update_fields):
        record_pause([instance], since)


def _being_cleared(row: Classroom | Membership, field: str, update_fields: Any) -> datetime | None:
    """The stored time that this save wipes out. Pages, the API and the admin all end in a save."""
    if row._state.adding or getattr(row, field) or field not in (update_fields or [field]):
        return None
    return type(row).objects.filter(pk=row.pk).values_list(field, flat=True).first()


@receiver(pre_delete, sender=Paragraph)
def _erase_text(instance: Paragraph, **details: Any) -> None:
    """Takes a deleted paragraph's text out of the corpus, also when the admin site deletes it."""
    erase_text(instance)


@receiver(post_delete, sender=ClassCorpus)
def _delete_corpus(instance: ClassCorpus, **details: Any) -> None:
    Corpus.objects.filter(pk=instance.corpus_id or "").delete()

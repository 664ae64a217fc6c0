"""What keeps a class from answering the questions of an assignment."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from classrooms.models import Membership, Shareable
from lessons.answers.open_lesson import OpenLesson
from lessons.markup.calls import Call
from lessons.models import QuestionEntry
from tokenizers_app.bpe import TokenizerError
from tokenizers_app.models import Corpus

from ..models import Assignment


@dataclass(frozen=True)
class Obstacle:
    message: str
    to_share: Shareable | None = None  # what the teacher can share to remove it


def obstacles(assignment: Assignment, *, by: Membership) -> list[Obstacle]:
    """The marked questions that students cannot see in full, although they count."""
    if assignment.classroom.is_archived:
        return []
    lesson, found = assignment.lesson, []
    opened = OpenLesson(lesson, lesson.published, lesson.owner or by.user)
    for question in assignment.questions:
        try:
            opened.ask(question.key, 1)
        except TokenizerError as error:
            message = _("The question “%(question)s” counts, but cannot be shown. %(reason)s")
            found.append(Obstacle(message % {"question": question.title, "reason": error}))
            continue
        found += [
            _unshared(question, thing, by)
            for thing in dict.fromkeys(_needed(opened, question.key))
            if not (thing.is_public or thing.classes.contains(assignment.classroom))
        ]
    return found


def _needed(opened: OpenLesson, key: str) -> Iterator[Shareable]:
    """What the question, and the figures and widgets in its text, run on."""
    calls: list[Call] = replace(opened.document, nodes=[opened.document.questions[key]]).calls
    for call in calls:
        for tokenizer in filter(None, map(opened.scene.tokenizers.get, call.tokenizer_names)):
            yield tokenizer
            if "reads-corpus" in call.element.traits:
                trained_on = Q(
                    documents__uses__run__tokenizer=tokenizer, documents__uses__held_out=False
                )
                yield from Corpus.objects.filter(trained_on).distinct()


def _unshared(question: QuestionEntry, thing: Shareable, teacher: Membership) -> Obstacle:
    names = {"question": question.title, "name": thing.name, "owner": thing.owner}
    if thing.is_editable_by(teacher.user):
        message = _(
            "The question “%(question)s” counts, but students cannot see it in full until you "
            "share “%(name)s” with the class."
        )
        return Obstacle(message % names, thing)
    message = _(
        "The question “%(question)s” counts, but students cannot see it in full: it needs a "
        "corpus or tokenizer of someone else’s that is not shared with the class."
    )
    return Obstacle(message % names)

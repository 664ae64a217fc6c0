"""The due date and the attempts that apply to one student."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from math import inf

from django.template.loader import render_to_string
from django.utils import timezone

from classrooms.models import Membership, User
from lessons.answers.terms import Terms
from lessons.models import Lesson

from ..models import Assignment, Extension


@dataclass(frozen=True)
class Allowance:
    """An assignment's due date and attempts for one student, with any extension."""

    assignment: Assignment
    due_at: datetime | None
    attempts: int | None
    is_extended: bool

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()


def allowance(assignment: Assignment, extension: Extension | None = None) -> Allowance:
    due_at, attempts = assignment.due_at, assignment.attempts
    if extension is None:
        return Allowance(assignment, due_at, attempts, is_extended=False)
    if due_at and extension.due_at:  # moving the class's date later leaves nobody worse off
        due_at = max(due_at, extension.due_at)
    attempts = attempts and attempts + extension.extra_attempts
    return Allowance(assignment, due_at, attempts, is_extended=True)


def terms_of(allowed: Allowance, since: datetime | None = None) -> Terms:
    banner = partial(render_to_string, "coursework/banner.html", {"allowed": allowed})
    return Terms(attempts=allowed.attempts, holds_solution=True, since=since, banner=banner)


def assigned_terms(lesson: Lesson, user: User) -> Terms | None:
    """The terms on which a student has been assigned a lesson, if they have.

    Of two classes they get the more generous attempts, but each gradebook counts only its own.
    """
    places = Membership.objects.of(user).filter(is_teacher=False, classroom__archived_at=None)
    assignments = lesson.assignments.filter(classroom__in=places.values("classroom"))
    allowed, joined = [], []
    for assignment in assignments.select_related("classroom"):
        student = places.get(classroom=assignment.classroom)
        extension = assignment.extensions.filter(student=student).first()
        allowed.append(allowance(assignment, extension))
        joined.append(student.joined_at)
    if not allowed:
        return None
    return terms_of(max(allowed, key=lambda each: each.attempts or inf), since=max(joined))

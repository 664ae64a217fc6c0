"""The gradebook: students' marks, in a number of queries that does not grow with the class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils import timezone

from classrooms.models import Classroom, Membership
from lessons.models import Answer, Progress, QuestionEntry

from ..assignments.allowances import Allowance, allowance
from ..models import Assignment, Extension, Override


@dataclass(frozen=True, slots=True)
class Attempt:
    question: str
    response: str
    solution: str  # for teachers: a student may have attempts left
    score: float
    made_at: datetime
    is_late: bool
    counts: bool  # false beyond the attempts allowed


@dataclass(frozen=True, slots=True)
class Mark:
    """A student's attempts at one question, and any mark that a teacher gave instead."""

    question: QuestionEntry
    attempts: list[Attempt]
    override: Override | None

    @property
    def best(self) -> Attempt | None:
        """The earliest of the best attempts that count."""
        counted = (attempt for attempt in self.attempts if attempt.counts)
        return max(counted, key=lambda attempt: attempt.score, default=None)

    @property
    def score(self) -> float | None:
        source = self.override or self.best
        return source.score if source else None

    @property
    def is_late(self) -> bool:
        return bool((best := self.best) and best.is_late)


@dataclass(frozen=True)
class Work:
    """A student's marks for one assignment."""

    student: Membership
    allowance: Allowance
    marks: list[Mark]
    is_opened: bool

    @property
    def assignment(self) -> Assignment:
        return self.allowance.assignment

    @cached_property
    def scores(self) -> list[float]:
        return [score for mark in self.marks if (score := mark.score) is not None]

    @property
    def points(self) -> float | None:
        """The sum of the marks, or None until something is answered."""
        return round(sum(self.scores), 2) if self.scores else None

    @property
    def is_done(self) -> bool:
        """Whether every question has a mark. A lesson with none only has to be opened."""
        return len(self.scores) == len(self.marks) and (bool(self.marks) or self.is_opened)

    @property
    def is_late(self) -> bool:
        return any(mark.is_late for mark in self.marks)

    @property
    def status(self) -> str:
        if self.is_done:
            return "late" if self.is_late else "done"
        if self.allowance.is_overdue:
            return "overdue"
        return "started" if self.scores or self.is_opened else "not started"


@dataclass(frozen=True)
class Row:
    student: Membership
    works: list[Work]

    @property
    def points(self) -> float:
        return round(sum(work.points or 0 for work in self.works), 2)


@dataclass(frozen=True)
class Gradebook:
    classroom: Classroom
    assignments: list[Assignment]
    rows: list[Row]

    @property
    def possible(self) -> int:
        return sum(len(assignment.questions) for assignment in self.assignments)

    def works(self, at: int = 0) -> list[Work]:
        """Every student's work at one assignment."""
        return [row.works[at] for row in self.rows]


def gradebook(
    classroom: Classroom,
    students: Sequence[Membership] | None = None,
    assignments: Sequence[Assignment] | None = None,
) -> Gradebook:
    """The class's gradebook, for all its students and assignments unless some are given."""
    if students is None:
        students = list(classroom.students().select_related("user"))
    if assignments is None:
        assignments = list(classroom.assignments.select_related("lesson__published"))
    records = _Records(classroom, students, assignments)
    rows = [Row(each, [records.work(each, a) for a in assignments]) for each in students]
    return Gradebook(classroom, list(assignments), rows)


def work_of(student: Membership, assignment: Assignment) -> Work:
    return gradebook(assignment.classroom, [student], [assignment]).works()[0]


def last_moment(classroom: Classroom, student: Membership) -> datetime:
    """The time after which a student's answers no longer count for this class."""
    return min(filter(None, [classroom.archived_at, student.removed_at, timezone.now()]))


class _Records:
    """All that some students have done at some assignments, fetched at once."""

    def __init__(
        self,
        classroom: Classroom,
        students: Sequence[Membership],
        assignments: Sequence[Assignment],
    ) -> None:
        self.classroom = classroom
        self.questions = {assignment.pk: assignment.questions for assignment in assignments}
        granted = {"assignment__in": assignments, "student__in": students}
        done = {
            "lesson__in": [assignment.lesson_id for assignment in assignments],
            "user__in": [student.user_id for student in students],
        }
        self.extensions = {
            (each.assignment_id, each.student_id): each
            for each in Extension.objects.filter(**granted)
        }
        self.overrides = {
            (each.assignment_id, each.student_id, each.key): each
            for each in Override.objects.filter(**granted)
        }
        self.progress = {
            (each.lesson_id, each.user_id): each for each in Progress.objects.filter(**done)
        }
        self.answers: dict[tuple[str, int, str], list[Any]] = defaultdict(list)
        answers = Answer.objects.filter(**done, score__isnull=False).order_by("attempt")
        fields = ["question_text", "response_text", "solution_text", "score", "created_at"]
        for lesson, user, key, *answer in answers.values_list("lesson", "user", "key", *fields):
            self.answers[lesson, user, key].append(answer)

    def work(self, student: Membership, assignment: Assignment) -> Work:
        allowed = allowance(assignment, self.extensions.get((assignment.pk, student.pk)))
        marks = [self._mark(student, allowed, each) for each in self.questions[assignment.pk]]
        progress = self.progress.get((assignment.lesson_id, student.user_id))
        is_opened = (
            progress is not None
            and progress.updated_at >= student.joined_at
            and progress.started_at <= last_moment(self.classroom, student)
        )
        return Work(student, allowed, marks, is_opened)

    def _mark(self, student: Membership, allowed: Allowance, question: QuestionEntry) -> Mark:
        assignment, attempts = allowed.assignment, list[Attempt]()
        answers = self.answers.get((assignment.lesson_id, student.user_id, question.key), [])
        for asked, response, solution, score, made_at in answers:
            if student.joined_at <= made_at <= last_moment(self.classroom, student):
                is_late = allowed.due_at is not None and made_at > allowed.due_at
                counts = allowed.attempts is None or len(attempts) < allowed.attempts
                attempts.append(Attempt(asked, response, solution, score, made_at, is_late, counts))
        override = self.overrides.get((assignment.pk, student.pk, question.key))
        return Mark(question, attempts, override)

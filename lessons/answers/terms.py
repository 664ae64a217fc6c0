"""The terms on which someone answers a lesson. Coursework sets them for what it assigns."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.module_loading import import_string

from classrooms.models import User, Visitor

from ..models import Answer, Lesson


@dataclass(frozen=True)
class Terms:
    """The rules for a student's answers to a lesson: attempts, solutions and closing."""

    attempts: int | None = None  # at each question; None is no limit
    holds_solution: bool = False  # until the answer is right or the attempts are used
    closed: str = ""  # why no answer is taken now
    since: datetime | None = None  # earlier answers belong to another term, and do not count
    banner: Callable[[], str] = str  # renders the HTML that tells the student of these terms

    def counts(self, answer: Answer) -> bool:
        return self.since is None or answer.created_at is None or answer.created_at >= self.since

    def attempts_left(self, last: Answer | None) -> int | None:
        """The attempts left after `last`, the newest answer to a question; None is no limit."""
        if self.attempts is None or last is None or not self.counts(last):
            return self.attempts
        used = last.attempt
        if self.since and last.user_id:
            alike = Answer.objects.filter(lesson=last.lesson_id, user=last.user_id, key=last.key)
            used -= alike.filter(created_at__lt=self.since).count()
        return max(self.attempts - used, 0)

    def shows_solution(self, answer: Answer) -> bool:
        is_settled = answer.score in (1, None)
        return not self.holds_solution or is_settled or self.attempts_left(answer) == 0


TermsSource = Callable[[Lesson, User], Terms | None]


def terms_for(lesson: Lesson, user: Visitor) -> Terms:
    """The seam to coursework: it asks the function that the setting BPE_TERMS_SOURCE names."""
    source: TermsSource = import_string(settings.BPE_TERMS_SOURCE)
    return (isinstance(user, User) and source(lesson, user)) or Terms()

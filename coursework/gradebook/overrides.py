from django.core.exceptions import ValidationError

from classrooms.models import Membership

from ..models import Assignment


def override(
    assignment: Assignment, student: Membership, key: str, score: float | None, comment: str = ""
) -> None:
    """With no score, the mark goes back to what the answers earned."""
    assignment.classroom.require_active()
    if key not in {question.key for question in assignment.questions}:
        raise ValidationError({"key": f"“{assignment}” has no marked question “{key}”."})
    if score is None and comment:
        raise ValidationError({"score": "Give a mark to go with the comment."})
    if score is None:
        assignment.overrides.filter(student=student, key=key).delete()
    elif 0 <= score <= 1:
        given = {"score": score, "comment": comment}
        assignment.overrides.update_or_create(student=student, key=key, defaults=given)
    else:
        raise ValidationError({"score": "Give a mark from 0 to 1."})

"""Marks in the API."""

from rest_framework import serializers


class AttemptSerializer(serializers.Serializer):
    question = serializers.CharField()
    response = serializers.CharField()
    score = serializers.FloatField()
    made_at = serializers.DateTimeField()
    is_late = serializers.BooleanField()
    counts = serializers.BooleanField(help_text="False beyond the attempts allowed.")
    is_practice = serializers.BooleanField(
        help_text="Given before the lesson was assigned. It counts, and uses no attempt."
    )


class MarkSerializer(serializers.Serializer):
    key = serializers.CharField(source="question.key")
    title = serializers.CharField(source="question.title")
    score = serializers.FloatField(allow_null=True, help_text="From 0 to 1; null if unanswered.")
    is_late = serializers.BooleanField()
    comment = serializers.CharField(
        source="override.comment", allow_null=True, help_text="Null unless it was overridden."
    )


class DetailedMarkSerializer(MarkSerializer):
    attempts = AttemptSerializer(many=True)


class WorkSerializer(serializers.Serializer):
    classroom = serializers.CharField(source="assignment.classroom_id")
    assignment = serializers.CharField(source="assignment.pk")
    name = serializers.CharField(source="assignment.lesson.name")
    due_at = serializers.DateTimeField(source="allowance.due_at", allow_null=True)
    attempts = serializers.IntegerField(source="allowance.attempts", allow_null=True)
    is_extended = serializers.BooleanField(source="allowance.is_extended")
    status = serializers.CharField(help_text="not started, started, overdue, done or late")
    points = serializers.FloatField(allow_null=True)
    marks = MarkSerializer(many=True)


class DetailedWorkSerializer(WorkSerializer):
    marks = DetailedMarkSerializer(many=True)


class RowSerializer(serializers.Serializer):
    id = serializers.CharField(source="student.pk")
    name = serializers.CharField(source="student.name")
    student_id = serializers.CharField(source="student.student_id")
    sections = serializers.ListField(source="student.sections", child=serializers.CharField())
    points = serializers.FloatField()
    works = WorkSerializer(many=True)


class SolvedAttemptSerializer(AttemptSerializer):
    solution = serializers.CharField()


class SolvedMarkSerializer(MarkSerializer):
    attempts = SolvedAttemptSerializer(many=True)


class SolvedWorkSerializer(WorkSerializer):
    marks = SolvedMarkSerializer(many=True)


class SolvedRowSerializer(RowSerializer):
    """For teachers only: each attempt comes with its solution."""

    works = SolvedWorkSerializer(many=True)

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from classrooms.api.in_class import InClassViewSet

from .files import MOST_BYTES
from .operations import import_roster, plan_import


class RosterSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, help_text="CSV or xlsx.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or CSV as text.")
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would be done.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("file" in given) == ("text" in given):
            raise serializers.ValidationError("Send either a file or text.")
        return given


class StepSerializer(serializers.Serializer):
    name = serializers.CharField(source="listed.name")
    student_id = serializers.CharField(source="listed.student_id")
    outcome = serializers.CharField(
        help_text="new, keeps their account, already in or stays removed"
    )


class ImportedRosterSerializer(serializers.Serializer):
    students = StepSerializer(many=True)


class RosterViewSet(InClassViewSet):
    @extend_schema(request=RosterSerializer, responses=ImportedRosterSerializer)
    @action(detail=False, methods=["post"])
    def roster(self, request: Request, class_id: str) -> Response:
        """Add the students that a roster lists. New ones' passwords are then in `slips/`."""
        given = validated(RosterSerializer, request.data)
        data = given["file"].read(MOST_BYTES + 1) if "file" in given else given["text"].encode()
        steps = (plan_import if given["dry_run"] else import_roster)(data, by=self.member)
        return Response(ImportedRosterSerializer({"students": steps}).data)

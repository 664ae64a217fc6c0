"""DELETE in the API, and the route that says beforehand what it would do."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from .deleting import Deletion


class RowCountSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="Such as `answer`.")
    name = serializers.CharField(help_text="The kind, for people.")
    count = serializers.IntegerField()


class ConsequencesSerializer(serializers.Serializer):
    refusals = serializers.ListField(
        child=serializers.CharField(), help_text="Why it cannot be deleted. Empty if it can."
    )
    deleted = RowCountSerializer(many=True, help_text="What goes, itself included.")
    unlinked = RowCountSerializer(many=True, help_text="What stays, without its link to that.")
    warnings = serializers.ListField(child=serializers.CharField(), help_text="What else changes.")


class DeletingMixin(mixins.DestroyModelMixin):
    def deletion_of(self, thing: Any, request: Request) -> Deletion:
        """A viewset that shows more than the caller may delete refuses here."""
        return Deletion(thing, by=request.user)

    def destroy(self, request: Request, *args: Any, **route: Any) -> Response:
        self.deletion_of(self.get_object(), request).carry_out()  # type: ignore[attr-defined]
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=ConsequencesSerializer)
    @action(detail=True, permission_classes=[IsAuthenticated])
    def deletion(self, request: Request, **route: Any) -> Response:
        """What deleting it would do, or why that would be refused. This changes nothing."""
        deletion = self.deletion_of(self.get_object(), request)  # type: ignore[attr-defined]
        return Response(ConsequencesSerializer(deletion.consequences()).data)

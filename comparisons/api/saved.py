"""Comparisons kept under short links."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from classrooms.models import User

from ..models import SavedComparison
from ..saving import save_comparison
from .lanes import ComparisonSerializer, LaneOrBaselineSerializer


class SavedComparisonSerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url", help_text="The short link's path.")
    text = serializers.CharField(allow_blank=True)
    tokenizers = LaneOrBaselineSerializer(source="choices", many=True)

    class Meta:
        model = SavedComparison
        fields = ["id", "url", "text", "tokenizers", "allow_special", "created_at"]


class SavedComparisonViewSet(
    mixins.RetrieveModelMixin,
    mixins.ListModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet,
):
    """Short links. You list and delete your own; anyone who has an id may read that one."""

    serializer_class = SavedComparisonSerializer

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.action == "retrieve" else IsAuthenticated()]

    def get_queryset(self) -> QuerySet[SavedComparison]:
        saved = SavedComparison.objects.all()
        return saved if self.action == "retrieve" else saved.editable_by(self.request.user)

    @extend_schema(request=ComparisonSerializer)
    def create(self, request: Request) -> Response:
        assert isinstance(request.user, User)
        asked = validated(ComparisonSerializer, request.data)
        saved = save_comparison(
            asked["text"], asked["tokenizers"], asked["allow_special"], by=request.user
        )
        return Response(self.get_serializer(saved).data, status.HTTP_201_CREATED)

"""Listing, reading, changing and deleting whatever has an owner and may be public."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, permissions, serializers, viewsets
from rest_framework.request import Request

from bpe_common.api_deleting import DeletingMixin
from bpe_common.deleting import Deletion

from ..models import Shareable
from ..permissions import own_deletion, require_editable, require_may_publish
from .in_class import PATCH_BUT_NO_PUT


class ShareableViewSet(mixins.UpdateModelMixin, DeletingMixin, viewsets.ReadOnlyModelViewSet):
    permission_classes = [permissions.IsAuthenticatedOrReadOnly]
    http_method_names = PATCH_BUT_NO_PUT

    def get_queryset(self) -> QuerySet[Any]:
        return super().get_queryset().visible_to(self.request.user)  # type: ignore[attr-defined]

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        thing, changes = self.get_object(), serializer.validated_data
        require_editable(thing, self.request.user)
        if changes.get("is_public") and not thing.is_public:
            self.check_publishing(thing)
        # Only what was sent is written, so a worker's progress on the row is not overwritten.
        type(thing).objects.filter(pk=thing.pk).update(**changes)
        serializer.instance = self.get_object()

    def check_publishing(self, thing: Any) -> None:
        require_may_publish(self.request.user)

    def deletion_of(self, thing: Shareable, request: Request) -> Deletion:
        return own_deletion(thing, by=request.user)

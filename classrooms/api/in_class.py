"""The base of every route under classes/ID/."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from rest_framework import mixins, permissions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_deleting import DeletingMixin

from ..classes.access import member_or_404, student_or_404, teacher_or_404
from ..models import Classroom, Membership

IN_CLASS = "classes/(?P<class_id>[^/.]+)"
PATCH_BUT_NO_PUT = ["get", "post", "patch", "delete", "head", "options"]


class InClassViewSet(viewsets.GenericViewSet):
    """An action is for the class's teachers unless it is listed here."""

    for_members: tuple[str, ...] = ()
    for_students: tuple[str, ...] = ()
    http_method_names = PATCH_BUT_NO_PUT

    member: Membership
    classroom: Classroom

    def dispatch(self, request: HttpRequest, *args: Any, **route: Any) -> HttpResponseBase:
        with timezone.override(None):  # puts back the zone that `initial` changes
            return super().dispatch(request, *args, **route)

    def initial(self, request: Request, *args: Any, **route: Any) -> None:
        super().initial(request, *args, **route)
        find = teacher_or_404
        if self.action in self.for_members:
            find = member_or_404
        elif self.action in self.for_students:
            find = student_or_404
        self.member = find(request, route["class_id"])
        self.classroom = self.member.classroom
        timezone.activate(self.classroom.zone)

    def get_queryset(self) -> QuerySet[Any]:
        is_for_the_schema = getattr(self, "swagger_fake_view", False)
        return super().get_queryset().none() if is_for_the_schema else self.rows()

    def rows(self) -> QuerySet[Any]:
        return super().get_queryset().filter(classroom=self.classroom)

    def page(self, rows: Any, serializer: type[serializers.Serializer]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)


class ClassworkViewSet(
    DeletingMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    viewsets.ReadOnlyModelViewSet,
    InClassViewSet,
):
    """What a teacher sets. It cannot be changed while the class is archived."""

    def initial(self, request: Request, *args: Any, **route: Any) -> None:
        super().initial(request, *args, **route)
        if request.method not in permissions.SAFE_METHODS:
            self.classroom.require_active()

"""API lists whose rows can each be large, so that a page of them does not fit in memory."""

from collections.abc import Iterator
from typing import Any

import orjson
from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from .costs import COPIED_FOR_A_BYTE, spend
from .streaming import json_response

_ROWS_AT_ONCE = 20


class LongListViewSet(GenericViewSet):
    def list(self, request: Request, *args: Any, **options: Any) -> HttpResponseBase:
        queryset = self.filter_queryset(self.get_queryset())
        keys = self.paginate_queryset(queryset.values_list("pk", flat=True)) or []
        serializer = self.get_serializer()  # one with `data` would keep its rows in a cycle

        def results() -> Iterator[orjson.Fragment]:
            for at in range(0, len(keys), _ROWS_AT_ONCE):
                for row in queryset.filter(pk__in=keys[at : at + _ROWS_AT_ONCE]):
                    written = request.accepted_renderer.render(serializer.to_representation(row))
                    spend(request, len(written) // COPIED_FOR_A_BYTE)
                    yield orjson.Fragment(written)

        return json_response(self.get_paginated_response(results()).data)

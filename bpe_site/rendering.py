"""How the API writes its answers: as JSON, and lists in pages."""

from typing import Any

import orjson
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

_AS_DRF_DOES = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else JSONEncoder().default(value)


class FastJSONRenderer(JSONRenderer):
    """A comparison is thousands of numbers, which orjson writes ten times as fast."""

    def render(self, data: Any, *args: Any, **options: Any) -> bytes:
        if data is None:
            return b""
        try:
            return orjson.dumps(data, _plain, _AS_DRF_DOES)
        except orjson.JSONEncodeError:  # such as an integer of over 64 bits
            return super().render(data, *args, **options)


class IgnoreAccept(DefaultContentNegotiation):
    """Ignores the Accept header, since the address chooses between JSON and a file."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Pagination(LimitOffsetPagination):
    default_limit = 100
    max_limit = 1000

    def get_offset(self, request: Request) -> int:
        return min(super().get_offset(request), 2**62)  # databases count in 64 bits

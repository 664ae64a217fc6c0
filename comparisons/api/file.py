"""A comparison as one HTML file, and which of its tokenizers go in whole."""

from typing import Any

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from bpe_common.api_fields import validated
from bpe_common.costs import COPIED_FOR_A_BYTE, spend
from bpe_common.downloads import attachment
from bpe_common.streaming import response_of
from tokenizers_app.tokenizers.encoders import encoder_rows
from tokenizers_app.tokenizers.work import spend_on_text

from ..lanes import MAX_LANES, open_lanes
from ..offline import offline_file, whole_warning
from .lanes import ComparingView, ComparisonSerializer

_CONFIRM = OpenApiParameter("confirm", bool, description="Put in private tokenizers whole.")


class FileSerializer(ComparisonSerializer):
    whole = serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_LANES,
        default=list,
        help_text="The ids of the tokenizers to put in whole, so that their lanes split new text.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if set(attrs["whole"]) - {lane.id for lane in attrs["tokenizers"] if not lane.baseline}:
            message = _("Name only tokenizers that have a lane here, other than a baseline.")
            raise serializers.ValidationError({"whole": message})
        return attrs


class FileView(ComparingView):
    @extend_schema(
        request=FileSerializer,
        parameters=[_CONFIRM],
        responses={(200, "text/html"): OpenApiTypes.STR},
    )
    def post(self, request: Request) -> HttpResponseBase:
        """The comparison as one HTML file whose sliders and trees work with no server."""
        asked = validated(FileSerializer, request.data)
        lanes = open_lanes(asked["tokenizers"], request.user)
        whole = {one.tokenizer: one.engine for one in lanes if one.tokenizer.pk in asked["whole"]}
        warnings = list(filter(None, map(whole_warning, whole)))
        if warnings and request.query_params.get("confirm") != "true":
            advice = _("Add ?confirm=true to make the file.")
            raise serializers.ValidationError({"whole": warnings, "confirm": [advice]})
        spend_on_text(request, asked["text"], [lane.engine for lane in lanes])
        for tokenizer, engine in whole.items():
            spend(request, encoder_rows(engine) + tokenizer.source_bytes // COPIED_FOR_A_BYTE)
        pieces = offline_file(asked["text"], lanes, request.user, asked["allow_special"], [*whole])
        headers = attachment("comparison", ".html")
        return response_of(pieces, "text/html; charset=utf-8", headers=headers)

"""One text through several lanes: as tokens, as traces, step by step, and as a file."""

from functools import cache
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from bpe_common.downloads import attachment
from bpe_common.streaming import json_response, response_of, rows
from tokenizers_app.engines import refusals_as
from tokenizers_app.tokenizers.serializers import EncodingSerializer, lazy_encoding
from tokenizers_app.tokenizers.work import spend_on_text

from ..lanes import Lane, open_lanes
from ..offline import offline_file
from ..traces import lane_baseline, replay, trace_json
from .lanes import ComparingView, ComparisonSerializer, LaneSerializer, lanes_field


def _rows(help_text: str, allow_null: bool = False) -> serializers.ListField:
    row = serializers.ListField(child=serializers.IntegerField(allow_null=allow_null))
    return serializers.ListField(child=row, help_text=help_text)


def _results(name: str, result: type[serializers.Serializer]) -> Any:
    return inline_serializer(name, {"results": result(many=True)})


class LaneTokensSerializer(EncodingSerializer):
    tokenizer = serializers.CharField()
    token_count = serializers.IntegerField()


class TraceSerializer(serializers.Serializer):
    tokenizer = serializers.CharField()
    name = serializers.CharField()
    is_public = serializers.BooleanField(help_text="Whether signed-out readers see this lane.")
    kind = serializers.CharField(help_text="`bpe`, `library` or `baseline`.")
    error = serializers.CharField(required=False, help_text="Why this lane has no tokens.")
    vocab_size = serializers.IntegerField()
    merge_count = serializers.IntegerField()
    leaves = _rows("`[id, start, end]`: the tokens before any merge.")
    joins = _rows(
        "`[rank, id, first, stop, count]`: from that merge on, `leaves[first:stop]` are one token.",
        allow_null=True,
    )
    hex = serializers.DictField(child=serializers.CharField(), help_text="Each id's bytes.")
    special_tokens = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Those that the text spells out."
    )
    unknown_id = serializers.IntegerField(required=False, help_text="Of a baseline.")
    sample_characters = serializers.IntegerField(
        required=False, allow_null=True, help_text="Set if a baseline read only so much text."
    )


class ReplayInputSerializer(ComparisonSerializer):
    tokenizers = lanes_field(LaneSerializer)


class ReplayStepSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    id = serializers.IntegerField()
    parts = serializers.ListField(child=serializers.IntegerField(), help_text="The ids it joins.")
    text = serializers.CharField()
    count = serializers.IntegerField(allow_null=True, help_text="In training.")
    places = _rows("`[start, end]` of each token that it makes in the text.")
    token_count = serializers.IntegerField(help_text="After this step.")


class ReplaySerializer(serializers.Serializer):
    tokenizer = serializers.CharField()
    token_count = serializers.IntegerField(help_text="Before the first step.")
    steps = ReplayStepSerializer(many=True)


@cache
def _reusable(serializer: type[ComparisonSerializer]) -> ComparisonSerializer:
    """One serializer for all requests: making one is slow, and `run_validation` keeps nothing."""
    return serializer()


def _asked(
    request: Request, serializer: type[ComparisonSerializer] = ComparisonSerializer
) -> tuple[str, list[Lane], bool]:
    data = {} if request.data is None else request.data
    asked = _reusable(serializer).run_validation(data)
    lanes = open_lanes(asked["tokenizers"], request.user)
    spend_on_text(request, asked["text"], [lane.engine for lane in lanes])
    return asked["text"], lanes, asked["allow_special"]


class CompareView(ComparingView):
    @extend_schema(
        request=ComparisonSerializer, responses=_results("Compared", LaneTokensSerializer)
    )
    def post(self, request: Request) -> HttpResponseBase:
        """Split one text with up to six tokenizers."""
        text, lanes, allow_special = _asked(request)
        return json_response({"results": (self._split(one, text, allow_special) for one in lanes)})

    def _split(self, lane: Lane, text: str, allow_special: bool) -> dict[str, Any]:
        if lane.baseline:
            baseline, _ = lane_baseline(lane, self.request.user)
            encoding = lazy_encoding(baseline, baseline.tokens(text))
        else:
            with refusals_as("text"):
                tokens = lane.engine.tokens(text, lane.merges, allow_special)
            encoding = lazy_encoding(lane.engine, tokens)
        return {"tokenizer": lane.tokenizer.pk, **encoding, "token_count": len(encoding["ids"])}


class TracesView(ComparingView):
    @extend_schema(request=ComparisonSerializer, responses=_results("Traces", TraceSerializer))
    def post(self, request: Request) -> HttpResponseBase:
        """One encoding from which the tokens at any number of merges can be read off."""
        text, lanes, allow_special = _asked(request)
        traces = (trace_json(lane, text, allow_special, request.user, rows) for lane in lanes)
        return json_response({"results": traces})


class ReplayView(ComparingView):
    @extend_schema(request=ReplayInputSerializer, responses=_results("Replays", ReplaySerializer))
    def post(self, request: Request) -> HttpResponseBase:
        """The merges that each tokenizer applies to the text, in order."""
        text, lanes, allow_special = _asked(request, ReplayInputSerializer)
        with refusals_as("text"):
            return json_response({"results": (replay(one, text, allow_special) for one in lanes)})


class FileView(ComparingView):
    @extend_schema(request=ComparisonSerializer, responses={(200, "text/html"): OpenApiTypes.STR})
    def post(self, request: Request) -> HttpResponseBase:
        """The comparison as one HTML file whose sliders and trees work with no server."""
        text, lanes, allow_special = _asked(request)
        pieces = offline_file(text, lanes, request.user, allow_special)
        headers = attachment("comparison", ".html")
        return response_of(pieces, "text/html; charset=utf-8", headers=headers)

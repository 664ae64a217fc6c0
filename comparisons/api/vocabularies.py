"""What two vocabularies share, and where they part."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from tokenizers_app.bpe import display_text
from tokenizers_app.tokenizers.serializers import MarksSerializer

from ..lanes import open_lanes
from ..vocabularies import Parting, Vocabulary, compare_vocabularies
from .lanes import ComparingView, LaneSerializer, lanes_field


class VocabulariesSerializer(serializers.Serializer):
    tokenizers = lanes_field(LaneSerializer, 2, 2)
    limit = serializers.IntegerField(
        min_value=0, allow_null=True, default=100, help_text="Tokens in each list; null for all."
    )


class SpellingSerializer(serializers.Serializer):
    text = serializers.CharField()
    hex = serializers.CharField()


class TokenListSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="Of all of them, whatever the limit.")
    tokens = SpellingSerializer(many=True)


class VocabularySerializer(serializers.Serializer):
    tokenizer = serializers.CharField()
    size = serializers.IntegerField(help_text="Its tokens that are compared.")
    unique = TokenListSerializer()
    longest = TokenListSerializer()
    unused = TokenListSerializer(allow_null=True, help_text="Absorbed by later merges.")
    lengths = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="`[bytes, tokens of that length]`. An edge of a word counts as a byte.",
    )
    has_merges = serializers.BooleanField(help_text="Unless both have, `parting` is null.")
    marks = MarksSerializer()


class PartingSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    pairs = serializers.ListField(
        child=SpellingSerializer(many=True, allow_null=True),
        help_text="Each tokenizer's merge at that rank; null if it has no more.",
    )


class EdgesSerializer(serializers.Serializer):
    start = serializers.BooleanField(help_text="Tokens match only if both or neither start a word.")
    end = serializers.BooleanField(help_text="The same for ending one.")


class OverlapSerializer(serializers.Serializer):
    shared = TokenListSerializer(help_text="As the first tokenizer spells them.")
    edges = EdgesSerializer(help_text="What tokens are lined up by, besides their text.")
    leaves_out = serializers.CharField(help_text="Single `bytes`, or single `characters`.")
    parting = PartingSerializer(allow_null=True)
    vocabularies = VocabularySerializer(many=True)


class VocabulariesView(ComparingView):
    @extend_schema(request=VocabulariesSerializer, responses=OverlapSerializer)
    def post(self, request: Request) -> Response:
        """Shared and unique tokens, lengths, absorbed tokens and the first differing merge."""
        asked = validated(VocabulariesSerializer, request.data)
        overlap = compare_vocabularies(*open_lanes(asked["tokenizers"], request.user))
        return Response(
            {
                "shared": _listed(overlap.shared, asked["limit"]),
                "edges": overlap.edges._asdict(),
                "leaves_out": overlap.leaves_out,
                "parting": overlap.parting and _parting(overlap.parting),
                "vocabularies": [_vocabulary(one, asked["limit"]) for one in overlap.vocabularies],
            }
        )


def _vocabulary(vocabulary: Vocabulary, limit: int | None) -> dict[str, Any]:
    return {
        "tokenizer": vocabulary.tokenizer,
        "size": vocabulary.size,
        "unique": _listed(vocabulary.unique, limit),
        "longest": _listed(vocabulary.longest, limit),
        "unused": None if vocabulary.unused is None else _listed(vocabulary.unused, limit),
        "lengths": vocabulary.lengths,
        "has_merges": vocabulary.has_merges,
        "marks": vocabulary.marks._asdict(),
    }


def _parting(parting: Parting) -> dict[str, Any]:
    pairs = [pair and list(map(_spelling, pair)) for pair in parting.pairs]
    return {"rank": parting.rank, "pairs": pairs}


def _listed(tokens: list[bytes], limit: int | None) -> dict[str, Any]:
    return {"count": len(tokens), "tokens": list(map(_spelling, tokens[:limit]))}


def _spelling(token: bytes) -> dict[str, str]:
    return {"text": display_text(token), "hex": token.hex()}

"""Tokenizers, merges and tokens in the API."""

from collections.abc import Iterable
from typing import Any, Protocol

from django.conf import settings
from rest_framework import serializers

from bpe_common.api_fields import ExactTextField

from ..bpe import Token
from ..models import Tokenizer


class TokenizerSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tokenizer
        read_only_fields = ["id", "kind", "vocab_size", "merge_count", "origin", "starter"]
        fields = ["name", "is_public", *read_only_fields, "created_at"]


class MergeSerializer(serializers.Serializer):
    rank = serializers.IntegerField(help_text="From 0.")
    id = serializers.IntegerField(help_text="Of the new token.")
    left = serializers.IntegerField()
    right = serializers.IntegerField()
    count = serializers.IntegerField(allow_null=True, help_text="Null for an imported tokenizer.")
    text = serializers.CharField()
    hex = serializers.CharField()


class TextField(ExactTextField):
    """The text of an encode, compare or explain request."""

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        if len(text) > settings.BPE_MAX_TEXT_CHARACTERS:
            self.fail("max_length", max_length=settings.BPE_MAX_TEXT_CHARACTERS)
        return text


class MergesField(serializers.IntegerField):
    def __init__(self) -> None:
        help_text = "Use only the first so many merges. More than there are means all of them."
        super().__init__(min_value=0, allow_null=True, default=None, help_text=help_text)


class EncodeSerializer(serializers.Serializer):
    text = TextField()
    merges = MergesField()
    allow_special = serializers.BooleanField(default=False)


class TokenSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField(help_text="For display: `<0xF0>` is part of a character.")
    hex = serializers.CharField()
    start = serializers.IntegerField(help_text="A UTF-8 byte offset into the text as sent.")
    end = serializers.IntegerField()


class EncodingSerializer(serializers.Serializer):
    ids = serializers.ListField(child=serializers.IntegerField())
    tokens = TokenSerializer(many=True)


class DecodeSerializer(serializers.Serializer):
    ids = serializers.ListField(child=serializers.IntegerField(min_value=0))

    def validate_ids(self, ids: list[int]) -> list[int]:
        limit = 4 * settings.BPE_MAX_TEXT_CHARACTERS  # a character has at most four bytes
        if len(ids) > limit:
            raise serializers.ValidationError(f"One request decodes at most {limit:,} ids.")
        return ids


class DecodedSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True)


class Speller(Protocol):
    def token_bytes(self, token_id: int) -> bytes: ...

    def token_text(self, token_id: int) -> str: ...


def encoding_json(engine: Speller, tokens: Iterable[Token]) -> dict[str, Any]:
    """What `EncodingSerializer` describes, built directly: a serializer per token is slow."""
    rows = [
        {
            "id": token.id,
            "text": engine.token_text(token.id),
            "hex": engine.token_bytes(token.id).hex(),
            "start": token.start,
            "end": token.end,
        }
        for token in tokens
    ]
    return {"ids": [row["id"] for row in rows], "tokens": rows}

"""A poll as one member may see it. The page and the API both go through this."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tokenizers_app.tokenizers.serializers import TokenSerializer

from ..models import Poll
from .operations import tally


class BarSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    votes = serializers.IntegerField()
    is_right = serializers.BooleanField(allow_null=True)


class PollSerializer(serializers.ModelSerializer):
    tokens = serializers.SerializerMethodField(help_text="Null until it is revealed.")
    tally = serializers.SerializerMethodField(help_text="For students, null until it is revealed.")
    my_guess = serializers.SerializerMethodField()

    class Meta:
        model = Poll
        fields = [
            *["id", "kind", "text", "tokenizer_name", "is_revealed", "created_at"],
            *["tokens", "tally", "my_guess"],
        ]

    @extend_schema_field(TokenSerializer(many=True, allow_null=True))
    def get_tokens(self, poll: Poll) -> Any:
        return poll.tokens if poll.is_revealed else None

    @extend_schema_field(BarSerializer(many=True, allow_null=True))
    def get_tally(self, poll: Poll) -> Any:
        may_see = poll.is_revealed or self.context["member"].is_teacher
        return BarSerializer(tally(poll), many=True).data if may_see else None

    def get_my_guess(self, poll: Poll) -> int | list[int] | None:
        votes = poll.votes.filter(student=self.context["member"])
        return votes.values_list("guess", flat=True).first()

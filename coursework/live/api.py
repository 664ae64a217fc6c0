from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_fields import validated
from classrooms.api.in_class import ClassworkViewSet
from classrooms.lookup import visible_or_404
from tokenizers_app.models import Tokenizer
from tokenizers_app.tokenizers.serializers import TokenSerializer

from ..models import POLL_CHARACTERS, Poll
from . import operations
from .operations import tally


class BarSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    votes = serializers.IntegerField()
    is_right = serializers.BooleanField(allow_null=True)


# The page goes through this too, so both show a member the same.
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


class NewPollSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Poll.Kind.choices, default=Poll.Kind.CUTS)
    text = serializers.CharField(max_length=POLL_CHARACTERS, trim_whitespace=False)
    tokenizer = serializers.CharField()


class VoteSerializer(serializers.Serializer):
    guess = serializers.JSONField(help_text="A number of tokens, or the cuts' byte offsets.")


class PollViewSet(ClassworkViewSet):
    """The guesses posed in live mode. The newest comes first, and is the one on screen."""

    queryset = Poll.objects.all()
    serializer_class = PollSerializer
    http_method_names = ["get", "post", "delete", "head", "options"]
    for_members = ("list", "retrieve")
    for_students = ("vote",)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"member": getattr(self, "member", None)}

    @extend_schema(request=NewPollSerializer, responses={201: PollSerializer})
    def create(self, request: Request, *args: Any, **route: Any) -> Response:
        given = validated(NewPollSerializer, request.data)
        tokenizer = visible_or_404(Tokenizer, given["tokenizer"], self.member.user)
        poll = operations.pose(self.classroom, given["kind"], given["text"], tokenizer)
        return Response(self.get_serializer(poll).data, status.HTTP_201_CREATED)

    @extend_schema(request=VoteSerializer)
    @action(detail=True, methods=["post"])
    def vote(self, request: Request, class_id: str, pk: str) -> Response:
        """Send a guess, or change it."""
        poll = self.get_object()
        operations.vote(poll, validated(VoteSerializer, request.data)["guess"], by=self.member)
        return Response(self.get_serializer(poll).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reveal(self, request: Request, class_id: str, pk: str) -> Response:
        """End the voting, and show everyone the real split."""
        poll = self.get_object()
        operations.reveal(poll)
        return Response(self.get_serializer(poll).data)

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bpe_common.api_fields import validated
from bpe_common.costs import COPIED_FOR_A_BYTE, spend
from bpe_common.streaming import response_of
from classrooms.lookup import visible_or_404
from classrooms.models import NAME_LENGTH
from classrooms.permissions import signed_in_user

from ..bpe import NORMAL_FORMS, SPLIT_PATTERNS
from ..bpe.formats import EXPORT_FORMATS
from ..models import Tokenizer
from ..runs.settings import MAX_SPECIAL_TOKEN_LENGTH, MAX_SPECIAL_TOKENS
from ..tokenizers.serializers import TokenizerSerializer
from ..tokenizers.work import spend_on_import
from .downloads import definition_bytes, download, offers
from .operations import fetch_tokenizer, import_tokenizer


class ImportSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=NAME_LENGTH)
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True))
    split = serializers.ChoiceField(list(SPLIT_PATTERNS), required=False)
    normalize = serializers.ChoiceField(NORMAL_FORMS, default="none")
    lowercase = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="For a vocab.txt, true is uncased and false is cased. Left out, it is uncased "
        "if no token has a capital. For other files, left out is false.",
    )
    special_tokens = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False, max_length=MAX_SPECIAL_TOKEN_LENGTH),
        max_length=MAX_SPECIAL_TOKENS,
        required=False,
    )


class FetchSerializer(serializers.Serializer):
    model = serializers.CharField(help_text="Such as openai-community/gpt2, or cl100k_base.")


class NoteSerializer(serializers.Serializer):
    text = serializers.CharField()
    code = serializers.CharField()


class OfferSerializer(serializers.Serializer):
    format = serializers.CharField()
    url = serializers.CharField()
    notes = NoteSerializer(many=True, help_text="What to pass when loading the file.")
    refusal = serializers.CharField(help_text="Why this format cannot give its ids, if so.")


class OffersSerializer(serializers.Serializer):
    formats = OfferSerializer(many=True)


class ImportView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={201: TokenizerSerializer})
    def post(self, request: Request) -> Response:
        """Import a tokenizer from its files.

        A tokenizer.json and a .model of SentencePiece or minbpe state their own settings. The
        settings here are for a vocab.json with its merges.txt, a .tiktoken file, BERT's vocab.txt
        and subword-nmt's codes.
        """
        given = validated(ImportSerializer, request.data)
        name, files = given.pop("name"), given.pop("file")
        spend_on_import(request, files)
        return _created(import_tokenizer(name, files, by=signed_in_user(request), **given))


class FetchView(APIView):
    @extend_schema(request=FetchSerializer, responses={201: TokenizerSerializer})
    def post(self, request: Request) -> Response:
        """Download a published tokenizer. Teachers only."""
        model = validated(FetchSerializer, request.data)["model"]
        return _created(fetch_tokenizer(model, by=signed_in_user(request)))


class OffersView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="tokenizers_export_formats", responses=OffersSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Each export format, with what its file leaves out or why it is refused."""
        tokenizer = visible_or_404(Tokenizer, pk, request.user)
        return Response(OffersSerializer({"formats": offers(tokenizer)}).data)


class ExportView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        parameters=[OpenApiParameter("kind", location="path", enum=list(EXPORT_FORMATS))],
        responses={
            (200, "application/json"): OpenApiTypes.OBJECT,
            (200, "application/zip"): OpenApiTypes.BINARY,
            (200, "text/csv"): OpenApiTypes.STR,
            (200, "text/plain"): OpenApiTypes.STR,
        },
    )
    def get(self, request: Request, pk: str, kind: str) -> HttpResponse:
        """The tokenizer as a file. `X-Export-Notes` says what to pass when loading it."""
        return download(visible_or_404(Tokenizer, pk, request.user), kind)


class DefinitionView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, pk: str) -> HttpResponseBase:
        """All of the tokenizer as the site stores it, for `from_site` in Python to read."""
        tokenizer = visible_or_404(Tokenizer, pk, request.user)
        spend(request, tokenizer.vocab_size // 2 + tokenizer.source_bytes // COPIED_FOR_A_BYTE)
        return response_of([definition_bytes(tokenizer)], "application/json")


def _created(tokenizer: Tokenizer) -> Response:
    return Response(TokenizerSerializer(tokenizer).data, status.HTTP_201_CREATED)

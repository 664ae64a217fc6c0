import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from bpe_common.api_deleting import DeletingMixin
from bpe_common.api_fields import validated
from bpe_common.costs import spend
from bpe_common.deleting import Deletion
from bpe_common.streaming import json_response
from classrooms.lookup import visible_or_404
from classrooms.permissions import signed_in_user

from ..bpe import BaseTokenizer, utf8
from ..engines import engine_for, refusals_as
from ..models import Corpus, LanguageModel, Tokenizer
from ..predictors import NGram, Predictor
from ..tokenizers.work import spend_on_ids, spend_on_text
from . import answers, serializers
from .access import own_model_deletion
from .loading import forecast, open_predictor
from .operations import train_model

# So many tokens of the vocabulary, scored once, are the work of encoding one byte.
_SCORED_FOR_A_BYTE = 50
_A_DRAW = 300  # the work of writing one token, besides that
_A_PIECE = 50


class LanguageModelViewSet(DeletingMixin, viewsets.ReadOnlyModelViewSet):
    """Models of the next token. Whoever may read an n-gram's corpus and tokenizer may use it."""

    queryset = LanguageModel.objects.none()
    serializer_class = serializers.LanguageModelSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]
    filterset_fields = ["kind", "state"]

    def get_queryset(self) -> QuerySet[LanguageModel]:
        models = LanguageModel.objects.visible_to(self.request.user)
        return models.select_related("tokenizer", "corpus").defer("corpus__summary")

    def deletion_of(self, thing: LanguageModel, request: Request) -> Deletion:
        return own_model_deletion(thing, by=request.user)

    @extend_schema(
        request=serializers.NewLanguageModelSerializer,
        responses={201: serializers.LanguageModelSerializer},
    )
    def create(self, request: Request) -> Response:
        """Queue an n-gram model. Asking again gives the same one, until its corpus changes."""
        asked = validated(serializers.NewLanguageModelSerializer, request.data)
        user = signed_in_user(request)
        tokenizer = visible_or_404(Tokenizer, asked["tokenizer"], user)
        corpus = visible_or_404(Corpus, asked["corpus"], user) if asked["corpus"] else None
        model = train_model(tokenizer, corpus, asked["order"], by=user)
        return Response(self.get_serializer(model).data, status.HTTP_201_CREATED)

    @extend_schema(
        request=serializers.PredictSerializer, responses=serializers.PredictionSerializer
    )
    @action(detail=True, methods=["post"], permission_classes=[AllowAny])
    def predict(self, request: Request, pk: str) -> HttpResponseBase:
        """The likeliest next tokens, and how surprising the prompt was."""
        engine, predictor = self._open()
        asked = validated(serializers.PredictSerializer, request.data)
        prompt = self._prompt(engine, predictor, asked)
        with refusals_as():
            found = forecast(request, predictor, prompt.ids)
            return json_response(
                answers.prediction(engine, predictor, prompt, found, asked["top"], asked["also"])
            )

    @extend_schema(request=serializers.GenerateSerializer, responses=serializers.WritingSerializer)
    @action(detail=True, methods=["post"], permission_classes=[AllowAny])
    def generate(self, request: Request, pk: str) -> Response:
        """Let an n-gram write on from the prompt. GPT-2 does not."""
        engine, predictor = self._open()
        if not isinstance(predictor, NGram):
            raise ValidationError(_("GPT-2 only shows its next tokens here, and does not write."))
        asked = validated(serializers.GenerateSerializer, request.data)
        prompt = self._prompt(engine, predictor, asked)
        draws = asked["tokens"] * (2 if "bars" in asked else 1)
        spend(request, draws * (_A_DRAW + engine.vocab_size // _SCORED_FOR_A_BYTE))
        seed = asked.get("seed", secrets.randbits(32))
        ids = predictor.write(prompt.ids, asked["tokens"], seed, asked["temperature"])
        with refusals_as():
            written = {"text": answers.continuation(engine, prompt, ids), "ids": ids}
            if bars := asked.get("bars"):
                written["steps"] = list(answers.steps(engine, predictor, prompt, ids, bars))
        return Response(written)

    @extend_schema(
        request=serializers.NeighboursSerializer, responses=serializers.NeighbourhoodSerializer
    )
    @action(detail=True, methods=["post"], permission_classes=[AllowAny])
    def neighbours(self, request: Request, pk: str) -> Response:
        """The tokens whose rows are most like this one's.

        GPT-2's rows are its embeddings. An n-gram's count the tokens that stood on either side.
        """
        engine, predictor = self._open()
        asked = validated(serializers.NeighboursSerializer, request.data)
        spend(request, engine.vocab_size)
        with refusals_as("text"):
            ids = engine.encode(asked.get("text", ""))
        token_id = asked["id"] if "id" in asked else answers.longest_token(engine, ids)
        with refusals_as("id"):
            return Response(answers.neighbourhood(engine, predictor, token_id, asked["top"], ids))

    def _open(self) -> tuple[BaseTokenizer, Predictor]:
        model = self.get_object()
        return engine_for(model.tokenizer), open_predictor(self.request, model)

    def _prompt(
        self, engine: BaseTokenizer, predictor: Predictor, asked: dict[str, Any]
    ) -> answers.Prompt:
        if "ids" in asked:
            with refusals_as("ids"):
                spend_on_ids(self.request, asked["ids"], engine)
                prompt = answers.prompt_of_ids(engine, asked["ids"])
        else:
            pieces, cutter = asked["pieces"] if "pieces" in asked else [asked["text"]], engine
            if "tokenizer" in asked:
                cutter = engine_for(
                    visible_or_404(Tokenizer, asked["tokenizer"], self.request.user)
                )
            with refusals_as("text"):
                utf8("".join(pieces))
                spend_on_text(self.request, "".join(pieces), [cutter])
                spend(self.request, _A_PIECE * len(set(pieces)))
                prompt = answers.prompt_of_pieces(engine, pieces, cutter)
        answers.require_short(prompt, predictor)
        return prompt

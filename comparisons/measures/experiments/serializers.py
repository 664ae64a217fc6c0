from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from bpe_common.api_fields import ExactTextField, request_key_field
from classrooms.lookup import visible_or_404
from classrooms.models import NAME_LENGTH, Visitor
from tokenizers_app.bpe import make_recipe
from tokenizers_app.engines import refusals_as
from tokenizers_app.models import Corpus, JobState
from tokenizers_app.runs.api import RunSettingsSerializer
from tokenizers_app.runs.settings import MAX_HELD_OUT, RunSettings
from tokenizers_app.tokenizers.serializers import TokenSerializer

from ...lanes import MAX_LANES
from ...models import Experiment
from ..report_card.api import (
    LostTextSerializer,
    MeasurementSerializer,
    NamedSerializer,
    NotationSerializer,
    ids_field,
)
from .bits import RARE_BELOW, REASONS
from .design import Design, Value

_TRIAL_TEXT_CHARACTERS = 2_000
_OF_SOME_ALGORITHMS = ("split", "end_of_word", "score", "fit")


def held_out_field() -> serializers.IntegerField:
    help_text = "Percent of each corpus, from its end, that is kept for testing."
    return serializers.IntegerField(
        min_value=1, max_value=MAX_HELD_OUT, default=10, help_text=help_text
    )


class DesignSerializer(RunSettingsSerializer):
    vary = serializers.ChoiceField(Experiment.Vary.choices)
    corpora = ids_field(MAX_LANES, "corpora")
    values = serializers.ListField(
        child=serializers.CharField(max_length=20),
        default=list,
        help_text="Percentages for `size` and `mix`, rules for `split`, algorithms for "
        "`algorithm`. Each has a default.",
    )
    vocab_size = serializers.IntegerField(
        min_value=1,
        allow_null=True,
        default=None,
        help_text="In place of `merges`, for `unigram` and where the algorithm varies. It counts "
        "every token: the bytes or the alphabet, [UNK] and special tokens too.",
    )
    held_out = held_out_field()

    def validate_values(self, values: list[str]) -> list[Value]:
        return [int(value) if value.isdecimal() else value for value in values]

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        sizes = {name: asked[name] for name in ("merges", "vocab_size")}
        if asked["vary"] != Experiment.Vary.ALGORITHM:
            with refusals_as():
                make_recipe(asked["algorithm"], **sizes)
        elif self.initial_data.get("algorithm"):
            message = _("This experiment varies the algorithm. Name the algorithms in “values”.")
            raise serializers.ValidationError({"algorithm": message})
        elif sizes["merges"] is not None or sizes["vocab_size"] is None:
            message = _("Algorithms are compared at one size. Give “vocab_size”, and no “merges”.")
            wrong = "vocab_size" if sizes["merges"] is None else "merges"
            raise serializers.ValidationError({wrong: message})
        return asked


def design_from(asked: dict[str, Any], user: Visitor) -> Design:
    """`asked` is what a DesignSerializer accepted."""
    shared = {name: asked[name] for name in (*RunSettingsSerializer().fields, "held_out")}
    corpora = [visible_or_404(Corpus, pk, user) for pk in asked["corpora"]]
    choices = {}
    if asked["vary"] == Experiment.Vary.ALGORITHM:
        choices = {name: value for name in _OF_SOME_ALGORITHMS if (value := shared.pop(name))}
    return Design(asked["vary"], corpora, RunSettings(**shared), asked["values"], choices)


class NewExperimentSerializer(DesignSerializer):
    name = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, default="")
    request_key = request_key_field("experiment")


class TrialRequestSerializer(DesignSerializer):
    text = ExactTextField(
        max_length=_TRIAL_TEXT_CHARACTERS, default="", help_text="For each member to split."
    )


class CurvePointSerializer(serializers.Serializer):
    merges = serializers.IntegerField(help_text="For a Unigram, its rounds of pruning so far.")
    vocab_size = serializers.IntegerField(allow_null=True, help_text="Null in an older curve.")
    seen = serializers.FloatField(help_text="Characters per token on the training text.")
    unseen = serializers.FloatField(help_text="The same on the held-out text.")


def _reasons_field() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.ChoiceField(REASONS),
        help_text="How its tokens leave out some of the text. Rank it only if this is empty.",
    )


class SurpriseSerializer(serializers.Serializer):
    bits_per_byte = serializers.FloatField(allow_null=True, help_text="Fewer is better.")
    bits_per_token = serializers.FloatField(
        allow_null=True, help_text="It cannot compare tokenizers, whose tokens differ in length."
    )
    rare_share = serializers.FloatField(
        allow_null=True, help_text=f"Of the tokens, those met under {RARE_BELOW} times in training."
    )


class BitsCellSerializer(SurpriseSerializer):
    corpus = serializers.CharField()
    not_comparable = _reasons_field()


class BitsPointSerializer(SurpriseSerializer):
    merges = serializers.IntegerField(help_text="For a Unigram, its rounds of pruning so far.")
    vocab_size = serializers.IntegerField()


class BitsSerializer(serializers.Serializer):
    """How an n-gram, trained on the tokenizer's training text, predicts the held-out text."""

    state = serializers.ChoiceField(JobState.choices)
    error = serializers.CharField(allow_blank=True)
    characters = serializers.IntegerField(help_text="That the model read.")
    is_sample = serializers.BooleanField(help_text="A text was too long to read whole.")
    cells = BitsCellSerializer(many=True, help_text="For each held-out text that still existed.")
    curve = BitsPointSerializer(many=True, help_text="On the text that its own run held out.")
    not_comparable = _reasons_field()


class FamilyMemberSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    state = serializers.ChoiceField(JobState.choices)
    error = serializers.CharField(allow_blank=True)
    run = serializers.CharField(allow_null=True)
    tokenizer = serializers.CharField(allow_null=True)
    characters = serializers.IntegerField(help_text="Of training text.")
    algorithm = serializers.CharField()
    split = serializers.CharField()
    merges = serializers.IntegerField(help_text="Learned.")
    rounds = serializers.IntegerField(help_text="Of a Unigram's pruning.")
    vocab_size = serializers.IntegerField(allow_null=True, help_text="Null with no tokenizer.")
    curve = CurvePointSerializer(many=True)
    cells = MeasurementSerializer(many=True, help_text="On the held-out text of each of `corpora`.")
    bits = BitsSerializer(allow_null=True, help_text="Null until it has a tokenizer.")


class FamilySerializer(serializers.Serializer):
    vary = serializers.ChoiceField(Experiment.Vary.choices)
    held_out = serializers.IntegerField()
    corpora = NamedSerializer(many=True)
    members = FamilyMemberSerializer(many=True)


class ResultsSerializer(FamilySerializer):
    finished = serializers.BooleanField(help_text="Until it is, repeat the request.")
    no_worker = serializers.BooleanField()
    bits_finished = serializers.BooleanField(help_text="As `finished`, with the members' `bits`.")
    bits_no_worker = serializers.BooleanField(help_text="As `no_worker`, with those too.")


class TrialSerializer(FamilySerializer):
    is_whole = serializers.BooleanField(help_text="False if only a corpus's start was used.")
    tokens = serializers.ListField(
        child=TokenSerializer(many=True), help_text="Of `text`, for each member."
    )
    notations = NotationSerializer(many=True, help_text="Of each member's `tokens`.")
    losses = LostTextSerializer(many=True, help_text="What each member's `tokens` lose of `text`.")


class ExperimentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Experiment
        fields = ["id", "name", "vary", "held_out", "created_at"]

from typing import Any

from rest_framework import serializers

from bpe_common.api_fields import ExactTextField, request_key_field
from classrooms.lookup import visible_or_404
from classrooms.models import NAME_LENGTH, Visitor
from tokenizers_app.models import Corpus, JobState
from tokenizers_app.runs.api import RunSettingsSerializer
from tokenizers_app.runs.settings import MAX_HELD_OUT, RunSettings
from tokenizers_app.tokenizers.serializers import TokenSerializer

from ...lanes import MAX_LANES
from ...models import Experiment
from ..report_card.api import MeasurementSerializer, NamedSerializer, ids_field
from .design import Design, Value

_TRIAL_TEXT_CHARACTERS = 2_000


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
        help_text="Percentages for `size` and `mix`, rules for `split`. Each has a default.",
    )
    held_out = held_out_field()

    def validate_values(self, values: list[str]) -> list[Value]:
        return [int(value) if value.isdecimal() else value for value in values]


def design_from(asked: dict[str, Any], user: Visitor) -> Design:
    """`asked` is what a DesignSerializer accepted."""
    shared = {name: asked[name] for name in (*RunSettingsSerializer().fields, "held_out")}
    corpora = [visible_or_404(Corpus, pk, user) for pk in asked["corpora"]]
    return Design(asked["vary"], corpora, RunSettings(**shared), asked["values"])


class NewExperimentSerializer(DesignSerializer):
    name = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, default="")
    request_key = request_key_field("experiment")


class TrialRequestSerializer(DesignSerializer):
    text = ExactTextField(
        max_length=_TRIAL_TEXT_CHARACTERS, default="", help_text="For each member to split."
    )


class CurvePointSerializer(serializers.Serializer):
    merges = serializers.IntegerField()
    seen = serializers.FloatField(help_text="Characters per token on the training text.")
    unseen = serializers.FloatField(help_text="The same on the held-out text.")


class FamilyMemberSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    state = serializers.ChoiceField(JobState.choices)
    error = serializers.CharField(allow_blank=True)
    run = serializers.CharField(allow_null=True)
    tokenizer = serializers.CharField(allow_null=True)
    characters = serializers.IntegerField(help_text="Of training text.")
    merges = serializers.IntegerField(help_text="Learned.")
    curve = CurvePointSerializer(many=True)
    cells = MeasurementSerializer(many=True, help_text="On the held-out text of each of `corpora`.")


class FamilySerializer(serializers.Serializer):
    vary = serializers.ChoiceField(Experiment.Vary.choices)
    held_out = serializers.IntegerField()
    corpora = NamedSerializer(many=True)
    members = FamilyMemberSerializer(many=True)


class ResultsSerializer(FamilySerializer):
    finished = serializers.BooleanField(help_text="Until it is, repeat the request.")
    no_worker = serializers.BooleanField()


class TrialSerializer(FamilySerializer):
    is_whole = serializers.BooleanField(help_text="False if only a corpus's start was used.")
    tokens = serializers.ListField(
        child=TokenSerializer(many=True), help_text="Of `text`, for each member."
    )


class ExperimentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Experiment
        fields = ["id", "name", "vary", "held_out", "created_at"]

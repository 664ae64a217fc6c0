"""The table page's choices, and what it shows, for the API."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from ..readers import ReadOptions
from ..readers.encodings import canonical
from ..readers.results import SEPARATORS
from ..readers.table import MAX_COLUMNS


def roles_field(role: serializers.Field, help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=role, required=False, max_length=MAX_COLUMNS, help_text=help_text
    )


class TableChoicesSerializer(serializers.Serializer):
    encoding = serializers.CharField(required=False, allow_blank=True, max_length=40)
    separator = serializers.ChoiceField(list(SEPARATORS), required=False, allow_blank=True)
    first_row = serializers.IntegerField(
        required=False, min_value=0, help_text="Where the table starts, from 1; 0 guesses."
    )
    heading = serializers.BooleanField(
        required=False, allow_null=True, help_text="Whether that row is a heading; null guesses."
    )

    def validate_encoding(self, label: str) -> str:
        if label and not canonical(label):
            raise serializers.ValidationError(_("Use an encoding such as utf-8 or cp1252."))
        return canonical(label)


class SheetChoicesSerializer(TableChoicesSerializer):
    sheet = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False)


def options_in(data: dict[str, Any]) -> ReadOptions:
    """Takes the choices out of a request's validated data."""
    return ReadOptions(**{key: data.pop(key) for key in vars(ReadOptions()) if key in data})


class LayoutSerializer(serializers.Serializer):
    first_row = serializers.IntegerField()
    heading = serializers.BooleanField()
    roles = serializers.ListField(child=serializers.CharField())
    is_sure = serializers.BooleanField(help_text="False if a guess needs checking.")
    separator = serializers.CharField()
    rows = serializers.ListField(help_text="The first rows, each as its number and its cells.")


class SheetSerializer(serializers.Serializer):
    table = LayoutSerializer(source="layout")
    sheet = serializers.CharField(source="title")
    sheets = serializers.ListField(source="titles", child=serializers.CharField())
    encoding = serializers.CharField(source="found.encoding")
    encoding_guessed = serializers.BooleanField(source="found.encoding_guessed")
    notes = serializers.ListField(child=serializers.CharField())

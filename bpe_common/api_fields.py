"""A serializer field for users' text, and a shortcut for validating a request."""

from typing import Any

from django.core.validators import ProhibitNullCharactersValidator
from rest_framework import serializers


class ExactTextField(serializers.CharField):
    """Text exactly as sent: spaces at either end and NUL count, and it may be empty."""

    default_error_messages = {
        "invalid": "Send a string.",
        "max_length": "The text is over the limit of {max_length:,} characters.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, allow_blank=True, **options)
        self.validators = [
            validator
            for validator in self.validators
            if not isinstance(validator, ProhibitNullCharactersValidator)
        ]

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


def validated(serializer: type[serializers.Serializer], data: Any, **options: Any) -> Any:
    """The request's data once `serializer` has accepted it."""
    instance = serializer(data=data, **options)
    instance.is_valid(raise_exception=True)
    return instance.validated_data

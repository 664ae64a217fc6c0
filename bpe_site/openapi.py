"""What the OpenAPI schema says of every operation."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from tokenizers_app.bpe import SPLIT_PATTERNS

SPLIT_RULES = list(SPLIT_PATTERNS)  # named in the settings
_REFUSAL = {
    "type": "object",
    "description": "The cause: in `detail`, or under the name of each field that is wrong.",
    "properties": {"detail": {"type": "string"}},
    "additionalProperties": True,
    "minProperties": 1,
}
_MEANINGS = {
    "4XX": "Refused. What the caller may not see is 404.",
    "503": "The database cannot be reached. Try again in a moment.",
    "507": "The server's disk is full.",
}


class OpaqueIdSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        names = re.findall(r"\{(\w*id)\}", self.path)
        return [OpenApiParameter(name, str, OpenApiParameter.PATH) for name in names]

    def _insert_field_validators(self, field: Any, schema: dict[str, Any]) -> None:
        """Leaves validators off read-only fields: a slug that is only read may be empty."""
        if not field.read_only:
            super()._insert_field_validators(field, schema)


def add_refusals(result: dict[str, Any], **details: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = _REFUSAL
    for operations in result["paths"].values():
        for operation in operations.values():
            for status, meaning in _MEANINGS.items():
                content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
                operation["responses"][status] = {"description": meaning, "content": content}
    return result

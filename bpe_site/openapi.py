"""What the OpenAPI schema says of every operation."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from tokenizers_app.bpe import SPLIT_PATTERNS
from tokenizers_app.models import Tokenizer

SPLIT_RULES = list(SPLIT_PATTERNS)  # named in the settings
_REFUSAL = {
    "type": "object",
    "description": "The cause: in `detail`, or under the name of each field that is wrong.",
    "properties": {"detail": {"type": "string"}},
    "additionalProperties": True,
    "minProperties": 1,
}
_MEANINGS = {
    # Swagger UI does not know that 4XX covers these, and would call each "Undocumented".
    "400": "Something that was sent is wrong.",
    "401": "The route needs a valid token, or a browser that is signed in.",
    "403": "The caller may not do this.",
    "404": "It does not exist, or the caller may not see it.",
    "409": "It cannot be done in its present state.",
    "413": "The request is too large.",
    "429": "Too many requests. `Retry-After` gives the seconds to wait.",
    "4XX": "Refused for another reason.",
    "503": "The site is too busy, or cannot reach its database. Try again in a moment.",
    "507": "The server's disk is full.",
}


class OpaqueIdSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        names = re.findall(r"\{(\w*id)\}", self.path)
        return [OpenApiParameter(name, str, OpenApiParameter.PATH) for name in names]


def allow_empty_slugs(result: dict[str, Any], **details: Any) -> dict[str, Any]:
    """Takes the pattern off read-only fields: a slug that is only read may be empty."""
    for schema in result["components"]["schemas"].values():
        for field in schema.get("properties", {}).values():
            if field.get("readOnly"):
                field.pop("pattern", None)
    return result


def add_refusals(result: dict[str, Any], **details: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = _REFUSAL
    for operations in result["paths"].values():
        for operation in operations.values():
            for status, meaning in _MEANINGS.items():
                content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
                operation["responses"].setdefault(
                    status, {"description": meaning, "content": content}
                )
    return result


def add_examples(result: dict[str, Any], request: Any, **details: Any) -> dict[str, Any]:
    """Gives the first routes that a newcomer tries a request that works on this site as it is."""
    # With no request it is a command that writes the schema, perhaps with no database.
    starter = Tokenizer.objects.filter(starter="stories-en").first() if request else None
    tokenizer, corpus = (starter.pk, starter.corpus_id) if starter else ("ID", "ID")
    text = "the newest thundercat"
    lanes = [{"id": tokenizer}, {"id": tokenizer, "merges": 50}]
    bodies = {
        "corpora/": {"name": "My words", "text": "low low lower newest newest"},
        "runs/": {"corpus": corpus, "merges": 100},
        "compare/": {"text": text, "tokenizers": lanes},
        "explain/": {"text": text, "tokenizers": lanes},
        "tokenizers/{id}/encode/": {"text": text},
        "tokenizers/{id}/decode/": {"ids": list(b"cat")},
    }
    for path, body in bodies.items():
        operation = result["paths"][f"/api/v1/{path}"]["post"]
        operation["requestBody"]["content"]["application/json"]["example"] = body
        for parameter in operation.get("parameters", []):
            if parameter["name"] == "id":
                parameter["example"] = tokenizer
    return result

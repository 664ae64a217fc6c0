"""Random ids for rows, and secret keys that are stored only as a digest."""

import hashlib
import re
import secrets
from typing import Any

from django.db import models

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 12
_POSSIBLE = re.compile(r"[0-9a-z]+")


def new_id() -> str:
    """An id that is short enough for an address and reveals nothing about other rows."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


class IdField(models.CharField):
    """A random primary key that is safe to look up with whatever a caller sent."""

    def __init__(self, *args: Any, **options: Any) -> None:
        options.update(primary_key=True, max_length=_LENGTH, default=new_id, editable=False)
        super().__init__(*args, **options)

    def get_prep_value(self, value: Any) -> Any:
        # Database drivers raise on NUL and lone surrogates; such an id just matches no row.
        value = super().get_prep_value(value)
        return value if value is None or _POSSIBLE.fullmatch(value) else "?"


def new_key() -> str:
    return secrets.token_hex(20)


def digest(key: str) -> str:
    # Keys are long and random, so a slow, salted hash would add nothing.
    return hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()

"""Hashing passwords without keeping the rest of the room waiting."""

import os

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from bpe_common.costs import Aside

_hashing = Aside(os.cpu_count() or 1)


class PatientHasher(PBKDF2PasswordHasher):
    """Django's own hash. It is slow on purpose, and a class signs in all at once."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _hashing():
            return super().encode(password, salt, iterations)

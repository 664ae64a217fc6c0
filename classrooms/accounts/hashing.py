"""Hashing passwords without keeping the rest of the room waiting."""

import os

from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher

from bpe_common.costs import Aside

_hashing = Aside(os.cpu_count() or 1)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id as OWASP advises. Django's own costs are too much for a class that joins at once."""

    time_cost = 2
    memory_cost = 19 * 1024  # KiB
    parallelism = 1


class PatientHasher(PBKDF2PasswordHasher):
    """Version 1's hash, which is far slower. An account keeps it until its next sign-in."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _hashing():
            return super().encode(password, salt, iterations)

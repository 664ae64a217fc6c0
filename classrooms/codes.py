"""Join codes, which are read off a wall and typed on a phone."""

import secrets
import unicodedata

# No 0, O, 1, I or L to confuse, and no vowels to spell a word.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def as_code(typed: str) -> str:
    """A typed code in its stored form: case, spaces and dashes make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()

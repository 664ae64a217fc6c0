"""Codes that people read off a wall or a slip: join codes and the passwords on slips."""

import secrets
import unicodedata

# No 0, O, 1, I or L, and no vowels to spell a word.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def as_code(typed: str) -> str:
    """A typed code in its stored form: case, spaces and dashes make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def as_slip_password(typed: str) -> str:
    """What was typed, spelled as a slip prints it. Empty if no slip could have it."""
    code = as_code(typed)
    is_code = len(code) == LENGTH and set(code) <= set(ALPHABET)
    return f"{code[:4]}-{code[4:]}".lower() if is_code else ""

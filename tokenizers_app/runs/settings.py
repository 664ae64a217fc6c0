"""What a run may be asked to do."""

from dataclasses import dataclass, fields
from typing import Self

from django.conf import settings
from django.core.exceptions import ValidationError

from ..bpe import Rules
from ..engines import refusals_as
from ..models import TrainingRun

MAX_HELD_OUT = 50
MAX_CHARACTERS = 10**12
MAX_MIN_COUNT = 1_000_000_000
MAX_SPECIAL_TOKENS = 256
MAX_SPECIAL_TOKEN_LENGTH = 100


@dataclass(frozen=True)
class RunSettings:
    merges: int
    split: str = "gpt2"
    min_count: int = 2
    lowercase: bool = False
    normalize: str = "none"
    special_tokens: tuple[str, ...] = ()
    held_out: int = 0  # percent, from the end of the corpus
    max_characters: int | None = None  # of training text
    mix_percent: int | None = None  # of the training text that comes from a second corpus

    def __post_init__(self) -> None:
        _require_between("min_count", self.min_count, 1, MAX_MIN_COUNT)
        _require_between("held_out", self.held_out, 0, MAX_HELD_OUT)
        _require_between("max_characters", self.max_characters, 1, MAX_CHARACTERS)
        _require_between("mix_percent", self.mix_percent, 0, 100)
        if len(self.special_tokens) > MAX_SPECIAL_TOKENS or any(
            len(token) > MAX_SPECIAL_TOKEN_LENGTH for token in self.special_tokens
        ):
            message = (
                f"A run takes at most {MAX_SPECIAL_TOKENS} special tokens, "
                f"each of at most {MAX_SPECIAL_TOKEN_LENGTH} characters."
            )
            raise ValidationError({"special_tokens": message})
        with refusals_as():
            self.rules()

    @classmethod
    def of(cls, run: TrainingRun) -> Self:
        values = {field.name: getattr(run, field.name) for field in fields(cls)}
        values["special_tokens"] = tuple(run.special_tokens)
        return cls(**values)

    def require_within_limit(self) -> None:
        """Refuses more merges than the site allows. Starters and earlier runs are not checked."""
        _require_between("merges", self.merges, 0, settings.BPE_MAX_MERGES)

    def rules(self) -> Rules:
        return Rules(self.special_tokens, self.normalize, self.lowercase, self.split)


def _require_between(field: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise ValidationError({field: f"Choose a number from {least:,} to {most:,}."})

"""The text a tokenizer was trained on, for those who may read it."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field

from cachetools import TTLCache, cached

from classrooms.models import Visitor
from tokenizers_app.corpora.text import TextGoneError, read_text
from tokenizers_app.models import Tokenizer
from tokenizers_app.runs.history import may_read_training_text, training_uses

# It is read while a request waits, so only the start of a larger text is used.
SAMPLE_CHARACTERS = 5_000_000
_CACHED_CHARACTERS = 6 * SAMPLE_CHARACTERS  # six lanes of the largest, or many classes' texts


@dataclass(frozen=True)
class TrainingText:
    """A tokenizer's training text. It is hashed by its tokenizer, so it can be a cache's key."""

    tokenizer_id: str
    documents: tuple[str, ...] = field(compare=False, repr=False)
    cut_at: int | None = field(compare=False)  # in characters; None when this is all of it

    @property
    def is_whole(self) -> bool:
        return self.cut_at is None


def training_text(tokenizer: Tokenizer, user: Visitor) -> TrainingText | None:
    """The training text; None for an import, or if any of it is deleted or hidden from the user."""
    if not may_read_training_text(user, tokenizer):
        return None
    try:
        return _read(tokenizer)
    except TextGoneError:
        return None


@cached(
    TTLCache(_CACHED_CHARACTERS, ttl=600, getsizeof=lambda text: sum(map(len, text.documents))),
    key=lambda tokenizer: tokenizer.pk,
    condition=threading.Condition(),
)
def _read(tokenizer: Tokenizer) -> TrainingText:
    is_whole = (tokenizer.trained_characters or 0) <= SAMPLE_CHARACTERS
    return TrainingText(
        tokenizer.pk, tuple(_sample(tokenizer)), None if is_whole else SAMPLE_CHARACTERS
    )


def _sample(tokenizer: Tokenizer) -> Iterator[str]:
    room = SAMPLE_CHARACTERS
    for use in training_uses(tokenizer.pk).select_related("document"):
        text = "".join(read_text(use.document, use.start, min(use.stop, use.start + room)))
        yield text
        room -= len(text)
        if room <= 0:
            return

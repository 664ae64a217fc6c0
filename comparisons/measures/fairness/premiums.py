"""How many tokens each language needs for the same passage, and why. See docs/measures.md."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError

from tokenizers_app.engines import refusals_as

from ...lanes import Lane
from .passages import Passage


@dataclass(frozen=True)
class Premium:
    """One language's tokens for a passage, against those of the reference language."""

    language: str
    tokens: int
    chunks: int
    unknown_tokens: int
    reference_tokens: int

    @property
    def premium(self) -> float:
        return self.tokens / self.reference_tokens

    @property
    def split_share(self) -> float:
        """The part of the premium that the split rule causes, which no corpus could lower."""
        return self.chunks / self.reference_tokens

    @property
    def corpus_share(self) -> float:
        """The part of the premium that more merges for this language could take away."""
        return (self.tokens - self.chunks) / self.reference_tokens


def reference_language(passage: Passage, wanted: str = "") -> str:
    """The language asked for; by default English, or else the first."""
    languages = {language.casefold(): language for language in passage.translations}
    if not wanted:
        return languages.get("english") or next(iter(passage.translations))
    if wanted.casefold() not in languages:
        message = f"“{passage.name}” is in {', '.join(passage.translations)}. Choose one of them."
        raise ValidationError({"reference": message})
    return languages[wanted.casefold()]


def premiums(lane: Lane, passage: Passage, reference: str) -> list[Premium]:
    """Every language of the passage, the dearest first."""
    with refusals_as("tokenizers"):
        counts = {language: _count(lane, text) for language, text in passage.translations.items()}
    reference_tokens = counts[reference][0]
    if not reference_tokens:
        message = f"“{lane.tokenizer.name}” gives no tokens for {reference}. Choose another."
        raise ValidationError({"reference": message})
    found = [Premium(language, *count, reference_tokens) for language, count in counts.items()]
    return sorted(found, key=lambda one: (-one.tokens, one.language))


def _count(lane: Lane, text: str) -> tuple[int, int, int]:
    """Tokens, chunks and unknown tokens."""
    ids, unknown = lane.engine.encode(text, lane.merges), lane.engine.unknown_id
    return len(ids), lane.engine.chunk_count(text), 0 if unknown is None else ids.count(unknown)

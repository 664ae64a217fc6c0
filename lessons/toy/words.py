"""Reading and writing `low ×5, lower ×2`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from tokenizers_app.bpe.reference import Chunk, to_chunks

from ..markup.mistakes import WritingError

FIRST_WORDS = "low ×5, lower ×2, newest ×6"
MOST_WORDS = 30
_LONGEST_WORD = 40  # bytes
# The second x is Cyrillic.
_WORD = re.compile(r"([^\s,×]+?)(?:(?:\s*[×✕*]\s*|\s+[xXхХ]\s*)([0-9]+))?(?=[\s,]|$)")

Rule = Literal["whitespace", "gpt2", "cl100k", "o200k", "none"]


def read_words(text: str) -> Counter[str]:
    """The words with their `×N`, `x N` or `*N`, else 1. Its errors finish “The words must be”."""
    words: Counter[str] = Counter()
    if len(text) > 2_000:
        raise WritingError("2,000 characters at most")
    for word, times in _WORD.findall(text):
        if len(word.encode()) > _LONGEST_WORD:
            raise WritingError(f"short: “{word[:12]}…” is over {_LONGEST_WORD} bytes")
        if len(times) > 4 or (times and not int(times)):
            raise WritingError("counted from ×1 to ×9999")
        words[word] += int(times or 1)
    if not 0 < len(words) <= MOST_WORDS:
        raise WritingError(f"from 1 to {MOST_WORDS} different ones, such as {FIRST_WORDS}")
    return words


def checked_words(text: str) -> str:
    read_words(text)
    return text


def written(words: Mapping[str, int]) -> str:
    return ", ".join(f"{word} ×{times}" for word, times in words.items())


def chunks_of(words: Mapping[str, int], rule: str = "whitespace") -> Counter[Chunk]:
    """The words' chunks. Each word is a document of its own, so no space is counted."""
    chunks: Counter[Chunk] = Counter()
    for word, times in words.items():
        for chunk in to_chunks(word, rule):
            chunks[chunk] += times
    return chunks

"""The two simple tokenizers that BPE lies between: one token a character, and one a word."""

import threading
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import regex
from cachetools import LRUCache, cached

from tokenizers_app.bpe import Token, Trace

from .training_text import TrainingText

UNKNOWN_ID = 0

_UNITS = {
    "characters": regex.compile(r"(?s)."),
    # A word, or one sign that is not white space. White space only separates.
    "words": regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*|(?=\S)\X"),
}


class Baseline:
    """A character or word tokenizer. Ids go by frequency; what the documents lack is unknown."""

    def __init__(self, kind: str, documents: Iterable[str]) -> None:
        self._unit = _UNITS[kind]
        counts: Counter[str] = Counter()
        for document in documents:
            counts.update(document if kind == "characters" else self._unit.findall(document))
        self._units = ["<unknown>", *sorted(counts, key=lambda unit: (-counts[unit], unit))]
        self._ids = {unit: unit_id for unit_id, unit in enumerate(self._units)}

    @property
    def vocab_size(self) -> int:
        return len(self._units)

    def token_bytes(self, token_id: int) -> bytes:
        return self._units[token_id].encode()

    def token_text(self, token_id: int) -> str:
        return self._units[token_id]

    def tokens(self, text: str) -> list[Token]:
        offsets = list(accumulate((len(character.encode()) for character in text), initial=0))
        return [
            Token(self._ids.get(unit[0], UNKNOWN_ID), offsets[unit.start()], offsets[unit.end()])
            for unit in self._unit.finditer(text)
        ]

    def trace(self, text: str) -> Trace:
        leaves = self.tokens(text)
        return Trace(leaves, list(range(len(leaves))), [])


@cached(
    LRUCache(2_000_000, getsizeof=lambda baseline: baseline.vocab_size + 10_000),
    condition=threading.Condition(),
)
def baseline_for(kind: str, text: TrainingText) -> Baseline:
    return Baseline(kind, text.documents)

"""What a tokenizer's training text says about a pair."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache, cached

from tokenizers_app.bpe import BaseTokenizer, count_chunks, prepare_text

from ..training_text import TrainingText
from .lane_cuts import whole_characters

_EXCERPTS = 3
_CONTEXT_CHARACTERS = 28
_WINDOW_BYTES = 400
_GLANCE_BYTES = 16
_TRIES = 300


@dataclass(frozen=True)
class Excerpt:
    before: str
    match: str
    after: str


class PairCounts:
    """How often each pair of tokens stands in the text once `merges` merges are applied."""

    def __init__(self, engine: BaseTokenizer, text: TrainingText, merges: int) -> None:
        assert engine.rules
        counted = count_chunks(text.documents, engine.rules).most_common()
        chunks = [chunk for chunk, _ in counted]
        self._size = engine.vocab_size
        lengths = np.array([_width(engine, token) for token in range(self._size)])
        ids = np.array(engine.encode_chunks(chunks, merges), dtype=np.int64)
        chunk_of = np.searchsorted(np.cumsum(list(map(len, chunks))), np.cumsum(lengths[ids]))
        inside = chunk_of[:-1] == chunk_of[1:]
        weights = np.array([count for _, count in counted])[chunk_of[1:][inside]]
        pairs = (ids[:-1] * self._size + ids[1:])[inside]
        self._pairs, which = np.unique(pairs, return_inverse=True)
        self._counts = np.bincount(which, weights)

    def count(self, left: int, right: int) -> int:
        pair = left * self._size + right
        at = np.searchsorted(self._pairs, pair)
        return int(self._counts[at]) if at < len(self._pairs) and self._pairs[at] == pair else 0


def _width(engine: BaseTokenizer, token_id: int) -> int:
    """The bytes of text that a token covers, of which an end-of-word mark covers none."""
    size, mark = len(engine.token_bytes(token_id)), engine.marks.end
    return size - len(mark.encode()) if mark and engine.stands_for(token_id).ends_word else size


@cached(LRUCache(8), key=lambda _, text, merges: (text, merges), condition=threading.Condition())
def pair_counts(engine: BaseTokenizer, text: TrainingText, merges: int) -> PairCounts:
    return PairCounts(engine, text, merges)


def excerpts(
    engine: BaseTokenizer, text: TrainingText, pair: tuple[bytes, bytes], merges: int
) -> list[Excerpt]:
    """Places where the pair stands as two tokens of one chunk after `merges` merges."""
    assert engine.rules
    wanted, found, tries = b"".join(pair).removesuffix(engine.marks.end.encode()), [], 0
    for document in text.documents:
        data = prepare_text(document, engine.rules).encode()
        at = data.find(wanted)
        while at >= 0:
            # Most places fail, and a narrow look shows it for a tenth of the work.
            margins = (_GLANCE_BYTES, _WINDOW_BYTES)
            if fits := all(_stands_at(engine, data, at, pair, merges, each) for each in margins):
                found.append(_excerpt(data, at, at + len(wanted)))
            tries += 1
            if len(found) == _EXCERPTS or tries == _TRIES:
                return found
            # Excerpts that overlap would say the same thing twice.
            at = data.find(wanted, at + (2 * _CONTEXT_CHARACTERS if fits else 1))
    return found


def _stands_at(
    engine: BaseTokenizer, data: bytes, at: int, pair: tuple[bytes, bytes], merges: int, margin: int
) -> bool:
    start, stop = _around(data, at, at + len(b"".join(pair)), margin)
    trace = engine.trace(data[start:stop].decode(), allow_special=True)
    middle = at - start + len(pair[0])
    spans = {(token.start, engine.spelling(token.id)) for token in trace.tokens(merges)}
    chunk_edges = {trace.leaves[first].start for first in trace.chunk_starts}
    wanted = {(middle - len(pair[0]), pair[0]), (middle, pair[1])}
    return wanted <= spans and middle not in chunk_edges


def _excerpt(data: bytes, start: int, stop: int) -> Excerpt:
    start, stop = _around(data, start, stop, 0)
    first, last = _around(data, start, stop, _WINDOW_BYTES)
    return Excerpt(
        data[first:start].decode()[-_CONTEXT_CHARACTERS:],
        data[start:stop].decode(),
        data[stop:last].decode()[:_CONTEXT_CHARACTERS],
    )


def _around(data: bytes, start: int, stop: int, margin: int) -> tuple[int, int]:
    """The stretch with a margin on either side, widened to whole characters."""
    return whole_characters(data, max(0, start - margin), min(len(data), stop + margin))

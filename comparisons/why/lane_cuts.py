"""Where one lane cuts a text, indexed for questions about a single place in it."""

import threading
import weakref
from dataclasses import dataclass
from itertools import pairwise

from cachetools import LRUCache, cached

from tokenizers_app.bpe import BaseTokenizer, Family, families

from ..lanes import Lane


@dataclass(frozen=True)
class LearnedMerge:
    rank: int
    left: bytes
    right: bytes
    count: int | None


class LaneCuts:
    """A lane's cuts. A *gap* is the place between two leaves, numbered as the leaf after it."""

    def __init__(self, lane: Lane, text: str, allow_special: bool) -> None:
        self.lane = lane
        trace = lane.engine.trace(text, allow_special)
        tokens = trace.tokens(lane.merges)
        self.leaves = trace.leaves
        self.chunk_starts = set(trace.chunk_starts)
        self.ends = {token.end for token in tokens}
        self.inside = {at for token in tokens for at in range(token.start + 1, token.end)}
        # Tokens from one normalised character share its span, so an edge may lie inside another.
        edges = self.ends | {token.start for token in tokens}
        self.cuts = edges - self.inside - {0, len(text.encode())}
        self.gaps = {
            right.start: gap
            for gap, (left, right) in enumerate(pairwise(trace.leaves), 1)
            if left.end == right.start
        }
        self.neighbours = {b.start: (a, b) for a, b in pairwise(tokens) if a.end == b.start}
        self._closers = {part.first: f for f in families(trace) for part in f.parts[1:]}
        whole = {token.id: token.text.encode() for token in lane.engine.added_tokens}
        self.found_whole = {
            offset: whole[leaf.id]
            for leaf in trace.leaves
            if leaf.id in whole
            for offset in range(leaf.start, leaf.end + 1)
        }

    def closer(self, gap: int) -> Family | None:
        """The join that closes the gap, even if the lane's slider stops short of it."""
        return self._closers.get(gap)

    def spelled(self, first: int, stop: int) -> bytes:
        return b"".join(self.lane.spelling(leaf.id) for leaf in self.leaves[max(first, 0) : stop])

    def merge_of(self, family: Family) -> LearnedMerge | None:
        if len(family.parts) > 2:
            return None
        left, right = (self.lane.spelling(part.id) for part in family.parts)
        return self.learned(left, right, limit=family.rank + 1)

    def learned(self, left: bytes, right: bytes, limit: int) -> LearnedMerge | None:
        """The tokenizer's merge of this pair, if it is among the first `limit`."""
        engine = self.lane.engine
        rank = _ranks(engine).get((left, right), limit)
        if rank >= limit:
            return None
        return LearnedMerge(rank, left, right, engine.steps[rank].occurrences)


@cached(LRUCache(8), key=weakref.ref, lock=threading.Lock())  # weak, so that it can be freed
def _ranks(engine: BaseTokenizer) -> dict[tuple[bytes, bytes], int]:
    return {pair: rank for rank, pair in reversed(list(enumerate(engine.merges)))}

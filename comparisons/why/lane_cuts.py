"""Where one lane cuts a text, indexed for questions about a single place in it."""

import threading
import unicodedata
import weakref
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from tokenizers_app.bpe import (
    BaseTokenizer,
    BestPaths,
    Family,
    Lack,
    LongestPiece,
    Token,
    Trace,
)

from ..lanes import Lane
from .indexes import Places, closers, count_below, marked, table, touching

_QUOTED_BYTES = 48


@dataclass(frozen=True)
class LearnedMerge:
    rank: int
    left: bytes
    right: bytes
    count: int | None


@dataclass(frozen=True)
class LostText:
    """Text that a lane cannot spell with its pieces."""

    text: bytes  # as it was typed, or the start of that
    token: bytes  # what stands in its place
    cause: Lack
    lacks: bytes | None


class LaneCuts:
    """A lane's cuts. A *gap* is the place between two leaves, numbered as the leaf after it.

    Two lanes of the longest text have to fit in memory together, so it keeps arrays.
    """

    def __init__(self, lane: Lane, text: str, allow_special: bool) -> None:
        self.lane, self._text, self._allow_special = lane, text, allow_special
        self._source = text.encode()
        engine = self.engine = lane.engine
        trace = engine.trace(text, allow_special)
        self._tokens = table(trace.tokens(lane.merges))
        self._choices = engine.choices(text, cast(Any, self._tokens), lane.merges, allow_special)
        # An import with no slider uses all its merges, and its own trace does not show them.
        self.is_replayed = engine.method == "merges" and not engine.has_steps
        self.merges = len(engine.known_merges) if self.is_replayed else lane.merges
        if self.is_replayed:
            trace = engine.trace_merges(text, allow_special)
        self._index_leaves(trace)
        self._index_tokens(self._tokens)

    def _index_leaves(self, trace: Trace) -> None:
        size, leaves = len(self._source) + 1, table(trace.leaves)
        self._leaves, self._closers = leaves, closers(trace)
        self.gaps = Places(touching(leaves, size), int)
        firsts = np.array(trace.chunk_starts, int)
        self.chunk_starts = marked(np.bincount(firsts) > 0)
        self._chunk_offsets = leaves[firsts, 1]
        self.chunk_ends = marked(np.bincount(leaves[firsts - 1, 2]) > 0)
        whole = {token.id: token.text.encode() for token in self.engine.added_tokens}
        if (unknown := self.engine.unknown_id) is not None:
            whole[unknown] = self.lane.spelling(unknown)
        self.found_whole = {
            offset: whole[leaf.id]
            for leaf in trace.leaves
            if leaf.id in whole and not self._is_lost(leaf)
            for offset in range(leaf.start, leaf.end + 1)
        }

    def _index_tokens(self, tokens: NDArray[np.int32]) -> None:
        size = len(self._source) + 1
        starts, ends = (np.bincount(tokens[:, side], minlength=size) for side in (1, 2))
        wide = tokens[tokens[:, 1] < tokens[:, 2]]
        opened, closed = (np.bincount(at, minlength=size) for at in (wide[:, 1] + 1, wide[:, 2]))
        inside = np.cumsum(opened - closed) > 0
        # Tokens from one normalised character share its span, so an edge may lie inside another.
        cuts = (starts + ends > 0) & ~inside
        cuts[[0, -1]] = False
        self.inside, self.cuts = marked(inside), marked(cuts)
        self.uncovered = marked(np.cumsum(starts - ends)[:-1] == 0)
        self._starts = tokens[:, 1].copy()
        self.neighbours = Places(
            touching(tokens, size),
            lambda at: [*map(Token._make, tokens[at - 1 : at + 1].tolist())],
        )

    @cached_property
    def split_steps(self) -> dict[int, str]:
        return self.lane.engine.split_steps(self._text, self._allow_special)

    def closer(self, gap: int) -> Family | None:
        """The join that closes the gap, even if the lane's slider stops short of it."""
        return self._closers.get(gap)

    def choice(self, offset: int) -> LongestPiece | BestPaths | None:
        return None if self.engine.method == "merges" else self._choices.at(offset)

    def token_across(self, offset: int) -> Token:
        return Token._make(self._tokens[count_below(self._starts, offset) - 1].tolist())

    def next_chunk(self, offset: int) -> int:
        """The offset of the first chunk from here on, or of the text's end."""
        at = count_below(self._chunk_offsets, offset)
        return self._chunk_offsets.item(at) if at < len(self._chunk_offsets) else len(self._source)

    def lost(self, token: Token) -> LostText | None:
        if not self._is_lost(token):
            return None
        why, text = self._choices.unspelled(token), self._quoted(token.start, token.end)
        return LostText(text, self.lane.spelling(token.id), why.cause, why.piece)

    def dropped(self, offset: int) -> bytes | None:
        """The text on either side of the offset that no token covers."""
        start = end = offset
        while start - 1 in self.uncovered and offset - start < _QUOTED_BYTES:
            start -= 1
        while end in self.uncovered and end - start <= _QUOTED_BYTES:
            end += 1
        return self._source[start:end] or None

    def whole_character(self, offset: int) -> bytes | None:
        """The character that the offset is inside, if the lane starts from that and not bytes."""
        start, end = self._character(offset)
        if start == offset or offset in self.gaps:
            return None
        return None if self.engine.cuts_characters else self._source[start:end]

    def lone_punctuation(self, offset: int) -> bytes | None:
        """The punctuation mark beside the offset, if it is a chunk of its own."""
        for start, end in (self._character(offset), self._character(offset - 1)):
            sign = self._source[start:end]
            is_alone = self.next_chunk(start) == start and end in self.chunk_ends
            if is_alone and unicodedata.category(sign.decode()).startswith("P"):
                return sign
        return None

    def edges_of(self, merge: LearnedMerge, gap: int) -> tuple[int, int] | None:
        """The gaps before and after the merge's pair, if the leaves around this gap spell it."""
        first, stop, left, right = gap, gap, b"", b""
        while len(left) < len(merge.left) and first > 0:
            first -= 1
            left = self.lane.spelling(self._leaves.item(first, 0)) + left
        while len(right) < len(merge.right) and stop < len(self._leaves):
            right += self.lane.spelling(self._leaves.item(stop, 0))
            stop += 1
        return (first, stop) if (left, right) == (merge.left, merge.right) else None

    def merge_of(self, family: Family) -> LearnedMerge | None:
        if len(family.parts) > 2:
            return None
        left, right = (self.lane.spelling(part.id) for part in family.parts)
        return self.learned(left, right, limit=family.rank + 1)

    def learned(self, left: bytes, right: bytes, limit: int) -> LearnedMerge | None:
        """The tokenizer's merge of this pair, if it is among the first `limit`."""
        hashes = _pair_hashes(self.engine)[:limit]
        for rank in np.flatnonzero(hashes == hash((left, right))).tolist():
            if _pair_at(self.engine, rank) == (left, right):
                return LearnedMerge(rank, left, right, self.engine.known_merges[rank].occurrences)
        return None

    def _is_lost(self, token: Token) -> bool:
        if token.id != self.engine.unknown_id:
            return token.id in self._choices.byte_ids
        name = self.lane.spelling(token.id)  # which a text may hold as it holds any other
        return token.end - token.start != len(name) or not self._source.startswith(
            name, token.start
        )

    def _character(self, offset: int) -> tuple[int, int]:
        return whole_characters(self._source, offset, offset + 1)

    def _quoted(self, start: int, end: int) -> bytes:
        if end - start <= _QUOTED_BYTES:
            return self._source[start:end]
        return self._source[start : self._character(start + _QUOTED_BYTES)[0]] + "…".encode()


def whole_characters(data: bytes, start: int, stop: int) -> tuple[int, int]:
    """A stretch of UTF-8, widened until it cuts through no character."""
    while data[start] & 0xC0 == 0x80:
        start -= 1
    while stop < len(data) and data[stop] & 0xC0 == 0x80:
        stop += 1
    return start, stop


def _pair_at(engine: BaseTokenizer, rank: int) -> tuple[bytes, bytes]:
    step = engine.known_merges[rank]
    return engine.spelling(step.left), engine.spelling(step.right)


@cached(LRUCache(256), key=weakref.ref, lock=threading.Lock())  # weak, so that it can be freed
def _pair_hashes(engine: BaseTokenizer) -> NDArray[np.int64]:
    """By rank. It is far smaller than a dict, so a process can keep one for every class."""
    ranks = range(len(engine.known_merges))
    return np.array([hash(_pair_at(engine, rank)) for rank in ranks], np.int64)

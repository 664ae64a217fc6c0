"""Where one lane cuts a text, indexed for questions about a single place in it."""

import threading
import weakref
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from tokenizers_app.bpe import BaseTokenizer, Family, Part, Token, Trace, families

from ..lanes import Lane

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class LearnedMerge:
    rank: int
    left: bytes
    right: bytes
    count: int | None


class Places(Mapping[int, _Value]):
    """A dict of offsets or gaps, at a twentieth of the memory. It makes values when asked."""

    def __init__(self, rows: NDArray[Any], value: Callable[[int], _Value]) -> None:
        """`rows` holds, for each place, what to pass to `value`, or -1 for none."""
        self.rows, self._value = rows, value

    def __contains__(self, place: Any) -> bool:
        return 0 <= place < len(self.rows) and self.rows.item(place) >= 0

    def __getitem__(self, place: int) -> _Value:
        if place not in self:
            raise KeyError(place)
        return self._value(self.rows.item(place))

    def __iter__(self) -> Iterator[int]:
        return iter(np.flatnonzero(self.rows >= 0).tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.rows >= 0))


def _marked(mask: NDArray[np.bool_]) -> Places[int]:
    return Places(mask.astype(np.int8) - 1, int)


def _table(tokens: Sequence[Token]) -> NDArray[np.int32]:
    return np.fromiter(chain.from_iterable(tokens), np.int32, 3 * len(tokens)).reshape(-1, 3)


def _touching(tokens: NDArray[np.int32], size: int) -> NDArray[np.int32]:
    """For each offset at which one token ends and the next starts, that next one's number."""
    rows = np.full(size, -1, np.int32)
    later = np.flatnonzero(tokens[:-1, 2] == tokens[1:, 1]) + 1
    rows[tokens[later, 1]] = later
    return rows


def _closers(trace: Trace) -> Places[Family]:
    """For each gap, the join that closes it."""
    rows = np.full(len(trace.leaves) + 1, -1, np.int32)
    packed = array("i")
    for rank, token, parts in families(trace):
        for part in parts[1:]:
            rows[part.first] = len(packed)
        packed.extend(chain((rank, len(parts)), token, *parts))

    def family(at: int) -> Family:
        rank, count = packed[at : at + 2]
        token, *parts = (Part(*packed[i : i + 3]) for i in range(at + 2, at + 5 + 3 * count, 3))
        return Family(rank, token, tuple(parts))

    return Places(rows, family)


class LaneCuts:
    """A lane's cuts. A *gap* is the place between two leaves, numbered as the leaf after it.

    Two lanes of the longest text have to fit in memory together, so it keeps arrays.
    """

    def __init__(self, lane: Lane, text: str, allow_special: bool) -> None:
        self.lane, self._text, self._allow_special = lane, text, allow_special
        size = len(text.encode()) + 1
        trace = lane.engine.trace(text, allow_special)
        self._leaves, tokens = _table(trace.leaves), _table(trace.tokens(lane.merges))
        self._closers = _closers(trace)
        self.chunk_starts = _marked(np.bincount(np.array(trace.chunk_starts, int)) > 0)
        starts, ends = (np.bincount(tokens[:, side], minlength=size) for side in (1, 2))
        wide = tokens[tokens[:, 1] < tokens[:, 2]]
        opened, closed = (np.bincount(at, minlength=size) for at in (wide[:, 1] + 1, wide[:, 2]))
        inside = np.cumsum(opened - closed) > 0
        # Tokens from one normalised character share its span, so an edge may lie inside another.
        cuts = (starts + ends > 0) & ~inside
        cuts[[0, -1]] = False
        self.ends, self.inside, self.cuts = _marked(ends > 0), _marked(inside), _marked(cuts)
        self.gaps = Places(_touching(self._leaves, size), int)
        self.neighbours = Places(
            _touching(tokens, size),
            lambda at: [*map(Token._make, tokens[at - 1 : at + 1].tolist())],
        )
        whole = {token.id: token.text.encode() for token in lane.engine.added_tokens}
        self.found_whole = {
            offset: whole[leaf.id]
            for leaf in trace.leaves
            if leaf.id in whole
            for offset in range(leaf.start, leaf.end + 1)
        }

    @cached_property
    def split_steps(self) -> dict[int, str]:
        return self.lane.engine.split_steps(self._text, self._allow_special)

    def closer(self, gap: int) -> Family | None:
        """The join that closes the gap, even if the lane's slider stops short of it."""
        return self._closers.get(gap)

    def spelled(self, first: int, stop: int) -> bytes:
        return b"".join(map(self.lane.spelling, self._leaves[max(first, 0) : stop, 0].tolist()))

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

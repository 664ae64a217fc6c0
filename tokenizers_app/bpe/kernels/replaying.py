"""`encode` of the reference: in each chunk, join the pair of lowest rank until none is left.

Short chunks go in the rows of `abreast.py`. For the others, and to record the joins, a tournament
tree over the chunk's entries holds the least at its root. So a chunk of n takes n log n steps
however it is spelled.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..merges import Merge
from .abreast import LONGEST, ROWS, Rows, empty_rows, replay_rows, write_row
from .chunks import Chunks, pack
from .compiling import Array, inline, kernel
from .distinct import ABSENT, DistinctChunks
from .pairs import NO_ENTRY, PART, Pairs, entry_of, key_of, pairs_of, place_in, rank_in

_USED = np.dtype([("tokens", np.int64), ("joins", np.int64)])
_SPARE = 8  # places at the end of an array of tokens, since at least so many are copied at once
# Joins jump all over a long chunk, so it is replayed in windows that fit the processor's cache.
# The tokens in a window's last bytes may depend on what follows, and are left to the next.
_WINDOW, _MARGIN = 8192, 512


class _Work(NamedTuple):
    limit: int  # merges of this rank or more are not used
    window: int
    margin: int
    parts: Array
    tree: Array  # of entries
    tokens: Array
    joins: Array  # rows in the order of `Join`; it has none if they are not wanted
    used: Array  # a single record


class Replayed(NamedTuple):
    tokens: Array
    offsets: Array  # chunk `i` became `tokens[offsets[i]:offsets[i + 1]]`
    joins: Array


class MergeTable:
    def __init__(
        self, steps: Sequence[Merge], byte_ids: Sequence[int], whole_chunks: Mapping[bytes, int]
    ) -> None:
        self._pairs = pairs_of(steps)
        self._byte_ids = np.array(byte_ids, np.int32)
        self._whole_chunks = DistinctChunks()
        self._whole_chunks.add(pack(whole_chunks))
        self._whole_ids = np.array([*whole_chunks.values(), ABSENT], np.int64)

    def encode(self, batches: Iterable[Chunks], limit: int) -> Array:
        """Replays each distinct chunk once, with the merges of rank below `limit`."""
        distinct = DistinctChunks()
        numbers = [distinct.add(chunks) for chunks in batches]
        tokens, offsets, _ = self._replay_bytes(distinct.chunks, limit, with_joins=False)
        total = distinct.counts.dot(offsets[1:] - offsets[:-1])
        ids, size = np.empty(total + _SPARE, np.int32), 0
        for batch in numbers:
            size = _spell_out(batch, tokens, offsets, ids, size)
        return ids[:size]

    def joins(self, chunks: Chunks) -> Array:
        return self._replay_bytes(chunks, len(self._pairs.ids), with_joins=True).joins

    def _replay_bytes(self, chunks: Chunks, limit: int, with_joins: bool) -> Replayed:
        wholes = None
        if len(self._whole_ids) > 1 and limit == len(self._pairs.ids):
            wholes = self._whole_ids[self._whole_chunks.find(chunks)]
        ids = np.empty(chunks.ends[-1] if len(chunks.ends) else 0, np.int32)
        _translate(chunks.data, self._byte_ids, ids)  # NumPy would first widen each byte to eight.
        return self.replay(Chunks(ids, chunks.starts, chunks.ends), limit, with_joins, wholes)

    def replay(
        self, chunks: Chunks, limit: int, with_joins: bool, wholes: Array | None = None
    ) -> Replayed:
        """Here the chunks' data are ids, in 32 bits."""
        count = len(chunks.starts)
        size, longest = len(chunks.data), (chunks.ends - chunks.starts).max(initial=0)
        if wholes is None:
            wholes = np.full(count, ABSENT, np.int64)
        work = _Work(
            limit=limit,
            window=size if with_joins else _WINDOW,
            margin=_MARGIN,
            parts=np.empty(longest, PART),
            tree=np.empty(2 * longest, np.int64),
            tokens=np.empty(size + _SPARE, np.int32),
            joins=np.empty((size if with_joins else 0, 4), np.int64),
            used=np.zeros(1, _USED),
        )
        offsets = np.zeros(count + 1, np.int64)
        _replay_chunks(self._pairs, work, empty_rows(), chunks, wholes, offsets)
        return Replayed(work.tokens, offsets, work.joins[: work.used[0]["joins"]])


@kernel
def _translate(data: Array, byte_ids: Array, ids: Array) -> None:
    for at in range(len(ids)):
        ids[at] = byte_ids[data[at]]


@kernel
def _replay_chunks(
    pairs: Pairs, work: _Work, rows: Rows, chunks: Chunks, wholes: Array, offsets: Array
) -> None:
    """Write each chunk's tokens, and in `offsets` where they end."""
    used, in_rows = work.used[0], not len(work.joins)
    for index in range(len(chunks.starts)):
        start, end, window = chunks.starts[index], chunks.ends[index], work.window
        if in_rows and index % ROWS == 0:
            replay_rows(pairs, rows, chunks, index, work.limit)
        if in_rows and end - start <= LONGEST:
            used.tokens = write_row(rows, index % ROWS, work.tokens, used.tokens)
        else:
            while not _replay_in_windows(pairs, work, chunks.data, start, end, window):
                used.tokens, window = offsets[index], end - start
        if wholes[index] != ABSENT and used.tokens > offsets[index] + 1:
            work.tokens[offsets[index]], used.tokens = wholes[index], offsets[index] + 1
            _record(work, work.limit - 1, wholes[index], start, end)
        offsets[index + 1] = used.tokens


@kernel
def _spell_out(numbers: Array, tokens: Array, offsets: Array, ids: Array, size: int) -> int:
    for index in range(len(numbers)):
        number = numbers[index]
        first, count = offsets[number], offsets[number + 1] - offsets[number]
        # The next chunk overwrites what is not ours. To stop exactly would be hard to predict.
        for at in range(_SPARE):
            ids[np.uint64(size + at)] = tokens[np.uint64(first + at)]
        for at in range(_SPARE, count):
            ids[np.uint64(size + at)] = tokens[np.uint64(first + at)]
        size += count
    return size


@inline
def _replay_in_windows(
    pairs: Pairs, work: _Work, data: Array, start: int, end: int, window: int
) -> bool:
    """Write a chunk's tokens, one overlapping window at a time. False if two windows disagree.

    Tokens are right if each two neighbours would come out the same on their own. So a window may
    take over from the one before if it begins with the token which that one had there.
    """
    parts, used, expected = work.parts, work.used[0], 0
    while start < end:
        size = min(window, end - start)
        _lay_out(pairs, work, data, start, size)
        _join_all(pairs, work, start, size)
        trusted = size if start + size == end else size - work.margin
        if parts[0].after > trusted or (expected and parts[0].after != expected):
            return False
        at = 0
        while at < size and parts[at].after <= trusted:
            work.tokens[used.tokens] = parts[at].id
            used.tokens, at = used.tokens + 1, parts[at].after
        start, expected = start + at, parts[at].after - at if at < size else 0
    return True


@inline
def _lay_out(pairs: Pairs, work: _Work, data: Array, start: int, size: int) -> None:
    for at in range(size):
        part = work.parts[at]
        part.id, part.before, part.after = data[start + at], at - 1, at + 1
    for at in range(size):
        work.tree[size + at] = _entry(pairs, work.parts, at, size)
    for node in range(size - 1, 0, -1):
        work.tree[node] = min(work.tree[2 * node], work.tree[2 * node + 1])


@inline
def _join_all(pairs: Pairs, work: _Work, start: int, size: int) -> None:
    parts, tree, reached = work.parts, work.tree, 0
    while rank_in(tree[1]) < work.limit:
        rank, at = rank_in(tree[1]), place_in(tree[1])
        part, gone = parts[at], parts[at].after
        part.id, part.after = pairs.ids[rank], parts[gone].after
        if part.after < size:
            parts[part.after].before = at
        _update(tree, size + gone, NO_ENTRY)
        if at:
            _update(tree, size + part.before, _entry(pairs, parts, part.before, size))
        _update(tree, size + at, _entry(pairs, parts, at, size))
        # An imported merge may rank before one that makes its part, and must wait for it.
        reached = max(reached, rank)
        _record(work, reached, part.id, start + at, start + part.after)


@inline
def _entry(pairs: Pairs, parts: Array, at: int, size: int) -> int:
    """The tree's entry for the pair that starts at `at`."""
    part = parts[np.uint64(at)]
    if part.after == size:
        return NO_ENTRY
    return entry_of(pairs, key_of(part.id, parts[part.after].id), at)


@inline
def _update(tree: Array, leaf: int, entry: int) -> None:
    node, one = np.uint64(leaf), np.uint64(1)
    while node and tree[node] != entry:
        tree[node] = entry
        entry = min(entry, tree[node ^ one])
        node >>= one


@inline
def _record(work: _Work, rank: int, token: int, first: int, stop: int) -> None:
    if len(work.joins):
        row = work.used[0].joins
        work.joins[row, 0], work.joins[row, 1] = rank, token
        work.joins[row, 2], work.joins[row, 3] = first, stop
        work.used[0].joins += 1

"""The seeds: the substrings that cover the most text, found by sorting places letter by letter.

The distinct chunks lie end to end in `cells`, with a gap before and after each. Sorting puts the
places where a substring starts side by side in `order`. It stops where they are too few to matter.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from ..characters import code_point
from ..compiling import Array, inline, kernel
from ..machine import prefetch

# A cell holds its chunk's count, above its letter. A letter is a code point plus one.
GAP, LETTER_BITS = 0, 21
_LETTER = (1 << LETTER_BITS) - 1
_PLACES_PER_BURST = 1 << 20
_LOOKAHEAD = 16

# The substring that starts at each of `order[first:stop]`, and first at `place`.
SUBSTRING = np.dtype(
    [
        ("count", np.int64),
        ("first", np.uint32),
        ("stop", np.uint32),
        ("place", np.uint32),
        ("length", np.uint32),
    ]
)
_BUCKET = np.dtype([("count", np.int64), ("size", np.int64)])


class _Sorting(NamedTuple):
    cells: Array
    order: Array
    spare: Array  # as long as `order`
    buckets: Array  # by letter; empty between groups
    letters: Array  # those that follow the substring at hand


class Substrings:
    def __init__(self, longest: int, limit: int, min_count: int, first_seen: bool) -> None:
        """Looks for every character, and for at most `limit` longer substrings."""
        self._longest, self._limit, self._first_seen = longest, limit, first_seen
        self._min_count = min(min_count, 1 << 62)
        self.cells: Array = np.empty(0)
        self.order: Array = np.empty(0)
        self.found: Array = np.empty(0, SUBSTRING)

    def search(self, data: Array, offsets: Array, counts: Array, proper: bool) -> Iterator[None]:
        """Fills `found`, in the order of the alphabet. It yields after each burst of work."""
        yield from self._spell(data, offsets, counts)
        size = len(self.cells)
        self.order = np.arange(size, dtype=np.uint32)
        buckets, letters = np.zeros(_LETTER + 1, _BUCKET), np.empty(_LETTER + 1, np.int64)
        sorting = _Sorting(self.cells, self.order, np.empty_like(self.order), buckets, letters)
        groups = np.array([(0, 0, size, 0, 0)], SUBSTRING)
        characters = groups = yield from _lengthen_all(sorting, groups, 1)
        best, least = groups[:0], self._min_count
        for _ in range(1, self._longest):
            groups = yield from _lengthen_all(sorting, groups, least)
            best = self._best(_joined([best, self._proper(groups) if proper else groups]))
            if len(best) == self._limit:  # Anything rarer would lose even at the greatest length.
                least = max(least, int((best["count"] * best["length"]).min()) // self._longest)
        found = _joined([characters, best])
        self.found = found.take(np.argsort(tie_ranks(found, first_seen=False)))

    def spellings(self, substrings: Array) -> list[str]:
        lengths = substrings["length"].astype(np.int64)
        ends = lengths.cumsum()
        places = np.repeat(substrings["place"] - ends + lengths, lengths) + np.arange(lengths.sum())
        text = ((self.cells[places] & _LETTER) - 1).astype("<u4").tobytes().decode("utf-32-le")
        return list(map(text.__getitem__, map(slice, (ends - lengths).tolist(), ends.tolist())))

    def _spell(self, data: Array, offsets: Array, counts: Array) -> Iterator[None]:
        cells = np.zeros(len(data) + len(counts) + 1, np.int64)
        padded, chunk, size = np.pad(data, (0, 3)), 0, 0  # `code_point` reads four bytes.
        for start in range(0, len(data), _PLACES_PER_BURST):
            stop = min(start + _PLACES_PER_BURST, len(data))
            chunk, size = _fill_cells(padded, offsets, counts, start, stop, chunk, cells, size)
            yield
        self.cells = cells[: size + 2]

    def _proper(self, groups: Array) -> Array:
        """Without whole chunks that occur in no longer one."""
        before, after = groups["place"] - 1, groups["place"] + groups["length"]
        inside = (self.cells[before] != GAP) | (self.cells[after] != GAP)
        return groups.compress(inside | (groups["stop"] - groups["first"] > 1))

    def _best(self, groups: Array) -> Array:
        if len(groups) <= self._limit:
            return groups
        covered = groups["count"] * groups["length"]
        bar = np.partition(covered, -self._limit)[-self._limit]
        above, tied = groups.compress(covered > bar), groups.compress(covered == bar)
        room = self._limit - len(above)
        winners = np.argpartition(tie_ranks(tied, self._first_seen), -room)[-room:]
        return _joined([above, tied.take(winners)])


def tie_ranks(substrings: Array, first_seen: bool) -> Array:
    """A number for each, such that the higher wins a tie."""
    at = substrings["place" if first_seen else "first"].astype(np.int64)
    ranks = at << 8 | substrings["length"]
    return -ranks if first_seen else ranks


def _joined(parts: list[Array]) -> Array:
    """NumPy copies records slowly, so they are joined as bytes."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(SUBSTRING)


def _lengthen_all(sorting: _Sorting, groups: Array, least: int) -> Generator[None, None, Array]:
    groups = groups.compress(groups["count"] >= least) if least > 1 else groups
    places = (groups["stop"] - groups["first"]).cumsum(dtype=np.int64)
    parts, start, done = [groups[:0]], 0, 0
    while start < len(groups):
        stop = max(start + 1, int(np.searchsorted(places, done + _PLACES_PER_BURST)))
        room = min(places[stop - 1] - done, (stop - start) << LETTER_BITS)
        longer = np.empty(room, SUBSTRING)
        parts.append(_joined([longer[: _lengthen(sorting, groups[start:stop], least, longer)]]))
        start, done = stop, places[stop - 1]
        yield
    return _joined(parts)


@kernel
def _fill_cells(
    data: Array,
    offsets: Array,
    counts: Array,
    start: int,
    stop: int,
    chunk: int,
    cells: Array,
    last: int,
) -> tuple[int, int]:
    """Reads the characters that begin in `data[start:stop]`. Returns the chunk and cell reached."""
    for at in range(start, stop):
        while at >= offsets[chunk + 1]:
            chunk += 1
            last += 1
        if data[at] & 0xC0 != 0x80:
            last += 1
            cells[last] = counts[chunk] << LETTER_BITS | code_point(data, at) + 1
    return chunk, last


@kernel
def _lengthen(sorting: _Sorting, groups: Array, least: int, longer: Array) -> int:
    """Sorts each group by its next letter, and lists the parts that occur often enough."""
    cells, order, spare, buckets, letters = sorting
    found, last = 0, len(order) - 1
    for group in groups:
        first, stop, length = np.int64(group.first), np.int64(group.stop), np.int64(group.length)
        distinct = 0
        for at in range(first, stop):
            prefetch(cells, order[at + _LOOKAHEAD if at + _LOOKAHEAD < last else last] + length)
            cell = cells[order[at] + length]
            spare[at] = order[at]
            bucket = buckets[cell & _LETTER]
            letters[distinct] = cell & _LETTER
            distinct += bucket.size == 0
            bucket.size += 1
            bucket.count += cell >> LETTER_BITS
        _sort(letters, distinct)

        taken = first
        for index in range(distinct):  # `size` becomes where the next place goes.
            bucket = buckets[letters[index]]
            taken, bucket.size = taken + bucket.size, taken
        if distinct > 1:
            for at in range(first, stop):
                bucket = buckets[cells[spare[at] + length] & _LETTER]
                order[bucket.size] = spare[at]
                bucket.size += 1

        for index in range(distinct):
            bucket = buckets[letters[index]]
            end = bucket.size if distinct > 1 else stop
            if bucket.count >= least:  # A gap counts for nothing.
                part = longer[found]
                part.count, part.first, part.stop = bucket.count, first, end
                part.place, part.length = order[first], length + 1
                found += 1
            first, bucket.count, bucket.size = end, 0, 0
    return found


@inline
def _sort(values: Array, size: int) -> None:
    """Shell's sort, since Numba's own allocates."""
    step = size
    while step > 1:
        step = step // 3 + 1
        for index in range(step, size):
            value, at = values[index], index
            while at >= step and values[at - step] > value:
                values[at] = values[at - step]
                at -= step
            values[at] = value

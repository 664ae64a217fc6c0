"""Numbering and counting distinct chunks."""

from typing import Any, NamedTuple

import numpy as np

from .chunks import Chunks, end_to_end
from .compiling import Array, inline, kernel
from .hashing import SEED, following, free_slots, home, scramble
from .machine import WORD, prefetch, word_at

ABSENT = -1
_KEY = np.dtype([("head", np.uint64), ("tail", np.uint64), ("hash", np.uint64)])
_SLOT = np.dtype([("head", np.uint64), ("tail", np.uint64), ("number", np.uint32)])
_LONG = np.uint64(1 << 63)  # The tail of a chunk too long to be its own key. A free slot's is 0.
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(WORD + 1)], np.uint64)
_LOOKAHEAD = 32


class _Table(NamedTuple):
    slots: Array  # from a chunk's key to its number
    data: Array
    offsets: Array
    counts: Array


class DistinctChunks:
    """Chunks are numbered from 0 as they are first seen, and their bytes kept end to end."""

    def __init__(self) -> None:
        self._size = 0
        self._table = _Table(
            free_slots(256, _SLOT),
            np.zeros(4096, np.uint8),
            np.zeros(257, np.int64),
            np.zeros(256, np.int64),
        )

    @property
    def chunks(self) -> Chunks:
        return end_to_end(self._table.data, self._table.offsets[: self._size + 1])

    @property
    def counts(self) -> Array:
        return self._table.counts[: self._size]

    def contents(self) -> tuple[Array, Array, Array]:
        """The chunks' bytes, their offsets and their counts."""
        offsets = self._table.offsets[: self._size + 1]
        return self._table.data[: offsets[-1]], offsets, self.counts

    def add(self, chunks: Chunks) -> Array:
        """Count the chunks in, and return the number of each."""
        keys, numbers = _keys(chunks), np.empty(len(chunks.starts), np.uint32)
        if len(keys):
            self._reserve_bytes(chunks.ends[-1] - chunks.starts[0])
        done = 0
        while done < len(keys):
            if self._size == len(self._table.counts):
                self._grow()
            done, self._size = _add(self._table, self._size, chunks, keys, done, numbers)
        return numbers

    def find(self, chunks: Chunks) -> Array:
        """The number of each chunk, or ABSENT."""
        numbers = np.empty(len(chunks.starts), np.int64)
        _find(self._table, chunks, _keys(chunks), numbers)
        return numbers

    def _reserve_bytes(self, more: int) -> None:
        needed = self._table.offsets[self._size] + more + WORD
        if needed > len(self._table.data):
            self._table = self._table._replace(data=enlarged(self._table.data, 2 * needed))

    def _grow(self) -> None:
        old, room = self._table, self._size * (4 if self._size < 1 << 18 else 2)
        self._table = old._replace(
            slots=free_slots(room, _SLOT),
            offsets=enlarged(old.offsets, room + 1),
            counts=enlarged(old.counts, room),
        )
        _enter_all(self._table.slots, _keys(self.chunks))


def enlarged(array: Array, size: int) -> Array:
    larger = np.zeros(size, array.dtype)
    larger.view(np.uint8)[: array.nbytes] = array.view(np.uint8)  # NumPy copies records slowly.
    return larger


def _keys(chunks: Chunks) -> Array:
    keys = np.empty(len(chunks.starts), _KEY)
    _fill_keys(chunks, SEED, keys)
    return keys


@kernel
def _fill_keys(chunks: Chunks, seed: np.uint64, keys: Array) -> None:
    """Up to fifteen bytes, with their length, are their own key. More are hashed."""
    data = chunks.data
    for index in range(len(keys)):
        key, start, end = keys[index], chunks.starts[index], chunks.ends[index]
        size = end - start
        if size < 2 * WORD:
            head_size = min(size, WORD)
            rest = word_at(data, start + head_size) & _FIRST_BYTES[np.uint64(size - head_size)]
            head = word_at(data, start) & _FIRST_BYTES[np.uint64(head_size)]
            tail = rest | np.uint64(size + 1 << 56)
        else:
            head, tail = seed + np.uint64(size), _LONG
            while start < end:
                head = scramble(head) ^ word_at(data, min(start, end - WORD))
                start += WORD
        key.head, key.tail, key.hash = head, tail, scramble(scramble(head ^ seed) ^ tail)


@kernel
def _add(
    table: _Table, size: int, chunks: Chunks, keys: Array, first: int, numbers: Array
) -> tuple[int, int]:
    """Stops early when the table is full. Returns how far it came, and the table's size."""
    for index in range(first, len(keys)):
        ahead = keys[np.uint64(min(index + _LOOKAHEAD, len(keys) - 1))]
        prefetch(table.slots, home(table.slots, ahead.hash))
        key = keys[np.uint64(index)]
        slot = table.slots[_slot_of(table, chunks, index, key)]
        if not slot.tail:
            if size == len(table.counts):
                return index, size
            slot.head, slot.tail, slot.number = key.head, key.tail, size
            _keep_bytes(table, size, chunks, index)
            size += 1
        table.counts[slot.number] += 1
        numbers[np.uint64(index)] = slot.number
    return len(keys), size


@kernel
def _find(table: _Table, chunks: Chunks, keys: Array, numbers: Array) -> None:
    for index in range(len(keys)):
        slot = table.slots[_slot_of(table, chunks, index, keys[index])]
        numbers[index] = np.int64(slot.number) if slot.tail else ABSENT


@kernel
def _enter_all(slots: Array, keys: Array) -> None:
    """In the order first seen, so that the commonest chunks get the slots they try first."""
    for number in range(len(keys)):
        key = keys[number]
        at = home(slots, key.hash)
        while slots[at].tail:
            at = following(slots, at)
        slots[at].head, slots[at].tail, slots[at].number = key.head, key.tail, number


@inline
def _slot_of(table: _Table, chunks: Chunks, index: int, key: Any) -> np.uint64:
    """The slot that holds the chunk, or the free one where it belongs."""
    at = home(table.slots, key.hash)
    while table.slots[at].tail:
        slot = table.slots[at]
        same_key = (slot.head == key.head) & (slot.tail == key.tail)
        if same_key and (key.tail != _LONG or _same_bytes(table, slot.number, chunks, index)):
            break
        at = following(table.slots, at)
    return at


@inline
def _same_bytes(table: _Table, number: int, chunks: Chunks, index: int) -> bool:
    """Whether two chunks of at least a word are equal."""
    kept, start = table.offsets[number], chunks.starts[index]
    size = chunks.ends[index] - start
    if table.offsets[number + 1] - kept != size:
        return False
    at, last = 0, size - WORD
    while at < last and word_at(table.data, kept + at) == word_at(chunks.data, start + at):
        at += WORD
    return at >= last and word_at(table.data, kept + last) == word_at(chunks.data, start + last)


@inline
def _keep_bytes(table: _Table, number: int, chunks: Chunks, index: int) -> None:
    kept = table.offsets[number]
    for at in range(chunks.starts[index], chunks.ends[index]):
        table.data[kept] = chunks.data[at]
        kept += 1
    table.offsets[number + 1] = kept
